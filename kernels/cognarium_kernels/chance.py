"""Random choices, all built on `Generator.random`, whose stream NumPy keeps stable."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.compiling import subroutine


@subroutine
def below(count: int, rng: np.random.Generator) -> int:
    """One of 0 to `count` - 1, uniformly."""
    return int(rng.random() * count)


@subroutine
def shuffle(values: NDArray[Any], rng: np.random.Generator) -> None:
    """Put a one-dimensional array into a uniformly random order, in place."""
    for last in range(len(values) - 1, 0, -1):
        other = below(last + 1, rng)
        values[last], values[other] = values[other], values[last]


@subroutine
def roulette(shares: NDArray[np.float64], draw: float) -> int:
    """The index on which `draw`, in [0, 1), lands when the shares are laid end to end."""
    chosen = 0
    for index in range(len(shares)):
        # If rounding leaves the sum short of the draw, the last real share takes it.
        if shares[index] > 0:
            chosen = index
            draw -= shares[index]
            if draw < 0:
                break
    return chosen
