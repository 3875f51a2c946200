"""Win rates by block: first within each game, and then over the games, unweighted."""

import csv
import functools
from collections.abc import Iterable
from importlib import resources
from typing import NamedTuple

import numpy as np

from cognarium.core.base.averages import mean_variance_count
from cognarium.core.charts import Numbers
from cognarium_kernels.rps.state import MISSING, OUTCOME_OF, WIN

CHANCE_RATE = 1 / 3
PUBLISHED_BLOCK_ROUNDS = 30
# What the source's figures of the reinforcement learners really show.
NOTEBOOK_ROUNDS, NOTEBOOK_BLOCK_ROUNDS = 50, 5


class Curve(NamedTuple):
    """A mean over games for each block. `se` is NaN where there is only one game."""

    win_rate: Numbers
    se: Numbers
    n: Numbers


def over_games(rates: Numbers) -> Curve:
    """`rates` is (game, block), with NaN where a game has no value."""
    mean, variance, n = mean_variance_count(rates)
    return Curve(mean, np.sqrt(variance / n), n)


def joined(curves: Iterable[Curve]) -> Curve:
    return Curve(*map(np.concatenate, zip(*curves, strict=True)))


def block_sums(by_round: Numbers, block_rounds: int) -> Numbers:
    starts = np.arange(0, by_round.shape[-1], block_rounds)
    return np.add.reduceat(by_round.astype(float), starts, axis=-1)


def block_lengths(rounds: int, block_rounds: int) -> Numbers:
    return block_sums(np.ones(rounds), block_rounds)


def human_rates(moves: Numbers, block_rounds: int) -> Numbers:
    """(game, block). A timeout counts as a loss, and a void round is left out."""
    outcomes = OUTCOME_OF[moves[..., 0], moves[..., 1]]
    wins, counted = outcomes == WIN, outcomes != MISSING
    with np.errstate(invalid="ignore"):
        rates: Numbers = block_sums(wins, block_rounds) / block_sums(counted, block_rounds)
    return rates


@functools.cache
def published_people() -> dict[str, Curve]:
    """The mean curves of Brockbank and Vul's people, by bot."""
    file = resources.files("cognarium_resources") / "published" / "rps_people.csv"
    rows = list(csv.DictReader(file.read_text("utf-8").splitlines()))
    return {
        bot: Curve(
            *(
                np.array([float(row[column]) for row in rows if row["bot"] == bot])
                for column in Curve._fields
            )
        )
        for bot in dict.fromkeys(row["bot"] for row in rows)
    }
