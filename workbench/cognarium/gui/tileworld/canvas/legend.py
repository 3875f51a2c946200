"""The key to the board's shapes."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from cognarium.experiments.tileworld.inspect.scene import TileworldScene
from cognarium.gui.tileworld import glyphs
from cognarium.gui.tileworld.glyphs import SMALL
from cognarium.gui.tileworld.shapes import Shapes
from cognarium.gui.tileworld.walls import draw_wall
from cognarium.gui.widgets.canvas import Drawing, text_width, write
from cognarium.gui.widgets.strokes import around
from cognarium.gui.widgets.theme import theme
from cognarium_kernels.tileworld.codes import AGENT, EMPTY, HOLE, TILE, WALL, System

KEY_LINE, SYMBOL, WORDS_FROM, GAP = 20, 15, 23, 7


class KeyEntry(NamedTuple):
    """One shape, with its name where there is little room and where there is plenty."""

    kind: int
    brief: str
    whole: str
    meaning: str
    system: int = System.UNDECIDED


DRAINS = "Its filling drains away as it ages."
USUAL = (
    KeyEntry(TILE, "Tile", "Tile", f"An agent can push a tile. {DRAINS}"),
    KeyEntry(HOLE, "Hole", "Hole", f"A tile that is pushed into a hole scores. {DRAINS}"),
    KeyEntry(
        AGENT,
        "Solving",
        "Agent solving the problem",
        "A diamond is an agent whose next action comes from the slow problem solver.",
        System.PROBLEM_SOLVING,
    ),
    KeyEntry(
        AGENT,
        "Habit",
        "Agent acting on habit",
        "A star is an agent whose next action comes from fast pattern recognition.",
        System.PATTERN_RECOGNITION,
    ),
)
OWN = KeyEntry(AGENT, "Python", "Python agent", "Its own code steers it.", System.OWN_AGENT)
BRICKS = KeyEntry(WALL, "Wall", "Wall", "Neither an agent nor a tile can pass a wall.")
DROPPED = KeyEntry(
    EMPTY, "Dropped", "Action dropped", "The agent gave up its last action, as its view changed."
)


def key_entries(scene: TileworldScene, has_selection: bool) -> list[KeyEntry]:
    """Only what this board can show. The cross is drawn on a selected agent alone."""
    occasional = {
        OWN: scene.settings.has_own_agent,
        BRICKS: scene.settings.map is not None and scene.walls.any(),
        DROPPED: has_selection,
    }
    return [*USUAL, *(entry for entry, is_shown in occasional.items() if is_shown)]


class BoardLegend:
    """Some entries, set in lines of a given width."""

    def __init__(self, entries: list[KeyEntry], width: float, is_brief: bool) -> None:
        self._placed: list[tuple[KeyEntry, str, QRectF]] = []
        left = top = 0.0
        for entry in entries:
            name = entry.brief if is_brief else entry.whole
            wide = WORDS_FROM + text_width(name, SMALL) + 1
            # Two short names side by side in a column would read as one.
            is_column = width < 2 * (WORDS_FROM + 50)
            follows_things = not is_brief and entry.kind == AGENT
            if left and (left + wide > width or is_column or follows_things):
                left, top = 0, top + KEY_LINE
            self._placed.append((entry, name, QRectF(left, top, wide, KEY_LINE)))
            left += wide + GAP
        self.height = top + KEY_LINE

    def draw(self, page: Drawing, painter: QPainter, shapes: Shapes, room: QRectF) -> None:
        """Lines that do not fit are left out."""
        for entry, name, place in self._placed:
            if place.bottom() <= room.height() + 1:
                box = place.translated(room.topLeft())
                draw_symbol(painter, shapes, entry, QPointF(box.left() + 11, box.center().y()))
                write(painter, box.adjusted(WORDS_FROM, 0, 0, 0), name, size=SMALL)
                page.hint(box, entry.meaning)


def draw_symbol(painter: QPainter, shapes: Shapes, entry: KeyEntry, centre: QPointF) -> None:
    """An agent is grey here, since each colour belongs to one agent."""
    if entry.kind == AGENT:
        glyphs.system_mark(painter, entry.system, centre, SYMBOL - 2, theme().muted)
    elif entry.kind == WALL:
        draw_wall(painter, around(centre, SYMBOL - 2), 1)
    elif entry is DROPPED:
        glyphs.cross(painter, centre, 8)
    else:
        painter.save()
        painter.translate(centre)
        painter.scale(SYMBOL, SYMBOL)
        shapes.draw_thing(painter, entry.kind, 0, 0, 0.75)
        painter.restore()
