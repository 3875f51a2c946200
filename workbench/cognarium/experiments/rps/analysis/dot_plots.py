"""Figures with a row for each agent or bot. Each function yields what its conditions can fill."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from cognarium.core.analysis.factor_charts import MOST_COLOURS, sample_sizes
from cognarium.core.analysis.study_data import NotEnoughDataError, StudyData
from cognarium.core.charts import GREY, INK, ON_LIGHT, Chart, Figure, Series
from cognarium.experiments.rps.analysis.conditions import (
    Condition,
    conditions_of,
    files_by_agent,
    files_of,
    grouped,
    kind_of,
)
from cognarium.experiments.rps.analysis.fits import ranking_table
from cognarium.experiments.rps.analysis.panels import KINDS, beta_words, words_for
from cognarium.experiments.rps.analysis.tables import rmse_of
from cognarium.experiments.rps.data.win_rates import CHANCE_RATE, joined
from cognarium.experiments.rps.players import BASELINE

GUESSING = "Guessing"
RMSE_TITLE = "Whose curves are most like people's?"
RMSE_LABEL = "RMSE of win rate (further left is closer)"
RMSE_WORDS = (
    "RMSE, the root mean squared error, is the typical gap between an agent's win rate and "
    "people's, over all bots and blocks"
)


def names_of(players: Iterable[str], conditions: list[Condition]) -> tuple[str, ...]:
    return tuple(conditions[0].names[each] for each in players)


def people_dots(conditions: list[Condition], bots: list[str]) -> list[Series]:
    """Nothing, unless people played the very game that the agents did."""
    by_bot = {each.settings.bot: each for each in conditions if each.people_compare}
    rates = np.array([each.people_overall for each in by_bot.values()])
    rows = np.array([bots.index(bot) for bot in by_bot])
    replays = [each for each in conditions if each.settings.replays]
    runs = tuple(files_of(each for each in replays if each.settings.bot == bot) for bot in by_bot)
    return [Series("People", rates, rows, INK, "points", runs=runs)] if by_bot else []


def in_charts(conditions: list[Condition]) -> Iterator[tuple[str, list[list[Condition]]]]:
    """Each agent's conditions, by kind of agent, with no more to a chart than there are colours."""
    for kind, title in KINDS.items():
        by_agent = [it for _, it in grouped([c for c in conditions if c.kind == kind], ["agent"])]
        for first in range(0, len(by_agent), len(ON_LIGHT)):
            yield title, by_agent[first : first + len(ON_LIGHT)]


def overall(conditions: list[Condition]) -> Iterator[Figure]:
    """Win rates over the whole game, with a chart for each kind of agent."""
    bots = list(dict.fromkeys(each.settings.bot for each in conditions))
    if len(bots) < 2:
        return
    edges = np.array([-0.5, len(bots) - 0.5])
    chance = Series("Chance", np.full(2, CHANCE_RATE), edges, GREY, dash=1)
    names, charts = names_of(bots, conditions), []
    for title, groups in in_charts(conditions):
        series = []
        for colour, members in enumerate(groups):
            rates = joined(each.overall for each in members)
            rows = np.array([bots.index(each.settings.bot) for each in members])
            y = rows + 0.1 * (colour - (len(groups) - 1) / 2)
            label, runs = members[0].agent_name, tuple(files_of([each]) for each in members)
            series.append(
                Series(label, rates.win_rate, y, colour, "points", x_error=rates.se, runs=runs)
            )
        lines = (*series, *people_dots(conditions, bots), chance)
        charts.append(Chart(title, "Win rate", "", lines, x_range=(0, 1), y_categories=names))
    games = sample_sizes([len(each.wins) for each in conditions], "game")
    caption = f"Each point is a mean over whole games ({games}), and bars are standard errors."
    if any(each.people_compare for each in conditions):
        caption += " People's means have no bars."
    yield Figure("overall", "Win rate against each bot", caption, tuple(charts), columns=1)


def ranked_dots(
    table: pd.DataFrame, values: pd.Series, label: str, conditions: list[Condition]
) -> tuple[Chart]:
    """The table's agents from the top down, marked by their kind."""
    kinds = table["agent"].map(
        lambda agent: GUESSING if agent == BASELINE else KINDS[kind_of(agent)]
    )
    looks = {title: colour for colour, title in enumerate(KINDS.values())} | {GUESSING: INK}
    x, agents = values.to_numpy(float), table["agent"].to_numpy()
    series = tuple(
        Series(kind, x[rows], rows, colour, "points", runs=files_by_agent(conditions, agents[rows]))
        for kind, colour in looks.items()
        if len(rows := np.flatnonzero(kinds == kind))
    )
    margin = 0.04 * values.abs().max() or 1
    x_range = min(values.min() - margin, 0), max(values.max(), 0) + margin
    return (
        Chart("", label, "", series, x_range=x_range, y_categories=names_of(agents, conditions)),
    )


def rmse(conditions: list[Condition]) -> Iterator[Figure]:
    if not (conditions := [each for each in conditions if each.people_compare]):
        return
    table = rmse_of(conditions).dropna(subset="rank")
    if len(table) > 1:
        caption = (
            f"{RMSE_WORDS} ({sample_sizes(table['n_games'], 'game')} an agent). It has no error "
            f"bar. {beta_words(conditions)}"
        ).strip()
        charts = ranked_dots(table, table["rmse"], RMSE_LABEL, conditions)
        yield Figure("rmse", RMSE_TITLE, caption, charts, columns=1)


def rmse_by_variant(conditions: list[Condition], factors: list[str]) -> Iterator[Figure]:
    """Each agent's RMSE at each level of the other factors, where it has met all of the bots."""
    bots = len({each.settings.bot for each in conditions})
    agents = tuple(dict.fromkeys(each.settings.agent for each in conditions))
    parts = list(grouped([each for each in conditions if each.people_compare], factors))
    series, games, every = [], [], [levels for levels, _ in grouped(conditions, factors)]
    for colour, (levels, members) in enumerate(parts if len(parts) <= MOST_COLOURS else []):
        table = rmse_of(members).query(f"n_bots == {bots}")
        rows = table["agent"].map(agents.index).to_numpy(float)
        x, runs = table["rmse"].to_numpy(), files_by_agent(members, table["agent"])
        series.append(Series(words_for(levels, every), x, rows, colour, "points", runs=runs))
        games += table["n_games"].tolist()
    if games:
        chart = Chart("", RMSE_LABEL, "", tuple(series), y_categories=names_of(agents, conditions))
        caption = f"{RMSE_WORDS} ({sample_sizes(games, 'game')} a point). It has no error bar."
        yield Figure("rmse", RMSE_TITLE, caption, (chart,), columns=1)


def bic(data: StudyData) -> Iterator[Figure]:
    try:
        ranking = data.once(ranking_table)
    except NotEnoughDataError:
        return
    table = ranking.dropna(subset="rank")
    gain = table.loc[table["agent"] == BASELINE, "sum_bic"].item() - table["sum_bic"]
    caption = (
        "BIC scores how well an agent predicts each move, once its beta (how strongly it favours "
        "its best move) is fitted to the person. A lower BIC is better. It is summed over the "
        f"games ({sample_sizes(table['n_games'], 'game')}), so it has no error bar. "
        + ranking.attrs["note"]
    )
    replays = [each for each in conditions_of(data) if each.settings.replays]
    charts = ranked_dots(
        table, gain, "Drop in BIC from guessing (further right is better)", replays
    )
    yield Figure("bic", "Who best predicts people's moves?", caption, charts, columns=1)
