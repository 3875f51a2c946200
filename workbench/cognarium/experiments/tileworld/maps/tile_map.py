"""A map, held as the characters in which people type it."""

from dataclasses import dataclass, replace

import numpy as np
import tomli_w
from numpy.typing import NDArray

from cognarium.core.base.values import count_of, listed

FLOOR, WALL, START, TILE, HOLE = ".#STH"
NOUNS = {FLOOR: "empty square", WALL: "wall", START: "start square", TILE: "tile", HOLE: "hole"}
LEGEND = listed([f"{mark} ({noun})" for mark, noun in NOUNS.items()], "or")
SMALLEST_SIDE, LARGEST_SIDE = 3, 100
NO_ROOM = "the map has no empty square or start square for an agent to stand on"

Square = tuple[int, int]  # east and north, from 0 at the south-west corner


@dataclass(frozen=True)
class TileMap:
    """A named rectangle of squares. Rows run from north to south, as they are typed."""

    name: str
    rows: tuple[str, ...]

    @classmethod
    def blank(cls, name: str, side: int) -> "TileMap":
        return cls(name, (FLOOR * side,) * side)

    @property
    def size(self) -> tuple[int, int]:
        """Across, then down."""
        return len(self.rows[0]), len(self.rows)

    @property
    def side(self) -> int:
        """Of the grid on which it is played."""
        return max(self.size)

    def squared(self) -> "TileMap":
        """The grid is always square, so walls fill out both sides of a map that is not."""
        side, (width, height) = self.side, self.size
        west, north = WALL * ((side - width) // 2), (side - height) // 2
        rows = [""] * north + [*self.rows] + [""] * (side - height - north)
        return replace(self, rows=tuple((west + row).ljust(side, WALL) for row in rows))

    def resized(self, side: int) -> "TileMap":
        """The south-west corner stays, so every square that is kept keeps its numbers."""
        rows = (FLOOR,) * side + self.rows
        return replace(self, rows=tuple(row[:side].ljust(side, FLOOR) for row in rows[-side:]))

    def mark_at(self, square: Square) -> str:
        return self.rows[-1 - square[1]][square[0]]

    def with_marks(self, marks: dict[Square, str]) -> "TileMap":
        rows = [list(row) for row in self.rows]
        for (east, north), mark in marks.items():
            rows[-1 - north][east] = mark
        return replace(self, rows=tuple(map("".join, rows)))

    def squares_with(self, mark: str) -> list[Square]:
        """In reading order, which is the order in which agents take start squares."""
        top = len(self.rows) - 1
        return [
            (east, top - down)
            for down, row in enumerate(self.rows)
            for east, found in enumerate(row)
            if found == mark
        ]

    def count(self, mark: str) -> int:
        return sum(row.count(mark) for row in self.rows)

    @property
    def room(self) -> int:
        """How many agents it can hold."""
        return self.count(FLOOR) + self.count(START)

    def walls(self) -> NDArray[np.bool_]:
        """(north, east), as the kernels hold the grid."""
        return np.array([[mark == WALL for mark in row] for row in reversed(self.rows)])

    @property
    def contents_words(self) -> str:
        return listed([count_of(self.count(it), NOUNS[it]) for it in (WALL, START, TILE, HOLE)])

    def as_toml(self) -> str:
        drawing = "\n".join(self.rows)
        legend = f"# North is up. A square is {LEGEND}."
        return f'{tomli_w.dumps({"name": self.name})}\n{legend}\ngrid = """\n{drawing}\n"""\n'
