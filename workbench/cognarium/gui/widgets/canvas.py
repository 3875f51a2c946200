"""What the window needs from an experiment's canvas, and the means to draw one."""

from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from cognarium.core.model import Snapshot
from cognarium.gui.widgets.parts import on_paper
from cognarium.gui.widgets.theme import theme

LEFT, CENTRE, RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter
    for side in (
        Qt.AlignmentFlag.AlignLeft,
        Qt.AlignmentFlag.AlignHCenter,
        Qt.AlignmentFlag.AlignRight,
    )
)
WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
TEXT_SIZE = 13


class Canvas(QWidget):
    """Draws the snapshots of one experiment."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(420, 220)
        on_paper(self)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        raise NotImplementedError

    def start_over(self) -> None:
        """The next snapshot belongs to another run, so nothing should glide toward it."""


class Drawing(QWidget):
    """A picture of a scene, laid out on a page that is scaled to fit the widget.

    The page is at least `page` in size, and grows one way to match the widget's shape.
    """

    page = (720, 330)

    def __init__(self) -> None:
        super().__init__()
        self.scene: Any = None

    def show_scene(self, scene: Any) -> None:
        self.scene = scene
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.scene is None:
            return
        scale = min(self.width() / self.page[0], self.height() / self.page[1])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            self.draw(painter, self.width() / scale, self.height() / scale)

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        raise NotImplementedError


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    align: Any = LEFT,
    *,
    colour: str | QColor | None = None,
    size: float = TEXT_SIZE,
    bold: bool = False,
) -> None:
    """Text in a box. A single line that is too long ends in an ellipsis."""
    font = QFont(painter.font().family())
    font.setPixelSize(max(round(size), 1))
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    painter.setFont(font)
    painter.setPen(QColor(colour or theme().ink))
    if align != WRAPPED:
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, align, text)


def block(painter: QPainter, box: QRectF, colour: str | QColor, radius: float = 3) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)
