"""The codes and arrays that hold a series of games. Kernels overwrite the arrays in place."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.records import Records, record, table

ROCK, PAPER, SCISSORS = range(3)
# In place of a person's move: time ran out and the bot won, or the round had no outcome.
TIMEOUT, VOID = -1, -2
# A move, outcome, step or context that does not exist.
MISSING = -3

# An outcome is (own move - other move) % 3, and a step is (new move - old move) % 3.
TIE, WIN, LOSS = range(3)

MOST_TABLES = 2
MOST_CONTEXTS = 9


class Bot(IntEnum):
    """The names are those of the public data's `bot_strategy`."""

    prev_move_positive = 0
    prev_move_negative = 1
    opponent_prev_move_positive = 2
    opponent_prev_move_nil = 3
    win_nil_lose_positive = 4
    win_positive_lose_negative = 5
    outcome_transition_dual_dependency = 6


class Context(IntEnum):
    """What chooses the row of a table."""

    SINGLE = 0
    OWN_MOVE = 1
    BOT_MOVE = 2
    BOTH_MOVES = 3


ROUND = record(
    own="i1",  # the agent's move; in replay, the person's
    bot="i1",
    favoured="i1",  # by the bot's rule, or MISSING
    rows=("i1", MOST_TABLES),  # the row read in each table, or MISSING
    values=("f8", 3),
    probabilities=("f8", 3),
    draw="f8",  # in free play, the random number that chose the move
    credit="f8",  # the points that the agent learned from
    score="f8",  # 1 or 0 for a win or not; in replay, the agent's chance of a win
)


class Rules(NamedTuple):
    bot: int
    favoured_probability: float
    beta: float
    lookahead: bool
    points: tuple[float, float, float]  # by outcome
    block_rounds: int


class Agent(NamedTuple):
    contexts: NDArray[np.int8]  # (table)
    tables: NDArray[np.float64]  # (table, context, move): summed points


def new_agent(contexts: tuple[Context, ...]) -> Agent:
    return Agent(np.array(contexts, np.int8), np.zeros((len(contexts), MOST_CONTEXTS, 3)))


def new_game(rounds: int) -> Records:
    return table(rounds, ROUND)
