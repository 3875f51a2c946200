"""The maps from which a drawing can start."""

from typing import NamedTuple

from cognarium.experiments.tileworld.inspect.scene import TileworldScene
from cognarium.experiments.tileworld.maps import tile_map
from cognarium.experiments.tileworld.maps.reading import example_maps, read_map
from cognarium.experiments.tileworld.maps.tile_map import LARGEST_SIDE, TileMap
from cognarium.gui.services.editing import Editing
from cognarium.gui.tileworld.canvas.tool_use import square_of
from cognarium_kernels.tileworld.codes import TILE

NOTHING, PRESENT_MAP, WORLD_ON_SHOW = "nothing", "present", "world"
NEW_NAME, USUAL_SIDE = "My map", 15


class MapStart(NamedTuple):
    """A map to start from, with the words that offer it."""

    words: str
    drawn: TileMap


def map_of(scene: TileworldScene) -> TileMap:
    """Each agent's square becomes a start square."""
    rows = (
        "".join(tile_map.WALL if is_wall else tile_map.FLOOR for is_wall in row)
        for row in scene.walls[::-1].tolist()
    )
    marks = {square_of(agent): tile_map.START for agent in scene.agents}
    for thing in scene.things:
        marks[square_of(thing)] = tile_map.TILE if thing["kind"] == TILE else tile_map.HOLE
    return TileMap(NEW_NAME, tuple(rows)).with_marks(marks)


def map_starts(editing: Editing) -> dict[str, MapStart]:
    scene = editing.snapshot.scene if editing.snapshot else None
    shown = scene if isinstance(scene, TileworldScene) and scene.side <= LARGEST_SIDE else None
    blank = TileMap.blank(NEW_NAME, shown.side if shown else USUAL_SIDE)
    starts = {NOTHING: MapStart("Nothing", blank)}
    if file := editing.definition:
        drawn = read_map(file.text, file.file_name).squared()
        starts[PRESENT_MAP] = MapStart(f"The present map, {drawn.name}", drawn)
    if shown:
        starts[WORLD_ON_SHOW] = MapStart("The world on show", map_of(shown))
    return starts | {it.name: MapStart(f"Example: {it.name}", it) for it in example_maps()}
