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


class Board(pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.motion: Motion | None = None
        self.size = 1
        self.lines: list[QLineF] = []
        self.shapes = Shapes(theme())

    def show_motion(self, motion: Motion) -> None:
        self.prepareGeometryChange()
        self.motion, self.size = motion, motion.scene.settings.grid_size
        self.lines = [QLineF(at, 0, at, self.size) for at in range(1, self.size)]
        self.lines += [QLineF(0, at, self.size, at) for at in range(1, self.size)]

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, self.size, self.size)

    def places(self, records: Numbers, lag: Numbers) -> Iterator[tuple[int, float, float]]:
        """Each one's number and centre. One that is crossing an edge shows on both sides."""
        size = self.size
        for number, (east, north) in enumerate((squares_of(records) + lag).tolist()):
            for x in {east % size, (east + 1) % size - 1}:
                for y in {north % size, (north + 1) % size - 1}:
                    yield number, x + 0.5, size - 0.5 - y

    def paint(self, painter: QPainter, *_: Any) -> None:
        if self.motion is None:
            return
        if self.shapes.theme is not theme():
            self.shapes = Shapes(theme())
        scene, colours, pixels = self.motion.scene, theme(), painter.transform().m11()
        painter.setPen(QPen(QColor(colours.line), 0))
        painter.setBrush(tint(colours.window, 0.6))
        painter.drawRect(self.boundingRect())
        if pixels >= LINES_FROM:
            painter.setPen(QPen(tint(colours.line, 0.5), 0))
            painter.drawLines(self.lines)
        painter.setClipRect(self.boundingRect(), Qt.ClipOperation.IntersectClip)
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
            painter.drawEllipse(QPointF(east + 0.5, self.size - 0.5 - north), radius, radius)

    def paint_numbers(
        self, painter: QPainter, agents: list[tuple[int, float, float]], pixels: float
    ) -> None:
        to_pixels = painter.transform()
        painter.setTransform(QTransform())
        for number, x, y in agents:
            box, text = to_pixels.mapRect(QRectF(x - 1, y - 1, 2, 2)), str(number + 1)
            size = pixels * (0.56 if len(text) == 1 else 0.4)
            write(painter, box, text, CENTRE, colour=theme().paper, size=size, bold=True)
