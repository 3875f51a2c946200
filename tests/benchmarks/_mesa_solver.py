"""The problem solver in plain Python, for the Mesa baseline.

An item is (kind, east, north), and `draw()` gives the next random number.
"""

from cognarium_kernels.tileworld import codes
from cognarium_kernels.tileworld.codes import AGENT, HOLE, TILE

STEPS = tuple(zip(codes.STEP_EAST, codes.STEP_NORTH, strict=True))


def nearest(items, east, north, draw):
    best, best_rank, tied = None, None, 0
    for item in items:
        _, x, y = item
        rank = (x - east) ** 2 + (y - north) ** 2, x * x + y * y
        if best is None or rank < best_rank:
            best, best_rank, tied = item, rank, 1
        elif rank == best_rank:
            tied += 1
            if int(draw() * tied) == 0:
                best = item
    return best


def is_blocked(kinds, heading):
    x, y = STEPS[heading]
    kind = kinds.get((x, y))
    return kinds.get((2 * x, 2 * y)) in (TILE, AGENT) if kind == TILE else kind is not None


def turn(heading, draw):
    return (heading + (1 if draw() < 0.5 else 3)) % 4


def settle(kinds, heading, name, draw):
    while is_blocked(kinds, heading):
        heading = turn(heading, draw)
    return (codes.PUSH_TILE if kinds.get(STEPS[heading]) == TILE else name) + heading


def solve(view, rules, draw):
    """The action, and the tile and the hole that it aims at."""
    kinds = {(x, y): kind for kind, x, y in view}
    if len(view) >= 4 and all(is_blocked(kinds, heading) for heading in range(4)):
        return codes.SURROUNDED, None, None
    tiles = [item for item in view if item[0] == TILE]
    if not tiles:
        return codes.MOVE_RANDOMLY + int(draw() * 4), None, None
    tile = nearest(tiles, 0, 0, draw)
    hole = nearest([item for item in view if item[0] == HOLE], 0, 0, draw)
    _, x, y = hole or tile
    if rules.stall and x * x + y * y > rules.sight_radius**2:
        return codes.STAY, None if hole else tile, hole
    if hole:
        tile = nearest(tiles, x, y, draw)
    return approach(kinds, tile, hole, draw), tile, hole


def approach(kinds, tile, hole, draw):
    _, x, y = tile
    if y == 0 or (x != 0 and draw() < 0.5):
        heading = codes.EAST if x > 0 else codes.WEST
    else:
        heading = codes.NORTH if y > 0 else codes.SOUTH
    if abs(x) + abs(y) > 1:
        return settle(kinds, heading, codes.MOVE_TO_TILE, draw)
    if hole and hole[1] * x + hole[2] * y > 1:
        return codes.STAY if is_blocked(kinds, heading) else codes.PUSH_TILE + heading
    if hole or is_blocked(kinds, heading):
        return settle(kinds, turn(heading, draw), codes.MOVE_AROUND_TILE, draw)
    return codes.PUSH_TILE + heading
