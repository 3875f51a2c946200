"""The adaptive bots of the paper's experiment 2, which beat their opponent's likeliest step."""

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.chance import below
from cognarium_kernels.compiling import subroutine
from cognarium_kernels.records import Record, Records
from cognarium_kernels.rps.history import minus, origin_for, plus, row_for
from cognarium_kernels.rps.state import (
    ADAPTIVE_TABLES,
    COLUMN,
    MISSING,
    ORIGIN,
    ROW,
    SEATED_AGENT,
    WIN,
)

# (bot, context or origin), since compiled code cannot read a dictionary.
TABLE_OF = np.full((SEATED_AGENT + 1, 2), MISSING)
TABLE_OF[list(ADAPTIVE_TABLES)] = list(ADAPTIVE_TABLES.values())


@subroutine
def adapts(bot: int) -> bool:
    return bool(TABLE_OF[bot, 0] != MISSING)


@subroutine
def row_and_origin(game: Records, now: int) -> tuple[int, int]:
    context, origin = TABLE_OF[game[now].rule]
    return row_for(context, game, now), origin_for(origin, game, now)


@subroutine
def most_counted(this: Record) -> tuple[int, int]:
    """The highest count, and the number of moves that have it."""
    highest = max(this.bot_counts[0], this.bot_counts[1], this.bot_counts[2])
    tied = 0
    for move in range(3):
        tied += this.bot_counts[move] == highest
    return highest, tied


@subroutine
def anticipate(counts: NDArray[np.int32], game: Records, now: int) -> None:
    """Note the round's counts, and favour what beats the most counted move if there is one."""
    this = game[now]
    row, origin = row_and_origin(game, now)
    if row != MISSING and origin != MISSING:
        for step in range(3):
            this.bot_counts[plus(origin, step)] = counts[row, step]
    highest, tied = most_counted(this)
    this.favoured = MISSING
    for move in range(3):
        if tied == 1 and this.bot_counts[move] == highest:
            this.favoured = plus(move, WIN)


@subroutine
def counter_move(this: Record, rng: np.random.Generator) -> int:
    """What beats the most counted move, with no noise. Ties are drawn uniformly."""
    highest, tied = most_counted(this)
    to_pass = below(tied, rng)
    for move in range(3):
        if this.bot_counts[move] == highest:
            if to_pass == 0:
                break
            to_pass -= 1
    return plus(move, WIN)


@subroutine
def count_opponent(counts: NDArray[np.int32], game: Records, now: int, workings: Record) -> None:
    if not adapts(game[now].rule):
        return
    row, origin = row_and_origin(game, now)
    workings.bot_cell[ROW] = MISSING if origin == MISSING else row
    workings.bot_cell[ORIGIN] = origin
    if game[now].own >= 0 and row != MISSING and origin != MISSING:
        workings.bot_cell[COLUMN] = step = minus(game[now].own, origin)
        counts[row, step] += 1
