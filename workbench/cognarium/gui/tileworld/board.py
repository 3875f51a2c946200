"""The grid and what stands on it, as one pyqtgraph item. A unit is a square, and north is up."""

from collections.abc import Iterator
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from cognarium.core.charts import Numbers
from cognarium.gui.tileworld.motion import FLASH_S, Motion, squares_of
from cognarium.gui.tileworld.shapes import Shapes
from cognarium.gui.widgets.canvas import CENTRE, write
from cognarium.gui.widgets.theme import theme, tint

# In pixels to a square.
LINES_FROM, NUMBERS_FROM = 6, 15


def both_sides(position: float, size: int) -> tuple[float, ...]:
    return (position, position - size) if position > size - 1 else (position,)


class Board(pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.motion: Motion | None = None
        self.side = 1
        self.lines: list[QLineF] = []
        self.shapes = Shapes(theme())

    def show_motion(self, motion: Motion) -> None:
        self.prepareGeometryChange()
        self.motion, self.side = motion, motion.scene.settings.grid_size
        self.lines = [QLineF(at, 0, at, self.side) for at in range(1, self.side)]
        self.lines += [QLineF(0, at, self.side, at) for at in range(1, self.side)]

    def boundingRect(self) -> QRectF:
        # The margin holds the border's outer half.
        return self.grid.adjusted(-0.2, -0.2, 0.2, 0.2)

    @property
    def grid(self) -> QRectF:
        return QRectF(0, 0, self.side, self.side)

    def places(self, records: Numbers, lag: Numbers) -> Iterator[tuple[int, float, float]]:
        """Each one's number and centre. One that is crossing an edge shows on both sides."""
        size = self.side
        for number, (east, north) in enumerate((squares_of(records) + lag).tolist()):
            for x in both_sides(east % size, size):
                for y in both_sides(north % size, size):
                    yield number, x + 0.5, size - 0.5 - y

    def paint(self, painter: QPainter, *_: Any) -> None:
        if self.motion is None:
            return
        if self.shapes.theme is not theme():
            self.shapes = Shapes(theme())
        scene, colours, pixels = self.motion.scene, theme(), painter.transform().m11()
        painter.setPen(QPen(QColor(colours.line), 0))
        painter.setBrush(tint(colours.window, 0.6))
        painter.drawRect(self.grid)
        if pixels >= LINES_FROM:
            painter.setPen(QPen(tint(colours.line, 0.5), 0))
            painter.drawLines(self.lines)
        painter.setClipRect(self.grid, Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

        things = scene.things
        life_left = (things["expiry_tick"] - scene.tick) / (
            things["expiry_tick"] - things["born_tick"]
        )
        kinds, lives = things["kind"].tolist(), life_left.tolist()
        for number, x, y in self.places(things, self.motion.thing_lag):
            self.shapes.draw_thing(painter, kinds[number], x, y, lives[number])
        self.paint_flashes(painter, self.motion)
        agents = list(self.places(scene.agents, self.motion.agent_lag))
        systems = scene.pending["system"].tolist()
        for number, x, y in agents:
            self.shapes.draw_agent(painter, number, systems[number], x, y)
        if pixels >= NUMBERS_FROM:
            self.paint_numbers(painter, agents, pixels)

    def paint_flashes(self, painter: QPainter, motion: Motion) -> None:
        for number, east, north, age in motion.flashes:
            spent = age / FLASH_S
            painter.setPen(QPen(theme().colour(number, 1 - spent), 0.12))
            painter.setBrush(tint("#ffd21f", 0.9 * (1 - spent)))
            radius = 0.5 + 1.1 * spent
            painter.drawEllipse(QPointF(east + 0.5, self.side - 0.5 - north), radius, radius)

    def paint_numbers(
        self, painter: QPainter, agents: list[tuple[int, float, float]], pixels: float
    ) -> None:
        to_pixels = painter.transform()
        painter.setTransform(QTransform())
        for number, x, y in agents:
            box, text = to_pixels.mapRect(QRectF(x - 1, y - 1, 2, 2)), str(number + 1)
            size = pixels * (0.56 if len(text) == 1 else 0.4)
            write(painter, box, text, CENTRE, colour=theme().paper, size=size, bold=True)
