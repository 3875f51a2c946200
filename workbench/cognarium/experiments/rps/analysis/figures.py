"""The figures that a study's runs can fill."""

from collections.abc import Callable, Collection, Iterator

from cognarium.core.analysis.attempts import attempt
from cognarium.core.analysis.study_data import StudyData
from cognarium.core.charts import ON_LIGHT, Figure
from cognarium.experiments.rps.analysis import curve_figures, dot_plots, tournament
from cognarium.experiments.rps.analysis.conditions import Condition, conditions_of, other_factors
from cognarium.experiments.rps.analysis.panels import marked, words_for
from cognarium.experiments.rps.players import ADAPTIVE_BOTS, RECORDED, STABLE_BOTS

# Past this, a set of figures for each level of the other factors would bury the reader.
MOST_VARIANTS = 2


def groups_of_bots(conditions: list[Condition]) -> Iterator[tuple[Collection[str], str, str]]:
    """Seven or eight curves are as many as one chart can hold. Each group has a mark and words."""
    yield STABLE_BOTS, "", ""
    yield ADAPTIVE_BOTS, "adaptive", "adaptive bots"
    yield (RECORDED,), "recorded", "any recorded opponent"
    others = list(dict.fromkeys(each.settings.bot for each in conditions if not each.has_people))
    for number, first in enumerate(range(0, len(others), len(ON_LIGHT)), 1):
        part = f"-{number}" * bool(first)
        yield others[first : first + len(ON_LIGHT)], f"others{part}", "other opponents"


def by_kind_of_bot(
    conditions: list[Condition], *draw: Callable[[list[Condition]], Iterator[Figure]]
) -> Iterator[Figure]:
    for bots, mark, words in groups_of_bots(conditions):
        if part := [each for each in conditions if each.settings.bot in bots]:
            for figure in (figure for each in draw for figure in attempt(each, part)):
                yield marked(figure, mark, words) if mark else figure


def figures(data: StudyData) -> Iterator[Figure]:
    """Other factors than agent and bot are set side by side, and never pooled."""
    if data.study.entrants:
        yield from attempt(tournament.figures, data)
        return
    conditions = conditions_of(data)
    others = [name for name in other_factors(data) if name in data.factors]
    if not others:
        draw = curve_figures.people, curve_figures.agents, dot_plots.overall
        yield from by_kind_of_bot(conditions, *draw)
        yield from attempt(dot_plots.rmse, conditions)
        yield from attempt(dot_plots.bic, data)
        yield from attempt(curve_figures.look_ahead, conditions)
        return
    yield from attempt(curve_figures.variants, conditions, others)
    yield from attempt(dot_plots.rmse_by_variant, conditions, others)
    parts = list(data.split(others))
    for number, (levels, part) in enumerate(parts if len(parts) <= MOST_VARIANTS else [], start=1):
        curves = by_kind_of_bot(conditions_of(part), curve_figures.agents, dot_plots.overall)
        for figure in (*curves, *attempt(dot_plots.bic, part)):
            yield marked(figure, number, words_for(levels, [each for each, _ in parts]))
