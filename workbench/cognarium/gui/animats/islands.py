"""Each island as a grid of its animats, shaded by fitness."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from cognarium.core.charts import Numbers
from cognarium.experiments.animats.scene import AnimatScene
from cognarium.gui.widgets.canvas import CENTRE, RIGHT, Drawing, write
from cognarium.gui.widgets.theme import theme

MARGIN, LINE, GAP = 10, 22, 14
# Blind guessing scores a half, so the shades start there.
PALEST = 0.5
ISLANDS_IN_A_ROW = 10


def shades(fitness: Numbers) -> QImage:
    """An image with a pixel for each value, which is clear where that is NaN."""
    low, high = (np.array(QColor(c).toTuple()) for c in (theme().window, theme().good))
    strength = np.clip((fitness - PALEST) / (1 - PALEST), 0, 1)[..., None]
    pixels = np.nan_to_num(low + strength * (high - low)).astype(np.uint8)
    height, width = fitness.shape
    return QImage(pixels.tobytes(), width, height, 4 * width, QImage.Format.Format_RGBA8888).copy()


class Islands(Drawing):
    page = (720, 190)
    scene: AnimatScene

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        scene = self.scene
        heading = QRectF(MARGIN, 0, width - 2 * MARGIN, LINE)
        judged = f"Fitness in generation {scene.generation:,}"
        write(
            painter,
            heading,
            judged if scene.generation >= 0 else "No life has ended yet",
            bold=True,
        )
        self.draw_key(painter, heading)
        islands = len(scene.fitness)
        rows = math.ceil(islands / ISLANDS_IN_A_ROW)
        columns = math.ceil(islands / rows)
        across, down = (heading.width() + GAP) / columns, (height - LINE - 8) / rows
        for island in range(islands):
            row, column = divmod(island, columns)
            box = QRectF(MARGIN + column * across, LINE + 4 + row * down, across - GAP, down - 3)
            self.draw_island(painter, island, box, named=rows <= 2)

    def draw_key(self, painter: QPainter, heading: QRectF) -> None:
        muted, bar = theme().muted, QRectF(heading.right() - 150, heading.top() + 6, 100, 10)
        painter.drawImage(bar, shades(np.linspace(PALEST, 1, 50)[None]))
        write(painter, heading, "100%", RIGHT, colour=muted)
        write(
            painter,
            heading.adjusted(0, 0, -156, 0),
            f"★ champion     {PALEST:.0%}",
            RIGHT,
            colour=muted,
        )

    def draw_island(self, painter: QPainter, island: int, box: QRectF, named: bool) -> None:
        scene, colours = self.scene, theme()
        fitness = scene.fitness[island]
        if named:
            name = f"Island {island + 1}" if box.width() > 80 else str(island + 1)
            write(
                painter,
                QRectF(box.left(), box.top(), box.width(), LINE),
                name,
                colour=colours.colour(island),
                bold=True,
            )
            box = box.adjusted(0, LINE, 0, 0)
        columns = max(
            range(1, min(len(fitness), 200) + 1),
            key=lambda n: min(box.width() / n, box.height() / math.ceil(len(fitness) / n)),
        )
        rows = math.ceil(len(fitness) / columns)
        cell = min(box.width() / columns, box.height() / rows)
        grid = np.append(fitness, np.full(rows * columns - len(fitness), np.nan))
        area = QRectF(box.left(), box.top(), columns * cell, rows * cell)
        painter.drawImage(area, shades(grid.reshape(rows, columns)))
        if cell >= 6:
            painter.setPen(QPen(QColor(colours.paper), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for line in range(1, columns):
                painter.drawLine(
                    QLineF(area.topLeft(), area.bottomLeft()).translated(line * cell, 0)
                )
            for line in range(1, rows):
                painter.drawLine(QLineF(area.topLeft(), area.topRight()).translated(0, line * cell))
        home, animat = divmod(scene.champion or 0, len(fitness))
        if home == island and scene.champion is not None:
            row, column = divmod(animat, columns)
            star = QRectF(-20, -20, 40, 40).translated(
                area.left() + (column + 0.5) * cell, area.top() + (row + 0.5) * cell
            )
            ink = colours.paper if fitness[animat] > 0.8 else colours.ink
            write(painter, star, "★", CENTRE, colour=ink, size=min(max(0.75 * cell, 10), 30))
