"""The problem solver of section 4.2: fixed rules from a view to an action.

The paper has no rule for obstacles, and does not mention stalling when the goal is far. Both are
from the authors' program, and the published results need the stall. Neither has walls. We let a
wall block a heading just as another agent does, so the solver plans no route around one.
"""

import numpy as np

from cognarium_kernels.chance import below
from cognarium_kernels.compiling import subroutine
from cognarium_kernels.records import Record
from cognarium_kernels.tileworld.codes import (
    AGENT,
    EAST,
    EMPTY,
    HOLE,
    MOVE_AROUND_TILE,
    MOVE_RANDOMLY,
    MOVE_TO_TILE,
    NORTH,
    NOTHING,
    PUSH_TILE,
    SOUTH,
    STAY,
    STEP_EAST,
    STEP_NORTH,
    SURROUNDED,
    TILE,
    WALL,
    WEST,
    Rule,
)
from cognarium_kernels.tileworld.state import View
from cognarium_kernels.tileworld.views import item_of, kind_of, kind_seen, offset_of

SELF = item_of(AGENT, 0, 0)


@subroutine
def squared_distance(one: int, other: int) -> int:
    east, north = offset_of(one)
    other_east, other_north = offset_of(other)
    east, north = east - other_east, north - other_north
    return east * east + north * north


@subroutine
def is_adjacent(item: int) -> bool:
    return squared_distance(item, SELF) == 1


@subroutine
def is_far(item: int, sight_radius: int) -> bool:
    """True in the corners of the square window, which lie outside the circle of sight."""
    return squared_distance(item, SELF) > sight_radius * sight_radius


@subroutine
def how_far_along(item: int, heading: int) -> int:
    east, north = offset_of(item)
    return east * STEP_EAST[heading] + north * STEP_NORTH[heading]


@subroutine
def nearest(view: View, kind: int, to: int, rng: np.random.Generator) -> int:
    """The item of a kind nearest `to`, or NOTHING. Ties go to nearness to the agent, then luck."""
    best, best_rank, tied = NOTHING, (0, 0), 0
    for item in view:
        if kind_of(item) != kind:
            continue
        rank = (squared_distance(item, to), squared_distance(item, SELF))
        if tied == 0 or rank < best_rank:
            best, best_rank, tied = item, rank, 1
        elif rank == best_rank:
            tied += 1
            if below(tied, rng) == 0:
                best = item
    return best


@subroutine
def is_blocked(view: View, heading: int) -> bool:
    east, north = STEP_EAST[heading], STEP_NORTH[heading]
    kind = kind_seen(view, east, north)
    if kind != TILE:
        return kind != EMPTY
    beyond = kind_seen(view, 2 * east, 2 * north)
    return beyond in (TILE, AGENT, WALL)


@subroutine
def is_surrounded(view: View) -> bool:
    if len(view) < 4:
        return False
    blocked = 0
    while blocked < 4 and is_blocked(view, blocked):
        blocked += 1
    return blocked == 4


@subroutine
def toward(tile: int, rng: np.random.Generator) -> int:
    east, north = offset_of(tile)
    if north == 0 or (east != 0 and rng.random() < 0.5):
        return EAST if east > 0 else WEST
    return NORTH if north > 0 else SOUTH


@subroutine
def turn(heading: int, rng: np.random.Generator) -> int:
    return (heading + (1 if rng.random() < 0.5 else 3)) % 4


@subroutine
def settle(view: View, heading: int, name: int, rng: np.random.Generator) -> int:
    """Turn until the way is clear, then push what is there or move."""
    while is_blocked(view, heading):
        heading = turn(heading, rng)
    if kind_seen(view, STEP_EAST[heading], STEP_NORTH[heading]) == TILE:
        return PUSH_TILE + heading
    return name + heading


@subroutine
def bring_tile_to_hole(
    view: View, tile: int, hole: int, rng: np.random.Generator
) -> tuple[Rule, int]:
    heading = toward(tile, rng)
    if not is_adjacent(tile):
        return Rule.APPROACH_FOR_HOLE, settle(view, heading, MOVE_TO_TILE, rng)
    if how_far_along(hole, heading) <= how_far_along(tile, heading):
        return Rule.GO_AROUND, settle(view, turn(heading, rng), MOVE_AROUND_TILE, rng)
    if is_blocked(view, heading):
        return Rule.PUSH_BLOCKED, STAY
    return Rule.PUSH_TO_HOLE, PUSH_TILE + heading


@subroutine
def push_tile_onward(view: View, tile: int, rng: np.random.Generator) -> tuple[Rule, int]:
    heading = toward(tile, rng)
    if not is_adjacent(tile):
        return Rule.APPROACH, settle(view, heading, MOVE_TO_TILE, rng)
    if is_blocked(view, heading):
        return Rule.TURN_ASIDE, settle(view, turn(heading, rng), MOVE_AROUND_TILE, rng)
    return Rule.PUSH, PUSH_TILE + heading


@subroutine
def solve(
    view: View, sight_radius: int, stall: bool, decision: Record, rng: np.random.Generator
) -> tuple[Rule, int]:
    """The first rule that applies, and its action. `decision` gets the tile and hole aimed at."""
    if is_surrounded(view):  # the paper's rule 1
        return Rule.SURROUNDED, SURROUNDED
    tile = nearest(view, TILE, SELF, rng)
    if tile == NOTHING:  # rule 4
        return Rule.NO_TILE, MOVE_RANDOMLY + below(4, rng)
    decision.hole = hole = nearest(view, HOLE, SELF, rng)
    if hole != NOTHING:  # rule 2, and otherwise rule 3
        if stall and is_far(hole, sight_radius):
            return Rule.FAR_HOLE, STAY
        decision.tile = tile = nearest(view, TILE, hole, rng)
        return bring_tile_to_hole(view, tile, hole, rng)
    decision.tile = tile
    if stall and is_far(tile, sight_radius):
        return Rule.FAR_TILE, STAY
    return push_tile_onward(view, tile, rng)
