"""What an agent sees: an ordered list of section 4.1's items, each a kind at an offset.

A wall is an item like any other. It hides nothing, as nothing does in the authors' program.
"""

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.compiling import subroutine
from cognarium_kernels.records import Record
from cognarium_kernels.tileworld import codes
from cognarium_kernels.tileworld.codes import EMPTY, MAX_SIDE, MAX_SIGHT
from cognarium_kernels.tileworld.state import View

kind_of, offset_of = subroutine(codes.kind_of), subroutine(codes.offset_of)


@subroutine
def item_of(kind: int, east: int, north: int) -> int:
    return ((north + MAX_SIGHT) * MAX_SIDE + east + MAX_SIGHT) * 4 + kind


@subroutine
def wrap(position: int, size: int) -> int:
    """Bring a position that is less than one lap off the grid back on to it."""
    if position < 0:
        return position + size
    return position - size if position >= size else position


@subroutine
def look(squares: NDArray[np.int8], agent: Record, sight_radius: int, space: View) -> int:
    """Write the view to `space`, south to north and then west to east. Returns its length."""
    size = len(squares)
    length = 0
    for north in range(-sight_radius, sight_radius + 1):
        row = squares[wrap(agent.north + north, size)]
        for east in range(-sight_radius, sight_radius + 1):
            kind = int(row[wrap(agent.east + east, size)])
            if kind != EMPTY and (east != 0 or north != 0):
                space[length] = item_of(kind, east, north)
                length += 1
    return length


@subroutine
def kind_seen(view: View, east: int, north: int) -> int:
    """What the view shows at an offset. A square out of sight counts as empty."""
    square = item_of(EMPTY, east, north)
    for item in view:
        if item - kind_of(item) == square:
            return kind_of(item)
    return EMPTY


@subroutine
def is_prefix(start: View, whole: View) -> bool:
    if len(start) > len(whole):
        return False
    for position in range(len(start)):  # noqa: SIM110 (numba has no generators)
        if start[position] != whole[position]:
            return False
    return True


@subroutine
def are_equal(one: View, other: View) -> bool:
    return len(one) == len(other) and is_prefix(one, other)


@subroutine
def copy_view(view: View, space: View) -> None:
    for position in range(len(view)):
        space[position] = view[position]
