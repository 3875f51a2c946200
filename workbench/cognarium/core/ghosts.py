"""One run's curves with another's faintly behind them."""

from dataclasses import replace

import numpy as np

from cognarium.core.charts import GREY, Chart, Series, TimeScale, widest


def with_ghosts(
    charts: tuple[Chart, ...], ghosts: tuple[Chart, ...], label: str
) -> tuple[Chart, ...]:
    """Charts are paired in order. One whose partner measures something else stays alone."""
    paired = tuple(
        haunted(chart, ghost, label) if chart.y_label == ghost.y_label else chart
        for chart, ghost in zip(charts, ghosts, strict=False)
    )
    return paired + charts[len(paired) :]


def haunted(chart: Chart, ghost: Chart, label: str) -> Chart:
    own, other = chart.time_scale, ghost.time_scale
    if own and other and own.steps_per_unit != other.steps_per_unit:
        # A growing axis changes its unit, so both take the coarser.
        if other > own:
            chart = replace(rescaled(chart, own, other), x_label=ghost.x_label)
        else:
            ghost = rescaled(ghost, other, own)
    faded = tuple(
        replace(series, label=f"{label}, {series.label}", faint=True, ghost=True, error=None)
        for series in ghost.series
        if series.style != "bars" and not series.faint
    )
    key = Series(label, np.empty(0), np.empty(0), GREY, faint=True)
    return replace(
        chart,
        series=(*faded, *chart.series, key),
        x_range=widest([chart.x_range, ghost.x_range]),
        y_range=widest([chart.y_range, ghost.y_range]),
    )


def rescaled(chart: Chart, old: TimeScale, new: TimeScale) -> Chart:
    def moved(x: float) -> float:
        return float(new.x_at(old.time_at(x)))

    return replace(
        chart,
        series=tuple(replace(each, x=new.x_at(old.time_at(each.x))) for each in chart.series),
        marks=chart.marks and replace(chart.marks, x=tuple(map(moved, chart.marks.x))),
        x_range=chart.x_range and (moved(chart.x_range[0]), moved(chart.x_range[1])),
        time_scale=new,
        interventions=tuple(note._replace(x=moved(note.x)) for note in chart.interventions),
    )
