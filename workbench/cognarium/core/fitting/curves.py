"""Behaviour by block: first within each game, and then over the games, unweighted."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from cognarium.core.base.averages import mean_variance_count
from cognarium.core.charts import Numbers
from cognarium.core.fitting.design import BLOCKS
from cognarium.core.people.choices import RecordedGame


def block_rounds_for(games: Iterable[RecordedGame]) -> int:
    """A tenth of the longest game."""
    return math.ceil(max(len(game.moves) for game in games) / BLOCKS)


def block_edges(rounds: int, block_rounds: int) -> Numbers:
    return np.array([*range(0, rounds, block_rounds), rounds])


def by_block(by_round: Numbers, block_rounds: int) -> Numbers:
    """The mean of each block, over the rounds that are not NaN."""
    starts, counts = np.arange(0, len(by_round), block_rounds), np.isfinite(by_round).astype(float)
    with np.errstate(invalid="ignore"):
        return np.asarray(
            np.add.reduceat(np.nan_to_num(by_round), starts) / np.add.reduceat(counts, starts)
        )


def mean_of(by_round: Numbers) -> float:
    return float(by_block(by_round, max(len(by_round), 1))[0]) if len(by_round) else math.nan


def over_games(curves: Sequence[Sequence[float] | Numbers]) -> tuple[Numbers, Numbers, Numbers]:
    """Each block's mean, its standard error and its number of games. Games may differ in length."""
    rates = np.full((len(curves), max(map(len, curves))), np.nan)
    for row, curve in zip(rates, curves, strict=True):
        row[: len(curve)] = curve
    mean, variance, count = mean_variance_count(rates)
    return mean, np.sqrt(variance / count), count
