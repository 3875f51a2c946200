"""Which life and which generation are on show, for the canvas, the inspector and the tables."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cognarium.experiments.animats.model.evolution import Evolution
from cognarium.experiments.animats.model.rules import settings_at
from cognarium_kernels.animats.state import Digits, Floats
from cognarium_kernels.records import Records


class ShownLife(NamedTuple):
    """One life of a generation, as far as it has got."""

    number: int  # its generation's, or one or two past the last generation's
    role: str  # task, shuffle or test
    title: str
    digits: Digits
    trials: int
    has_pattern: bool


class Shown(NamedTuple):
    """The generation that is living, or that has just ended its life."""

    genomes: Floats
    came_from: NDArray[np.int8]
    life: ShownLife
    tallies: Records  # those that make its fitness
    champion: int | None


def final_lives(model: Evolution) -> list[ShownLife]:
    """The whole of the last generation's task, shuffle and any test, even before it is born."""
    task, test = model.task, model.settings.test
    last, trials = model.settings.generations, model.settings.trials
    lives = [
        ShownLife(last, "task", task.title, model.sequence, trials, task.is_pattern),
        ShownLife(last + 1, "shuffle", "Random task", model.shuffle, trials, task.is_pattern),
    ]
    if test and (digits := model.test_digits) is not None:
        lives.append(ShownLife(last + 2, "test", test.title, digits, trials, test.is_pattern))
    return lives


def last_lives(model: Evolution) -> list[ShownLife]:
    """The last generation's lives so far, once it is past its task. Until then there are none."""
    number, trials = model.life_and_trials()
    if number <= model.settings.generations:
        return []
    *ended, living = (life for life in final_lives(model) if life.number <= number)
    return [*ended, living._replace(trials=trials)]


def life_for_fitness(model: Evolution, generation: int, digits: Digits, trials: int) -> ShownLife:
    life = final_lives(model)[0]._replace(number=generation, digits=digits, trials=trials)
    # Its digits were chosen as the generation before it ended, before any change at its birth.
    chosen = generation * model.settings.trials - 1
    if settings_at(chosen, model.first_settings, model.log).lives_at_random(generation):
        return life._replace(role="shuffle", title="Random life")
    return life


def judged_life(model: Evolution) -> ShownLife:
    """The last that gave a generation its fitness."""
    generation = model.generations_judged - 1
    return life_for_fitness(model, generation, model.judged_digits, model.settings.trials)


def shown(model: Evolution) -> Shown:
    generation, trials = model.life_and_trials()
    if lives := last_lives(model):
        return Shown(model.genomes, model.came_from, lives[-1], model.judged, model.champion)
    if trials == model.settings.trials:
        judged = model.judged_genomes, model.judged_came_from, judged_life(model)
        return Shown(*judged, model.judged, model.champion)
    # A champion that passed on unchanged stands first on its island, new or old.
    size, genome = model.settings.island_size, model.judged_genomes[model.champion]
    heirs = size * np.flatnonzero((model.genomes[::size] == genome).all(axis=1))
    heir = int(heirs[np.argmin(np.abs(heirs - model.champion + size // 2))]) if len(heirs) else None
    life = life_for_fitness(model, generation, model.digits, trials)
    return Shown(model.genomes, model.came_from, life, model.lives.tallies, heir)


def tallies_on_show(model: Evolution, now: Shown) -> Records:
    """Those of `now.life`, which sets no fitness if it comes after the last generation's task."""
    if now.life.number <= model.settings.generations:
        return now.tallies
    has_ended = now.life.trials == model.settings.trials
    if has_ended and now.life.role == "shuffle" and model.settings.test:
        return model.shuffle_tallies
    return model.lives.tallies
