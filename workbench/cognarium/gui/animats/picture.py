"""What the animats' pictures share."""

import functools
from collections.abc import Sequence

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPolygonF

from cognarium.core.charts import Numbers
from cognarium.gui.widgets.canvas import Drawing, font_of, least_text, text_width, write
from cognarium.gui.widgets.charts import axes
from cognarium.gui.widgets.parts import on_paper
from cognarium.gui.widgets.strokes import pen
from cognarium.gui.widgets.theme import theme

SMALL = 12  # the size of text that a projector enlarges to its least
LINE = 15  # from one line of such text to the next
POSITIVE, NEGATIVE = 0, 1  # in the theme's palette


class GrowingPicture(Drawing):
    """A picture that may grow past its page. With less room it is rearranged, and not shrunk."""

    page: tuple[int, int] = (340, 290)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        on_paper(self)

    @property
    def scale(self) -> float:
        return max(super().scale, least_text(self) / SMALL, 1)

    def is_legible(self, size: int) -> bool:
        """Text under `SMALL` may have to be left out on a projector."""
        return size >= SMALL or size * self.scale >= least_text(self)


def fitting(wordings: Sequence[str], room: float, size: int = SMALL, bold: bool = False) -> str:
    """The first that fits on one line, or else nothing."""
    return next((text for text in wordings if text_width(text, size, bold) <= room), "")


@functools.lru_cache(64)
def wrapped(text: str, room: int) -> tuple[str, ...]:
    """As lines of `SMALL` text."""
    return tuple(axes.wrapped(text, QFontMetricsF(font_of(SMALL, False)), room))


def write_lines(painter: QPainter, at: QPointF, lines: Sequence[str]) -> None:
    """Quiet words, from their top left corner."""
    for number, text in enumerate(lines):
        box = QRectF(at.x(), at.y() + number * LINE, text_width(text, SMALL) + 1, LINE)
        write(painter, box, text, colour=theme().muted, size=SMALL)


def sign_colour(value: float, opacity: float = 1) -> QColor:
    return theme().colour(POSITIVE if value >= 0 else NEGATIVE, opacity)


def polygon(x: Numbers, y: Numbers) -> QPolygonF:
    points: QPolygonF = create_qpolygonf(len(x))
    ndarray_from_qpolygonf(points)[:] = np.column_stack([x, y])
    return points


def triangle(painter: QPainter, at: QPointF, size: float, up: bool) -> None:
    tip = -size if up else size
    corners = (QPointF(0, tip), QPointF(size, -0.7 * tip), QPointF(-size, -0.7 * tip))
    painter.setPen(pen(theme().paper, 0.8))
    painter.setBrush(QColor(theme().ink))
    painter.drawPolygon([at + corner for corner in corners])
