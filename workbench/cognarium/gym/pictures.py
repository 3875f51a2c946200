"""A Tileworld's squares as text or pixels, with no window. Each kind has a shape of its own."""

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.tileworld.codes import AGENT, EMPTY, HOLE, TILE, WALL

PLAYER = WALL + 1
LETTERS = {EMPTY: ".", TILE: "T", HOLE: "O", AGENT: "A", WALL: "#", PLAYER: "@"}
WIDTH, LARGEST_CELL, SMALLEST_CELL = 560, 32, 4  # in pixels
FLOOR, LINE = (250, 250, 248), (228, 228, 224)


def as_text(squares: NDArray[np.int8]) -> str:
    return "".join(" ".join(LETTERS[kind] for kind in row) + "\n" for row in squares.tolist())


def sprites(cell: int) -> NDArray[np.uint8]:
    """(kind, row, column, colour)."""
    y, x = np.abs(np.mgrid[:cell, :cell] - (cell - 1) / 2) / cell
    shapes = {
        TILE: (np.maximum(x, y) < 0.38, (200, 140, 40)),
        HOLE: (np.hypot(x, y) < 0.42, (35, 35, 40)),
        AGENT: (x + y <= 0.5, (0, 114, 178)),
        WALL: (x < 1, (120, 120, 125)),
        PLAYER: (np.minimum(x, y) < 0.18, (200, 30, 60)),
    }
    pictures = np.full((len(LETTERS), cell, cell, 3), FLOOR, np.uint8)
    pictures[:, 0] = pictures[:, :, 0] = LINE
    for kind, (inside, colour) in shapes.items():
        pictures[kind, inside] = colour
    return pictures


def as_pixels(squares: NDArray[np.int8]) -> NDArray[np.uint8]:
    side = len(squares)
    cell = min(max(WIDTH // side, SMALLEST_CELL), LARGEST_CELL)
    return sprites(cell)[squares].swapaxes(1, 2).reshape(side * cell, side * cell, 3)
