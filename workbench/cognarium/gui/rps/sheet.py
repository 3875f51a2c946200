"""A page that is written line by line, with a name on the left and three cells beside it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QResizeEvent

from cognarium.experiments.rps.inspect.inspection import RpsInspection
from cognarium.gui.rps.hands import MOVES, draw_hand
from cognarium.gui.rps.legible import LegibleDrawing
from cognarium.gui.widgets.canvas import CENTRE, WRAPPED, block, wrapped_height, write
from cognarium.gui.widgets.strokes import frame, pen
from cognarium.gui.widgets.theme import theme, tint

WIDTH, MARGIN, NAMES = 330, 6, 132
SMALL, BODY = 11, 12
HEADING, ROULETTE, LEAST_LINE, MOST_LINE = 21, 34, 17, 32
TEXT_LINE = 15
PROJECTED_NAMES = 0.42  # of a line
# Below this, a page scrolls rather than shrink.
LEAST_SCALE = 0.93
# Hues that no move has, and that people with colour blindness can tell apart.
GAIN, COST = 6, 4


def heat(painter: QPainter, box: QRectF, share: float) -> None:
    """`share` is in [-1, 1]. Even the deepest shade leaves a number on it legible."""
    box = box.adjusted(1, 1, -1, -1)
    block(painter, box, tint(theme().line, 0.3), 2)
    depth = 0.08 + 0.5 * min(abs(share), 1) if share else 0
    block(painter, box, theme().colour(GAIN if share > 0 else COST, depth), 2)


def light(painter: QPainter, box: QRectF) -> None:
    """Mark what applies in the latest round."""
    block(painter, box, tint(theme().accent, 0.13))
    frame(painter, box, pen(theme().accent, 1.5))


def square(left: float, middle: float, side: float) -> QRectF:
    return QRectF(left, middle - side / 2, side, side)


class Sheet(LegibleDrawing):
    """A picture of lines that grow to fill its height. Subclasses count them and write them.

    Where a projector has no room for all of it, it `is_brief`, and they leave out what they can.
    """

    body, least_width = BODY, WIDTH
    scene: RpsInspection

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.is_brief = False
        self._top = self._span = self._line = 0.0

    def room(self) -> tuple[float, int]:
        """The height of all that is fixed, and the number of lines."""
        raise NotImplementedError

    def write_out(self, painter: QPainter) -> None:
        raise NotImplementedError

    def show_scene(self, scene: RpsInspection) -> None:
        super().show_scene(scene)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.scene:
            self._fit()

    def _least_height(self, is_brief: bool) -> int:
        self.is_brief = is_brief
        fixed, lines = self.room()
        return round(fixed + lines * (TEXT_LINE if is_brief else LEAST_LINE))

    def _fit(self) -> None:
        least = self._least_height(self.is_projected)
        self.setMinimumHeight(round((self.least_scale or LEAST_SCALE) * least))
        whole = self._least_height(False)
        self.is_brief = self.least_scale * whole > self.height()
        self.page = WIDTH, least if self.is_brief else whole

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        fixed, lines = self.room()
        self._top, self._span = 0, width - 2 * MARGIN
        self._line = min((height - fixed) / max(lines, 1), MOST_LINE)
        self.write_out(painter)

    @property
    def names_width(self) -> float:
        return max(NAMES, PROJECTED_NAMES * self._span * self.is_projected)

    def take(self, height: float | None = None) -> QRectF:
        box = QRectF(MARGIN, self._top, self._span, height or self._line)
        self._top = box.bottom()
        return box

    def is_in_view(self, box: QRectF) -> bool:
        """A long page scrolls, and drawing all its rows in each frame would be slow."""
        seen = self.visibleRegion().boundingRect()
        top, bottom = box.top() * self.scale, box.bottom() * self.scale
        return seen.isEmpty() or (bottom >= seen.top() and top <= seen.bottom())

    def height_of(self, paragraph: str) -> float:
        """On the narrowest page that it may be drawn on."""
        width = self.width() / self.least_scale if self.is_brief else WIDTH
        return wrapped_height(paragraph, width - 2 * MARGIN - 8, BODY) + 2

    def cells(self, line: QRectF) -> list[QRectF]:
        width = (line.width() - self.names_width) / 3
        left = line.left() + self.names_width
        return [QRectF(left + at * width, line.top(), width, line.height()) for at in range(3)]

    def heading(self, painter: QPainter, text: str) -> QRectF:
        box = self.take(HEADING).adjusted(0, 4, 0, 0)
        write(painter, box, text, size=BODY, bold=True)
        return box

    def paragraph(
        self, painter: QPainter, text: str, height: float, colour: str | None = None
    ) -> None:
        write(painter, self.take(height), text, WRAPPED, colour=colour, size=BODY)

    def name_moves(self, painter: QPainter, line: QRectF) -> None:
        for cell, name in zip(self.cells(line), MOVES, strict=True):
            write(painter, cell, name.lower(), CENTRE, colour=theme().muted, size=self.sized(SMALL))

    def numbers(
        self,
        painter: QPainter,
        name: str,
        values: Sequence[float],
        words: Callable[[float], str],
        about: str,
        bars: bool = False,
    ) -> None:
        """A number for each move. With `bars` they are shares, and are drawn as such."""
        line = self.take()
        write(painter, line, name, size=BODY)
        self.hint(line, about)
        for move, (cell, value) in enumerate(zip(self.cells(line), values, strict=True)):
            if bars:
                track = cell.adjusted(1, 1, -1, -1)
                block(painter, track, tint(theme().line, 0.3), 2)
                track.setWidth(track.width() * value)
                block(painter, track, theme().colour(move, 0.5), 2)
            write(painter, cell, words(value), CENTRE, size=BODY)
            self.hint(cell, f"{about}\n{MOVES[move]}: {value:.10g}")

    def roulette(
        self, painter: QPainter, shares: Sequence[tuple[int, float]], draw: float, result: str
    ) -> None:
        """Moves' shares laid end to end, and where the draw fell. A negative move is any other."""
        line = self.take(ROULETTE)
        bar = line.adjusted(self.names_width + 1, 2, -1, -10)
        write(painter, QRectF(line.left(), bar.top(), self.names_width, 22), result, size=BODY)
        start = 0.0
        for move, share in shares:
            part = QRectF(bar.left() + start * bar.width(), bar.top(), share * bar.width(), 22)
            block(painter, part, theme().colour(move, 0.3), 0)
            painter.fillRect(QRectF(part.left(), part.top(), 1, 22), QColor(theme().paper))
            if part.width() > 18 and move >= 0:
                draw_hand(painter, square(part.center().x() - 8, part.center().y(), 16), move)
            name = MOVES[move] if move >= 0 else "Another move"
            span = f"{name} is played if the draw is from {start:.10g} to {start + share:.10g}."
            self.hint(part, f"{span}\nThe draw, a random number, was {draw:.10g}.")
            start += share
        x, foot = bar.left() + draw * bar.width(), bar.bottom()
        painter.setPen(QPen(QColor(theme().ink), 1.5))
        painter.setBrush(QColor(theme().ink))
        painter.drawLine(QPointF(x, bar.top() - 1), QPointF(x, foot))
        corners = [QPointF(x, foot), QPointF(x - 4, foot + 7), QPointF(x + 4, foot + 7)]
        painter.drawPolygon(QPolygonF(corners))
