"""What can be known, before round `now` of a game, about the rounds gone by."""

from cognarium_kernels.compiling import subroutine
from cognarium_kernels.records import Records
from cognarium_kernels.rps.state import (
    MISSING,
    OUTCOME_OF,
    ROCK,
    TIE,
    Context,
    Origin,
)


@subroutine
def own_move(game: Records, when: int) -> int:
    return game[when].own if when >= 0 and game[when].own >= 0 else MISSING


@subroutine
def bot_move(game: Records, when: int) -> int:
    return game[when].bot if when >= 0 and game[when].bot >= 0 else MISSING


@subroutine
def minus(one: int, other: int) -> int:
    """The step from `other` to `one`."""
    return MISSING if one == MISSING or other == MISSING else (one - other) % 3


@subroutine
def plus(move: int, step: int) -> int:
    return MISSING if move == MISSING or step == MISSING else (move + step) % 3


@subroutine
def pair(one: int, other: int) -> int:
    return MISSING if one == MISSING or other == MISSING else 3 * one + other


@subroutine
def own_outcome(game: Records, when: int) -> int:
    return OUTCOME_OF[game[when].own, game[when].bot] if when >= 0 else MISSING


@subroutine
def bot_outcome(game: Records, when: int) -> int:
    return minus(TIE, own_outcome(game, when))


@subroutine
def row_for(context: int, game: Records, now: int) -> int:
    """The row of a table that applies in this round, or MISSING."""
    own, bot, row = own_move(game, now - 1), bot_move(game, now - 1), 0
    if context & Context.OWN_MOVE_BEFORE.value:
        row = own_move(game, now - 2)
    if context & Context.OWN_MOVE.value:
        row = pair(row, own)
    if context & Context.BOT_MOVE.value:
        row = pair(row, bot)
    if context & Context.OWN_OUTCOME.value:
        row = pair(row, minus(own, bot))
    if context & Context.BOT_OUTCOME.value:
        row = pair(row, bot_outcome(game, now - 1))
    if context & Context.OWN_STEP.value:
        row = pair(row, minus(own, own_move(game, now - 2)))
    if context & Context.BOT_STEP.value:
        row = pair(row, minus(bot, bot_move(game, now - 2)))
    return row


@subroutine
def origin_for(origin: int, game: Records, now: int) -> int:
    """The move from which steps are counted in this round, or MISSING."""
    if origin == Origin.OWN_MOVE:
        return own_move(game, now - 1)
    return bot_move(game, now - 1) if origin == Origin.BOT_MOVE else ROCK
