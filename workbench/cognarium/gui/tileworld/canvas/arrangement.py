"""Where the board, the tools and the roster stand, so that the board is as large as it can be."""

from typing import NamedTuple

from PySide6.QtCore import QRect

from cognarium.gui.tileworld.canvas.roster import LINE

MARGIN = 6  # in pixels
# In pixels at the usual size of type.
NARROWEST_ROSTER, WIDEST_ROSTER, BRIEF_ROSTER, TOOL = 264, 380, 104, 28
# The whole roster is worth a board that is smaller by this much.
TOLERATED = 0.9


class CanvasArrangement(NamedTuple):
    """The boxes of the canvas's parts. A brief roster has only the scores and a short key."""

    board: QRect
    tools: QRect
    roster: QRect
    is_brief: bool


def arranged(width: int, height: int, scale: float) -> CanvasArrangement:
    """For a canvas of this size, whose type is `scale` times as large as usual."""
    room = QRect(MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN)
    tool, line = round(TOOL * scale), LINE * scale
    whole = beside(room, round(NARROWEST_ROSTER * scale), round(WIDEST_ROSTER * scale), tool)
    brief = max(
        beside(room, round(BRIEF_ROSTER * scale), round(1.3 * BRIEF_ROSTER * scale), tool),
        below(room, line, tool),
        below_tools(room, line, tool),
        key=lambda each: each.board.width(),
    )
    is_roomy = whole.board.width() >= TOLERATED * brief.board.width()
    return whole._replace(is_brief=False) if is_roomy else brief


def beside(room: QRect, narrowest: int, widest: int, tool: int) -> CanvasArrangement:
    """The tools and the roster share a column to the right of the board."""
    side = min(room.height(), room.width() - narrowest - MARGIN)
    column = min(room.width() - side - MARGIN, widest)
    board = QRect(room.left() + (room.width() - side - MARGIN - column) // 2, MARGIN, side, side)
    tools = QRect(board.right() + 1 + MARGIN, MARGIN, column, tool)
    roster = QRect(tools.left(), MARGIN + tool, column, room.height() - tool)
    return CanvasArrangement(board, tools, roster, True)


def below(room: QRect, line: float, tool: int) -> CanvasArrangement:
    """The roster is below the board, and the tools stand upright beside it."""
    side = min(room.height() - round(2 * line) - 3, room.width() - tool - 2)
    board = QRect(room.left() + (room.width() - side - tool - 2) // 2, MARGIN, side, side)
    tools = QRect(board.right() + 3, MARGIN, tool, 4 * (tool + 2))
    roster = QRect(board.left(), side + MARGIN + 2, side + tool + 2, room.height() - side - 2)
    return CanvasArrangement(board, tools, roster, True)


def below_tools(room: QRect, line: float, tool: int) -> CanvasArrangement:
    """The board has the whole width, with the tools and then the roster below it."""
    side = min(room.height() - round(2 * line) - tool - 3, room.width())
    board = QRect(room.left() + (room.width() - side) // 2, MARGIN, side, side)
    tools = QRect(board.left(), side + MARGIN + 2, 4 * (tool + 2), tool)
    roster = QRect(board.left(), tools.bottom() + 1, side, room.height() - side - tool - 2)
    return CanvasArrangement(board, tools, roster, True)
