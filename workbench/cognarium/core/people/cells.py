"""The cells of a long table as ids, rounds and choices, with the row of whatever cannot be read."""

import contextlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cognarium.core.base.columns import Column, Table
from cognarium.core.base.errors import InputError, suggestion
from cognarium.core.base.values import (
    check_range,
    listed,
    parse_number,
    parse_switch,
    parse_whole_number,
    quoted,
)
from cognarium.core.people.choices import LONGEST_GAME, NO_CHOICE
from cognarium.core.people.layout import Layout
from cognarium.core.people.proposal import MOST_CODES, known_share, unknown_codes
from cognarium.core.people.roles import BLANK, BLANKS, Role, Vocabulary, code_of, id_of, is_no_id

Numbers = NDArray[Any]
UNREADABLE = np.iinfo(np.int32).min
LONGEST_ID = 200


class UnknownCodesError(InputError):
    """A file's choices are written in codes whose meaning only its owner knows."""

    def __init__(self, message: str, codes: list[str]) -> None:
        super().__init__(message)
        self.codes = codes


def player_key(cell: str) -> str:
    return id_of(cell).lower()


def game_key(cell: str) -> str:
    return re.sub(r"^0*(\d+)$", r"\1", player_key(cell))


def parse_id(cell: str) -> int:
    if is_no_id(cell):
        raise ValueError("is empty")
    if len(cell) > LONGEST_ID:
        raise ValueError(f"is longer than the limit of {LONGEST_ID} characters")
    return 0


def parse_round(cell: str) -> int:
    if cell.lower() in BLANKS:
        raise ValueError("is empty")
    check_range(number := parse_whole_number(cell), 0, LONGEST_GAME)
    return number


def parse_flag(cell: str) -> int:
    if cell.lower() in BLANKS:
        raise ValueError("is empty")
    with contextlib.suppress(ValueError):
        cell = f"{parse_number(cell):g}"  # 1.0 and 1e+00 are 1
    return parse_switch(cell)


@dataclass(frozen=True)
class CellReader:
    """Reads columns by their roles.

    No cell of a confidential file is quoted, since one that has slipped may be an identifier.
    """

    table: Table
    layout: Layout
    is_confidential: bool

    def column(self, role: Role | None) -> Column | None:
        name = self.layout.columns.get(role.name) if role else None
        return self.table.column(name) if name else None

    def fault(self, place: int | np.intp, cause: str) -> InputError:
        return InputError(f"row {self.table.rows[place]}: {cause}")

    def parsed(self, column: Column, parse: Callable[[str], int]) -> Numbers:
        causes = {}

        def number(cell: str) -> int:
            try:
                return parse(cell)
            except ValueError as error:
                causes[cell] = str(error)
                return UNREADABLE

        numbers = column.mapped(number, np.int32)
        if (faulty := numbers == UNREADABLE).any():
            cause = causes[column.at(place := faulty.argmax())]
            is_safe = cause == "is empty" or not self.is_confidential
            raise self.fault(place, f"{column.name} {cause if is_safe else 'is not valid'}")
        return numbers

    def ids(self, column: Column, key: Callable[[str], str]) -> Numbers:
        self.parsed(column, parse_id)
        return column.grouped(key)

    def meanings(self, column: Column, words: Vocabulary, given: Mapping[str, str]) -> Numbers:
        """NO_CHOICE for a blank."""

        def parse(cell: str) -> int:
            if (meaning := words.meaning_of(cell, given)) is None:
                raise ValueError(f"cannot be {quoted(cell)}. {suggestion(cell, words.codes)}")
            return NO_CHOICE if meaning == BLANK else words.codes[meaning]

        return self.parsed(column, parse)

    def choices(self, column: Column, words: Vocabulary) -> Numbers:
        """A stray cell is a fault in its row. A column full of them is a question for the user."""
        unknown, given = unknown_codes(column, words, self.layout.codes), self.layout.codes
        if code_of(column.name) in words.codes:
            raise InputError("it has no row of headings. Add one above the first row")
        if unknown and known_share(column, words, given) < 0.9 and not self.is_confidential:
            if len(unknown) > MOST_CODES:
                raise InputError(f"{column.name} has too many different cells to hold choices")
            raise UnknownCodesError(
                f"{column.name} holds {listed(list(map(quoted, unknown)))}. Say which of "
                f"{listed(list(words.codes), 'or')} {'each' if unknown[1:] else 'it'} stands for",
                unknown,
            )
        return self.meanings(column, words, given)
