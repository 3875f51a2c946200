"""The authors' raw layout, which has columns that can identify a student.

They serve the authors' exclusions and go no further than this module: no game, preview, message or
file ever holds one.
"""

import math
import re
from collections.abc import Sequence

import numpy as np

from cognarium.core.base.columns import Column, Table, in_order_of_appearance
from cognarium.core.base.errors import InputError
from cognarium.core.base.values import parse_number
from cognarium.core.people.cells import CellReader, game_key, parse_id, parse_round
from cognarium.core.people.layout import Layout
from cognarium.core.people.roles import BLANKS
from cognarium.experiments.rps.data.dropped import Exclusions
from cognarium.experiments.rps.settings import PAPER_ROUNDS

STUDENT, BEGAN = "sona_survey_code", "round_begin_ts"
HARMLESS = ("round_index", "is_bot", "bot_strategy", "player_move", "player_outcome")


def is_private(column: Column) -> bool:
    return column.key == BEGAN or column.key.startswith(("sona_survey", "sona_credit", "sona_exp"))


def time_in(cell: str) -> float:
    try:
        return parse_number(cell)
    except ValueError:
        return math.nan


def with_exclusions(table: Table) -> tuple[Table, Exclusions]:
    """Drop the unfinished games, and then all but each student's first. Number the rest afresh."""
    reader, ids = CellReader(table, Layout(), is_confidential=True), table.column("game_id")
    reader.parsed(ids, parse_id)
    game, firsts = in_order_of_appearance(ids.grouped(str.lower))
    rounds = reader.parsed(
        table.column("round_index"), lambda it: 0 if it.lower() in BLANKS else parse_round(it)
    )
    times = table.column(BEGAN).mapped(time_in, float)
    last_round, began = np.zeros(len(firsts), int), np.full(len(firsts), math.inf)
    np.maximum.at(last_round, game, rounds)
    np.fmin.at(began, game, times)
    is_finished = last_round >= PAPER_ROUNDS
    if not is_finished.any():
        raise InputError(f"none of its games reaches round {PAPER_ROUNDS}")
    if (undated := np.isnan(times) & is_finished[game]).any():
        raise reader.fault(undated.argmax(), f"{BEGAN} is not a number")
    earliest: dict[object, int] = {}
    for number in sorted(np.flatnonzero(is_finished).tolist(), key=lambda it: began[it]):
        student = table.column(STUDENT).at(firsts[number]).lower()
        earliest.setdefault(number if student in BLANKS else student, number)
    is_kept = np.isin(np.arange(len(firsts)), list(earliest.values()))
    serials = Column("game_id", list(map(str, np.cumsum(is_kept))), game)
    unfinished = int(((last_round > 0) & ~is_finished).sum())  # a row of totals is no game
    counts = Exclusions(len(earliest), unfinished, int(is_finished.sum()) - len(earliest))
    return anonymous(table, serials).where(is_kept[game]), counts


def numbers_for(ids: Sequence[str]) -> dict[str, int]:
    """In order of id. Ids that are all whole numbers are kept, and others numbered from 1."""
    ordered = sorted(set(ids), key=lambda name: (len(name), name))
    are_numbers = all(re.fullmatch(r"[0-9]{1,15}", name) for name in ordered)
    return {name: int(name) if are_numbers else at for at, name in enumerate(ordered, start=1)}


def renumbered(column: Column) -> Column:
    numbers = numbers_for([game_key(it) for it in column.counts() if it.lower() not in BLANKS])
    return column._replace(cells=[str(numbers.get(game_key(it), "")) for it in column.cells])


def anonymous(table: Table, game_ids: Column) -> Table:
    """Two people's rows are told apart by their ids, so there those are numbered afresh too."""
    kept = [game_ids, *filter(None, map(table.find, HARMLESS))]
    if not table.find("is_bot") and (players := table.find("player_id")):
        places = in_order_of_appearance(players.grouped(str.lower))[0]
        kept.insert(1, Column(players.name, list(map(str, range(1, len(places) + 1))), places))
    return Table(tuple(kept), table.rows)


def without_identifiers(table: Table) -> tuple[Table, Exclusions | None] | None:
    """None if it has no private column."""
    if not any(map(is_private, table.columns)):
        return None
    if not all(map(table.find, ("game_id", "round_index", "player_move"))):
        return table._replace(columns=tuple(it for it in table.columns if not is_private(it))), None
    if table.find(STUDENT) and table.find(BEGAN) and len(table.rows):
        return with_exclusions(table)
    return anonymous(table, renumbered(table.column("game_id"))), None
