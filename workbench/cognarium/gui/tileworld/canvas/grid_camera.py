"""Which part of the grid is in sight. A unit is a square, and y runs from north to south."""

import math
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

FEWEST_SQUARES = 3


@dataclass
class GridCamera:
    """Converts between squares and pixels, for the part of the grid that is in sight."""

    side: int = 1  # of the grid, in squares
    pixels: float = 1  # across the picture, which is square
    sight: QRectF = field(default_factory=lambda: QRectF(0, 0, 1, 1))
    # The grid wraps, so all of it can be drawn so many squares further east and north.
    shift: tuple[int, int] = (0, 0)

    @property
    def cell(self) -> float:
        """The pixels to a square."""
        return self.pixels / self.sight.width()

    @property
    def to_pixels(self) -> QTransform:
        corner = -self.sight.topLeft() * self.cell
        return QTransform(self.cell, 0, 0, self.cell, corner.x(), corner.y())

    def to_grid(self, at: QPointF) -> QPointF:
        return self.sight.topLeft() + at / self.cell

    def centre_of(self, east: float, north: float) -> QPointF:
        east, north = (east + self.shift[0]) % self.side, (north + self.shift[1]) % self.side
        return QPointF(east + 0.5, self.side - 0.5 - north)

    def nearest_square(self, at: QPointF) -> tuple[int, int]:
        point, last = self.to_grid(at), self.side - 1
        across, down = (min(max(math.floor(each), 0), last) for each in (point.x(), point.y()))
        return (across - self.shift[0]) % self.side, (last - down - self.shift[1]) % self.side

    def fit(self, side: int) -> None:
        self.side, self.sight, self.shift = side, QRectF(0, 0, side, side), (0, 0)

    def keep_whole(self, square: tuple[int, int], reach: int) -> None:
        """Centre on a square if an edge cuts what is within reach of it, unless zoomed in."""
        drawn = ((at + by) % self.side for at, by in zip(square, self.shift, strict=True))
        is_cut = any(not reach <= at < self.side - reach for at in drawn)
        if is_cut and self.sight.width() == self.side:
            self.shift = self.side // 2 - square[0], self.side // 2 - square[1]

    def hold(self, point: QPointF, at: QPointF) -> None:
        """Bring a point of the grid to a pixel, as nearly as the grid's edges allow."""
        corner, most = point - at / self.cell, self.side - self.sight.width()
        self.sight.moveTo(min(max(corner.x(), 0), most), min(max(corner.y(), 0), most))

    def zoom(self, factor: float, about: QPointF) -> None:
        point = self.to_grid(about)
        span = min(max(self.sight.width() / factor, FEWEST_SQUARES), self.side)
        self.sight = QRectF(0, 0, span, span)
        self.hold(point, about)

    def reveal(self, centre: QPointF) -> None:
        """Move just far enough to show the whole of a square."""
        at, low = self.to_pixels.map(centre), self.cell / 2
        x, y = (min(max(each, low), self.pixels - low) for each in (at.x(), at.y()))
        self.hold(centre, QPointF(x, y))
