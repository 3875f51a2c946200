"""One `Chart` on matplotlib axes, as `ChartView` draws it on screen."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from cognarium.core import charts
from cognarium.core.charts import (
    DASHES,
    MARKERS,
    MOST_RULED_NOTES,
    ON_LIGHT,
    Chart,
    Numbers,
    Series,
    bar_places,
    reference_dash,
)

INK, GREY, RULE = "#1b1f24", "#6b7280", "#d9dce1"
SYMBOLS = dict(zip(MARKERS, "os^D*Xp", strict=True))
# A PDF of more points than this opens slowly, and shows no more.
MOST_VECTOR_POINTS = 50_000
INTERVENTION_LOOK: dict[str, Any] = {"color": INK, "marker": "v", "markersize": 4, "ls": "none"}


def colour_of(number: int) -> str:
    return {charts.INK: INK, charts.GREY: GREY}.get(number, ON_LIGHT[number % len(ON_LIGHT)])


def dashes_of(dash: int) -> Any:
    return (0, pattern) if (pattern := DASHES[dash % len(DASHES)]) else "solid"


def look_of(series: Series) -> dict[str, Any]:
    marker = SYMBOLS[MARKERS[series.colour % len(MARKERS)]] if "points" in series.style else ""
    return {
        "color": colour_of(series.colour),
        "alpha": 0.4 if series.faint else 1,
        "linestyle": "none" if series.style == "points" else dashes_of(series.dash),
        "marker": marker,
        "markersize": {"*": 6.5, "D": 3.4, "s": 3.6}.get(marker, 4.2),
        "markeredgewidth": 0,
    }


def legend_entries(chart: Chart) -> dict[tuple[object, ...], tuple[Artist, str]]:
    """Each sample and its label, by what it looks like."""
    entries: dict[tuple[object, ...], tuple[Artist, str]] = {}
    for series in filter(lambda series: series.is_named, chart.series):
        sample: Artist = Line2D([], [], **look_of(series))
        if series.style == "bars":
            sample = Patch(facecolor=colour_of(series.colour), alpha=look_of(series)["alpha"])
        look = series.label, series.colour, series.style, series.dash, series.faint
        entries[look] = sample, series.label
    if chart.marks and chart.marks.x:
        tick = Line2D([], [], color=INK, linestyle="none", marker="|", markeredgewidth=0.8)
        entries[chart.marks.label,] = tick, chart.marks.label
    return entries


def draw_chart(axes: Axes, chart: Chart) -> None:
    places = bar_places(chart)
    for index, series in enumerate(chart.series):
        draw_series(axes, series, *places.get(index, (series.x, 0)))
    if chart.marks and chart.marks.x:
        along_x = axes.get_xaxis_transform()
        axes.vlines(
            chart.marks.x, 0, chart.marks.height, colors=INK, linewidth=0.6, transform=along_x
        )
    if flags := sorted({note.x for note in chart.interventions}):
        along_x = axes.get_xaxis_transform()
        axes.plot(flags, [1] * len(flags), **INTERVENTION_LOOK, transform=along_x, clip_on=False)
        if len(flags) <= MOST_RULED_NOTES:
            axes.vlines(flags, 0, 1, colors=INK, linewidth=0.4, transform=along_x)
    for number, reference in enumerate(chart.references):
        axes.axhline(
            reference.y, color=GREY, linestyle=dashes_of(reference_dash(number)), linewidth=0.7
        )
    set_axes(axes, chart)
    label_references(axes, chart)


def draw_series(axes: Axes, series: Series, x: Numbers, bar_width: float) -> None:
    look = look_of(series)
    if series.style == "bars":
        axes.bar(x, np.nan_to_num(series.y), bar_width, color=look["color"], alpha=look["alpha"])
    else:
        steps = "steps-post" if series.style == "steps" else "default"
        axes.plot(x, series.y, drawstyle=steps, rasterized=len(x) > MOST_VECTOR_POINTS, **look)
    colour = INK if series.style == "bars" else look["color"]
    for draw, across, along, error in (
        (axes.vlines, x, series.y, series.error),
        (axes.hlines, series.y, x, series.x_error),
    ):
        if error is not None:
            known = np.isfinite(across + along + error)
            ends = (along - error)[known], (along + error)[known]
            draw(across[known], *ends, colors=colour, alpha=look["alpha"], linewidth=0.8)


def padded(span: tuple[float, float], share: float) -> tuple[float, float]:
    margin = share * (span[1] - span[0]) or 0.5
    return span[0] - margin, span[1] + margin


def set_axes(axes: Axes, chart: Chart) -> None:
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], min_n_ticks=3))
    x_range, y_range = chart.x_range, chart.y_range
    if count := len(chart.categories):
        axes.set_xticks(range(count), chart.categories)
        # Bars leave no gap for the references' labels, so those get room on the right.
        x_range = -0.5, count - 0.5 + (0.6 * count if chart.references and bar_places(chart) else 0)
    if count := len(chart.y_categories):
        axes.set_yticks(range(count), chart.y_categories)
        axes.grid(axis="y", color=RULE, linewidth=0.5)
        y_range = count - 0.5, -0.5
    if x_range:
        axes.set_xlim(padded(x_range, 0.02))
    if y_range:
        axes.set_ylim(y_range if chart.y_categories else padded(y_range, 0.04))


def label_references(axes: Axes, chart: Chart) -> None:
    """A label goes on the side of its line that faces away from the other lines, if it fits."""
    bottom, top = axes.get_ylim()
    for reference in chart.references:
        height = (reference.y - bottom) / (top - bottom)
        is_lowest = reference.y == min(other.y for other in chart.references)
        below = (is_lowest and height > 0.08) or height > 0.92
        axes.annotate(
            reference.label,
            (0.01 if reference.labelled_on_left else 1, reference.y),
            (0, -1.5 if below else 1),
            xycoords=axes.get_yaxis_transform(),
            textcoords="offset points",
            ha="left" if reference.labelled_on_left else "right",
            va="top" if below else "bottom",
            fontsize="small",
            bbox={"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 0.5},
            zorder=1.9,
            in_layout=False,
        )
