"""Tileworld's maps: their files changed at random, and games on maps drawn at random."""

from cognarium.core.definitions import MistakesError, definition_from
from cognarium.experiments.tileworld.maps.reading import example_maps, read_map
from cognarium.experiments.tileworld.maps.tile_map import TileMap
from tests.experiments.runs import build, finish
from tests.fuzz.mutations import changed_text


def random_map(chance):
    width, height = chance.randint(3, 24), chance.randint(1, 24)
    weights = [chance.random() ** 3 for _ in range(5)]
    rows = ("".join(chance.choices(".#STH", weights, k=width)) for _ in range(height))
    return TileMap("Random", tuple(rows))


def map_text(chance, folder):
    """One that is accepted reads back the same once written. A refusal names a line that exists."""
    drawn = chance.choice([*example_maps(), random_map(chance)])
    (path := folder / "map.toml").write_bytes(changed_text(drawn.as_toml(), chance))
    text = definition_from(path, "map").text
    try:
        drawn = read_map(text, path.name)
    except MistakesError as error:
        if not all(0 <= line <= text.count("\n") + 1 for line, _ in error.mistakes):
            raise AssertionError("a mistake is on no line of the file") from error
        raise
    assert read_map(drawn.as_toml(), path.name) == drawn


def map_game(chance, folder):
    """It stays in bounds and keeps its walls, however crowded the map is."""
    drawn = random_map(chance)
    (path := folder / "map.toml").write_text(drawn.as_toml(), "utf-8")
    settings = {
        "agents": chance.randint(1, 12),
        "agent_type": chance.randint(1, 3),
        "sight_radius": chance.choice((1, 2, 2, 3, 10)),
        "stall": chance.random() < 0.5,
        **dict.fromkeys(("discrimination_s", "familiarisation_s", "add_production_s"), 0),
    }
    model = finish(build("tileworld", chance.randrange(99), map=path, duration_s=300, **settings))
    model.check_state()
    assert (model.scene().walls == drawn.squared().walls()).all()
