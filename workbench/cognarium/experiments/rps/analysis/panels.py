"""The parts from which figures of win rate by block are made."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from cognarium.core.analysis.factor_charts import sample_sizes
from cognarium.core.charts import DASHES, ON_LIGHT, Chart, Figure, Marks, Series
from cognarium.experiments.rps.analysis.conditions import (
    LEARNER,
    OWN,
    PREDICTOR,
    Condition,
    Levels,
    files_of,
)
from cognarium.experiments.rps.data.win_rates import (
    Curve,
    block_lengths,
)
from cognarium.experiments.rps.model.curves import CHANCE
from cognarium.experiments.rps.players import ADAPTIVE_BOTS, STABLE_BOTS
from cognarium.experiments.rps.settings import RpsSettings

KINDS = {LEARNER: "Reinforcement learners", PREDICTOR: "Model-based predictors", OWN: "Own agents"}


def marked(figure: Figure, suffix: object, words: str) -> Figure:
    return replace(figure, name=f"{figure.name}-{suffix}", title=f"{figure.title} ({words})")


def beta_words(conditions: Sequence[Condition]) -> str:
    """An agent from a file has a beta of its own, or none."""
    built_in = [each for each in conditions if each.kind != OWN]
    if not built_in:
        return ""
    which = " for the built-in agents" * (len(built_in) < len(conditions))
    beta = built_in[0].settings.beta
    return f"Beta, how strongly an agent favours its best move, is {beta:g}{which}."


def words_for(levels: Levels, among: Sequence[Levels]) -> str:
    declared = RpsSettings.declared()
    words = {
        name: declared[name].words(level, dict.fromkeys(each[name] for each in among))
        for name, level in levels.items()
    }
    return ", ".join(f"{declared[name].label}: {text}" for name, text in words.items())


def line(
    label: str, curve: Curve, rounds: int, size: int, colour: int, behind: Sequence[Condition]
) -> Series:
    """Each block stands at its last round. Every point comes from the same runs."""
    x = block_lengths(rounds, size).cumsum()
    dash = max(colour, 0) // len(ON_LIGHT) % len(DASHES)
    runs = (files_of(behind),) if behind else ()
    return Series(label, x, curve.win_rate, colour, "line and points", dash, curve.se, runs=runs)


def colour_of(bot: str, conditions: Sequence[Condition]) -> int:
    """A built-in bot keeps its colour in every figure."""
    shown = dict.fromkeys(each.settings.bot for each in conditions)
    return list(next(bots for bots in (STABLE_BOTS, ADAPTIVE_BOTS, shown) if bot in bots)).index(
        bot
    )


def agent_line(label: str, condition: Condition, colour: int) -> Series:
    settings = condition.settings
    return line(label, condition.curve, settings.rounds, settings.block_rounds, colour, [condition])


def panel(title: str, lines: Iterable[Series], shown: Sequence[Condition] = ()) -> Chart:
    series = tuple(lines)
    switches = {each.settings.first_bots_rounds for each in shown if each.settings.switches}
    marks = Marks("Bot switches rule", tuple(sorted(switches))) if switches else None
    x_range = 0, 1.03 * max(each.x[-1] for each in series)
    return Chart(title, "Round", "Win rate", series, (CHANCE,), marks, x_range)


def on_one_scale(charts: Sequence[Chart]) -> tuple[Chart, ...]:
    """The same y axis for all, in whole tenths that hold chance and every error bar."""
    lines = [series for chart in charts for series in chart.series]
    y = np.concatenate([series.y for series in lines])
    reach = np.nan_to_num(np.concatenate([s.error for s in lines if s.error is not None]))
    lowest = math.floor(10 * np.nanmin([*(y - reach), CHANCE.y - 0.1])) / 10
    highest = math.ceil(10 * np.nanmax([*(y + reach), CHANCE.y + 0.1])) / 10
    return tuple(replace(chart, y_range=(max(lowest, 0), min(highest, 1))) for chart in charts)


def caption(curves: Iterable[Curve], opening: str) -> str:
    games = sample_sizes([int(n) for curve in curves for n in curve.n if n] or [0], "game")
    return f"{opening} Each point is a block's mean ({games}), and bars are standard errors."
