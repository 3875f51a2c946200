"""Proposing what a layout leaves unsaid, from a file's headings and cells. No code is guessed."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from cognarium.core.base.columns import Column, Table
from cognarium.core.base.values import parse_number
from cognarium.core.people.layout import Layout
from cognarium.core.people.roles import BLANK, GAME, PLAYER, Role, TaskColumns, Vocabulary, code_of
from cognarium.core.people.wide import ROUND, lengthened, patterns_in

MOST_CODES = 12  # a column with more distinct cells is none of choices, and none to filter by


def header_score(task: TaskColumns, words: list[str]) -> int:
    roles = task.roles.values()
    return sum(any(role.rank(word) is not None for word in words[:200]) for role in roles)


def unknown_codes(column: Column, words: Vocabulary, given: Mapping[str, str]) -> list[str]:
    cells = (cell for cell in column.counts() if words.meaning_of(cell, given) is None)
    return sorted(set(map(code_of, cells)))


def known_share(column: Column, words: Vocabulary, given: Mapping[str, str]) -> float:
    """Of the cells that are not blank, those that are a choice."""
    if len(column.cells) > 10 * MOST_CODES:
        return 0.0
    meant = [(words.meaning_of(cell, given), count) for cell, count in column.counts().items()]
    known = sum(count for it, count in meant if words.codes.get(it or BLANK, -1) >= 0)
    return known / max(sum(count for it, count in meant if it != BLANK), 1)


def in_rank(role: Role, columns: list[Column]) -> list[Column]:
    ranks = ((role.rank(column.name), at) for at, column in enumerate(columns))
    return [columns[at] for _, at in sorted((rank, at) for rank, at in ranks if rank is not None)]


def long_table(table: Table, layout: Layout) -> Table:
    """With a row for each round, and only the rows that are kept."""
    names = [*filter(None, layout.columns.values()), *(layout.keep or ())]
    if any(ROUND in name for name in names if name != ROUND):
        table = lengthened(table, names)
    for name, cells in (layout.keep or {}).items():
        table = table.where(rows_with(table.column(name), cells))
    return table


def rows_with(column: Column, cells: tuple[str, ...]) -> np.ndarray:
    wanted = set(map(code_of, cells))
    return column.mapped(lambda cell: code_of(cell) in wanted, bool)


class RoleFinder:
    """Gives each role that is still open the likeliest column that is still free."""

    def __init__(self, table: Table, task: TaskColumns, given: Layout) -> None:
        self._task, self._codes, self.found = task, given.codes, dict(given.columns)
        has_rounds = self.found.get(task.step.name) or in_rank(task.step, list(table.columns))
        is_wide = any(ROUND in name for name in self.found.values())
        patterns = patterns_in(table)
        if is_wide or (patterns and not has_rounds):
            others = [it.name for it in table.columns if not any(map(str.isdigit, it.name))]
            named = filter(None, self.found.values())
            wide = lengthened(table, [*patterns, *others, *named])
            if is_wide or ROUND in self._likeliest_choice(list(wide.columns)):
                table, self.found[task.step.name] = wide, ROUND
        self.table = table

    @property
    def _free(self) -> list[Column]:
        taken = [self.table.column(name).key for name in self.found.values() if name]
        return [column for column in self.table.columns if column.key not in taken]

    def _could_be_choices(self, columns: list[Column], role: Role) -> list[Column]:
        """By their headings, and first those whose cells are choices too."""
        named = [it for it in in_rank(role, columns) if len(it.counts()) <= 2 * MOST_CODES]
        by_cells = [it for it in columns if known_share(it, self._task.choices, self._codes) > 0.2]
        both = [it for it in named if any(it is other for other in by_cells)]
        # Any column of noughts and ones would pass for binary choices.
        return both or (by_cells if self._task.opponent else []) or named

    def _likeliest_choice(self, columns: list[Column]) -> str:
        ours = [it for it in columns if self._task.other.rank(it.name) is None]
        found = self._could_be_choices(ours, self._task.own)
        return found[0].name if found else ""

    def _take(self, role: Role | None, columns: list[Column] | None = None) -> None:
        if role and role.name not in self.found:
            found = in_rank(role, self._free) if columns is None else columns
            self.found[role.name] = found[0].name if found else ""

    def find(self) -> dict[str, str]:
        task = self._task
        if task.own.name not in self.found:
            self.found[task.own.name] = self._likeliest_choice(self._free)
        self._take(task.other, self._could_be_choices(self._free, task.other))
        for role in (task.step, task.check, task.is_bot, PLAYER, task.second_player, task.opponent):
            self._take(role)
        games = in_rank(GAME, self._free)
        is_paired = not self.found[task.other.name]
        if games[1:] and not (is_paired or self.found[PLAYER.name]):
            # Of game_id and game, the one with more values tells the people apart, or else the id.
            self.found[PLAYER.name] = max(
                games[:2], key=lambda it: (len(set(map(code_of, it.counts()))), len(it.name))
            ).name
            games = in_rank(GAME, self._free)
        self._take(GAME, self._telling_games_apart(games, is_paired))
        return {name: self.found[name] for name in task.roles}

    def _telling_games_apart(self, games: list[Column], is_paired: bool) -> list[Column]:
        """Blocks whose rounds are numbered on from each other are one game."""
        task, named = self._task, [it for it in games if GAME.rank(it.name) == 0]
        player, step = (self.found[role.name] for role in (PLAYER, task.step))
        if is_paired or not (player and step):
            return games if is_paired or not player else named
        keys = self.table.column(player).grouped(code_of) * len(self.table.rows)
        keys += self.table.column(step).grouped(code_of)
        if len(np.unique(keys)) == len(keys):
            return named
        if task.opponent and (opponent := self.found[task.opponent.name]):
            games = [*games, self.table.column(opponent)]
        pairs = (np.column_stack([keys, it.grouped(code_of)]) for it in games)
        sizes = (len(np.unique(each, axis=0)) for each in pairs) if games[1:] else [len(keys)]
        return [it for it, size in zip(games, sizes, strict=False) if size == len(keys)] or games


def proposed_filter(table: Table, task: TaskColumns, layout: Layout) -> dict[str, tuple[str, ...]]:
    """A column whose cells part the rows with known choices from those of some other game."""
    if not (name := layout.columns[task.own.name]):
        return {}
    meanings = table.column(name).mapped(lambda it: task.choices.meaning_of(it, layout.codes), "O")
    is_unknown = np.equal(meanings, np.array(None))
    is_known = ~is_unknown & (meanings != BLANK)
    if is_unknown.sum() < 2 or not is_known.any():
        return {}
    barred = (task.own, task.other, task.check, task.step, PLAYER)
    for column in table.columns:
        is_free = column.name not in [layout.columns[role.name] for role in barred]
        if is_free and len(column.counts()) <= MOST_CODES:
            kept = tuple(column._replace(places=column.places[is_known]).counts())
            # A slip of the finger is in one row, but another game has choices of its own.
            if not rows_with(column, kept)[is_unknown].any():
                return {column.name: kept}
    return {}


def signed_outcomes(column: Column, task: TaskColumns) -> dict[str, str]:
    """Of three numbers, a negative one is a loss. But 0, 1 and 2 could mean anything."""
    codes = unknown_codes(column, task.checks, {})
    try:
        codes.sort(key=parse_number)
    except ValueError:
        return {}
    is_signed = len(codes) == len(task.checks.codes) and parse_number(codes[0]) < 0
    return dict(zip(codes, task.checks.codes, strict=True)) if is_signed else {}


def proposed(table: Table, task: TaskColumns, given: Layout) -> Layout:
    """`given`, with a column or none for every role."""
    finder = RoleFinder(table, task, given)
    layout = replace(given, columns=finder.find())
    if layout.keep is None:
        layout = replace(layout, keep=proposed_filter(finder.table, task, layout))
    if (check := layout.columns[task.check.name]) and not layout.outcome_codes:
        signed = signed_outcomes(long_table(table, layout).column(check), task)
        layout = replace(layout, outcome_codes=signed)
    return layout
