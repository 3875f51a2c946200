"""One person's game under one fitted model."""

from contextlib import closing
from typing import NamedTuple

import numpy as np

from cognarium.core.base.values import Value, count_of
from cognarium.core.charts import INK, Chart, Figure, Series
from cognarium.core.fit_results.comparison import ModelFit
from cognarium.core.fit_results.figures import block_middles, curve_chart
from cognarium.core.fit_results.results import FitResults
from cognarium.core.fitting.curves import block_edges, block_rounds_for, by_block
from cognarium.core.fitting.models import ReplayRequest
from cognarium.core.people.choices import RecordedGame
from cognarium.core.people.surprises import surprise_chart, surprising


class PersonsGame(NamedTuple):
    """Which is wanted. Each is a place in its list."""

    person: int
    game: int
    model: int  # best first

    def fit(self, results: FitResults) -> ModelFit:
        return results.ranked[self.model]

    def recorded(self, results: FitResults) -> RecordedGame:
        return list(results.people.values())[self.person][self.game]


def onlookers_charts(results: FitResults, game: RecordedGame) -> list[Chart]:
    task, size, length = results.task, block_rounds_for([game]), len(game.moves)
    if not (others := task.onlookers(game, block_edges(length, size))):
        return []
    charts = []
    for name, by_round in task.by_round(game.moves).items():
        x, rate = block_middles(len(own := by_block(by_round, size)), size), task.rates[name]
        series = [Series("This person", x, own, INK, "line and points")]
        series += [
            Series(who, x, it[name], at, dash=at) for at, (who, it) in enumerate(others.items(), 1)
        ]
        charts.append(
            curve_chart("", task.columns.step.label, rate.label, rate.chance, series, length)
        )
    return charts


def person_figures(results: FitResults, wanted: PersonsGame) -> list[Figure]:
    """This runs a Python model's code."""
    task, entry, game = results.task, wanted.fit(results).entry, wanted.recorded(results)
    with closing(task.build(entry)) as model:
        logs = model.on((game,)).log_chances(
            np.array(wanted.fit(results).estimate_for(wanted.person).values)
        )
    chances, step = np.where(game.made, np.exp(logs), np.nan), task.columns.step
    count = len(surprising(chances, task.options))
    caption = (
        f"“{entry.name}” was surprised by {count:,} of {count_of(game.made.sum(), 'choice')}. It "
        "gave each of those less than half the chance that a guess gives."
    )
    chart = surprise_chart(chances, len(chances), task.options, step.label)
    figures = [
        Figure("surprises", f"Person {game.player} under “{entry.name}”", caption, (chart,), 1)
    ]
    if charts := onlookers_charts(results, game):
        title = f"This person beside others who met the same {task.game_noun}"
        figures.append(Figure("onlookers", title, task.onlooker_words, tuple(charts), 2))
    return figures


def replay_settings(results: FitResults, wanted: PersonsGame) -> dict[str, Value]:
    folder, entry = results.folder, wanted.fit(results).entry
    values, game = wanted.fit(results).estimate_for(wanted.person).values, wanted.recorded(results)
    files = str(folder.data_file), lambda: str(folder.model_file(entry))
    return results.task.replay_settings(ReplayRequest(entry, values, game, wanted.game, *files))
