"""What the animats' canvas draws."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cognarium.experiments.animats.settings import AnimatSettings
from cognarium_kernels.animats.state import Digits


@dataclass(frozen=True)
class Tape:
    """An animat's guesses so far, beside the whole sequence."""

    task: str
    digits: Digits
    guesses: Digits


@dataclass(frozen=True)
class AnimatScene:
    """The islands at one trial. Animats count from 0 across them, and in arrays islands from 1."""

    settings: AnimatSettings
    pattern: Digits
    generation: int  # the one on the islands
    trials: int  # that its fitness rests on: fewer than a life's while it is living
    fitness: NDArray[np.float64]  # (island, animat), as a share of those trials
    accuracy: NDArray[np.float64]  # the same in the last tape's life, which may be a later one
    champion: int | None  # None before a life has ended, or if the last champion has died
    has_champion: bool  # a life has ended
    came_from: NDArray[np.int8]  # (animat): a migrant's last island, or 0
    leaving_for: NDArray[np.int8]  # (animat): where it migrates now that its life is over, or 0
    last_migration: int | None  # a generation
    tapes: tuple[Tape, ...]


def animat_name(animat: int, island_size: int) -> str:
    island, place = divmod(animat, island_size)
    return f"Island {island + 1}, animat {place + 1}"
