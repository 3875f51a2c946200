"""Checks on arrays that came from someone's file."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from cognarium.core.base.errors import InputError
from cognarium.core.model import Arrays
from cognarium.experiments.animats.settings import AnimatSettings

# Far past what any life can learn, and far short of overflow in 32 bits.
LARGEST_WEIGHT = 1e12


def check_within(name: str, array: NDArray[Any], low: float, high: float) -> None:
    if not ((array >= low) & (array <= high)).all():  # NaN fails both
        raise InputError(f"its array {name} has values that no run could give")


def input_like(drawn: NDArray[Any], inputs: Arrays, name: str, low: float, high: float) -> Any:
    """A copy of an input that takes the place of what the run drew, if there is one."""
    given = inputs.get(name, drawn)
    if (given.shape, given.dtype) != (drawn.shape, drawn.dtype):
        raise InputError(f"its array inputs/{name} does not fit its settings")
    check_within(f"inputs/{name}", given, low, high)
    return given.copy()


def check_arrays(arrays: Arrays, settings: AnimatSettings) -> None:
    ranges: Mapping[str, tuple[float, float]] = {
        **dict.fromkeys(("pattern", "sequence", "shuffle", "digits", "test_digits"), (0, 1)),
        **dict.fromkeys(("best", "correct", "ones"), (0, settings.trials)),
        **dict.fromkeys(("weights", "feedback"), (-LARGEST_WEIGHT, LARGEST_WEIGHT)),
        "genomes": (-settings.gene_limit, settings.gene_limit),
        "total": (0, settings.trials * settings.island_size),
        "migrant_origins": (0, settings.islands - 1),
        "came_from": (0, settings.islands),
    }
    for name, array in arrays.items():
        low, high = map(array.dtype.type, ranges[name.rpartition("/")[2]])
        check_within(name, array, low, high)
