"""What a user's own agent is told, and what it may answer, in the words that its code uses."""

import functools
from collections.abc import Iterable

from cognarium.experiments.tileworld.inspect.wording import HEADINGS
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.records import Record
from cognarium_kernels.tileworld import codes
from cognarium_kernels.tileworld.codes import PUSH_TILE, STAY, Fate

MOVES = (*HEADINGS, "stay")
KIND_NAMES = {codes.TILE: "tile", codes.HOLE: "hole", codes.AGENT: "agent", codes.WALL: "wall"}

PlainView = dict[tuple[int, int], str]


@functools.cache
def plain_item(item: int) -> tuple[tuple[int, int], str]:
    return codes.offset_of(item), KIND_NAMES[codes.kind_of(item)]


def plain_view(items: Iterable[int]) -> PlainView:
    """What stands at each offset (east, north), in the order of a CHREST agent's view."""
    return dict(map(plain_item, items))


def move_of(action: int) -> int:
    """The place in `MOVES` of any agent's action."""
    return action % 4 if action < STAY else MOVES.index("stay")


def action_of(move: int, view: PlainView) -> int:
    """A move into a tile is a push. It stands only if the view does, so that is known now."""
    if MOVES[move] == "stay":
        return STAY
    faces_tile = view.get((codes.STEP_EAST[move], codes.STEP_NORTH[move])) == "tile"
    return (PUSH_TILE if faces_tile else codes.MOVE_RANDOMLY) + move


def outcome_of(decision: Record, before: Record, after: Record) -> str:
    """What came of a decision. The notes on it and on the next one say where the agent stood."""
    fate, action = int(decision["fate"]), int(decision["action"])
    if fate in (Fate.DROPPED, Fate.SCORED):
        return "dropped" if fate == Fate.DROPPED else "scored"
    if action >= STAY:
        return "waited"
    if before["east"] == after["east"] and before["north"] == after["north"]:
        return "blocked"
    return "pushed" if action >= PUSH_TILE else "moved"


def reward_for(outcome: str, settings: TileworldSettings) -> float:
    return settings.reward if outcome == "scored" else 0.0
