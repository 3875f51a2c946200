"""What a user can do to the world. Squares count from 0, from the south-west corner."""

from typing import Any

from cognarium.core.interventions import Edit, EditKeeper
from cognarium.core.settings import setting
from cognarium.experiments.tileworld.parameters import LARGEST_GRID
from cognarium_kernels.tileworld.codes import HOLE, TILE

KINDS = {"tile": TILE, "hole": HOLE}
KEEP_AS_MAP = EditKeeper(
    "map",
    "Save this world as a map…",
    "To start every run in the same drawn world, save it as a map.",
)


def coordinate(label: str, help: str) -> Any:
    return setting(0, label, help, between=(0, LARGEST_GRID - 1), unit="squares")


def square_words(east: int, north: int) -> str:
    return f"({east}, {north})"


class SquareEdit(Edit):
    """An edit of one thing on one square."""

    kept_by = KEEP_AS_MAP
    kind: str = setting(
        "tile", "Kind", "What the edit is about.", choices={"tile": "Tile", "hole": "Hole"}
    )
    east: int = coordinate("East", "The square's column, from the west edge.")
    north: int = coordinate("North", "The square's row, from the south edge.")

    @property
    def square(self) -> str:
        return square_words(self.east, self.north)

    @property
    def squares(self) -> tuple[tuple[int, int], ...]:
        """All that it touches. The last is the one that it fills, unless it removes."""
        return ((self.east, self.north),)


class Place(SquareEdit):
    """Puts a new thing on an empty square."""

    action = "place"

    def label(self) -> str:
        return f"Placed a {self.kind}"

    def words(self) -> str:
        return f"{self.label()} at {self.square}"


class Move(SquareEdit):
    """Takes a thing to another square."""

    action = "move"
    to_east: int = coordinate("To east", "The new square's column.")
    to_north: int = coordinate("To north", "The new square's row.")

    @property
    def squares(self) -> tuple[tuple[int, int], ...]:
        return (self.east, self.north), (self.to_east, self.to_north)

    def label(self) -> str:
        return f"Moved a {self.kind}"

    def words(self) -> str:
        to = square_words(self.to_east, self.to_north)
        return f"{self.label()} from {self.square} to {to}"


class Remove(SquareEdit):
    """Takes a thing off the grid."""

    action = "remove"

    def label(self) -> str:
        return f"Removed a {self.kind}"

    def words(self) -> str:
        return f"{self.label()} from {self.square}"
