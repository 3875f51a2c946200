"""The curves of one Tileworld game. `samples` is (time, agent)."""

import numpy as np

from cognarium.core.charts import GREY, INK, Chart, Numbers, Series, growing_range
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.records import Records

MOST_NAMED_AGENTS = 8
# The recent share of decisions is taken over this part of the game.
RECENT_PART = 1 / 24


def clock_words(time_ms: int, resolution_ms: int) -> str:
    """Hours, minutes and seconds, with as many decimals as steps of `resolution_ms` need."""
    seconds, fraction = divmod(time_ms, 1000)
    decimals = len(f"{resolution_ms % 1000:03d}".rstrip("0"))
    whole = f"{seconds // 3600}:{seconds // 60 % 60:02d}:{seconds % 60:02d}"
    return f"{whole}.{f'{fraction:03d}'[:decimals]}" if decimals else whole


def time_axis(times_s: Numbers, duration_s: float) -> tuple[Numbers, str, tuple[float, float]]:
    unit, size_s = ("min", 60) if duration_s >= 600 else ("s", 1)
    times = times_s / size_s
    return times, f"Time ({unit})", growing_range(times[-1], 60 / size_s, duration_s / size_s)


def score_chart(times_s: Numbers, samples: Records, settings: TileworldSettings) -> Chart:
    times, x_label, x_range = time_axis(times_s, settings.duration_s)
    scores = samples["holes_filled"] * settings.reward
    if settings.agents <= MOST_NAMED_AGENTS:
        series = []
        for agent, score in enumerate(scores.T):
            changes = np.r_[0, np.flatnonzero(np.diff(score)) + 1, len(score) - 1]
            series.append(Series(str(agent + 1), times[changes], score[changes], agent, "steps"))
    else:
        # One broken line holds every agent, since a line each would be slow to draw.
        few = np.linspace(0, len(times) - 1, 40).astype(int)
        x = np.tile(np.append(times[few], np.nan), settings.agents)
        y = np.vstack([scores[few], np.full(settings.agents, np.nan)]).T.ravel()
        series = [Series("Each agent", x, y, GREY), Series("Mean", times, scores.mean(axis=1), INK)]
    return Chart(
        "Score of each agent",
        x_label,
        "Score (points)",
        tuple(series),
        x_range=x_range,
        y_range=growing_range(scores.max(), 4 * (settings.reward or 1)),
    )


def recognition_chart(times_s: Numbers, samples: Records, settings: TileworldSettings) -> Chart:
    times, x_label, x_range = time_axis(times_s, settings.duration_s)
    recognised = samples["pattern_recognition_use"].sum(axis=1)
    made = recognised + samples["problem_solving_use"].sum(axis=1)
    earlier = np.searchsorted(times_s, times_s - RECENT_PART * settings.duration_s)
    so_far = 100 * recognised / np.maximum(made, 1)
    recent = 100 * (recognised - recognised[earlier]) / np.maximum(made - made[earlier], 1)
    window = clock_words(round(RECENT_PART * settings.duration_s) * 1000, 0)
    return Chart(
        "Decisions by pattern recognition",
        x_label,
        "Share (%)",
        (
            Series(f"Last {window.removeprefix('0:')}", times, recent, 1),
            Series("Whole game", times, so_far, INK, dash=1),
        ),
        x_range=x_range,
        y_range=(0, 100),
    )
