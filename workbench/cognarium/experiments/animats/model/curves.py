"""The charts of one evolution."""

import numpy as np

from cognarium.core.charts import (
    GREY,
    INK,
    Chart,
    Marks,
    Reference,
    Series,
    TimeScale,
    growing_range,
)
from cognarium.experiments.animats.model.scores import ScoredLife
from cognarium.experiments.animats.model.strategies import (
    BASELINE_LABELS,
    baselines,
    reference_lines,
)
from cognarium.experiments.animats.settings import AnimatSettings
from cognarium_kernels.animats.state import Digits
from cognarium_kernels.records import Records

MOST_NAMED_ISLANDS = 8
MOST_POINTS = 1000
MOST_MARKS = 100
TASKS = ("pattern", "random")
SHARES = {"accuracy": "Share right", "response": "Share guessing 1"}


def fitness_charts(
    history: Records, migrations: list[int], sequence: Digits, settings: AnimatSettings
) -> tuple[Chart, Chart]:
    """`history` is (generation, island). Long runs show evenly spaced generations."""
    x = np.linspace(0, len(history) - 1, min(len(history), MOST_POINTS + 1)).round().astype(int)
    best = history["best"][x] / settings.trials
    mean = history["total"][x] / (settings.trials * settings.island_size)
    lowest = min(0.5, np.floor(10 * mean.min(initial=1)) / 10)
    marks = migrations[:: len(migrations) // MOST_MARKS + 1]
    scores = baselines(sequence)
    lines = [Reference("Perseveration", scores["perseveration"])]
    if not settings.evolved_on.is_papers and scores["last_digit"] > scores["perseveration"]:
        lines.append(Reference(BASELINE_LABELS["last_digit"], scores["last_digit"]))

    def chart(title: str, series: list[Series]) -> Chart:
        return Chart(
            title,
            "Generation",
            "Fitness (share right)",
            tuple(series),
            tuple(lines),
            Marks("Migration", tuple(marks), height=0.07),
            x_range=growing_range(len(history) + 1, 10, max(settings.generations, 1)),
            y_range=(lowest, 1),
            # Generation g is born at x = g, and a change acts from the next birth.
            time_scale=TimeScale(settings.trials),
        )

    by_island = []
    for island in range(settings.islands):
        named = settings.islands <= MOST_NAMED_ISLANDS
        label, colour = (str(island + 1), island) if named else ("", GREY)
        by_island += [
            Series("", x, mean[:, island], colour, faint=True),
            Series(label, x, best[:, island], colour),
        ]
    overall = [
        Series("Best", x, best.max(axis=1), INK),
        Series("Mean", x, mean.mean(axis=1), INK, faint=True),
    ]
    return chart("All animats", overall), chart(
        "Each island's best, and its mean (faint)", by_island
    )


def task_charts(results: dict[str, float]) -> tuple[Chart, ...]:
    def chart(measure: str, y_label: str) -> Chart:
        series = tuple(
            Series(
                label,
                np.arange(len(TASKS)),
                np.array([results[f"{prefix}{task}_{measure}"] for task in TASKS]),
                colour,
                "bars",
            )
            for colour, (label, prefix) in enumerate((("Mean", ""), ("Champion", "best_")))
        )
        references = reference_lines(measure, results["share_of_ones"])
        title, names = measure.title(), tuple(task.title() for task in TASKS)
        return Chart(title, "Task", y_label, series, references, y_range=(0, 1), categories=names)

    return tuple(chart(measure, y_label) for measure, y_label in SHARES.items())


def own_task_charts(lives: list[ScoredLife], champion: int, is_pattern: bool) -> tuple[Chart, ...]:
    """Each life has baselines of its own, so they are points and not lines across the chart."""
    names = ("Pattern" if is_pattern else "Task", "Random", "Test")[: len(lives)]
    x, scores = np.arange(len(lives)), [life.scores(champion, "life") for life in lives]
    rules, ones = [baselines(life.digits) for life in lives], [life.digits.mean() for life in lives]
    points = {
        "accuracy": {label: [it[rule] for it in rules] for rule, label in BASELINE_LABELS.items()},
        "response": {"Perseveration": [float(share >= 0.5) for share in ones], "Matching": ones},
    }

    def chart(measure: str, y_label: str) -> Chart:
        series = [
            Series(label, x, np.array([it[f"{who}life_{measure}"] for it in scores]), at, "bars")
            for at, (label, who) in enumerate((("Mean", ""), ("Champion", "best_")))
        ]
        series += [
            Series(label, x, np.array(heights), colour, "points")
            for colour, (label, heights) in enumerate(points[measure].items(), len(series))
        ]
        title, span = measure.title(), (0, 1.05)
        return Chart(title, "Life", y_label, tuple(series), y_range=span, categories=names)

    return tuple(chart(measure, y_label) for measure, y_label in SHARES.items())
