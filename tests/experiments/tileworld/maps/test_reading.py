"""A map's file: what is accepted, and the line and cause of what is not."""

import random

import pytest

from cognarium.core.definitions import MistakesError, definition_from
from cognarium.experiments.tileworld.maps.reading import example_maps, read_map
from cognarium.experiments.tileworld.maps.tile_map import LARGEST_SIDE, TileMap
from tests.fuzz.harness import try_case
from tests.fuzz.maps import map_text

CLEAN = 'name = "Yard"\ngrid = """\n####\n#ST#\n#.H#\n####\n"""\n'
YARD = TileMap("Yard", ("####", "#ST#", "#.H#", "####"))


def mistakes_of(text):
    with pytest.raises(MistakesError) as refusal:
        read_map(text, "yard.toml")
    return refusal.value.mistakes


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("utf-16"),
        CLEAN.replace("\n", " \t\n   ").encode(),
        CLEAN.replace('"""', "'''").replace("name", "NAME").replace("grid", "Grid").encode(),
        CLEAN.replace("#ST#", "# s\u00a0t #\n").rstrip().encode(),
        b'# Mine\ngrid="""####\n#ST#\n#.H#\n####""" # done\nname=" Yard "\nformat_version=1',
        YARD.as_toml().encode(),
    ],
)
def test_a_map_reads_the_same_however_it_was_typed_or_saved(content, tmp_path):
    (path := tmp_path / "yard.toml").write_bytes(content)
    assert read_map(definition_from(path, "map").text, path.name) == YARD


def test_every_mistake_is_given_its_line_and_cause():
    text = 'nmae = "Yard"\n\ngrid = """\n####\n#SX#\n\n#  #\n#.█##\n####\n"""\nsize = 4,\n'
    found = mistakes_of(text)
    expected = [
        (1, "Did you mean name?"),
        (1, 'such as name = "My map"'),
        (5, "square 3 of this row is 'X', which is not . (empty square), # (wall)"),
        (7, "this row has 2 squares, where others have 4. A space is no square"),
        (8, "square 3 of this row is full block"),
        (8, "this row has 5 squares"),
        (11, "this line is not TOML"),
    ]
    assert [line for line, _ in found] == [line for line, _ in expected]
    for (_, cause), (_, part) in zip(found, expected, strict=True):
        assert part in cause


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('name = "A"', 1, "it has no grid"),
        ('name = "A"\ngrid = ["...", "..."]', 2, "the grid must be a drawing"),
        ('name = "A"\ngrid = """\n"""', 2, "the grid is empty"),
        ('name = "A"\ngrid = """\n...\n', 2, "never closed"),
        ('name = "A"\ngrid = """\n..\n..\n"""', 2, "must be at least 3"),
        ('name = "A"\ngrid = """\n#T#\n#H#\n"""', 2, "no empty square or start square"),
        (f'name = "A"\ngrid = """\n{"." * 101}\n"""', 2, "101 × 1 squares; the limit is 100"),
        ('name = "A"\ngrid = """\n' + ".\n" * 400 + '"""', 2, "the limit is 100"),
        (CLEAN + "x = 1\n" * 2000, 0, "the limits are 2,000 lines"),
        (CLEAN.replace("Yard", "Y" * 61), 1, "the limit is 60"),
        (CLEAN + 'grid = "..."', 8, "grid is given twice"),
        (CLEAN + "format_version = 2", 8, "from a newer Cognarium"),
        ('title = "A"\nexperiment = "tileworld"', 2, "and not a map"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_one_mistake_is_reported_once(text, line, cause):
    (found,) = mistakes_of(text)
    assert found.line == line
    assert cause in found.cause


def test_the_largest_map_and_an_awkward_name_come_back_from_their_file():
    chance = random.Random(1)
    rows = ("".join(chance.choices(".#STH", k=LARGEST_SIDE)) for _ in range(LARGEST_SIDE))
    drawn = TileMap('grid = """ <b>é\\', tuple(rows))
    assert read_map(drawn.as_toml(), "") == drawn


def test_walls_fill_out_a_map_that_is_not_square():
    assert TileMap("", ("S..T", "H...")).squared().rows == ("####", "S..T", "H...", "####")
    assert TileMap("", ("S.", "..", ".T")).squared().rows == ("S.#", "..#", ".T#")


def test_a_new_size_keeps_the_south_west_corner():
    assert YARD.resized(3).rows == ("#ST", "#.H", "###")
    assert YARD.resized(5).rows == (".....", "####.", "#ST#.", "#.H#.", "####.")


def test_the_examples_are_sound():
    assert [(it.name, it.size) for it in example_maps()] == [
        ("Short walls", (20, 20)),
        ("Two rooms", (15, 15)),
    ]


def test_a_map_changed_at_random_is_read_or_refused(monkeypatch):
    for name in ("COGNARIUM_LIBRARY", "COGNARIUM_DATA"):
        monkeypatch.setenv(name, "")  # so that it is put back after the cases have set it
    assert {try_case(map_text, seed) for seed in range(150)} == {"passed", "refused"}
