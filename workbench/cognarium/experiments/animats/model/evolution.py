"""Evolution, and then the last generation's other lives. Time counts trials.

Generations 0 to `generations` each live the task, and all but the last then breed. The last lives
once more on the shuffle, and once more again if there is a test. With `random_lives`, some of those
that breed live a fresh shuffle in place of the task.
"""

import itertools
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from cognarium.core.base.errors import InputError
from cognarium.core.charts import Chart
from cognarium.core.model import (
    Arrays,
    Model,
    named_arrays,
    next_multiple,
    previous_multiple,
)
from cognarium.experiments.animats.inspect.inspection import AnimatInspection
from cognarium.experiments.animats.inspect.scene import AnimatScene
from cognarium.experiments.animats.model import rules
from cognarium.experiments.animats.model.checks import check_arrays, input_like
from cognarium.experiments.animats.model.curves import fitness_charts, own_task_charts, task_charts
from cognarium.experiments.animats.model.scores import ScoredLife, results_of_lives
from cognarium.experiments.animats.model.sequences import (
    chance_digits,
    digits_of_test,
    pattern_for,
    shuffled,
)
from cognarium.experiments.animats.settings import AnimatSettings
from cognarium_kernels.animats import evolution, state
from cognarium_kernels.animats.life import live
from cognarium_kernels.animats.twins import settle_twins
from cognarium_kernels.records import table

ORIGINS = "series/migrant_origins"


class Evolution(Model[AnimatSettings, AnimatScene, AnimatInspection]):
    """The population through its generations. `AnimatModel` adds what is shown of it."""

    units: ClassVar = dict.fromkeys(("best", "total", "correct", "ones"), "guesses")
    optional: ClassVar = ("state/came_from", "state/judged/came_from")

    def __init__(self, settings: AnimatSettings, seed: int, inputs: Arrays) -> None:
        super().__init__(settings, seed, inputs)
        self.task, self.test_digits = settings.evolved_on, digits_of_test(settings, seed, inputs)
        self.end = (settings.generations + (3 if settings.test else 2)) * settings.trials
        self.take_settings(settings)
        self.buffers = state.buffers_for(self.network)

        if settings.population is not None and "genomes" not in inputs:
            raise InputError("its saved population is missing")
        # What a saved population replaces is drawn all the same, so the later draws do not move.
        pattern = pattern_for(self.task, settings, inputs, self.rng)
        self.pattern = input_like(pattern, inputs, "pattern", 0, 1)
        self.sequence = np.resize(self.pattern, settings.trials)
        self.shuffle = shuffled(self.sequence, self.rng)

        genes, limit = state.count_genes(self.network), float(np.float32(settings.gene_limit))
        drawn = evolution.first_generation(settings.animats, genes, self.breeding, self.rng)
        self.genomes: state.Floats = input_like(drawn, inputs, "genomes", -limit, limit)
        self.came_from = np.zeros(settings.animats, np.int8)  # a migrant's last island, from 1
        self.lives = state.newborn(self.genomes, self.network)
        self.digits = self._digits_for(0)
        # The last generation to have been given a fitness, as it was before migration.
        self.judged_genomes = self.genomes.copy()
        self.judged_came_from = self.came_from.copy()
        self.judged_digits = self.digits.copy()
        self.judged = self.lives.tallies.copy()
        self.shuffle_tallies = self.judged.copy()  # kept only where a test follows

        self.history = table((settings.generations + 1, settings.islands), state.ISLAND_RECORD)
        planned = sum(map(len, self._schedule(settings.generations)))
        self.origins = np.zeros((planned, settings.islands), np.int64)

    def take_settings(self, settings: AnimatSettings) -> None:
        self.settings, self.breeding = settings, rules.breeding_for(settings)
        self._newest_network = rules.network_for(settings)

    def _changed_since(self, life: int) -> bool:
        """Whether any intervention has come after that life's birth."""
        return self.applied > 0 and self.log[self.applied - 1].time > life * self.settings.trials

    def network_in(self, life: int) -> state.Network:
        """A life keeps the settings of its birth, so that it can be replayed alone."""
        if not self._changed_since(life):
            return self._newest_network
        birth, log = life * self.settings.trials, self.log[: self.applied]
        return rules.network_for(rules.settings_at(birth, self.first_settings, log))

    @property
    def network(self) -> state.Network:
        return self.network_in(min(self.time, self.end - 1) // self.settings.trials)

    def _schedule(self, generation: int) -> list[range]:
        return rules.migrations_before(generation, self.first_settings, self.log[: self.applied])

    @property
    def migrations(self) -> list[int]:
        """The generations that have ended in one."""
        return list(itertools.chain(*self._schedule(self.generations_judged)))

    def _digits_for(self, life: int) -> state.Digits:
        """What is left to chance is drawn for each life, so that none can be learned by heart."""
        if self.settings.lives_at_random(life):
            return shuffled(self.sequence, self.rng)
        if self.task.is_by_chance and life < self.settings.generations:
            return chance_digits(self.task, self.settings.trials, self.rng)
        return (self.sequence if life <= self.settings.generations else self.shuffle).copy()

    def run_to(self, until: int) -> None:
        time, trials, last = self.time, self.settings.trials, self.settings.generations
        while time < until:
            generation, trial = divmod(time, trials)
            digits, network = self.digits[trial : trial + until - time], self.network_in(generation)
            if trial == 0:  # it may have been changed at the very moment of birth
                self.lives.tallies["feedback"] = network.first_input
            time += len(digits)
            ending, animats = time % trials == 0 and generation <= last, None
            # Twins skip their trials only when nobody can see the weights that they would leave.
            if ending and self._repeats_last_life(generation):
                tallies = self.lives.tallies
                animats = settle_twins(self.genomes, tallies, self.judged_genomes, self.judged)
            live(
                self.genomes, self.lives, digits, network, self.buffers, len(self.pattern), animats
            )
            if ending:
                self._end_generation(generation)
            elif time == (last + 2) * trials and self.test_digits is not None:
                self.shuffle_tallies, self.digits = self.lives.tallies, self.test_digits.copy()
                self.lives = state.newborn(self.genomes, self.network_in(last + 2))

    def _repeats_last_life(self, generation: int) -> bool:
        """Whether a genome must earn in this generation what it earned in the one before."""
        same_rules = generation > 0 and not self._changed_since(generation - 1)
        return same_rules and self.digits.tobytes() == self.judged_digits.tobytes()

    def _end_generation(self, generation: int) -> None:
        settings, islands = self.settings, self.settings.islands
        self.judged_genomes, self.judged = self.genomes.copy(), self.lives.tallies
        self.judged_came_from = self.came_from.copy()
        fitness = self.judged["correct"].copy()
        self.history["best"][generation] = fitness.reshape(islands, -1).max(axis=1)
        self.history["total"][generation] = fitness.reshape(islands, -1).sum(axis=1)
        if generation < settings.generations:
            interval = settings.migration_interval
            if generation and interval and generation % interval == 0:
                self._migrate(generation, fitness)
            self.genomes = evolution.next_generation(self.genomes, fitness, self.breeding, self.rng)
            if self.came_from.any():
                ranks = self.came_from[evolution.ranked(fitness, islands)]
                ranks[:, settings.elite :] = 0
                self.came_from = ranks.ravel()
        self.lives = state.newborn(self.genomes, self.network_in(generation + 1))
        self.judged_digits, self.digits = self.digits, self._digits_for(generation + 1)

    def _migrate(self, generation: int, fitness: NDArray[np.int32]) -> None:
        islands = self.settings.islands
        champions = evolution.ranked(fitness, islands)[:, 0]
        origins = evolution.migrate(self.genomes, fitness, islands, self.rng)
        moved = origins != np.arange(islands)
        self.came_from[champions[moved]] = origins[moved] + 1
        earlier = sum(map(len, self._schedule(generation)))
        if earlier == len(self.origins):  # the interval was shortened during the run
            self.origins = np.pad(self.origins, ((0, earlier + 1), (0, 0)))
        self.origins[earlier] = origins

    def make_room_for(self, arrays: Arrays) -> None:
        saved = arrays.get(ORIGINS)
        if saved is not None and saved.ndim == 2 and len(saved) <= 2 * len(self.history):
            self.origins = np.zeros((len(saved), self.settings.islands), np.int64)

    def check_state(self) -> None:
        check_arrays(self.arrays(), self.settings)
        if len(self.origins) < len(self.migrations):
            raise InputError(f"its array {ORIGINS} lacks some of its migrations")

    def next_stop(self, step: str) -> int:
        return next_multiple(self.time, self.settings.trials if step == "generation" else 1)

    def previous_stop(self, step: str) -> int:
        return previous_multiple(self.time, self.settings.trials if step == "generation" else 1)

    def count(self, event: str, agent: int) -> int:
        """Every event is the whole population's."""
        if event == "migration":
            return len(self.migrations)
        if event == "record":
            best = self.history["best"][: self.generations_judged].max(axis=1)
            return len(np.unique(np.maximum.accumulate(best)))
        return int(self.life_and_trials()[0] > self.settings.generations)

    def arrays(self) -> Arrays:
        tested: Arrays = {}
        if self.test_digits is not None:
            tested = {"state/test_digits": self.test_digits}
            tested |= named_arrays("state/shuffle_tallies", self.shuffle_tallies)
        return {
            **tested,
            **named_arrays("series/fitness", self.history),
            ORIGINS: self.origins,
            "state/pattern": self.pattern,
            "state/sequence": self.sequence,
            "state/shuffle": self.shuffle,
            "state/digits": self.digits,
            "state/genomes": self.genomes,
            "state/came_from": self.came_from,
            **named_arrays("state/lives", self.lives),
            "state/judged/digits": self.judged_digits,
            "state/judged/genomes": self.judged_genomes,
            "state/judged/came_from": self.judged_came_from,
            **named_arrays("state/judged", self.judged),
        }

    @property
    def champion(self) -> int:
        return int(self.judged["correct"].argmax())

    @property
    def generations_judged(self) -> int:
        return min(self.time // self.settings.trials, len(self.history))

    def _scored_lives(self) -> list[ScoredLife]:
        lives = [ScoredLife(self.sequence, self.judged)]
        if self.test_digits is not None:
            lives.append(ScoredLife(self.shuffle, self.shuffle_tallies))
        return [*lives, ScoredLife(self.digits, self.lives.tallies)]

    def results(self) -> dict[str, float]:
        return results_of_lives(self.task, self._scored_lives(), self.champion)

    def life_and_trials(self, time: int | None = None) -> tuple[int, int]:
        """The life to show and its trials so far. One that has just ended is shown whole."""
        time = self.time if time is None else time
        life = max(time - 1, 0) // self.settings.trials
        return life, time - life * self.settings.trials

    def moment(self, time: int, of: str = "") -> str:
        life, trials = self.life_and_trials(time)
        later = {1: "Random task", 2: "Test"}.get(life - self.settings.generations)
        return f"{later or f'Generation {life:,}{of}'}, trial {trials:,}"

    def clock(self) -> str:
        return self.moment(self.time, f" of {self.settings.generations:,}")

    def charts(self) -> tuple[Chart, ...]:
        history = self.history[: self.generations_judged]
        return fitness_charts(history, self.migrations, self.sequence, self.settings)

    def summary(self) -> tuple[Chart, ...]:
        if self.task.is_papers and self.test_digits is None:
            return task_charts(self.results())
        return own_task_charts(self._scored_lives(), self.champion, self.task.is_pattern)
