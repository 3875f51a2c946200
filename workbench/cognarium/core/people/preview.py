"""All that the window shows of a file while its mapping is being settled."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cognarium.core.base.columns import Table
from cognarium.core.base.errors import InputError
from cognarium.core.people.choices import Choices
from cognarium.core.people.layout import Layout
from cognarium.core.people.proposal import MOST_CODES, long_table, unknown_codes
from cognarium.core.people.roles import Role, Vocabulary
from cognarium.core.people.sources import imported, layout_for
from cognarium.core.people.task import OpenedTable, TaskData
from cognarium.core.people.wide import ROUND, patterns_in

MOST_ROWS, MOST_COLUMNS, MOST_OFFERED, MOST_FILTER_CELLS = 100, 60, 500, 40


class Preview(NamedTuple):
    """A file, and what one mapping makes of it."""

    layout: Layout
    headings: list[str]
    rows: list[list[str]]
    columns: list[str]  # that a role can be given
    codes: list[str]  # of the choices, whose meaning only the user knows
    outcome_codes: list[str]
    filters: dict[str, list[str]]  # the columns with few enough cells to choose among
    choices: Choices | None
    problem: str  # why there are none


def codes_in(table: Table, layout: Layout, roles: tuple[Role, ...], words: Vocabulary) -> list[str]:
    with suppress(InputError):
        kept, names = long_table(table, layout), (layout.columns.get(role.name) for role in roles)
        found = {
            code for name in names if name for code in unknown_codes(kept.column(name), words, {})
        }
        return sorted(found) if len(found) <= MOST_CODES else []
    return []


def preview_of(opened: OpenedTable, task: TaskData, given: Layout) -> Preview:
    table, roles, layout, choices, problem = opened.table, task.columns, given, None, ""
    if given.columns.get(roles.step.name) == ROUND:  # the patterns bring it back, if any is left
        given = replace(
            given, columns={it: name for it, name in given.columns.items() if name != ROUND}
        )
    try:
        choices = imported(opened, task, layout := layout_for(opened, task, given))
    except InputError as error:
        problem = str(error).removeprefix(f"{opened.name}: ")
    shown = table.columns[:MOST_COLUMNS]
    rows = [[it.at(row) for it in shown] for row in range(min(len(table.rows), MOST_ROWS))]
    offered = [*patterns_in(table), *(it.name for it in table.columns)][:MOST_OFFERED]
    cells = ((it.name, sorted(it.counts())) for it in table.columns[:MOST_OFFERED])
    return Preview(
        layout,
        [it.name for it in shown],
        rows,
        list(dict.fromkeys([*offered, *filter(None, layout.columns.values())])),
        codes_in(table, layout, (roles.own, roles.other), roles.choices),
        codes_in(table, layout, (roles.check,), roles.checks),
        {
            name: held
            for name, held in cells
            if len(held) <= MOST_FILTER_CELLS or name in (layout.keep or ())
        },
        choices,
        problem,
    )
