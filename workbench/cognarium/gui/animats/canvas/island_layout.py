"""Where each animat stands on the page."""

import functools
import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

NAME_HEIGHT = 18
SMALLEST_NAMED_CELL = 7
MOST_COLUMNS = 200
WORTH_WITH_A_FLAW = 0.7


@dataclass(frozen=True)
class IslandLayout:
    """The box of each island and animat on a page of some size."""

    islands: int
    size: int  # animats on each
    area: tuple[float, float, float, float]
    across: int  # islands in a row
    columns: int  # of an island's grid
    cell: float
    named: bool

    @property
    def rows(self) -> int:
        return math.ceil(self.size / self.columns)

    def grid(self, island: int) -> QRectF:
        left, top, width, height = self.area
        row, column = divmod(island, self.across)
        own, tall = self.columns * self.cell, self.rows * self.cell
        down = min(height / math.ceil(self.islands / self.across), tall + NAME_HEIGHT + 6)
        step = min((width - own) / max(self.across - 1, 1), own + 40)
        return QRectF(left + column * step, top + row * down + NAME_HEIGHT * self.named, own, tall)

    def box(self, animat: int) -> QRectF:
        island, place = divmod(animat, self.size)
        row, column = divmod(place, self.columns)
        corner = self.grid(island).topLeft() + QPointF(column, row) * self.cell
        return QRectF(corner.x(), corner.y(), self.cell, self.cell)

    def animat_at(self, at: QPointF) -> int | None:
        for island in range(self.islands):
            within = (at - self.grid(island).topLeft()) / self.cell
            if 0 <= within.x() < self.columns and within.y() >= 0:
                place = int(within.y()) * self.columns + int(within.x())
                if place < self.size:
                    return island * self.size + place
        return None

    def beside(self, animat: int, right: int, down: int) -> int:
        """The neighbour on the page, even on another island. At an edge, the animat itself."""
        island, place = divmod(animat, self.size)
        row, column = divmod(place, self.columns)
        in_row = min(self.columns, self.size - row * self.columns)
        row, column = row + down, column + right
        if not 0 <= column < in_row:
            island, column = island + right, 0 if right > 0 else self.columns - 1
        elif not 0 <= row < self.rows:
            island, row = island + down * self.across, 0 if down > 0 else self.rows - 1
        if not 0 <= island < self.islands:
            return animat
        return island * self.size + min(row * self.columns + column, self.size - 1)


@functools.lru_cache(8)
def lay_out(islands: int, size: int, area: tuple[float, float, float, float]) -> IslandLayout:
    """The arrangement with the largest cells. Names are dropped only to keep cells visible."""

    def best(named: bool) -> IslandLayout:
        options = []
        for across in range(1, islands + 1):
            gap, down = 10 if named else 4, math.ceil(islands / across)
            width = (area[2] + gap) / across - gap
            height = area[3] / down - NAME_HEIGHT * named - 3
            for columns in range(1, min(size, MOST_COLUMNS) + 1):
                cell = min(width / columns, height / math.ceil(size / columns), 48)
                # Whole rows and squarish islands read better, and are worth smaller cells.
                is_thin = not size / 3 <= columns**2 <= size * 3
                flaws = bool(size % columns) + bool(islands % across) + is_thin
                worth = cell * WORTH_WITH_A_FLAW**flaws
                options.append((worth, cell, across, columns))
        _, cell, across, columns = max(options)
        return IslandLayout(islands, size, area, across, columns, max(cell, 0.1), named)

    named = best(named=True)
    return named if named.cell >= SMALLEST_NAMED_CELL or islands <= 5 else best(named=False)
