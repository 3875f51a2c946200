"""The stable bots of the paper's experiment 1, and built ones. Outcomes here are the bot's own."""

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.chance import below
from cognarium_kernels.compiling import subroutine
from cognarium_kernels.records import Record, Records
from cognarium_kernels.rps.history import (
    bot_move,
    bot_outcome,
    minus,
    origin_for,
    own_move,
    plus,
    row_for,
)
from cognarium_kernels.rps.state import MISSING, Bot

STAY, UP, DOWN = range(3)


@subroutine
def favoured_move(bot: int, game: Records, now: int) -> int:
    """What the bot's rule asks for, or MISSING if the rule has nothing to go on."""
    outcome = bot_outcome(game, now - 1)
    if outcome == MISSING:
        return MISSING
    previous, opponents = bot_move(game, now - 1), own_move(game, now - 1)
    if bot == Bot.prev_move_positive:
        return plus(previous, UP)
    if bot == Bot.prev_move_negative:
        return plus(previous, DOWN)
    if bot == Bot.opponent_prev_move_positive:
        return plus(opponents, UP)
    if bot == Bot.opponent_prev_move_nil:
        return opponents
    # Steps after a tie, a win and a loss.
    if bot == Bot.win_nil_lose_positive:
        return plus(previous, (DOWN, STAY, UP)[outcome])
    by_outcome = plus(previous, (STAY, UP, DOWN)[outcome])
    if bot == Bot.win_positive_lose_negative:
        return by_outcome
    if bot == Bot.outcome_transition_dual_dependency:
        return plus(by_outcome, minus(previous, bot_move(game, now - 2)))
    raise ValueError("this bot has neither a stable rule nor an adaptive table")


@subroutine
def move_in_grid(context: int, origin: int, grid: NDArray[np.int8], game: Records, now: int) -> int:
    """What a built bot's grid asks for, or MISSING."""
    row = row_for(context, game, now)
    step = MISSING if row == MISSING else grid[row]
    return plus(origin_for(origin, game, now), step)


@subroutine
def noisy_move(
    favoured: int, probability: float, workings: Record, rng: np.random.Generator
) -> int:
    """The favoured move with the given probability, and otherwise either of the others."""
    if favoured == MISSING:
        return below(3, rng)
    workings.bot_draw = rng.random()
    if workings.bot_draw < probability:
        return favoured
    return plus(favoured, 1 + below(2, rng))
