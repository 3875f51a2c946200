"""Finding out quickly whether a view has changed, in the paper's window of 5 x 5 squares.

`look` meets a branch at every square, and no CPU can predict which are occupied. A glimpse is
the whole window in one integer, two bits a square, and takes no such branch to read or compare.
Two bits leave no code for a wall, so a world with walls takes no glimpses.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from cognarium_kernels.compiling import inlined, subroutine
from cognarium_kernels.records import Record
from cognarium_kernels.tileworld.codes import EMPTY
from cognarium_kernels.tileworld.shortcuts import NO_GLIMPSE, forget
from cognarium_kernels.tileworld.state import Actor, View, view_of
from cognarium_kernels.tileworld.views import are_equal, copy_view, item_of, look, wrap

UNCHANGED = -1
RADIUS, SIDE = 2, 5
SPAN = range(-RADIUS, RADIUS + 1)
# In the order of a view, which is that of a glimpse from its lowest bits up.
SQUARES = np.array([item_of(EMPTY, east, north) for north in SPAN for east in SPAN])
OWN_SQUARE = 3 << 2 * (len(SQUARES) // 2)
# Four bytes of two bits each, times this, lie side by side in the product's fourth byte.
GATHER = 1 << 24 | 1 << 18 | 1 << 12 | 1 << 6


@subroutine
def glimpse_row(row: NDArray[np.int8], west: int) -> int:
    """Indices are unsigned, which spares each numba's test for counting from the end."""
    kinds = 0
    if 0 <= west <= len(row) - SIDE:
        for place in range(4):
            kinds |= int(np.int64(np.uint8(row[np.uint64(west + place)]))) << 8 * place
        return (kinds * GATHER >> 24 & 255) | int(row[np.uint64(west + 4)]) << 8
    for place in range(SIDE):
        kinds |= row[np.uint64(wrap(west + place, len(row)))] << 2 * place
    return kinds


@subroutine
def glimpse(squares: NDArray[np.int8], agent: Record) -> int:
    kinds = 0
    for place in range(SIDE):
        row = squares[np.uint64(wrap(agent.north - RADIUS + place, len(squares)))]
        kinds |= glimpse_row(row, agent.east - RADIUS) << 2 * SIDE * place
    return kinds & ~OWN_SQUARE


@subroutine
def unpack(kinds: int, space: View) -> int:
    """Write a glimpse's view to `space`, and return its length."""
    length = 0
    while kinds:
        square = trailing_zeros(kinds) // 2
        space[length] = SQUARES[square] + (kinds >> 2 * square & 3)
        kinds &= ~(3 << 2 * square)
        length += 1
    return length


@subroutine
def look_again(actor: Actor, sight_radius: int) -> bool:
    """Whether the view has changed since the decision. If so, the new one waits in `actor.seen`."""
    known, squares = actor.known, actor.world.squares
    known.new_length = UNCHANGED
    if sight_radius == RADIUS and actor.world.tally[0].walls == 0:
        kinds = glimpse(squares, actor.agent)
        if kinds == known.glimpse:
            return False
        length = unpack(kinds, actor.seen)
    else:
        kinds, length = NO_GLIMPSE, look(squares, actor.agent, sight_radius, actor.seen)
    has_changed = not are_equal(view_of(actor), actor.seen[:length])
    if has_changed:
        forget(known)
        known.new_length = length
    known.glimpse = kinds
    return has_changed


@inlined
def latest_view(actor: Actor) -> View:
    """What `look_again` last saw."""
    length = actor.known.new_length
    return view_of(actor) if length == UNCHANGED else actor.seen[:length]


@subroutine
def adopt_latest_view(actor: Actor) -> None:
    """Make it the view behind the next decision."""
    if actor.known.new_length != UNCHANGED:
        actor.agent.view_length = actor.known.new_length
        copy_view(actor.seen[: actor.known.new_length], actor.minds.views[actor.number])
