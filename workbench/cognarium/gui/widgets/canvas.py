"""What the window needs from an experiment's canvas, and the means to draw one."""

import functools
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QStaticText,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from cognarium.core.model import Snapshot
from cognarium.gui.widgets.parts import magnification, on_paper, tooltip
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
SHARES = {LEFT: 0, CENTRE: 0.5, RIGHT: 1}  # of the spare width, left of the text
TEXT_SIZE = 13


class Canvas(QWidget):
    """Draws the snapshots of one experiment. A snapshot's inspections say who is selected."""

    picked = Signal(int)  # an agent
    edited = Signal(object)  # an Edit

    def __init__(self) -> None:
        super().__init__()
        self.can_edit = True  # false for the second of two runs side by side
        self.setMinimumSize(270, 220)
        on_paper(self)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        raise NotImplementedError

    def start_over(self) -> None:
        """The next snapshot belongs to another run, so nothing should glide toward it."""


class Drawing(QWidget):
    """A picture of a scene, laid out on a page that is scaled to fit the widget.

    The page is at least `page` in size, and grows one way to match the widget's shape. With no
    `page`, nothing is scaled. While it draws, a picture can mark boxes to hover over or to click.
    """

    clicked = Signal(object)  # a target's value
    page: tuple[int, int] | None = (720, 330)

    def __init__(self) -> None:
        super().__init__()
        self.scene: Any = None
        self.hints: list[tuple[QRectF, str | Callable[[], str]]] = []
        self.targets: list[tuple[QRectF, object]] = []
        self.setMouseTracking(True)

    @property
    def scale(self) -> float:
        return min(self.width() / self.page[0], self.height() / self.page[1]) if self.page else 1

    def hint(self, box: QRectF, words: str | Callable[[], str]) -> None:
        """Exact values, for hovering. A function spares formatting them for every frame."""
        self.hints.append((box, words))

    def target(self, box: QRectF, value: object) -> None:
        self.targets.append((box, value))

    def topmost(self, boxes: list[tuple[QRectF, Any]], at: QPointF) -> Any:
        return next((what for box, what in reversed(boxes) if box.contains(at / self.scale)), None)

    def hint_at(self, at: QPointF) -> str:
        words = self.topmost(self.hints, at) or ""
        return str(words() if callable(words) else words)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (words := self.hint_at(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), tooltip(*words.splitlines()), self)
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self.topmost(self.targets, event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)
        if QToolTip.isVisible():
            words = self.hint_at(event.position()).splitlines()
            QToolTip.showText(event.globalPosition().toPoint(), tooltip(*words), self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        value = self.topmost(self.targets, event.position())
        if value is not None and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(value)

    def show_scene(self, scene: Any) -> None:
        self.scene = scene
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.hints, self.targets, scale = [], [], self.scale
        if self.scene is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            self.draw(painter, self.width() / scale, self.height() / scale)

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        raise NotImplementedError


def least_text(widget: QWidget) -> int:
    """The size in pixels below which no text is drawn on a projector. Elsewhere it is 0."""
    return widget.fontInfo().pixelSize() if magnification(widget) > 1 else 0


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
    font = font_of(max(round(size), 1), bold)
    painter.setFont(font)
    painter.setPen(QColor(colour or theme().ink))
    if (share := SHARES.get(align)) is None or "\n" in text:
        painter.drawText(box, align, text)
        return
    line, width, height = laid_out(text, font.pixelSize(), bold, int(box.width()))
    left, top = box.left() + share * (box.width() - width), box.center().y() - height / 2
    painter.drawStaticText(QPointF(left, top), line)


@functools.cache
def font_of(pixels: int, bold: bool) -> QFont:
    font = QFont(QApplication.font().family())
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font


@functools.lru_cache(2048)
def text_width(text: str, size: int, bold: bool = False) -> float:
    return QFontMetricsF(font_of(size, bold)).horizontalAdvance(text)


@functools.lru_cache(1024)
def wrapped_height(text: str, width: float, size: int) -> float:
    metrics = QFontMetricsF(font_of(size, False))
    return metrics.boundingRect(QRectF(0, 0, width, 0), WRAPPED, text).height()


@functools.lru_cache(2048)
def laid_out(text: str, pixels: int, bold: bool, room: int) -> tuple[QStaticText, float, float]:
    """With its width and height. Most words come again in the next frame."""
    metrics = QFontMetricsF(font_of(pixels, bold))
    line = QStaticText(metrics.elidedText(text, Qt.TextElideMode.ElideRight, room + 1))
    line.setTextFormat(Qt.TextFormat.PlainText)
    return line, metrics.horizontalAdvance(line.text()), metrics.height()


def block(painter: QPainter, box: QRectF, colour: str | QColor, radius: float = 3) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)


def draw_flag(painter: QPainter, x: float, top: float) -> None:
    """The mark of an intervention."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme().ink))
    painter.drawPolygon([QPointF(x - 4, top), QPointF(x + 4, top), QPointF(x, top + 7)])
