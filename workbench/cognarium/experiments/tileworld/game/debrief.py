"""A person's score beside those of agents in worlds of the same kind."""

import functools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from cognarium.core.base.values import Value, count_of
from cognarium.core.charts import Chart, Figure, Numbers, Series
from cognarium.core.games.debrief import (
    Debrief,
    compared,
    longest,
    mean_and_error,
    percent,
    picture_from,
    player_series,
)
from cognarium.experiments.tileworld.game.model import SteeringModel
from cognarium.experiments.tileworld.model.curves import HOUR_S
from cognarium.experiments.tileworld.model.model import TileworldModel
from cognarium.experiments.tileworld.settings import TileworldSettings

# Habits take hours to form, and a few minutes hold too few scores to tell agents apart. So each
# kind's pace is measured over a long stretch, after practice. World k has seed k.
PRACTICE_H, MEASURED_H, WORLDS = 3, 2, 6
POINTS, FEW_POINTS = 12, 10
CLOSE_SCORE = 0.5  # a person's score is a whole number
COUNTS = ("score", "moves")
RIVALS: dict[str, dict[str, Value]] = {
    "Problem solver": {"agent_type": 1},
    "Solver with habits": {"agent_type": 2},
    "Solver, no stall": {"agent_type": 1, "stall": False},
    "Habits, no stall": {"agent_type": 2, "stall": False},
}


@functools.lru_cache(maxsize=256)
def points_per_s(settings: TileworldSettings) -> Numbers:
    """For each world, the mean over its agents."""
    rates = np.zeros(WORLDS)
    for world in range(WORLDS):
        model = TileworldModel(settings, world + 1, {})
        model.advance(settings.ticks(PRACTICE_H * HOUR_S) + 1)
        before = model.world.agents["holes_filled"].mean()
        model.advance(model.end)
        rates[world] = (model.world.agents["holes_filled"].mean() - before) / (MEASURED_H * HOUR_S)
    return rates


def rival_scores(world: TileworldSettings, rival: str, times_s: Numbers) -> Numbers:
    """What that kind of agent scores in so long at its pace, as (world, time)."""
    changes = RIVALS[rival] | {"duration_s": (PRACTICE_H + MEASURED_H) * HOUR_S}
    return np.outer(points_per_s(TileworldSettings.parse(world.values() | changes)), times_s)


def rivals_in(world: TileworldSettings) -> list[str]:
    """Where nobody stalls, taking the stall away makes no further kind of agent."""
    return [name for name, changes in RIVALS.items() if world.stall or "stall" not in changes]


def rival_series(world: TileworldSettings, rival: str, played_s: float) -> Series:
    at, number = np.linspace(0, played_s, 4), list(RIVALS).index(rival) + 1
    mean, error = mean_and_error(rival_scores(world, rival, at))
    return Series(rival, at, mean, number, "line and points", number, error)


def score_curves(models: Sequence[SteeringModel], times_s: Numbers) -> Numbers:
    """(player, time), with NaN after a player's game has ended."""
    return np.array([np.where(times_s <= m.played_s, m.scores_at(times_s), np.nan) for m in models])


def at_full_length(models: Sequence[SteeringModel], measure: str) -> Numbers:
    """A game that was shorter than the longest counts at its own pace."""
    full_s = longest(models).played_s
    return np.array([m.results()[measure] * (full_s / m.played_s) for m in models])


def from_zero(chart: Chart) -> Chart:
    return replace(chart, y_range=(0, max(1.0, *(1.1 * np.nanmax(it.y) for it in chart.series))))


def debrief(models: Sequence[SteeringModel], alone: bool) -> Debrief:
    first, results = longest(models), [model.results() for model in models]
    world, times_s = first.settings.world(), np.linspace(0, first.played_s, POINTS + 1)
    series = player_series(times_s, score_curves(models, times_s), "You" if alone else None)
    finals = {"You" if alone else "The class": (scores := at_full_length(models, "score"))}
    finals["The others in the same world"] = at_full_length(models, "others_score")
    for rival in rivals_in(world):
        series.append(rival_series(world, rival, first.played_s))
        finals[rival] = rival_scores(world, rival, times_s[-1:])[:, 0]
    chart = Chart("", "Time in the world (s)", "Score (points)", tuple(series))
    caption = (
        f"Each straight line is the pace of one kind of agent over {MEASURED_H} hours, after "
        f"{PRACTICE_H} hours of practice, in {WORLDS} other worlds with the same options. Bars are "
        "standard errors. The problem solver is type 1, and the solver with habits is type 2."
    )
    table = pd.DataFrame(
        [(who, *map(float, mean_and_error(each)), len(each)) for who, each in finals.items()],
        columns=["who", "score", "se", "games"],
    )
    is_few = alone and scores.max() < FEW_POINTS
    figure = Figure("scores", "Score as the game went on", caption, (from_zero(chart),), 1)
    return Debrief(
        *words_for(models, list(table["score"]), alone),
        from_zero(picture_from(figure, lambda label: "stall" not in RIVALS.get(label, ()))),
        (figure,),
        [{name: int(x) if name in COUNTS else x for name, x in each.items()} for each in results],
        {"scores": table},
        "With so few points, much of one player's score is luck." if is_few else "",
    )


def conclusion(who: str, own: float, solver: float, habits: float) -> str:
    before, after = (compared(own, rival, CLOSE_SCORE) for rival in (solver, habits))
    ending = "with or without habits" if before == after else f"and {after} it does with habits"
    return f"{who} scored {before} the problem solver does in that time, {ending}."


def words_for(
    models: Sequence[SteeringModel], scores: list[float], alone: bool
) -> tuple[str, tuple[str, ...]]:
    own, others, solver, habits, *without_stall = scores
    first = longest(models)
    dropped = float(np.mean([model.results()["dropped_share"] for model in models]))
    scored = f"You scored {count_of(int(own), 'point')}"
    if not alone:
        scored = f"The class averaged {own:.1f} points"
    agents = (
        f"In the same time, the problem solver averages {solver:.1f}, and {habits:.1f} once it "
        "has habits."
    )
    if without_stall:
        agents += (
            " Like the others here, it stalls while its goal is in a corner of its view. Without "
            "the stall, these scores are {:.1f} and {:.1f}.".format(*without_stall)
        )
    return (
        f"{scored} in {first.played_s:g} s. The other agents averaged {others:.1f}.",
        (
            conclusion("You" if alone else "The class", own, solver, habits),
            f"{percent(dropped)} of {'your' if alone else 'the'} moves were dropped, because the "
            "view had changed before they fell due. A quicker move leaves less time for that.",
            f"{agents} {first.settings.remark}".strip(),
        ),
    )
