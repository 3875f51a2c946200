"""Wide files, which have columns for each round. `own.{round}` stands for own.1, own.2 and on."""

import re
from collections.abc import Iterable

import numpy as np

from cognarium.core.base import table_reading
from cognarium.core.base.columns import Column, Table, column_name
from cognarium.core.base.errors import InputError
from cognarium.core.base.values import quoted

ROUND = "{round}"
# With two, p1_move and p2_move would be taken for two rounds.
FEWEST_ROUNDS = 3

Families = dict[str, dict[int, Column]]


def families_in(table: Table) -> Families:
    """Each pattern that any heading fits, with its columns by round."""
    found: Families = {}
    for column in table.columns:
        for number in re.finditer(r"(?<!\d)\d{1,6}(?!\d)", column.name):
            pattern = column.name[: number.start()] + ROUND + column.name[number.end() :]
            found.setdefault(pattern, {})[int(number[0])] = column
    return found


def patterns_in(table: Table) -> list[str]:
    """A heading with several numbers goes to its largest family."""
    taken: set[str] = set()
    patterns = []
    for pattern, columns in sorted(families_in(table).items(), key=lambda it: -len(it[1])):
        names = {column.name for column in columns.values()}
        if len(names) >= FEWEST_ROUNDS and not names & taken:
            taken |= names
            patterns.append(pattern)
    return patterns


def lengthened(table: Table, names: Iterable[str]) -> Table:
    """A row for each row and round, with these columns and one named ROUND."""
    families = {column_name(name): each for name, each in families_in(table).items()}
    wanted = list({column_name(name): name for name in names if name != ROUND}.values())
    patterns = [name for name in wanted if ROUND in name]
    if lacking := [name for name in patterns if column_name(name) not in families]:
        raise InputError(f"no column fits the pattern {quoted(lacking[0])}")
    rounds = sorted({number for name in patterns for number in families[column_name(name)]})
    if len(table.rows) * len(rounds) * len(wanted) > table_reading.MOST_CELLS:
        raise InputError(f"it has more than the limit of {table_reading.MOST_CELLS:,} cells")

    def long_column(name: str) -> Column:
        if ROUND not in name:
            column = table.column(name)
            return column._replace(places=np.repeat(column.places, len(rounds)))
        cells, places = {"": 0}, np.zeros((len(table.rows), len(rounds)), np.int32)
        for at, number in enumerate(rounds):
            if each := families[column_name(name)].get(number):
                places[:, at] = each.mapped(lambda it: cells.setdefault(it, len(cells)), np.int32)
        return Column(name, list(cells), places.ravel())

    counter = Column(ROUND, list(map(str, rounds)), np.tile(range(len(rounds)), len(table.rows)))
    return Table((counter, *map(long_column, wanted)), np.repeat(table.rows, len(rounds)))
