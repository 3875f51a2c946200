"""The world before the first tick: agents on random squares, or what a map says."""

import numpy as np

from cognarium.core.base.errors import SettingsError
from cognarium.experiments.tileworld.maps import tile_map
from cognarium.experiments.tileworld.maps.fit import misfits
from cognarium.experiments.tileworld.maps.tile_map import TileMap
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.tileworld.codes import HOLE, TILE
from cognarium_kernels.tileworld.state import TileworldRules, World, empty_world
from cognarium_kernels.tileworld.world import (
    place_agent,
    place_thing,
    place_walls,
    random_empty_square,
)


def lifespan_of(kind: int, rules: TileworldRules) -> int:
    return rules.tile_lifespan_ticks if kind == TILE else rules.hole_lifespan_ticks


def first_world(
    settings: TileworldSettings,
    drawn: TileMap | None,
    rules: TileworldRules,
    rng: np.random.Generator,
) -> World:
    """Agents take a map's start squares in turn, and any others stand on random empty squares."""
    world = empty_world(drawn.side if drawn else settings.grid_size, settings.agent_types)
    starts = []
    if drawn:
        if problems := misfits(drawn, settings):
            raise SettingsError(problems)
        drawn = drawn.squared()
        place_walls(world, drawn.walls())
        for mark, kind in ((tile_map.TILE, TILE), (tile_map.HOLE, HOLE)):
            for square in drawn.squares_with(mark):
                place_thing(world, kind, *square, lifespan_of(kind, rules))
        starts = drawn.squares_with(tile_map.START)
    for number, agent in enumerate(world.agents):
        square = starts[number] if number < len(starts) else random_empty_square(world, rng)
        place_agent(world, agent, *square)
    return world
