"""The same chart of several runs, laid over each other so that no two runs look alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from cognarium.core.base.values import uncapitalised
from cognarium.core.charts import GREY, INK, Chart, Note, Series, widest

# Of two runs, the first has cool colours and the second warm ones: one for each of its curves.
PAIR_COLOURS = ((0, 2, 6), (1, 3, 4))
# With more curves than this in a chart, one run's are not told apart.
MOST_TOLD_APART = len(PAIR_COLOURS[0])


def reworked(series: Series, change: Callable[[Series], Series]) -> Series:
    """The same change to what is drawn and to what is saved."""
    whole = series.whole
    return replace(change(series), whole=whole and (lambda: map(change, whole())))


def is_in_all(series: Series, charts: Sequence[Chart]) -> bool:
    """Whether it is a mean that belongs to no one run, as that of published people is."""

    def is_same(other: Series) -> bool:
        return other.label == series.label and np.array_equal(other.y, series.y, equal_nan=True)

    return (
        series.colour == INK
        and series.error is not None
        and all(any(map(is_same, chart.series)) for chart in charts)
    )


def look_at(run: int, runs: int, curve: int, curves: int) -> tuple[int, int]:
    """The colour and the dash of one of a run's curves."""
    if curves == 1 or curves > MOST_TOLD_APART:
        return run, run
    return (PAIR_COLOURS[run][curve], run + 2 * (curve % 2)) if runs == 2 else (run, curve)


def restyled(own: list[Series], run: int, runs: int, name: str, caption: str) -> list[Series]:
    """Faint curves would only blur the comparison, so they are saved but not drawn."""

    def named(series: Series) -> Series:
        return replace(series, name=f"{name}: {series.name or series.label}", ghost=run > 0)

    def undrawn(series: Series) -> Series:
        return Series("", np.empty(0), np.empty(0), GREY, whole=series.whole or (lambda: [series]))

    own = [reworked(series, named) for series in own]
    drawn, found = [series for series in own if not series.faint], []
    labels = [series.label for series in own if series.label]
    # What all its labels begin with, such as “Agent, ”, tells none of them apart.
    starts = {"".join(label.partition(", ")[:2]) for label in labels if ", " in label}
    shared = starts.pop() if len(starts) == 1 else ""
    for curve, series in enumerate(drawn):
        label = "" if curve else caption
        if series.label and len(labels) > 1 and len(drawn) <= MOST_TOLD_APART:
            label = f"{label or name}, {uncapitalised(series.label.removeprefix(shared))}"
        colour, dash = look_at(run, runs, curve, len(drawn))
        found.append(replace(series, label=label, colour=colour, dash=dash))
    return found + [undrawn(series) for series in own if series.faint]


def notes_of(charts: Sequence[Chart], names: Sequence[str]) -> tuple[Note, ...]:
    """An intervention that not every run met says whose it is."""
    in_all = set.intersection(*(set(chart.interventions) for chart in charts))
    return tuple(
        note if note in in_all else Note(note.x, f"{name}: {note.words}", f"{note.label} ({name})")
        for number, (chart, name) in enumerate(zip(charts, names, strict=True))
        for note in chart.interventions
        if not (number and note in in_all)
    )


def laid_over(runs: Mapping[int, Chart], names: Sequence[str], captions: Sequence[str]) -> Chart:
    """Each run, by its number, has a short name and a caption that adds how it differs."""
    charts = list(runs.values())
    first = charts[0]
    series = [each for each in first.series if is_in_all(each, charts)]
    for run, chart in runs.items():
        own = [each for each in chart.series if not is_in_all(each, charts)]
        series += restyled(own, run, len(names), names[run], captions[run])
    return replace(
        first,
        series=tuple(series),
        references=tuple(r for r in first.references if all(r in c.references for c in charts)),
        marks=first.marks if all(chart.marks == first.marks for chart in charts) else None,
        interventions=notes_of(charts, [names[run] for run in runs]),
        x_range=widest([chart.x_range for chart in charts]),
        y_range=widest([chart.y_range for chart in charts]),
    )
