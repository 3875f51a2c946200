"""A figure of any measure against any of a study's factors."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cognarium.core.analysis.attempts import attempt
from cognarium.core.analysis.statistics import levels_of, outcomes, summarise, unit_of
from cognarium.core.analysis.study_data import NotEnoughDataError, StudyData
from cognarium.core.base.lazy import load
from cognarium.core.base.values import Value, count_of, format_value, listed, uncapitalised
from cognarium.core.charts import ON_LIGHT, Chart, Figure, Reference, Series

MOST_COLOURS = 2 * len(ON_LIGHT)
MOST_FACETS = 24
# Names that take more characters than this in all do not fit along an x axis.
ROOM_FOR_NAMES = 36
BARS = {"se": "standard errors", "ci": "95% confidence intervals", "sd": "standard deviations"}


class FigureLayout(NamedTuple):
    """Which measure to show, and which factor takes each role. An empty role is unused."""

    measure: str
    x: str = ""
    colour: str = ""
    facet: str = ""
    bars: str = "se"

    @property
    def factors(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.x, self.colour, self.facet))))


def first_layout(data: StudyData) -> FigureLayout:
    """The factor with most levels goes along x, and the next two get colour and panels."""
    vary = data.study.vary
    x, *rest = sorted(data.factors, key=lambda name: -len(vary[name])) or [""]
    colour, facet, *_ = [*(name for name in rest if len(vary[name]) <= MOST_COLOURS), "", ""]
    measure, *_ = [*outcomes(data), *data.study.experiment.measures]
    return FigureLayout(measure, x, colour, facet)


def sample_sizes(counts: Sequence[int] | pd.Series, noun: str = "run") -> str:
    fewest, most = min(counts), max(counts)
    return f"n = {f'{fewest:,} to ' * (fewest != most)}{count_of(most, noun)}"


def titled(label: str, unit: str) -> str:
    """With its unit, unless that is one of its words."""
    return f"{label} ({unit})" if unit and unit not in label.lower().split() else label


class Axis(NamedTuple):
    """Where each level of a factor stands along a chart's axis."""

    label: str
    places: dict[Value, float]
    names: tuple[str, ...]  # empty on a numeric axis
    ordered: bool
    is_upright: bool = False  # whether even long names stay along x

    @property
    def sideways(self) -> bool:
        return not self.is_upright and sum(len(name) + 1 for name in self.names) > ROOM_FOR_NAMES


def axis_for(data: StudyData, name: str) -> Axis:
    """A few numbers are spaced evenly, since levels often double. Many get a true scale."""
    if not name:
        return Axis("", {None: 0}, ("All runs",), ordered=False)
    setting = data.study.experiment.settings.declared()[name]
    levels: list[Any] = list(levels_of(data, name))
    numeric = setting.between is not None and None not in levels
    label = titled(setting.label, setting.unit)
    if numeric:
        levels.sort()
    names = tuple(format_value(x) if setting.between else setting.words(x, levels) for x in levels)
    axis = Axis(label, {level: at for at, level in enumerate(levels)}, names, numeric)
    if numeric and axis.sideways:
        return Axis(label, {level: level for level in levels}, (), ordered=True)
    return axis._replace(ordered=numeric or 1 < len(levels) == len(setting.choices or levels) <= 3)


def series_of(
    cells: pd.DataFrame, layout: FigureLayout, axis: Axis, colour: int, label: str
) -> Series:
    at = np.array([axis.places[x] for x in cells[layout.x]] if layout.x else [0], float)
    order = np.argsort(at)
    error = cells["ci_high"] - cells["mean"] if layout.bars == "ci" else cells[layout.bars]
    at, mean, reach = at[order], cells["mean"].to_numpy()[order], error.to_numpy()[order]
    runs = tuple(cells["runs"].to_numpy()[order])
    if axis.sideways:
        return Series(label, mean, at, colour, "points", x_error=reach, runs=runs)
    style: Any = "line and points" if axis.ordered else "points"
    return Series(label, at, mean, colour, style, colour // len(ON_LIGHT), reach, runs=runs)


def dodged(lines: tuple[Series, ...], axis: Axis) -> tuple[Series, ...]:
    """Series step aside a little around each named level, so that none hides another."""
    if not axis.names:
        return lines
    step = min(0.06 if axis.ordered else 0.15, 0.6 / len(lines))
    shifts = (np.arange(len(lines)) - (len(lines) - 1) / 2) * step
    return tuple(
        replace(line, y=line.y + shift) if axis.sideways else replace(line, x=line.x + shift)
        for line, shift in zip(lines, shifts, strict=True)
    )


def parts(data: StudyData, cells: pd.DataFrame, name: str) -> list[tuple[int, str, pd.DataFrame]]:
    """The cells at each level of a factor, with the level's number and words."""
    if not name:
        return [(0, "", cells)]
    setting, levels = data.study.experiment.settings.declared()[name], levels_of(data, name)
    return [
        (number, setting.level_words(level, levels), part)
        for number, level in enumerate(levels)
        if len(part := cells[[each == level for each in cells[name]]])
    ]


def check_layout(data: StudyData, layout: FigureLayout) -> None:
    for name, most, role in (
        (layout.colour, MOST_COLOURS, "colours"),
        (layout.facet, MOST_FACETS, "panels"),
    ):
        if name and len(levels_of(data, name)) > most:
            label = data.study.experiment.settings.declared()[name].label
            raise NotEnoughDataError(
                f"{label} has too many levels for {role}; the limit is {most}."
            )
    if not data.table[layout.measure].notna().any():
        label = data.study.experiment.measures[layout.measure].label
        raise NotEnoughDataError(f"No run has a value for “{label}” yet.")


def plot(data: StudyData, layout: FigureLayout, references: tuple[Reference, ...] = ()) -> Figure:
    """Means over runs, or in a replay over people. Every panel has the same scale."""
    check_layout(data, layout)
    axis, cells = axis_for(data, layout.x), summarise(data, layout.measure, layout.factors)
    panels = {
        title: tuple(
            series_of(line, layout, axis, number, label)
            for number, label, line in parts(data, panel, layout.colour)
        )
        for _, title, panel in parts(data, cells, layout.facet)
    }
    return figure_of(data, layout, axis, panels, cells["n"], references)


def figure_of(
    data: StudyData,
    layout: FigureLayout,
    axis: Axis,
    panels: dict[str, tuple[Series, ...]],
    counts: Sequence[int] | pd.Series,
    references: tuple[Reference, ...] = (),
) -> Figure:
    experiment, factors = data.study.experiment, layout.factors
    measure = experiment.measures[layout.measure]
    panels = {title: dodged(lines, axis) for title, lines in panels.items()}
    span = span_of([series for lines in panels.values() for series in lines], axis, references)
    value_label = titled(measure.label, measure.unit)
    charts = tuple(
        Chart(title, value_label, "", lines, x_range=span, y_categories=axis.names)
        if axis.sideways
        else Chart(title, axis.label, value_label, lines, references, None, None, span, axis.names)
        for title, lines in panels.items()
    )
    labels = {name: uncapitalised(each.label) for name, each in data.study.declared.items()}
    unit = unit_of(data)
    caption = f"Each point is a mean, with {sample_sizes(counts, unit)}. "
    caption += (
        f"Bars are {BARS[layout.bars]}."
        if max(counts) > 1
        else f"A single {unit} has no error bar."
    )
    if pooled := [labels[name] for name in data.factors if name not in factors]:
        caption += f" Runs are pooled over {listed(pooled)}."
    causes = listed([labels[name] for name in factors])
    title = f"The effect of {causes} on {uncapitalised(measure.label)}"
    title = title if factors else f"{measure.label}, over all the runs"
    name = "-".join([layout.measure, *factors]).replace("_", "-")
    return Figure(name, title, caption, charts, columns=1 if axis.sideways else 3)


def span_of(
    lines: list[Series], axis: Axis, references: tuple[Reference, ...]
) -> tuple[float, float]:
    ends = [reference.y for reference in references]
    for line in lines:
        mean, error = (line.x, line.x_error) if axis.sideways else (line.y, line.error)
        reach = np.nan_to_num(error if error is not None else 0.0)
        ends += [(mean - reach).min(), (mean + reach).max()]
    lowest, highest = float(min(ends)), float(max(ends))
    margin = 0.04 * (highest - lowest) or 0.1 * abs(highest) or 1
    return lowest - margin, highest + margin


def paper_figures(data: StudyData) -> list[Figure]:
    """The experiment's own figures, as far as these runs can fill them."""
    paper = data.study.experiment.paper
    return list(attempt(load(paper.figures), data)) if paper and data.runs else []
