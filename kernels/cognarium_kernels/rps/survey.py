"""What both players would do in every situation, by the functions that play the real rounds."""

import itertools

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.compiling import kernel
from cognarium_kernels.records import Records
from cognarium_kernels.rps.agents import find_rows, weigh_moves
from cognarium_kernels.rps.games import find_favoured
from cognarium_kernels.rps.state import (
    BOT_BEFORE,
    BOT_LAST,
    OWN_BEFORE,
    OWN_LAST,
    SITUATION_SHAPE,
    Agent,
    RpsRules,
    new_game,
)

SITUATIONS = np.array(list(itertools.product(range(3), repeat=len(SITUATION_SHAPE))))
NOW = 2


def new_situations(bot: int) -> Records:
    """(situation, round): two made-up rounds, and a third that is yet to be played."""
    games = new_game(len(SITUATIONS) * (NOW + 1)).reshape(-1, NOW + 1)
    games["own"][:, :NOW] = SITUATIONS[:, [OWN_BEFORE, OWN_LAST]]
    games["bot"][:, :NOW] = SITUATIONS[:, [BOT_BEFORE, BOT_LAST]]
    games["rule"] = bot
    return games


@kernel
def survey(
    agent: Agent, bot_counts: NDArray[np.int32], games: Records, scratch: Records, rules: RpsRules
) -> None:
    """Fill in each situation's third round, up to the draw. `scratch` takes the workings."""
    for situation in range(len(games)):
        game = games[situation]
        find_favoured(bot_counts, game, NOW, rules)
        find_rows(agent, game, NOW)
        weigh_moves(agent, game[NOW], scratch[0], None)
