"""The curves of one Tileworld game. `samples` is (time, agent)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from cognarium.core.charts import GREY, INK, Chart, Marks, Numbers, Series, TimeScale, growing_range
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.records import Records
from cognarium_kernels.tileworld.codes import SOLVER_ONLY

MINUTE_S, HOUR_S = 60, 3600
MOST_NAMED_AGENTS = 8
# The recent share of decisions is taken over about this part of the game.
RECENT_PART = 1 / 24
RECENT_HUE = 6  # the first six belong to agents in the chart beside it


def clock_words(time_ms: int, resolution_ms: int) -> str:
    """Hours, minutes and seconds, with as many decimals as steps of `resolution_ms` need."""
    seconds, fraction = divmod(time_ms, 1000)
    decimals = len(f"{resolution_ms % 1000:03d}".rstrip("0"))
    whole = f"{seconds // 3600}:{seconds // 60 % 60:02d}:{seconds % 60:02d}"
    return f"{whole}.{f'{fraction:03d}'[:decimals]}" if decimals else whole


class TimeAxis(NamedTuple):
    """The unit and the span in which a game's curves show time."""

    label: str
    unit_s: int
    span: tuple[float, float]
    marks: Marks | None
    scale: TimeScale


def time_axis(reached_s: float, settings: TileworldSettings) -> TimeAxis:
    """The unit grows with the axis, so that its ticks are whole numbers."""
    _, top_s = growing_range(reached_s, MINUTE_S, settings.duration_s)
    unit, unit_s = ("min", MINUTE_S) if top_s >= 10 * MINUTE_S else ("s", 1)
    if top_s >= 10 * HOUR_S:
        unit, unit_s = "h", HOUR_S
    marks = None
    if settings.change_tick is not None:
        change_s = settings.change_tick * settings.tick_s
        marks = Marks("Change", (change_s / unit_s,) if change_s <= top_s else ())
    # Tick 0 has been run at time 1.
    scale = TimeScale(unit_s / settings.tick_s, origin=1)
    return TimeAxis(f"Time ({unit})", unit_s, (0, top_s / unit_s), marks, scale)


def recent_window(duration_s: float) -> tuple[int, str]:
    """A round number of seconds, and its words."""
    wanted_s = RECENT_PART * duration_s
    units = (("h", HOUR_S), ("min", MINUTE_S))
    unit, unit_s = next((each for each in units if wanted_s >= 2 * each[1]), ("s", 1))
    count = max(round(wanted_s / unit_s), 1)
    return count * unit_s, f"{count} {unit}"


def of_type(values: Numbers, settings: TileworldSettings, agent_type: int) -> Numbers:
    """The columns of the CHREST agents of one type."""
    return values[:, np.flatnonzero(np.equal(settings.agent_types[: settings.agents], agent_type))]


def type_series(agent_type: int, x: Numbers, y: Numbers) -> Series:
    return Series(f"Type {agent_type}", x, y, agent_type - 1, dash=agent_type - 1)


def broken_line(times: Numbers, scores: Numbers) -> tuple[Numbers, Numbers]:
    """One line with gaps that holds every agent, since a line each would be slow to draw."""
    few, agents = np.linspace(0, len(times) - 1, 40).astype(int), scores.shape[1]
    x = np.tile(np.append(times[few], np.nan), agents)
    return x, np.vstack([scores[few], np.full(agents, np.nan)]).T.ravel()


def agent_curves(times: Numbers, scores: Numbers, agents: Iterable[int]) -> Iterator[Series]:
    return (Series(f"Agent {agent + 1}", times, scores[:, agent]) for agent in agents)


def score_chart(times_s: Numbers, samples: Records, settings: TileworldSettings) -> Chart:
    axis = time_axis(times_s[-1], settings)
    times, scores = times_s / axis.unit_s, samples["holes_filled"] * settings.reward
    series, chrest = [], scores[:, : settings.agents]
    each_of = partial(agent_curves, times, scores)

    def steps(label: str, agent: int) -> Series:
        changes = np.r_[0, np.flatnonzero(np.diff(scores[:, agent])) + 1, len(scores) - 1]
        drawn = times[changes], scores[changes, agent]
        return Series(label, *drawn, agent, "steps", whole=partial(each_of, [agent]))

    if settings.is_mixed:
        for kind in settings.types:
            own = of_type(scores, settings, kind)
            numbers = of_type(np.arange(settings.agents)[None], settings, kind)[0]
            whole = partial(each_of, numbers)
            series.append(Series("", *broken_line(times, own), kind - 1, faint=True, whole=whole))
            series.append(type_series(kind, times, own.mean(axis=1)))
    elif settings.agents <= MOST_NAMED_AGENTS:
        series += [steps(str(agent + 1), agent) for agent in range(settings.agents)]
    else:
        whole = partial(each_of, range(settings.agents))
        series.append(Series("Each agent", *broken_line(times, chrest), GREY, whole=whole))
        series.append(Series("Mean", times, chrest.mean(axis=1), INK))
    if (number := settings.own_number) is not None:
        series.append(replace(steps(f"{number + 1} (Python)", number), dash=3))
    return Chart(
        "Score of each agent" + (", and each type's mean" if settings.is_mixed else ""),
        axis.label,
        "Score (points)",
        tuple(series),
        marks=axis.marks,
        x_range=axis.span,
        y_range=growing_range(scores.max(), 4 * (settings.reward or 1)),
        time_scale=axis.scale,
    )


def recognised_share(samples: Records, since: Numbers | None = None) -> Numbers:
    """At each sample, the percentage of decisions since an earlier one, or since the start."""
    recognised = samples["pattern_recognition_use"].sum(axis=1)
    made = recognised + samples["problem_solving_use"].sum(axis=1)
    if since is not None:
        recognised, made = recognised - recognised[since], made - made[since]
    share: Numbers = 100 * recognised / np.maximum(made, 1)
    return share


def recognition_chart(times_s: Numbers, samples: Records, settings: TileworldSettings) -> Chart:
    axis, (window_s, window) = time_axis(times_s[-1], settings), recent_window(settings.duration_s)
    times, earlier = times_s / axis.unit_s, np.searchsorted(times_s, times_s - window_s)
    title, samples = "Decisions by pattern recognition", samples[:, : settings.agents]
    if settings.is_mixed:
        title += f" in the last {window}"
        series = tuple(
            type_series(kind, times, recognised_share(of_type(samples, settings, kind), earlier))
            for kind in settings.types
            if kind != SOLVER_ONLY
        )
    else:
        series = (
            Series(f"Last {window}", times, recognised_share(samples, earlier), RECENT_HUE),
            Series("Whole game", times, recognised_share(samples), INK, dash=1),
        )
    return Chart(
        title,
        axis.label,
        "Share (%)",
        series,
        marks=axis.marks,
        x_range=axis.span,
        y_range=(0, 100),
        time_scale=axis.scale,
    )
