"""From a table and its layout to people's games, whatever the shape of the file."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cognarium.core.base import table_reading
from cognarium.core.base.columns import Column, Table, in_order_of_appearance
from cognarium.core.base.errors import InputError
from cognarium.core.base.values import count_of, listed, quoted
from cognarium.core.people.cells import (
    CellReader,
    Numbers,
    game_key,
    parse_flag,
    parse_round,
    player_key,
)
from cognarium.core.people.choices import (
    LEFT_OUT,
    LONGEST_GAME,
    NO_CHOICE,
    REMARK,
    WARNING,
    Choices,
    DataNotice,
    RecordedGame,
)
from cognarium.core.people.layout import Layout
from cognarium.core.people.proposal import MOST_CODES, known_share, long_table, unknown_codes
from cognarium.core.people.roles import BLANKS, GAME, PLAYER, TaskColumns, id_of, is_no_id

ONLY_PLAYER = "1"
ABSENT = -1


class Seating(NamedTuple):
    """Where each row of a table belongs."""

    match: Numbers  # (row): the game between two sides, numbered in order of appearance
    side: Numbers  # (row): 0 or 1


def without_empty_rounds(table: Table, task: TaskColumns, layout: Layout) -> Table:
    """A row of totals, or of instructions, has no choice, and lacks a round or an id."""
    reader = CellReader(table, layout, False)

    def blanks(*roles: object) -> list[Numbers]:
        columns = (reader.column(role) for role in task.roles.values() if role in roles)
        return [it.mapped(lambda cell: cell.lower() in BLANKS, bool) for it in columns if it]

    has_no_choice = np.all(blanks(task.own, task.other), axis=0)
    return table.where(~(has_no_choice & np.any(blanks(task.step, PLAYER, GAME), axis=0)))


class GameReader:
    """Lays the rows out in a grid of (round, side), with the games end to end."""

    def __init__(self, reader: CellReader, task: TaskColumns) -> None:
        self._reader, self._task = reader, task
        own, other = reader.column(task.own), reader.column(task.other)
        assert own
        self._is_paired, self._size = other is None, len(reader.table.rows)
        self._player, self._game = reader.column(PLAYER), reader.column(GAME)
        self._has_bots = self._is_paired and reader.column(task.is_bot) is not None
        choices = [reader.choices(column, task.choices) for column in filter(None, (own, other))]
        self._match, self._side = self._seating()
        rounds = self._rounds().astype(int)  # ufunc.at is slow unless the types agree
        count = int(self._match.max()) + 1
        first, last = np.full(count, LONGEST_GAME), np.zeros(count, int)
        np.minimum.at(first, self._match, rounds)
        np.maximum.at(last, self._match, rounds)
        self._starts, self._numbers = np.cumsum([0, *(last - first + 1)]), rounds
        if self._starts[-1] > table_reading.MOST_ROWS:
            raise InputError(f"its games pass the limit of {table_reading.MOST_ROWS:,} rounds")
        self._at = self._starts[self._match] + rounds - first[self._match]
        self._rows = self._place_rows()
        self._moves = np.full((self._starts[-1], 2), NO_CHOICE, np.int8)
        for turn, column in enumerate(choices):
            self._moves[self._at, self._side ^ turn] = column
        self.notices = list(self._check())

    def _ids(self, column: Column | None, is_game: bool = False) -> Numbers:
        if column is None:
            return np.zeros(self._size, np.intp)
        return self._reader.ids(column, game_key if is_game else player_key)

    def _seating(self) -> Seating:
        reader, game = self._reader, self._ids(self._game, is_game=True)
        if self._has_bots:
            flags = reader.column(self._task.is_bot)
            assert flags
            side = reader.parsed(flags, parse_flag)
            player = self._player.grouped(player_key) if self._player else 0 * side
            # Where a bot's rows bear its person's id, the games may be numbered person by person.
            pairs, games = (np.unique(it[side == 0]) for it in (game * self._size + player, game))
            if len(pairs) > len(games) and np.isin(player[side == 1], player[side == 0]).all():
                game = game * self._size + self._ids(self._player)
            return Seating(in_order_of_appearance(game)[0], side)
        seats, firsts = in_order_of_appearance(game * self._size + self._ids(self._player))
        if not self._is_paired:
            return Seating(seats, np.zeros(self._size, np.intp))
        match = in_order_of_appearance(game)[0]
        side = ranks_within(match[firsts])[seats]
        if side.max() != 1:
            wanted = f"the column of the opponent's {self._task.own.label.lower()}"
            if side.max() == 0:
                raise InputError(f"nothing shows what the opponent played. Choose {wanted}")
            cause = f"its game has a third player. Choose the column of the game, or {wanted}"
            raise reader.fault((side > 1).argmax(), cause)
        return Seating(match, side)

    def _rounds(self) -> Numbers:
        if column := self._reader.column(self._task.step):
            return self._reader.parsed(column, parse_round)
        if (rounds := ranks_within(2 * self._match + self._side) + 1).max() > LONGEST_GAME:
            raise InputError(f"a game is longer than the limit of {LONGEST_GAME:,} rounds")
        return rounds

    def _place_rows(self) -> Numbers:
        """(round, side): the first row for it, or ABSENT."""
        rows = first_rows(self._at, self._side, self._starts[-1])
        if (repeats := (earlier := rows[self._at, self._side]) != np.arange(self._size)).any():
            number = self._reader.table.rows[earlier[place := repeats.argmax()]]
            cause = f"it repeats the game, {self._task.step.name} and player of row {number}"
            advice = "" if self._game else ". If people played several games, choose their column"
            raise self._reader.fault(place, cause + advice)
        return rows

    def _check(self) -> Iterator[DataNotice]:
        reader, task = self._reader, self._task
        if (column := reader.column(task.check)) is None:
            return
        given = reader.layout.outcome_codes
        unknown = unknown_codes(column, task.checks, given)
        if unknown and known_share(column, task.checks, given) < 0.9:
            held = f"holds {listed(list(map(quoted, unknown)))}"
            held = "is not valid" if reader.is_confidential or unknown[MOST_CODES:] else held
            reason = f"The column {column.name} {held}, so the choices were not checked by it."
            yield DataNotice(WARNING, "", reason)
            return
        stated = reader.meanings(column, task.checks, given)
        own, other = (self._moves[self._at, self._side ^ turn] for turn in range(2))
        is_alone = (self._rows[self._at, 1 - self._side] == ABSENT) & (stated >= 0)
        if self._has_bots and is_alone.any():
            place = is_alone.argmax()
            whose = "person's" if self._side[place] else "bot's"
            cause = f"the outcome of round {self._numbers[place]} has no {whose} row"
            raise reader.fault(place, cause)
        checked = (stated >= 0) & (own >= 0) & (other >= 0)
        if (wrong := checked & (stated != task.check_of[own, other])).any():
            where = f"{task.step.name} {self._numbers[place := wrong.argmax()]}"
            raise reader.fault(
                place,
                f"the {task.check.label.lower()} of {where} does not follow from the "
                f"{task.own.label.lower()}s. That is so in {wrong.sum():,} of "
                f"{count_of(checked.sum(), 'row')}"
                + self._better_reading(own[checked], other[checked], stated[checked]),
            )
        if checked.any():
            rows = count_of(checked.sum(), "row")
            yield DataNotice(REMARK, "", f"The column {column.name} agrees in all {rows} checked.")

    def _better_reading(self, own: Numbers, other: Numbers, stated: Numbers) -> str:
        if not (self._task.check_of[other, own] == stated).all():
            return ""
        if self._reader.layout.codes:
            return ". All would agree if two of the codes changed places"
        return ". All would agree if the two sides changed places"

    def _opponents(self) -> list[str]:
        """(match)"""
        count, column = len(self._starts) - 1, self._reader.column(self._task.opponent)
        if column is None:
            return [""] * count
        keys, firsts = column.grouped(player_key), in_order_of_appearance(self._match)[1]
        names = ["" if is_no_id(cell := column.at(first)) else id_of(cell) for first in firsts]
        differs = keys != keys[firsts][self._match]
        if self._has_bots and differs.any():
            match = self._match[place := differs.argmax()]
            row = self._reader.table.rows[firsts[match]]
            cause = f"its game has the bot {names[match]} on row {row}"
            if (is_empty := is_no_id(column.at(place))) or self._reader.is_confidential:
                cause = f"{column.name} is {'empty' if is_empty else 'not valid'}"
            raise self._reader.fault(place, cause)
        if not self._is_paired:  # where it is, each row may name the other person
            for match in np.unique(self._match[differs]):
                names[match] = "several"
            return names
        return names if self._has_bots or not differs.any() else [""] * count

    def _people_in(self, match: int, firsts: Numbers) -> list[str | None]:
        """Who sits on each side. `firsts` is (match, side), the first row of each."""

        def name(column: Column | None, place: int) -> str | None:
            if place == ABSENT or column is None or is_no_id(column.at(place)):
                return None
            return id_of(column.at(place))

        one, other = firsts[match]
        first = name(self._player, one) or name(self._game, one)
        first = first or (None if one == ABSENT else ONLY_PLAYER)
        if self._is_paired:
            return [first, None if self._has_bots else name(self._player, other)]
        return [first, name(self._reader.column(self._task.second_player), one)]

    def games(self) -> Iterator[RecordedGame]:
        firsts = first_rows(self._match, self._side, len(self._starts) - 1)
        opponents, spellings = self._opponents(), dict[str, str]()
        for match, (start, stop) in enumerate(itertools.pairwise(self._starts.tolist())):
            place = min(each for each in firsts[match] if each != ABSENT)
            row, people = int(self._reader.table.rows[place]), self._people_in(match, firsts)
            if self._has_bots and people[0] is None:
                raise InputError(f"the game on row {row} has no row for the person")
            moves = self._moves[start:stop]
            recorded = np.flatnonzero((moves != NO_CHOICE).any(axis=1))
            moves = moves[: recorded[-1] + 1 if len(recorded) else 0]
            game = id_of(self._game.at(place)) if self._game else ""
            for side, player in enumerate(people):
                if player is not None:
                    seen = moves[:, [side, 1 - side]]
                    opponent = opponents[match] or people[1 - side] or ""
                    player = spellings.setdefault(player.lower(), player)
                    yield RecordedGame(player, np.ascontiguousarray(seen), game, opponent, row)


def first_rows(group: Numbers, side: Numbers, count: int) -> Numbers:
    """(group, side): the first place that has both, or ABSENT."""
    firsts = np.full(2 * count, len(group))
    np.minimum.at(firsts, 2 * group + side, np.arange(len(group)))
    return np.where(firsts < len(group), firsts, ABSENT).reshape(count, 2)


def ranks_within(groups: Numbers) -> Numbers:
    """For each place, how many earlier ones are of its group."""
    order = np.argsort(groups, kind="stable")
    ranks = np.empty(len(groups), np.intp)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return ranks


def choices_in(table: Table, task: TaskColumns, layout: Layout, is_confidential: bool) -> Choices:
    """`layout` has been through `proposed`."""
    for role in (task.own, *([] if task.opponent else [task.other])):
        if not layout.columns[role.name]:
            raise InputError(f"no column was found for the role {role.name}. Choose one")
    if layout.columns[task.own.name] == layout.columns[task.other.name]:
        raise InputError(f"{task.own.name} and {task.other.name} cannot be the same column")
    kept, notices = long_table(table, layout), []
    if layout.keep:
        rules = (
            f"{name} is {listed(cells, 'or') or 'nothing'}" for name, cells in layout.keep.items()
        )
        lost = count_of(len(table.rows) - len(np.unique(kept.rows)), "row")
        reason = f"Only the rows in which {listed(list(rules))} were kept."
        notices.append(DataNotice(LEFT_OUT, lost, reason))
    if not len((kept := without_empty_rounds(kept, task, layout)).rows):
        raise InputError("no row passes the filter" if layout.keep else "it holds no games")
    reader = GameReader(CellReader(kept, layout, is_confidential), task)
    return Choices(tuple(reader.games()), notices=(*notices, *reader.notices))
