"""The buttons that choose what a click on the grid does."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QSizePolicy, QToolButton, QWidget

from cognarium.gui.tileworld.canvas.tool_use import Tool
from cognarium.gui.widgets.canvas import block
from cognarium.gui.widgets.parts import row, tool_button, tooltip
from cognarium.gui.widgets.theme import theme

ICON = 16  # in pixels


class Look(NamedTuple):
    """A tool's icon, advice and keys."""

    icon: str
    advice: str
    keys: str


LOOKS = {
    Tool.MOVE: Look(
        "cursor-move",
        "Click an agent to inspect it. Drag a tile or a hole to move it. Scroll to zoom.",
        "Enter picks an agent, or lifts and drops a tile or a hole. 1 to 9 pick agents too.",
    ),
    Tool.TILE: Look("square", "Click an empty square to place a tile.", "T places a tile."),
    Tool.HOLE: Look("circle", "Click an empty square to place a hole.", "H places a hole."),
    Tool.ERASE: Look(
        "eraser", "Click a tile or a hole to remove it.", "Delete removes a tile or a hole."
    ),
}


class Toolbox(QWidget):
    """A button for each tool."""

    chosen = Signal(object)  # a tool

    def __init__(self, looks: Mapping[Any, Look]) -> None:
        """The tools are the members of an Enum, and the first is chosen."""
        super().__init__()
        self.buttons: dict[Enum, QToolButton] = {}
        group = QButtonGroup(self)
        for tool, look in looks.items():
            name = tool.name.capitalize()
            made = tool_button(look.icon, f"{name} tool", self._announce)
            made.setText(name)
            made.setToolTip(tooltip(look.advice, f"On the grid, arrow keys move. {look.keys}"))
            made.setCheckable(True)
            made.setAutoRaise(False)
            made.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Preferred)
            group.addButton(made)
            self.buttons[tool] = made
        self.choose(next(iter(looks)))
        self._line = row(*self.buttons.values())
        self._line.setSpacing(2)
        self._line.setContentsMargins(1, 1, 1, 1)
        # Arrow keys check a button of a group without clicking it.
        group.buttonToggled.connect(self._announce)
        self.setLayout(self._line)

    def choose(self, tool: Enum) -> None:
        self.buttons[tool].setChecked(True)

    def _announce(self) -> None:
        self.chosen.emit(next(tool for tool, button in self.buttons.items() if button.isChecked()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The style marks a checked button too faintly, so it gets a rim."""
        with QPainter(self) as painter:
            for button in self.buttons.values():
                if button.isChecked():
                    block(painter, QRectF(button.geometry()).adjusted(-1, -1, 1, 1), theme().accent)

    def arrange(self, upright: bool = False, has_words: bool = True, scale: float = 1) -> None:
        ways, styles = QBoxLayout.Direction, Qt.ToolButtonStyle
        self._line.setDirection(ways.TopToBottom if upright else ways.LeftToRight)
        for button in self.buttons.values():
            button.setIconSize(QSize(ICON, ICON) * scale)
            button.setToolButtonStyle(
                styles.ToolButtonTextBesideIcon if has_words else styles.ToolButtonIconOnly
            )
