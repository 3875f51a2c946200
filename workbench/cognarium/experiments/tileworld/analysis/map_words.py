"""What a study's methods and captions say of the maps on which it was played."""

from collections.abc import Iterator

from cognarium.core.analysis.methods_text import MOST_NAMED
from cognarium.core.analysis.study_data import StudyData
from cognarium.core.base.values import count_of
from cognarium.core.storage.run_file import blamed_on
from cognarium.experiments.tileworld.maps.reading import map_in
from cognarium.experiments.tileworld.maps.tile_map import WALL, TileMap


def maps_of(data: StudyData) -> list[TileMap]:
    """From the copies that the runs keep, since a file may have changed."""
    found = []
    for run in {run.settings.file_of("map"): run for run in data.runs}.values():
        with blamed_on(run.path):
            found.append(map_in(data.kept(run), run.settings))
    return [drawn.squared() for drawn in found if drawn]


def map_sentences(data: StudyData) -> Iterator[str]:
    if not (maps := maps_of(data)):
        return
    for drawn in maps[:MOST_NAMED]:
        yield f"The map {drawn.name} had {drawn.side} squares a side, with {drawn.contents_words}."
    if others := maps[MOST_NAMED:]:
        yield f"The run files hold {count_of(len(others), 'more map')}."
    yield (
        "The paper has no maps. Agents began on a map's start squares, and any others on random "
        "empty ones. Its first tiles and holes had the usual lifespan, and its edges wrapped."
    )
    if any(drawn.count(WALL) for drawn in maps):
        yield (
            "A wall stopped agents and tiles, and nothing appeared on one. It was an item of the "
            "view and so of CHREST's patterns, and hid nothing. The problem solver turned aside "
            "at a wall, and planned no route around it."
        )
