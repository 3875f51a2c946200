"""What a debrief says of one player or of many, and the curves that every debrief draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from cognarium.core.base.values import Value
from cognarium.core.charts import GREY, Figure, Numbers, Series

if TYPE_CHECKING:
    import pandas as pd

PLAYERS = 0  # their colour
MOST_FAINT_CURVES = 60


@dataclass(frozen=True)
class Debrief:
    """What one player, or a class, is told after a game."""

    headline: str
    remarks: tuple[str, ...]
    figures: tuple[Figure, ...]
    players: Sequence[Mapping[str, Value]]  # a row of the class's table for each, in order
    tables: Mapping[str, "pd.DataFrame"] = field(default_factory=dict)
    caution: str = ""


def mean_and_error(rows: Numbers) -> tuple[Numbers, Numbers]:
    """Over the first axis. One row has no standard error."""
    mean = rows.mean(axis=0)
    if len(rows) == 1:
        return mean, np.full_like(mean, np.nan)
    return mean, rows.std(axis=0, ddof=1) / np.sqrt(len(rows))


def block_edges(steps: int, size: int) -> Numbers:
    """A last block of less than half the size joins the one before, as its rate would jump."""
    return np.append(np.arange(max(int(steps / size + 0.5), 1)) * size, steps)


def block_middles(edges: Numbers) -> Numbers:
    return edges[:-1] + np.diff(edges) / 2


def block_means(by_step: Numbers, edges: Numbers) -> Numbers:
    """`by_step` is (player, step), and the result (player, block)."""
    means: Numbers = np.add.reduceat(by_step.astype(float), edges[:-1], axis=1) / np.diff(edges)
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


def percent(share: float) -> str:
    return f"{share:.0%}"
