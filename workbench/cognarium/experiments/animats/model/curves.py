"""The charts of one evolution."""

from dataclasses import replace
from functools import partial

import numpy as np

from cognarium.core.charts import (
    GREY,
    INK,
    Chart,
    Marks,
    Numbers,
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
LEAST_GAP = 0.02  # between two baselines, for the second to be worth a line
TASKS = ("pattern", "random")
SHARES = {"accuracy": "Share guessed right", "response": "Share guessed as 1"}


def fitness_lines(history: Records, x: Numbers, settings: AnimatSettings) -> list[Series]:
    """At these generations: the best and the mean of all animats, and then each island's."""
    best = history["best"][x] / settings.trials
    mean = history["total"][x] / (settings.trials * settings.island_size)
    lines = [
        Series("Best", x, best.max(axis=1), GREY),
        Series("Mean", x, mean.mean(axis=1), INK),
    ]
    for island in range(settings.islands):
        named, name = settings.islands <= MOST_NAMED_ISLANDS, f"Island {island + 1}"
        label, colour = (str(island + 1), island) if named else ("", GREY)
        lines += [
            Series("", x, mean[:, island], colour, faint=True, name=f"{name}, mean"),
            Series(label, x, best[:, island], colour, name=f"{name}, best"),
        ]
    return lines


def whole_line(history: Records, settings: AnimatSettings, number: int) -> list[Series]:
    return [fitness_lines(history, np.arange(len(history)), settings)[number]]


def fitness_charts(
    history: Records, migrations: list[int], sequence: Digits, settings: AnimatSettings
) -> tuple[Chart, Chart]:
    """`history` is (generation, island). Long runs show evenly spaced generations."""
    x = np.linspace(0, len(history) - 1, min(len(history), MOST_POINTS + 1)).round().astype(int)
    lines = fitness_lines(history, x, settings)
    lowest = min(0.5, np.floor(10 * min(line.y.min(initial=1) for line in lines)) / 10)
    if len(x) < len(history):
        whole = partial(whole_line, history.copy(), settings)
        lines = [replace(line, whole=partial(whole, at)) for at, line in enumerate(lines)]
    marks, scores = migrations[:: len(migrations) // MOST_MARKS + 1], baselines(sequence)
    rules = ["perseveration"]
    if not settings.evolved_on.is_papers:
        lowest = min(lowest, 0.4)  # room for the label of a line at a half
        if scores["last_digit"] > scores["perseveration"] + LEAST_GAP:
            rules.append("last_digit")

    def chart(title: str, series: list[Series]) -> Chart:
        return Chart(
            title,
            "Generation",
            "Fitness (share right)",
            tuple(series),
            tuple(Reference(BASELINE_LABELS[rule], scores[rule]) for rule in rules),
            Marks("Migration", tuple(marks), height=0.07, whole=tuple(migrations)),
            x_range=growing_range(len(history) + 1, 10, max(settings.generations, 1)),
            y_range=(lowest, 1),
            # Generation g is born at x = g, and a change acts from the next birth.
            time_scale=TimeScale(settings.trials),
        )

    by_island = chart("Each island's best, and its mean (faint)", lines[2:])
    return chart("All animats", lines[:2]), by_island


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
    scores = [life.scores(champion, "life") | baselines(life.digits) for life in lives]
    colours = ["Mean", "Champion", *BASELINE_LABELS.values()]

    def chart(measure: str, y_label: str) -> Chart:
        shown = {"Mean": f"life_{measure}", "Champion": f"best_life_{measure}"}
        if measure == "accuracy":
            shown |= {label: rule for rule, label in BASELINE_LABELS.items()}
        heights = {label: [each[name] for each in scores] for label, name in shown.items()}
        heights.setdefault("Matching", [float(life.digits.mean()) for life in lives])
        asides = 0.11 * (np.arange(len(heights)) - (len(heights) - 1) / 2)
        series = tuple(
            Series(label, np.arange(len(y)) + aside, np.array(y), colours.index(label), "points")
            for aside, (label, y) in zip(asides, heights.items(), strict=True)
        )
        lowest = min(0.45, min(map(min, heights.values())) - 0.05)
        span = (lowest, 1.03)
        return Chart(measure.title(), "Life", y_label, series, y_range=span, categories=names)

    return tuple(chart(measure, y_label) for measure, y_label in SHARES.items())
