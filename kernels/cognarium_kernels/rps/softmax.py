"""How every agent turns values into chances, in games, replays and fits alike.

    P(move) = exp(beta * value(move)) / the sum of that over the three moves

The site gives this under "Choosing a move to maximize expected reward".
"""

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.compiling import kernel, pasted
from cognarium_kernels.portable import exp
from cognarium_kernels.records import Records, record, table

ByMove = tuple[float, float, float]

WEIGHTS_KEPT = 1024


@pasted
def softmax(values: ByMove, beta: float, kept: Records | None) -> tuple[ByMove, ByMove]:
    """Each move's weight, of which the largest is 1, and its probability."""
    # Values reach the hundreds, which would overflow the exponential.
    largest = values[0] if values[0] > values[1] else values[1]
    largest = largest if largest > values[2] else values[2]
    rock = weight_of(largest - values[0], beta, kept)
    paper = weight_of(largest - values[1], beta, kept)
    scissors = weight_of(largest - values[2], beta, kept)
    total = rock + paper + scissors
    return (rock, paper, scissors), (rock / total, paper / total, scissors / total)


@pasted
def weight_of(gap: float, beta: float, kept: Records | None) -> float:
    """For a value that lies `gap` below the largest. `kept` saves time, and changes no bit."""
    if kept is not None:
        entry = kept[int(gap) & (WEIGHTS_KEPT - 1)]
        if entry.gap == gap:
            return float(entry.weight)
    elif gap == 0:  # as for one move in three
        return 1.0
    weight = exp(beta * -gap)
    if kept is not None:
        entry.gap, entry.weight = gap, weight
    return weight


def new_kept_weights() -> Records:
    """For one beta. Sums of whole points keep meeting the same gaps, and an exponential is slow."""
    kept = table(WEIGHTS_KEPT, record(gap="f8", weight="f8"))
    kept["gap"] = np.nan
    return kept


@kernel
def weigh_rounds(values: NDArray[np.float64], beta: float, found: NDArray[np.float64]) -> None:
    for now in range(len(values)):
        row = values[now]
        weights, probabilities = softmax((row[0], row[1], row[2]), beta, None)
        for move in range(3):
            found[0, move, now], found[1, move, now] = weights[move], probabilities[move]


def softmax_by_round(values: NDArray[np.float64], beta: float) -> NDArray[np.float64]:
    """(weight or probability, move, round), from `values` as (round, move)."""
    found = np.empty((2, 3, len(values)))
    weigh_rounds(np.ascontiguousarray(values, float), float(beta), found)
    return found
