"""What a debrief says of one player or of many, and the curves that every debrief draws."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from cognarium.core.base.averages import mean_variance_count
from cognarium.core.base.lazy import load
from cognarium.core.base.values import Value
from cognarium.core.charts import GREY, Chart, Figure, Numbers, Series
from cognarium.core.games.game import Game, GameModel

if TYPE_CHECKING:
    import pandas as pd

PLAYERS = 0  # their colour
MOST_FAINT_CURVES = 60
LABEL_ROOM = 1.22  # of an x axis, so that no curve crosses the labels at its end

Played = TypeVar("Played", bound=GameModel)


@dataclass(frozen=True)
class Debrief:
    """What one player, or a class, is told after a game.

    One player's leads with the headline, the first remark and the picture. The rest is detail.
    """

    headline: str
    remarks: tuple[str, ...]
    picture: Chart
    figures: tuple[Figure, ...]
    players: Sequence[Mapping[str, Value]]  # a row of the class's table for each, in order
    tables: Mapping[str, "pd.DataFrame"] = field(default_factory=dict)
    caution: str = ""


def mean_and_error(rows: Numbers) -> tuple[Numbers, Numbers]:
    """Over the first axis, leaving out NaN. One value has no standard error."""
    mean, variance, count = mean_variance_count(rows)
    return mean, np.sqrt(variance) / np.sqrt(count)


def longest(models: Sequence[Played]) -> Played:
    """Games of one class differ in length if they were pooled, or ended by the lecturer."""
    return max(models, key=lambda model: model.reached)


def block_edges(steps: int, size: int) -> Numbers:
    """A last block of less than half the size joins the one before, as its rate would jump."""
    return np.append(np.arange(max(int(steps / size + 0.5), 1)) * size, steps)


def block_middles(edges: Numbers) -> Numbers:
    return edges[:-1] + np.diff(edges) / 2


def block_means(by_step: Sequence[Numbers], edges: Numbers) -> Numbers:
    """From each player's steps to (player, block).

    After the first, a block of which a player did less than half is NaN, as its rate would jump.
    """
    padded = np.zeros((len(by_step), edges[-1]))
    for row, steps in zip(padded, by_step, strict=True):
        row[: len(steps)] = steps[: len(row)]
    played = np.diff(np.minimum(edges, np.array([[len(steps)] for steps in by_step])))
    with np.errstate(invalid="ignore"):
        means: Numbers = np.add.reduceat(padded, edges[:-1], axis=1) / played
    means[:, 1:][2 * played[:, 1:] < np.diff(edges)[1:]] = np.nan
    return means


def player_series(x: Numbers, curves: Numbers, alone: str | None) -> list[Series]:
    """One player's curve under the name `alone`, or else a class's mean over its faint curves."""
    mean, error = mean_and_error(curves)
    if alone:
        return [Series(alone, x, mean, PLAYERS, "line and points")]

    def everyone() -> list[Series]:
        return [Series(f"Player {number}", x, curve) for number, curve in enumerate(curves, 1)]

    each = [Series("Each player", x, curves[0], GREY, faint=True, whole=everyone)]
    each += [Series("", x, it, GREY, faint=True, whole=list) for it in curves[1:MOST_FAINT_CURVES]]
    return [*each, Series("Class mean", x, mean, PLAYERS, "line and points", error=error)]


def picture_from(figure: Figure, shows: Callable[[str], bool]) -> Chart:
    """Its first chart, with only the curves that the conclusion speaks of, by their labels."""
    chart = figure.charts[0]
    series = tuple(each for each in chart.series if shows(each.label))
    return replace(chart, title=chart.title or figure.title, series=series)


def debrief_of(game: Game, models: Sequence[GameModel], alone: bool) -> Debrief:
    debrief: Debrief = load(game.debrief)(models, alone)
    return debrief


def compared(own: float, other: float, margin: float) -> str:
    """Words to stand between the two. A gap within the margin is not worth a remark."""
    if abs(own - other) <= margin:
        return "about as much as"
    return "more than" if own > other else "less than"


def percent(share: float) -> str:
    return f"{share:.0%}"
