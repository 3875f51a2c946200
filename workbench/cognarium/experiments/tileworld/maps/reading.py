"""Reading a map's file, with the line and cause of every mistake."""

import functools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from importlib import resources

from cognarium.core.base.toml_lines import read_lined_toml
from cognarium.core.base.values import count_of
from cognarium.core.definitions import (
    KEPT,
    Definition,
    Inputs,
    Mistake,
    MistakesError,
    Parameter,
    definition_in,
    kept_definition,
)
from cognarium.core.settings import Settings
from cognarium.core.studies.toml_entries import TomlEntries
from cognarium.experiments.tileworld.maps.tile_map import (
    FLOOR,
    LARGEST_SIDE,
    LEGEND,
    NO_ROOM,
    NOUNS,
    SMALLEST_SIDE,
    START,
    TileMap,
)

FORMAT_VERSION = 1
KEYS = ("name", "grid", "format_version")
MOST_LINES = 2000
# The drawing is cut out before the rest is read as TOML, so that each row keeps its own line.
OPENING = re.compile(r"""^[ \t]*grid[ \t]*=[ \t]*("{3}|'{3})""", re.IGNORECASE | re.MULTILINE)
HOW_TO_DRAW = 'draw the map below a line grid = """, and end it with a line """'

Rows = dict[int, str]  # by line


def cut_out_drawing(text: str) -> tuple[str, Rows | None, list[Mistake]]:
    """The text with an empty grid and its lines in their places, and the rows that it held."""
    if not (opening := OPENING.search(text)):
        return text, None, []
    line = text.count("\n", 0, opening.start()) + 1
    drawing, closing, rest = text[opening.end() :].partition(opening[1])
    lines = drawing.split("\n")
    rows = {at: "".join(row.split()) for at, row in enumerate(lines, line) if row.strip()}
    unclosed = Mistake(line, f"the grid is never closed; end it with a line {opening[1]}")
    text = text[: opening.start()] + 'grid = ""' + "\n" * (len(lines) - 1) + rest
    return text, rows, [unclosed] * (not closing)


def strange_mark(row: str) -> str | None:
    for place, mark in enumerate(row, 1):
        if not (mark.isascii() and mark.upper() in NOUNS):
            is_plain = mark.isascii() and mark.isprintable()
            shown = f"'{mark}'" if is_plain else unicodedata.name(mark, "a control code").lower()
            return f"square {place:,} of this row is {shown}, which is not {LEGEND}"
    return None


def mistakes_in(rows: Rows, line: int) -> Iterator[Mistake]:
    """`line` is where the grid opens."""
    if not rows:
        yield Mistake(line, f"the grid is empty; {HOW_TO_DRAW}")
        return
    width = Counter(map(len, rows.values())).most_common(1)[0][0]
    size = f"the map is {width:,} × {len(rows):,} squares"
    if (side := max(width, len(rows))) > LARGEST_SIDE:
        yield Mistake(line, f"{size}; the limit is {LARGEST_SIDE} a side")
        return
    if side < SMALLEST_SIDE:
        yield Mistake(line, f"{size}; its longer side must be at least {SMALLEST_SIDE}")
    for at, row in rows.items():
        if cause := strange_mark(row):
            yield Mistake(at, cause)
        if len(row) != width:
            unlike = f"this row has {count_of(len(row), 'square')}, where others have {width}"
            yield Mistake(at, f"{unlike}. A space is no square, so type {FLOOR} for an empty one")
    if not {FLOOR, START} & set("".join(rows.values()).upper()):
        yield Mistake(line, NO_ROOM)


@functools.lru_cache(64)  # each run of a study reads the same text
def read_map(text: str, file_name: str) -> TileMap:
    """Raises `MistakesError`."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if (lines := text.count("\n")) > MOST_LINES:
        limits = f"the limits are {MOST_LINES:,} lines, and {LARGEST_SIDE} squares a side"
        raise MistakesError(file_name, [Mistake(0, f"it has {lines:,} lines; {limits}")])
    text, rows, mistakes = cut_out_drawing(text)
    read = read_lined_toml(text)
    top, name = TomlEntries(read, (), read.document), ""
    if top.is_readable("a map", FORMAT_VERSION):
        top.allow_only(KEYS, "a map", {})
        name = top.name("My map")
        if rows is not None:
            mistakes += mistakes_in(rows, read.line_of(("grid",)))
        elif "grid" in top.table:
            top.fault("grid", f"the grid must be a drawing; {HOW_TO_DRAW}")
        else:
            top.fault(None, f"it has no grid; {HOW_TO_DRAW}")
    if mistakes := [*mistakes, *(Mistake(*each) for each in read.mistakes)]:
        raise MistakesError(file_name, mistakes)
    assert rows
    return TileMap(name, tuple(row.upper() for row in rows.values()))


def map_parameters(definition: Definition) -> tuple[Parameter, ...]:
    """A map has none, so this only checks it."""
    read_map(definition.text, definition.file_name)
    return ()


def map_in(inputs: Inputs, settings: Settings) -> TileMap | None:
    """The copy that a run keeps, as it was typed."""
    definition = definition_in(inputs, settings, "map")
    return read_map(definition.text, definition.file_name) if definition else None


def padding_note(inputs: Inputs) -> str:
    """What a user is told of a map that is not square."""
    if f"{KEPT}/map/text" not in inputs:
        return ""
    drawn = read_map(kept_definition(inputs, "map", "").text, "")
    (width, height), side = drawn.size, drawn.side
    filled = f"The map is {width} × {height} squares, so walls fill it out to {side} × {side}."
    return filled * (width != height)


def example_maps() -> list[TileMap]:
    files = (resources.files("cognarium_resources") / "maps").iterdir()
    found = [read_map(file.read_text("utf-8"), file.name) for file in files]
    return sorted(found, key=lambda each: each.name)
