"""Walls, which are drawn as bricks so that no colour is needed to tell them from tiles."""

import functools

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QTransform

from cognarium.core.charts import Numbers
from cognarium.gui.widgets.theme import Theme, theme, tint

BRICKS_FROM, LARGEST_TEXTURE = 5, 256  # in pixels to a square


@functools.lru_cache(32)
def brick_texture(colours: Theme, pixels: int) -> QImage:
    """One square: two courses of bricks."""
    image = QImage(pixels, pixels, QImage.Format.Format_RGB32)
    image.fill(QColor(colours.muted))
    if pixels >= BRICKS_FROM:
        joint, half, mortar = max(round(pixels / 16), 1), pixels // 2, tint(colours.paper, 0.6)
        with QPainter(image) as painter:
            for top, bottom, across in ((0, half, pixels // 4), (half, pixels, 3 * pixels // 4)):
                painter.fillRect(0, top, pixels, joint, mortar)
                painter.fillRect(across, top + joint, joint, bottom - top - joint, mortar)
    return image


def draw_walls(painter: QPainter, boxes: list[QRectF]) -> None:
    """The painter's unit is a square."""
    pixels = min(max(round(painter.deviceTransform().m11()), 1), LARGEST_TEXTURE)
    bricks = QBrush(brick_texture(theme(), pixels))
    bricks.setTransform(QTransform.fromScale(1 / pixels, 1 / pixels))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    for box in boxes:
        painter.fillRect(box, bricks)
    painter.restore()


def draw_wall(painter: QPainter, box: QRectF, opacity: float) -> None:
    """One square of a view. The painter's unit is a pixel."""
    painter.setOpacity(opacity)
    painter.drawImage(box, brick_texture(theme(), max(round(box.width()), 1)))
    painter.setOpacity(1)


def wall_boxes(walls: Numbers) -> list[QRectF]:
    """A box for each unbroken stretch of a row, with north up. `walls` is (north, east)."""
    edges = np.diff(walls[::-1].astype(np.int8), prepend=0, append=0)
    (rows, starts), (_, ends) = np.nonzero(edges > 0), np.nonzero(edges < 0)
    stretches = np.column_stack([starts, rows, ends - starts]).tolist()
    return [QRectF(left, top, length, 1) for left, top, length in stretches]
