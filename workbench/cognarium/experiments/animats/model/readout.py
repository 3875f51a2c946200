"""An evolution's trials, curves and state, in words and documented names."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from cognarium.core.readouts.readout import Columns, NamedState, Readout, in_words
from cognarium.experiments.animats.inspect.anatomy import INPUT
from cognarium.experiments.animats.inspect.copies import Copy, inspection_of, stretch_with
from cognarium.experiments.animats.inspect.explanation import Moment
from cognarium.experiments.animats.inspect.inspection import Question
from cognarium.experiments.animats.model.lives import ShownLife, judged_life, last_lives, shown
from cognarium.experiments.animats.model.model import AnimatModel
from cognarium_kernels.animats.state import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TRIALS_IN_A_BLOCK, GENERATIONS_IN_A_BLOCK = 1000, 1000


def columns_of(moments: list[Moment]) -> Columns:
    life, names = moments[0].seen.life, moments[0].seen.anatomy.names
    trials = np.array([moment.trial for moment in moments])
    activity = np.array([moment.activity for moment in moments], float)
    digits, guesses = life.digits[trials - 1], life.guesses[trials - 1]
    leaders = (moment.strongest for moment in moments)
    return {
        "trial": trials,
        "input": activity[:, INPUT],
        "output": activity[:, -1],
        "guess": guesses.astype(int),
        "digit": digits.astype(int),
        "outcome": in_words((guesses == digits).astype(int), ("wrong", "right")),
        "led_by": np.array(["bias" if node is None else names[node] for node in leaders], object),
        "reason": np.array([moment.sentence() for moment in moments], object),
    }


class AnimatReadout(Readout[AnimatModel]):
    """One animat's trials, replayed alone, and the islands' fitness in each generation."""

    agent_noun, default_agent = "animat", "The final champion"
    event_columns: ClassVar = {
        "generation": "The generation that the animat belongs to, counting from 0.",
        "animat": "Its number, counting from 1 through the first island and on through the rest.",
        "island": "Its island, counting from 1.",
        "life": "`task` for the life that sets its fitness, `shuffle` for the random task or a "
        "random life, or `test`.",
        "task": "What the window calls that life.",
        "trial": "The trial of that life, counting from 1.",
        "input": "The feedback on its last guess.",
        "output": "The activity of its output node, from −1 to 1.",
        "guess": "Its guess, 0 or 1.",
        "digit": "The digit that came.",
        "outcome": "`right` or `wrong`.",
        "led_by": "The node that pushed the output hardest toward its sign, or `bias`.",
        "reason": "The inspector's sentence on the guess.",
    }
    series_columns: ClassVar = {
        "generation": "A generation that has ended its life, counting from 0.",
        "island": "The island, counting from 1.",
        "best_fitness": "The share of right guesses of the island's best animat.",
        "mean_fitness": "The mean of that share over the island.",
        "migration": "Whether the generation ended in a migration.",
    }
    readings: ClassVar = {
        "generation": NamedState(
            "The generation that is living, or has just ended its life.", lambda it: it.generation
        ),
        "task": NamedState(
            "What the window calls its life.", lambda it: shown(it.model).life.title
        ),
        "trial": NamedState(
            "The trials of that life so far.", lambda it: shown(it.model).life.trials
        ),
        "digits": NamedState(
            "All the digits of that life.", lambda it: shown(it.model).life.digits
        ),
        "sequence": NamedState(
            "The digits of the task, as the last generation lives it.", lambda it: it.model.sequence
        ),
        "shuffle": NamedState("The digits of the random task.", lambda it: it.model.shuffle),
        "test_digits": NamedState(
            "The digits of the test, or None.", lambda it: it.model.test_digits
        ),
        "genomes": NamedState(
            "The generation's genes, as (animat, gene): the starting weights, then the learning "
            "rates, then the biases.",
            lambda it: shown(it.model).genomes,
        ),
        "fitness": NamedState(
            "Each animat's share of right guesses so far on the task, as (island, animat).",
            lambda it: it.model.scene().fitness,
        ),
        "champion": NamedState(
            "The number of the fittest animat of the last life to have ended, counting from 1. It "
            "is None before then, or if that animat has bred and died.",
            lambda it: None if (at := it.model.scene().champion) is None else at + 1,
        ),
    }

    @property
    def generation(self) -> int:
        return min(self.model.life_and_trials()[0], self.model.settings.generations)

    def agents(self) -> range:
        return range(1, self.model.settings.animats + 1)

    def _chosen(self) -> tuple[int, Floats, list[ShownLife]]:
        """The animat's place from 0, its genome, and its lives so far."""
        model, now = self.model, shown(self.model)
        if self.agent is None and model.generations_judged:
            lives = last_lives(model) or [judged_life(model)]
            return model.champion, model.judged_genomes[model.champion], lives
        animat = (self.agent or 1) - 1
        return animat, now.genomes[animat], last_lives(model) or [now.life]

    def events(self, start: Callable[[], AnimatModel]) -> Iterator[Columns]:
        """A life depends only on its genome and digits, so the evolution is not replayed."""
        settings, (animat, genome, lives) = self.model.settings, self._chosen()
        who = {"animat": animat + 1, "island": animat // settings.island_size + 1}
        for life in lives:
            copy = Copy.of(genome, life.digits, self.model.network_in(life.number))
            generation = min(life.number, settings.generations)
            where = who | {"generation": generation, "life": life.role, "task": life.title}
            seen, first = inspection_of(copy, Question(), 0), 1
            while first <= life.trials:
                seen = replace(seen, stretch=stretch_with(copy, first))
                end = min(first + TRIALS_IN_A_BLOCK, seen.stretch.trials.stop, life.trials + 1)
                yield where | columns_of([Moment(seen, trial) for trial in range(first, end)])
                first = end

    def series(self) -> Iterator[Columns]:
        model, settings, migrations = self.model, self.model.settings, self.model.migrations
        history = model.history[: model.generations_judged]
        for first in range(0, len(history), GENERATIONS_IN_A_BLOCK):
            block = history[first : first + GENERATIONS_IN_A_BLOCK]
            generation, island = np.indices(block.shape).reshape(2, -1)
            yield {
                "generation": first + generation,
                "island": island + 1,
                "best_fitness": block["best"].ravel() / settings.trials,
                "mean_fitness": block["total"].ravel() / (settings.trials * settings.island_size),
                "migration": np.isin(first + generation, migrations),
            }

    def draw(self, axes: "Axes") -> bool:
        scene = self.model.scene()
        islands, size = scene.fitness.shape
        edges = (0.5, size + 0.5, islands + 0.5, 0.5)
        image = axes.imshow(scene.fitness, "Greens", aspect="auto", vmin=0.5, vmax=1, extent=edges)
        meaning = f"Fitness in generation {scene.generation:,} (share right)"
        axes.figure.colorbar(image, ax=axes, label=meaning)
        if scene.champion is not None:
            island, place = divmod(scene.champion, size)
            axes.plot(place + 1, island + 1, "*", color="white", mec="black", markersize=14)
        axes.set(xlabel="Animat (★ is the champion)", ylabel="Island")
        axes.locator_params(integer=True)
        return True
