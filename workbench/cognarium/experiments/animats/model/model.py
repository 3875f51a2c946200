"""The animats' model: an evolution, with the scenes and inspections that are read from it."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cognarium.core.model import Arrays, Focus
from cognarium.experiments.animats.data.digits_file import note_on_digits
from cognarium.experiments.animats.inspect.copies import Copy, guesses_of, inspection_of
from cognarium.experiments.animats.inspect.inspection import (
    CHAMPION,
    PATTERN,
    SHUFFLE,
    THE_TEST,
    TYPED,
    AnimatInspection,
    Question,
)
from cognarium.experiments.animats.inspect.scene import AnimatScene, Tape
from cognarium.experiments.animats.model.evolution import Evolution
from cognarium.experiments.animats.model.lives import (
    ShownLife,
    final_lives,
    last_lives,
    shown,
    tallies_on_show,
)
from cognarium_kernels.animats.evolution import ranked
from cognarium_kernels.animats.state import Floats
from cognarium_kernels.records import Records


def departures(model: Evolution, migration: int) -> NDArray[np.int8]:
    islands, origins = np.arange(model.settings.islands), model.origins[migration]
    leaving_for = np.zeros(model.settings.animats, np.int8)
    champions = ranked(model.judged["correct"], len(islands))[:, 0]
    leaving_for[champions[origins]] = np.where(origins == islands, 0, islands + 1)
    return leaving_for


def tapes_of(model: Evolution, genome: Floats, lives: list[ShownLife]) -> tuple[Tape, ...]:
    def tape(life: ShownLife) -> Tape:
        guesses = guesses_of(genome, life.digits, model.network_in(life.number))
        return Tape(life.title, life.digits.copy(), guesses[: life.trials])

    return tuple(map(tape, lives))


def life_asked_for(model: Evolution, now: ShownLife, question: Question) -> ShownLife:
    """It follows the settings and the clock of the life on show, unless it has been lived."""
    if question.task == TYPED and question.typed:
        digits = np.frombuffer(question.typed, np.int8)
        typed = now._replace(title="Typed sequence", has_pattern=True)
        if question.repeated:
            return typed._replace(digits=np.resize(digits, max(model.settings.trials, len(digits))))
        # A few digits keep no step with the run's clock.
        return typed._replace(digits=digits, trials=len(digits))
    lives = dict(zip((PATTERN, SHUFFLE, THE_TEST), final_lives(model), strict=False))
    life = lives.get(question.task, now)
    return life._replace(number=min(life.number, now.number), trials=now.trials)


class AnimatModel(Evolution):
    """An evolution that can be drawn and inspected, which leaves it as it is."""

    readout = "cognarium.experiments.animats.model.readout:AnimatReadout"

    @staticmethod
    def note_on(inputs: Arrays) -> str:
        return note_on_digits(inputs)

    def scene(self) -> AnimatScene:
        settings, now = self.settings, shown(self)
        lives, migrations = last_lives(self) or [now.life], self.migrations

        def shares(tallies: Records, trials: int) -> NDArray[np.float64]:
            return np.asarray(tallies["correct"].reshape(settings.islands, -1) / max(trials, 1))

        generation, trials = lives[0].number, lives[0].trials
        migrating = migrations[-1:] == [generation]
        return AnimatScene(
            settings,
            self.pattern.copy(),
            generation,
            trials,
            shares(now.tallies, trials),
            shares(tallies_on_show(self, now), now.life.trials),
            now.champion if self.generations_judged else None,
            self.generations_judged > 0,
            now.came_from.copy(),
            departures(self, len(migrations) - 1) if migrating else np.zeros_like(now.came_from),
            migrations[-1] if migrations else None,
            tapes_of(self, self.judged_genomes[self.champion], lives),
        )

    def inspect(self, focus: Focus) -> AnimatInspection | None:
        settings, now = self.settings, shown(self)
        if not CHAMPION <= focus.agent < settings.animats:
            return None
        question = focus.question if isinstance(focus.question, Question) else Question()
        animat = now.champion if focus.agent == CHAMPION else focus.agent
        genome = self.judged_genomes[self.champion] if animat is None else now.genomes[animat]
        life = life_asked_for(self, now.life, question)
        intact = Copy.of(genome, life.digits, self.network_in(life.number))
        came_from = 0 if animat is None else int(now.came_from[animat])
        return replace(
            inspection_of(intact, question, life.trials),
            animat=animat,
            generation=min(now.life.number, settings.generations) - (animat is None),
            came_from=came_from - 1 if came_from else None,
            task=life.title,
            has_pattern=life.has_pattern,
            tapes=tapes_of(self, genome, last_lives(self) or [now.life]),
            is_runs_task=life.title == now.life.title
            and np.array_equal(life.digits, now.life.digits),
        )
