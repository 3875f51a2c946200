"""The figures that a study's runs can fill."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cognarium.core.charts import Figure
from cognarium.core.evidence import Evidence
from cognarium.experiments.rps import curve_figures, dot_plots
from cognarium.experiments.rps.conditions import Condition, conditions_of, other_factors
from cognarium.experiments.rps.players import ADAPTIVE_BOTS, STABLE_BOTS

# Past this, a set of figures for each level of the other factors would bury the reader.
MOST_VARIANTS = 2


def by_kind_of_bot(conditions: list[Condition]) -> Iterator[Figure]:
    """Seven or eight curves are as many as one chart can hold."""
    for suffix, bots in (("", STABLE_BOTS), ("adaptive", ADAPTIVE_BOTS)):
        if part := [each for each in conditions if each.settings.bot in bots]:
            words = f"{suffix} bots" if suffix else ""
            for figure in (
                *curve_figures.people(part),
                *curve_figures.agents(part),
                *dot_plots.overall(part),
            ):
                yield marked(figure, suffix, words)


def marked(figure: Figure, suffix: str, words: str) -> Figure:
    if not suffix:
        return figure
    name = re.sub(r"[^a-z0-9]+", "-", f"{figure.name}-{suffix}")
    return replace(figure, name=name, title=f"{figure.title}, {words}")


def figures(evidence: Evidence) -> Iterator[Figure]:
    """Other factors than agent and bot are compared in one figure, and never pooled."""
    others = [name for name in other_factors(evidence) if name in evidence.factors]
    if others:
        yield from curve_figures.variants(conditions_of(evidence), others)
    parts = list(evidence.split(others))
    for number, (levels, part) in enumerate(parts if len(parts) <= MOST_VARIANTS else [], start=1):
        conditions = conditions_of(part)
        for figure in (
            *by_kind_of_bot(conditions),
            *dot_plots.rmse(conditions),
            *dot_plots.bic(part),
            *curve_figures.look_ahead(conditions),
        ):
            yield marked(figure, str(number) if levels else "", curve_figures.words_for(levels))
