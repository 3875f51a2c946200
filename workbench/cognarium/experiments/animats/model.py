"""Evolution, and then the two tasks. Time counts trials.

Generations 0 to `generations` each live the pattern task, and all but the last then breed. The
last lives once more, on the shuffle. With `random_lives`, some of those that breed live a fresh
shuffle in place of the pattern.
"""

import math
from typing import ClassVar

import numpy as np

from cognarium.core.charts import Chart
from cognarium.core.model import Arrays, Model, named_arrays, next_multiple
from cognarium.experiments.animats.curves import fitness_charts, task_charts
from cognarium.experiments.animats.scene import AnimatScene, Tape
from cognarium.experiments.animats.settings import AnimatSettings
from cognarium_kernels.animats import evolution, state
from cognarium_kernels.animats.life import live, retrace
from cognarium_kernels.records import table


def network_for(settings: AnimatSettings) -> state.Network:
    bounded = settings.learning and settings.bounded_weights
    return state.Network(
        hidden_layers=settings.hidden_layers,
        nodes_per_layer=settings.nodes_per_layer,
        gain=settings.gain,
        first_input=settings.first_input,
        input_if_right=settings.input_if_right,
        input_if_wrong=settings.input_if_wrong,
        guess_threshold=settings.guess_threshold,
        weight_limit=settings.weight_limit if bounded else math.inf,
        learning=settings.learning,
    )


def breeding_for(settings: AnimatSettings) -> state.Breeding:
    return state.Breeding(
        islands=settings.islands,
        elite=settings.elite,
        tournament_size=settings.tournament_size,
        crossover_probability=settings.crossover_probability,
        mutation_probability=settings.mutation_probability,
        mutation_size=settings.mutation_size,
        gene_limit=settings.gene_limit,
        highest_gene=float(np.nextafter(np.float32(settings.gene_limit), np.float32(0))),
    )


def shuffled(digits: state.Digits, rng: np.random.Generator) -> state.Digits:
    return digits[np.argsort(rng.random(len(digits)), kind="stable")]


def guesses_of(genome: state.Floats, digits: state.Digits, network: state.Network) -> state.Digits:
    """Replay one animat's life on a copy."""
    alone = genome[None].copy()
    activity = np.zeros((len(digits), state.count_nodes(network)), np.float32)
    life = state.newborn(alone, network)
    retrace(alone, life, digits, network, state.bench_for(network), activity)
    return (activity[:, -1] >= np.float32(network.guess_threshold)).astype(np.int8)


class AnimatModel(Model[AnimatSettings]):
    units: ClassVar = dict.fromkeys(("best", "total", "correct", "ones"), "guesses")

    def __init__(self, settings: AnimatSettings, seed: int, inputs: Arrays) -> None:
        super().__init__(settings, seed, inputs)
        self.end = (settings.generations + 2) * settings.trials
        self.network, self.breeding = network_for(settings), breeding_for(settings)
        self.bench = state.bench_for(self.network)

        ones_first = (np.arange(settings.pattern_length) < settings.ones).astype(np.int8)
        self.pattern = shuffled(ones_first, self.rng)
        self.sequence = np.resize(self.pattern, settings.trials)
        self.shuffle = shuffled(self.sequence, self.rng)

        genes = state.count_genes(self.network)
        self.genomes = evolution.first_generation(settings.animats, genes, self.breeding, self.rng)
        self.lives = state.newborn(self.genomes, self.network)
        self.digits = self.digits_for(0)
        # The last generation to have been given a fitness, as it was before migration.
        self.judged_genomes = self.genomes.copy()
        self.judged_digits = self.digits.copy()
        self.judged = self.lives.tallies.copy()

        self.history = table((settings.generations + 1, settings.islands), state.ISLAND_RECORD)
        interval = settings.migration_interval
        self.migrations = range(interval, settings.generations, interval) if interval else range(0)
        self.origins = np.zeros((len(self.migrations), settings.islands), np.int64)

    def digits_for(self, life: int) -> state.Digits:
        """A random life draws its own shuffle, so that evolution cannot learn one by heart."""
        if self.settings.lives_at_random(life):
            return shuffled(self.sequence, self.rng)
        return (self.sequence if life <= self.settings.generations else self.shuffle).copy()

    def run_to(self, until: int) -> None:
        time, trials, last = self.time, self.settings.trials, self.settings.generations
        while time < until:
            generation, trial = divmod(time, trials)
            digits = self.digits[trial : trial + until - time]
            live(self.genomes, self.lives, digits, self.network, self.bench)
            time += len(digits)
            if time % trials == 0 and generation <= last:
                self.end_generation(generation)

    def end_generation(self, generation: int) -> None:
        islands = self.settings.islands
        self.judged_genomes, self.judged = self.genomes.copy(), self.lives.tallies
        fitness = self.judged["correct"].copy()
        self.history["best"][generation] = fitness.reshape(islands, -1).max(axis=1)
        self.history["total"][generation] = fitness.reshape(islands, -1).sum(axis=1)
        if generation in self.migrations:
            origins = evolution.migrate(self.genomes, fitness, islands, self.rng)
            self.origins[self.migrations.index(generation)] = origins
        if generation < self.settings.generations:
            self.genomes = evolution.next_generation(self.genomes, fitness, self.breeding, self.rng)
        self.lives = state.newborn(self.genomes, self.network)
        self.judged_digits, self.digits = self.digits, self.digits_for(generation + 1)

    def next_stop(self, step: str) -> int:
        return next_multiple(self.time, self.settings.trials if step == "generation" else 1)

    def arrays(self) -> Arrays:
        return {
            **named_arrays("series/fitness", self.history),
            "series/migrant_origins": self.origins,
            "state/pattern": self.pattern,
            "state/sequence": self.sequence,
            "state/shuffle": self.shuffle,
            "state/digits": self.digits,
            "state/genomes": self.genomes,
            **named_arrays("state/lives", self.lives),
            "state/judged/digits": self.judged_digits,
            "state/judged/genomes": self.judged_genomes,
            **named_arrays("state/judged", self.judged),
        }

    @property
    def champion(self) -> int:
        return int(self.judged["correct"].argmax())

    @property
    def generations_judged(self) -> int:
        return min(self.time // self.settings.trials, len(self.history))

    @property
    def share_of_ones(self) -> float:
        return float(self.sequence.mean())

    def results(self) -> dict[str, float]:
        shares = {
            f"{task}_{measure}": tallies[count] / self.settings.trials
            for task, tallies in (("pattern", self.judged), ("random", self.lives.tallies))
            for measure, count in (("accuracy", "correct"), ("response", "ones"))
        }
        return {
            **{name: float(share.mean()) for name, share in shares.items()},
            **{f"best_{name}": float(share[self.champion]) for name, share in shares.items()},
            "share_of_ones": self.share_of_ones,
        }

    def life_and_trials(self) -> tuple[int, int]:
        """The life to show and its trials so far. One that has just ended is shown whole."""
        life = max(self.time - 1, 0) // self.settings.trials
        return life, self.time - life * self.settings.trials

    def clock(self) -> str:
        life, trials = self.life_and_trials()
        last = self.settings.generations
        stage = f"Generation {life:,} of {last:,}" if life <= last else "Random task"
        return f"{stage}, trial {trials:,}"

    def scene(self) -> AnimatScene:
        settings, genome = self.settings, self.judged_genomes[self.champion]

        def tape(task: str, digits: state.Digits, trials: int) -> Tape:
            return Tape(task, digits.copy(), guesses_of(genome, digits[:trials], self.network))

        life, trials = self.life_and_trials()
        if life <= settings.generations:
            task = "Random life" if settings.lives_at_random(life) else "Pattern task"
            ended = trials == settings.trials
            tapes = [tape(task, self.judged_digits if ended else self.digits, trials)]
        else:
            tapes = [
                tape("Pattern task", self.sequence, settings.trials),
                tape("Random task", self.shuffle, trials),
            ]
        return AnimatScene(
            settings,
            self.pattern.copy(),
            self.generations_judged - 1,
            self.judged["correct"].reshape(settings.islands, -1) / settings.trials,
            self.champion,
            tuple(tapes),
        )

    def charts(self) -> tuple[Chart, ...]:
        history = self.history[: self.generations_judged]
        migrations = [generation for generation in self.migrations if generation < len(history)]
        return fitness_charts(history, migrations, self.share_of_ones, self.settings)

    def summary(self) -> tuple[Chart, ...]:
        return task_charts(self.results())
