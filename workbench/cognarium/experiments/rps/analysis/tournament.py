"""A tournament's cross-table and ranking. A game is the unit, and its score is the lead."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from cognarium.core.analysis.estimates import Estimate, Mean, average
from cognarium.core.analysis.factor_charts import sample_sizes
from cognarium.core.analysis.statistics import noted
from cognarium.core.analysis.study_data import NotEnoughDataError, StudyData
from cognarium.core.base.values import Value
from cognarium.core.charts import GREY, Chart, Figure, Series
from cognarium.core.storage.run_file import StoredRun
from cognarium.experiments.rps.analysis.conditions import conditions_of, other_factors
from cognarium.experiments.rps.analysis.own_players import name_in_file
from cognarium.experiments.rps.analysis.panels import marked, words_for

LEAD = "An entrant's lead is its win rate minus its loss rate"
NO_TOURNAMENT = "It needs a tournament, in which the same entrants take both seats."
MOST_DRAWN = 4  # levels of any other factors


def lead_in(runs: list[StoredRun]) -> Mean:
    """Over the games of all these runs, from each run's mean and standard error."""
    games, leads, errors = (
        np.array([run.results[name] for run in runs])
        for name in ("games_played", "lead", "lead_se")
    )
    count, mean = games.sum(), float(np.average(leads, weights=games))
    within = np.nansum(errors**2 * games * (games - 1))
    if count < 2:
        return Mean(mean, math.nan, math.nan)
    variance = float((within + games @ (leads - mean) ** 2) / (count - 1) / count)
    return Mean(mean, variance, variance**2 / (count - 1))


def interval_of(mean: Mean) -> Estimate:
    """Games that all end alike leave no doubt, and single games give no interval."""
    if math.isnan(mean.variance):
        return Estimate(mean.value, math.nan, math.nan)
    return mean.estimate() if mean.squares else Estimate(mean.value, mean.value, mean.value)


@dataclass(frozen=True)
class Tournament:
    """The runs of a study in which nothing varies but the entrants."""

    data: StudyData

    @cached_property
    def runs(self) -> dict[tuple[str, str], list[StoredRun]]:
        """By the entrants in the agent's seat and the bot's. Games against itself do not count."""
        conditions = conditions_of(self.data)
        pairs = {(each.settings.agent, each.settings.bot): each.runs for each in conditions}
        return {pair: runs for pair, runs in pairs.items() if pair[0] != pair[1]}

    @cached_property
    def leads(self) -> dict[str, dict[str, Mean]]:
        """Each entrant's lead over each opponent that it has met in both seats."""
        entrants = list(map(str, self.data.study.entrants))
        seated = {pair: lead_in(runs) for pair, runs in self.runs.items()}
        leads: dict[str, dict[str, Mean]] = {entrant: {} for entrant in entrants}
        for one, other in itertools.permutations(entrants, 2):
            if (one, other) in seated and (other, one) in seated:
                leads[one][other] = (seated[one, other] - seated[other, one]) * 0.5
        return leads

    @cached_property
    def scores(self) -> dict[str, Estimate]:
        """The mean lead of each entrant that has met another, best first."""
        met = {name: leads.values() for name, leads in self.leads.items() if leads}
        scores = {name: interval_of(average(leads)) for name, leads in met.items()}
        return dict(sorted(scores.items(), key=lambda score: -score[1].value))

    @property
    def is_complete(self) -> bool:
        return all(len(leads) == len(self.leads) - 1 for leads in self.leads.values())

    def label(self, entrant: str) -> str:
        return conditions_of(self.data)[0].names[entrant]

    def runs_of(self, entrant: str, *opponents: str) -> list[StoredRun]:
        pairs = (pair for it in opponents for pair in ((entrant, it), (it, entrant)))
        return [run for pair in pairs for run in self.runs[pair]]

    def result(self, entrant: str, opponent: str) -> int:
        """1 if the interval of its lead lies above 0, −1 if below, and otherwise 0."""
        lead = interval_of(self.leads[entrant][opponent])
        return (lead.low > 0) - (lead.high < 0)

    def ranking(self) -> pd.DataFrame:
        rows = []
        for entrant, score in self.scores.items():
            results = [self.result(entrant, opponent) for opponent in self.leads[entrant]]
            runs = self.runs_of(entrant, *self.leads[entrant])
            rows.append(
                {"entrant": self.label(entrant), "name": name_in_file(self.data, runs[0], "agent")}
                | {"lead": score.value, "ci_low": score.low, "ci_high": score.high}
                | {"beats": results.count(1), "level_with": results.count(0)}
                | {"loses_to": results.count(-1)}
                | {"n_games": sum(int(run.results["games_played"]) for run in runs)}
                | {"agent": entrant}
            )
        table = pd.DataFrame(rows)
        # Means over different opponents cannot be compared.
        ranks = table["lead"].rank(method="min", ascending=False) if self.is_complete else math.nan
        table.insert(0, "rank", pd.Series(ranks, table.index).astype("Int64"))
        return table

    def cross_table(self) -> pd.DataFrame:
        order = list(self.scores)
        rows = [
            {"number": number, "entrant": self.label(entrant)}
            | {
                f"against_{place}": lead.value
                if (lead := self.leads[entrant].get(it))
                else math.nan
                for place, it in enumerate(order, 1)
            }
            for number, entrant in enumerate(order, 1)
        ]
        return pd.DataFrame(rows)


def tournaments_in(data: StudyData) -> list[tuple[dict[str, Value], Tournament]]:
    """One for each level of any other factors."""
    if not data.study.entrants:
        raise NotEnoughDataError(NO_TOURNAMENT)
    found = [(levels, Tournament(part)) for levels, part in data.split(other_factors(data))]
    if not (found := [(levels, each) for levels, each in found if each.scores]):
        raise NotEnoughDataError("No two entrants have met in both seats yet.")
    return found


def tournament_table(data: StudyData) -> pd.DataFrame:
    found = data.once(tournaments_in)
    table = pd.concat(
        [each.ranking().assign(**levels) for levels, each in found], ignore_index=True
    )
    words = (
        f"{LEAD}, averaged over its opponents, with a 95% interval over games. It beats an "
        "opponent if the interval of its lead over that one lies above 0."
    )
    unranked = not all(each.is_complete for _, each in found)
    return noted(table, words + " There are no ranks until all have met." * unranked)


def cross_table(data: StudyData) -> pd.DataFrame:
    parts = [each.cross_table().assign(**levels) for levels, each in data.once(tournaments_in)]
    words = f"{LEAD}. Each cell is the row's lead over the entrant with that column's number."
    return noted(pd.concat(parts, ignore_index=True), words)


def ranking_figure(tournament: Tournament) -> Figure:
    scores = tournament.scores
    lead, _, high = np.array([score[:3] for score in scores.values()]).T
    files = (tournament.runs_of(each, *tournament.leads[each]) for each in scores)
    runs = tuple(tuple(run.path for run in each) for each in files)
    rows, edges = np.arange(len(scores)), np.array([-0.5, len(scores) - 0.5])
    series = (
        Series("Entrant", lead, rows, 0, "points", x_error=high - lead, runs=runs),
        Series("Even", np.zeros(2), edges, GREY, dash=1),
    )
    reach = 1.1 * float(np.max(np.abs(lead) + np.nan_to_num(high - lead))) or 0.1
    axes = "Mean lead (win rate minus loss rate)", "", series
    chart = Chart("", *axes, x_range=(-reach, reach), y_categories=numbered(tournament))
    games = sample_sizes(tournament.ranking()["n_games"], "game")
    caption = f"Each point is a mean over an entrant's opponents ({games}). Bars are 95% intervals."
    caption += " Some have not met yet, so the order may change." * (not tournament.is_complete)
    return Figure("tournament", "The tournament's ranking", caption, (chart,), columns=1)


def numbered(tournament: Tournament) -> tuple[str, ...]:
    return tuple(f"{at}. {tournament.label(it)}" for at, it in enumerate(tournament.scores, 1))


def cross_figure(tournament: Tournament) -> Figure:
    order, series = list(tournament.scores), []
    cells = [(one, other) for one in order for other in tournament.leads[one]]
    for label, result, colour in (("Beats", 1, 0), ("Loses to", -1, 1), ("Level", 0, GREY)):
        if pairs := [pair for pair in cells if tournament.result(*pair) == result]:
            y, x = np.array([list(map(order.index, pair)) for pair in pairs]).T
            runs = tuple(tuple(run.path for run in tournament.runs_of(*pair)) for pair in pairs)
            series.append(Series(label, x + 1, y, colour, "points", runs=runs))
    axes = "The opponent's number", "", tuple(series)
    chart = Chart("", *axes, x_range=(0.5, len(order) + 0.5), y_categories=numbered(tournament))
    caption = (
        "A row's entrant beats an opponent if the 95% interval of its lead lies above 0, and is "
        "level if the interval holds 0. The table cross_table gives each lead."
    )
    return Figure("cross-table", "Who beats whom?", caption, (chart,), columns=1)


def figures(data: StudyData) -> Iterator[Figure]:
    try:
        found = data.once(tournaments_in)
    except NotEnoughDataError:
        return
    for number, (levels, tournament) in enumerate(found if len(found) <= MOST_DRAWN else (), 1):
        for figure in (ranking_figure(tournament), cross_figure(tournament)):
            words = words_for(levels, [each for each, _ in found])
            yield marked(figure, number, words) if len(found) > 1 else figure
