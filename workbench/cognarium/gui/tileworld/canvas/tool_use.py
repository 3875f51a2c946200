"""What using a tool on a square means, whether by mouse or by keyboard."""

from enum import Enum

import numpy as np

from cognarium.core.charts import Numbers
from cognarium.core.interventions import Edit
from cognarium.experiments.tileworld.inspect.scene import TileworldScene
from cognarium.experiments.tileworld.maps.tile_map import Square
from cognarium.experiments.tileworld.model.edits import KINDS, Move, Place, Remove, square_words
from cognarium.gui.tileworld import words
from cognarium_kernels.records import Record

NAMES = {kind: name for name, kind in KINDS.items()}


class Tool(Enum):
    """What a click on the grid does."""

    MOVE = "move"
    TILE = "tile"
    HOLE = "hole"
    ERASE = "erase"


def row_at(records: Numbers, square: Square) -> int | None:
    rows = np.flatnonzero((records["east"] == square[0]) & (records["north"] == square[1]))
    return int(rows[0]) if len(rows) else None


def thing_at(scene: TileworldScene, square: Square) -> Record | None:
    row = row_at(scene.things, square)
    return None if row is None else scene.things[row]


def is_wall(scene: TileworldScene, square: Square) -> bool:
    return bool(max(square) < scene.side and scene.walls[square[::-1]])


def is_empty(scene: TileworldScene, square: Square) -> bool:
    is_free = row_at(scene.things, square) is None and row_at(scene.agents, square) is None
    return is_free and not is_wall(scene, square)


def square_of(thing: Record) -> Square:
    return int(thing["east"]), int(thing["north"])


def describe(scene: TileworldScene, square: Square) -> str:
    place = square_words(*square)
    if (number := row_at(scene.agents, square)) is not None:
        return f"{place}: {words.agent_words(scene, number)}"
    if (thing := thing_at(scene, square)) is None:
        return f"{place}: a wall." if is_wall(scene, square) else f"{place} is empty."
    left = words.left_words(scene, thing["expiry_tick"])
    return f"{place}: a {NAMES[thing['kind']]} with {left} left."


class ToolUse:
    """Turns a tool's use into an edit. It holds a thing by serial number, as agents may push it."""

    def __init__(self) -> None:
        self.tool = Tool.MOVE
        self.serial: int | None = None

    def held(self, scene: TileworldScene) -> Record | None:
        rows = np.flatnonzero(scene.things["serial"] == self.serial)
        return scene.things[rows[0]] if len(rows) else None

    def use(self, tool: Tool, scene: TileworldScene, square: Square) -> Edit | None:
        """Place, remove or take hold."""
        thing, where = thing_at(scene, square), {"east": square[0], "north": square[1]}
        if thing is None:
            places = tool.value in KINDS and is_empty(scene, square)
            return Place(kind=tool.value, **where) if places else None
        if tool == Tool.ERASE:
            return Remove(kind=NAMES[thing["kind"]], **where)
        self.serial = int(thing["serial"])
        return None

    def let_go(self, scene: TileworldScene, square: Square | None) -> Edit | None:
        """Anywhere but on an empty square, the thing stays where it was."""
        thing, self.serial = self.held(scene), None
        if thing is None or square is None or not is_empty(scene, square):
            return None
        (east, north), kind = square_of(thing), NAMES[thing["kind"]]
        return Move(kind=kind, east=east, north=north, to_east=square[0], to_north=square[1])
