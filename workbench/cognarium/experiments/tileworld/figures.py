"""The figures of a Tileworld study: the paper's, and those for its open questions."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from cognarium.core.charts import GREY, Chart, Figure, Series
from cognarium.core.evidence import Evidence, NotEnoughDataError
from cognarium.core.plotting import (
    Layout,
    axis_for,
    check_layout,
    figure_of,
    parts,
    plot,
    series_of,
)
from cognarium.core.statistics import outcomes, summarise
from cognarium.experiments.tileworld.contrasts import paper_games
from cognarium.experiments.tileworld.courses import TEAM_FACTORS, Team, course_figures, levels_words
from cognarium.experiments.tileworld.judges import published_effects
from cognarium.experiments.tileworld.paper import GAMES, LEVELS, RECOGNITION, SCORE, SOLVING

MOST_COPIES = 4
EFFECT_WORDS = {"complexity": "Complexity", "agents": "Agents", "agent_type": "Type"}


class Line(NamedTuple):
    team: Team
    games: Evidence
    measure: str


def figures(evidence: Evidence) -> Iterator[Figure]:
    """The figures that answer the study's own question come first."""
    measures = outcomes(evidence)
    changes = "rate_after_change" in measures
    if any(name.startswith("score_type_") for name in measures):
        yield from copies(evidence, roles(evidence, "agent_type"), mixed_figure, "agent_type")
    yield from course_figures(evidence)
    if changes:
        yield from copies(evidence, roles(evidence, *TEAM_FACTORS), change_figure, *TEAM_FACTORS)
    elif evidence.factors:
        x, facet = roles(evidence, "agent_type")
        colour = "agent_type" if "agent_type" in evidence.factors else ""
        if not colour:
            colour, facet = facet, roles(evidence, x, facet)[0]
        for measure in (SCORE, RECOGNITION, SOLVING):
            layout = Layout(measure, x, colour, facet) if x else Layout(measure, colour)
            yield from copies(evidence, layout.factors, partial(plot_by_type, layout=layout))
    yield from copies(evidence, list(LEVELS), f_figure, may_pool=False)


def roles(evidence: Evidence, *taken: str) -> list[str]:
    """The factors for x and for panels: the paper's if it has them all, else by most levels."""
    names, vary = evidence.factors, evidence.study.vary
    free = (
        list(LEVELS)
        if set(LEVELS) <= set(names)
        else sorted(names, key=lambda name: -len(vary[name]))
    )
    return [*(name for name in free if name not in taken), "", ""][:2]


def copies(
    evidence: Evidence,
    shown: Sequence[str],
    draw: Callable[[Evidence], Figure],
    *also_shown: str,
    may_pool: bool = True,
) -> Iterator[Figure]:
    """A figure for each level of the factors that it does not show, or one if those are many."""
    others = [name for name in evidence.factors if name not in (*shown, *also_shown)]
    if math.prod(len(evidence.study.vary[name]) for name in others) > MOST_COPIES:
        if not may_pool:
            return
        others = []
    for number, (fixed, part) in enumerate(evidence.split(others), start=1):
        with suppress(NotEnoughDataError):
            figure = draw(part)
            if fixed:
                title = f"{figure.title} ({levels_words(evidence, fixed)})"
                figure = replace(figure, name=f"{figure.name}-{number}", title=title)
            yield figure


def plot_by_type(evidence: Evidence, layout: Layout) -> Figure:
    """As `plot`, but a type keeps its colour whichever others the study has."""
    if layout.colour == "agent_type":
        vary = {**evidence.study.vary, "agent_type": LEVELS["agent_type"]}
        evidence = Evidence(replace(evidence.study, vary=vary), evidence.runs)
    return plot(evidence, layout)


def lines_figure(evidence: Evidence, layout: Layout, lines: Sequence[Line]) -> Figure:
    """As `plot`, with a series for each team, which no one factor tells apart."""
    check_layout(evidence, layout)
    axis = axis_for(evidence, layout.x)
    panels: dict[str, tuple[Series, ...]] = {}
    counts: list[int] = []
    for team, games, measure in lines:
        cells = summarise(games, measure, layout.factors)
        counts += list(cells["n"])
        for _, title, panel in parts(evidence, cells, layout.facet) if len(cells) else ():
            series = series_of(panel, layout, axis, team.colour, team.label)
            panels[title] = (*panels.get(title, ()), replace(series, dash=int(team.forgets)))
    if not panels:
        raise NotEnoughDataError("No run has a value for this figure yet.")
    return figure_of(evidence, layout, axis, panels, counts)


def without(evidence: Evidence, *names: str) -> Evidence:
    """The same runs, in a study that does not count these settings among its factors."""
    vary = {name: levels for name, levels in evidence.study.vary.items() if name not in names}
    return Evidence(replace(evidence.study, vary=vary), evidence.runs)


def mixed_figure(evidence: Evidence) -> Figure:
    games = without(evidence, "agent_type")
    x, facet = roles(games)
    lines = [Line(Team(kind), games, f"score_type_{kind}") for kind in (1, 2, 3)]
    figure = lines_figure(games, Layout(SCORE, x, "", facet), lines)
    return replace(figure, name="score-by-type", title="Score of each type in a shared world")


def change_figure(evidence: Evidence) -> Figure:
    measure, games = "rate_after_change", without(evidence, *TEAM_FACTORS)
    x, facet = roles(games)
    teams = sorted(games.runs, key=lambda run: Team.of(run.settings))
    lines = [
        Line(team, Evidence(games.study, list(runs)), measure)
        for team, runs in itertools.groupby(teams, key=lambda run: Team.of(run.settings))
    ]
    figure = lines_figure(games, Layout(measure, x, "", facet), lines)
    if x == "complexity":
        charts = tuple(replace(chart, x_label="Starting complexity") for chart in figure.charts)
        figure = replace(figure, charts=charts)
    return replace(figure, name="scoring-after-change", title="Scoring after the change")


def f_figure(evidence: Evidence) -> Figure:
    games = paper_games(evidence, GAMES, GAMES)
    effects, runs = published_effects(games), (tuple(run.path for run in games.runs),)
    decades = math.ceil(math.log10(effects[["F", "published_F"]].to_numpy().max())) + 1
    charts = []
    for measure in (SCORE, RECOGNITION, SOLVING):
        rows = effects[effects["measure"] == measure]
        names = tuple(
            " × ".join(EFFECT_WORDS[name] for name in effect.split(":")).capitalize()
            + f": {ours:,.1f} ({published:,.1f})"
            for effect, ours, published in rows[["effect", "F", "published_F"]].to_numpy()
        )
        places = np.arange(len(rows))
        ours, published = np.log10(rows[["F", "published_F"]].clip(lower=1).to_numpy().T)
        series = (
            Series("This study", ours, places - 0.12, 0, "points", runs=runs),
            Series("Published", published, places + 0.12, GREY, "points", dash=1),
        )
        title = evidence.study.experiment.measures[measure].label
        ticks = tuple(f"{10**power:,}" for power in range(decades))
        charts.append(
            Chart(title, "F (log scale)", "", series, categories=ticks, y_categories=names)
        )
    caption = (
        f"Three-way ANOVA of the first n = {GAMES} games of each of the paper's 27 conditions. "
        "Published values are in brackets. An F has no error bar, and one below 1 is drawn at 1."
    )
    return Figure("f-values", "F values beside the published ones", caption, tuple(charts), 1)
