"""All that the window shows of a fit, worked out ahead in a worker."""

from typing import NamedTuple

import pandas as pd

from cognarium.core.charts import Figure
from cognarium.core.fit_results import verdict
from cognarium.core.fit_results.checks import FitChecks, checks_of
from cognarium.core.fit_results.figures import comparison_figures, free_play_figure, recovery_figure
from cognarium.core.fit_results.results import FitResults
from cognarium.core.fitting.folder import FitFolder


class CheckedOverview(NamedTuple):
    """Each list of figures is for one model, best first."""

    checks: FitChecks
    sentences: list[str]
    figures: list[list[Figure]]


class FitOverview(NamedTuple):
    """A fit, as far as it is done."""

    results: FitResults
    headline: str
    sentences: list[str]
    comparison: pd.DataFrame  # as it is read, with headings in words
    figures: list[Figure]
    people: pd.DataFrame  # likewise
    checked: CheckedOverview | None


def readable_comparison(results: FitResults) -> pd.DataFrame:
    table = results.comparison
    return pd.DataFrame(
        {
            "Model": table["name"],
            "Parameters": table["parameters"],
            "Held-out": table["held_out_likelihood"].round(3),
            "95% from": table["held_out_likelihood_low"].round(3),
            "to": table["held_out_likelihood_high"].round(3),
            "BIC": table["bic"].round(),
            "Fits best": table["people_best_by_bic"],
        }
    )


def readable_people(results: FitResults) -> pd.DataFrame:
    task, rows = results.task, []
    has_opponents = any(game.opponent for game in results.folder.choices.games)
    for (player, games), best in zip(results.people.items(), results.best_by_bic, strict=True):
        opponents = dict.fromkeys(task.opponent_words(it.opponent) for it in games if it.opponent)
        rates = {
            task.rates[name].label: round(it, 2) for name, it in results.rates_of(games).items()
        }
        against = {"Opponent": ", ".join(opponents)} if has_opponents else {}
        rows.append({"Person": player, **against, "Lowest BIC": best.entry.name, **rates})
    return pd.DataFrame(rows)


def checked_overview(checks: FitChecks) -> CheckedOverview:
    figures = [
        [
            free_play_figure(checks, check),
            *[recovery_figure(checks, check)] * bool(check.entry.free),
        ]
        for check in checks.models
    ]
    return CheckedOverview(checks, list(verdict.check_sentences(checks)), figures)


def overview_of(folder: FitFolder) -> FitOverview:
    checks = checks_of(results := FitResults(folder))
    return FitOverview(
        results,
        verdict.headline(results),
        list(verdict.comparison_sentences(results)),
        readable_comparison(results),
        comparison_figures(results),
        readable_people(results),
        checked_overview(checks) if checks else None,
    )
