"""The numbers behind the inspector's pages, for Save data."""

from functools import partial

import numpy as np

from cognarium.core.charts import Numbers
from cognarium.core.readouts.readout import Columns, in_words
from cognarium.experiments.rps.inspect.contexts import (
    MOVES,
    SITUATION_CUES,
    column_names,
    row_words,
)
from cognarium.experiments.rps.inspect.inspection import Reading, RpsInspection
from cognarium.experiments.rps.inspect.reasons import worded
from cognarium.experiments.rps.inspect.round_words import moves_in_words
from cognarium.gui.rps.inspector.grids import ANSWER_SIDE, RULE_SIDE, Axes
from cognarium.gui.rps.inspector.rule_page import moves_that_matter, sides_shown
from cognarium.gui.widgets.saving import Dataset


def by_move(form: str, numbers: Numbers) -> Columns:
    return {form.format(move): numbers[:, at] for at, move in enumerate(MOVES)}


def table_columns(seen: RpsInspection, reading: Reading, unit: str) -> Columns:
    rows, names = range(reading.table.context.rows), column_names(reading.table)
    columns: Columns = {
        "Row": [worded(seen, row_words(reading.table.context, row) or "always") for row in rows],
        "Read in the latest round": [row == reading.row for row in rows],
    }
    for when, cells in (("before", reading.before), ("after", reading.after)):
        for at, name in enumerate(names):
            columns[f"{name.capitalize()}, {when} that round ({unit})"] = cells[rows, at]
    return columns


def choice_columns(seen: RpsInspection) -> Columns:
    this, workings = seen.latest, seen.workings
    columns: Columns = {"Move": MOVES}
    if seen.is_of_a_bot:
        counts = {"Count of the opponent's move": this.bot_counts} if seen.bot_adapts else {}
        favoured, played = (np.arange(len(MOVES)) == move for move in (this.favoured, this.bot))
        return columns | counts | {"Favoured": favoured, "Played": played}
    if seen.tables:
        for index, table in enumerate(seen.tables):
            if table.counts:
                columns[f"Forecast by table {index + 1}"] = seen.readings[index].forecast
            columns[f"Value by table {index + 1} (points)"] = workings.parts[index]
        columns["Value (points)"] = this["values"]
        columns[f"Weight at beta {workings.beta:g}"] = workings.weights
    return columns | {"Chance": this.probabilities, "Played": np.arange(len(MOVES)) == this.own}


def situation_columns(seen: RpsInspection) -> Columns:
    axes, comparison, sides = (
        Axes.showing(moves_that_matter(seen)),
        seen.comparison,
        sides_shown(seen),
    )
    situations = np.array([situation for _, situation in axes.situations()]).T
    rounds = comparison.rounds[tuple(situations)]
    columns: Columns = {
        worded(seen, SITUATION_CUES[axis].name): in_words(situations[axis], MOVES)
        for axis in sorted(axis for axis in axes if axis is not None)
    }
    if RULE_SIDE in sides:
        columns[worded(seen, "the {other} favours")] = in_words(rounds["favoured"], MOVES)
    if ANSWER_SIDE in sides:
        answers = comparison.answers[tuple(situations)]
        columns[worded(seen, "the {it}'s answer")] = in_words(answers, MOVES)
        columns |= by_move("Value of {} (points)", rounds["values"])
        columns |= by_move("Chance of {}", rounds["probabilities"])
    return columns


def round_columns(seen: RpsInspection) -> Columns:
    played, rounds = seen.excerpt.played, seen.excerpt.rounds
    words = moves_in_words(rounds["own"], rounds["bot"])
    return {
        "Round": np.arange(played - len(rounds), played) + 1,
        worded(seen, "the {own}'s move"): words["move"],
        worded(seen, "the {other}'s move"): words["opponent_move"],
        "Outcome": words["outcome"],
        **by_move("Chance of {}", rounds["probabilities"]),
    }


def datasets_of(seen: RpsInspection) -> list[Dataset]:
    offered = []
    if not seen.is_of_a_bot:
        for number, (table, reading) in enumerate(zip(seen.tables, seen.readings, strict=True), 1):
            columns = partial(table_columns, seen, reading, "count" if table.counts else "points")
            offered.append(Dataset(f"Table {number}", columns, "choice"))
    elif seen.bot_adapts:
        columns = partial(table_columns, seen, seen.bot_reading, "count")
        offered.append(Dataset("The bot's counts", columns, "choice"))
    if seen.has_workings:
        offered.append(Dataset("The latest choice", partial(choice_columns, seen), "choice"))
    if sides_shown(seen):
        offered.append(Dataset("Each situation", partial(situation_columns, seen), "bots_rule"))
    return [*offered, Dataset("The latest rounds", partial(round_columns, seen), "game")]
