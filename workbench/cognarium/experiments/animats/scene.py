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
    settings: AnimatSettings
    pattern: Digits
    generation: int  # the last to have finished its life, or -1
    fitness: NDArray[np.float64]  # (island, animat) in that generation, as a share of the trials
    champion: int
    tapes: tuple[Tape, ...]
