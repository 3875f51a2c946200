"""Whether a state from someone's file is safe to play on from, and to draw."""

import numpy as np

from cognarium.core.base.errors import InputError
from cognarium.core.model import Arrays
from cognarium.experiments.rps.inspect.contestant import Contestant
from cognarium_kernels.rps.state import BUILT_IN_ROWS, MISSING, MOST_ROWS, ROW, SCISSORS, VOID, Bot

MOVES = (0, 1, 2)
AGENTS_SEAT, BOTS_SEAT = "state", "state/bots_seat"
CODES = {
    "game/own": range(VOID, SCISSORS + 1),
    "game/bot": range(VOID, SCISSORS + 1),
    "game/favoured": (MISSING, *MOVES),
    "game/origins": (MISSING, *MOVES),
    "game/rows": (MISSING, *range(MOST_ROWS)),
    "workings/columns": (MISSING, *MOVES),
}
SHARES = ("probabilities", "draw", "score", "weights", "bot_draw", "favoured_probability")
COUNTS = ("wins", "bot_wins", "losses", "bot_counts", "tallies")
# Far more than the longest game can earn, and small enough that no sum overflows.
LARGEST = 1e15


def check_arrays(arrays: Arrays, agent: Contestant, bot: Contestant, has_begun: bool) -> None:
    """Every array, rounds to come included, which hold zeros or those of the game before."""

    def require(name: str, holds: object) -> None:
        if not np.all(np.asarray(holds)):
            raise InputError(f"its array {name} holds a value that no game can reach")

    for name, array in arrays.items():
        kind = name.rpartition("/")[2]
        lowest = 0 if kind in SHARES + COUNTS else -LARGEST
        require(name, (array >= lowest) & (array <= (1 if kind in SHARES else LARGEST)))
    for seat, player in ((AGENTS_SEAT, agent), (BOTS_SEAT, bot)):
        if player.rule is None:
            continue
        for name, codes in (CODES | {"game/rule": (*Bot, bot.code)}).items():
            require(f"{seat}/{name}", np.isin(arrays[f"{seat}/{name}"], codes))
        for index, table in enumerate(player.rule.tables):
            require(f"{seat}/game/rows", arrays[f"{seat}/game/rows"][:, index] < table.context.rows)
            if table.counts and has_begun:
                require(f"{seat}/tables", arrays[f"{seat}/tables"][index] >= table.start)
    if bot.rule is not None:
        require(f"{BOTS_SEAT}/game/own", np.isin(arrays[f"{BOTS_SEAT}/game/own"], MOVES))
    cell = arrays["state/workings/bot_cell"][0]
    require("state/workings/bot_cell", cell[ROW] in (MISSING, *range(BUILT_IN_ROWS)))
    require("state/workings/bot_cell", np.isin(np.delete(cell, ROW), (MISSING, *MOVES)))
