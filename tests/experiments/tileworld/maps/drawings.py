"""Maps for tests, typed as rows that are parted by spaces."""

from cognarium.experiments.tileworld.maps.tile_map import TileMap

ROOM = "####### #S...S# #..T..# #..H..# #.#.#.# #....S# #######"


def map_file(folder, drawing=ROOM, name="Room"):
    path = folder / f"{name.lower()}.toml"
    path.write_text(TileMap(name, tuple(drawing.split())).as_toml(), "utf-8")
    return str(path)


def drawing_of(model):
    rows = model.world.squares[::-1].tolist()
    return " ".join("".join(".THS#"[kind] for kind in row) for row in rows)
