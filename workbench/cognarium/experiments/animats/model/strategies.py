"""What each strategy earns in theory, given the real share of ones in the sequence."""

from typing import TYPE_CHECKING, TypeVar

import numpy as np

from cognarium.core.charts import Chart, Figure, Reference, Series
from cognarium_kernels.animats.state import Digits

if TYPE_CHECKING:
    import pandas as pd

Share = TypeVar("Share", float, "pd.Series[float]")
BASELINE_LABELS = {
    "perseveration": "Perseveration",
    "matching": "Matching",
    "last_digit": "Last digit",
}


def matching_accuracy(majority: Share) -> Share:
    """The expected accuracy of guessing each digit as often as it occurs, but blindly."""
    return majority**2 + (1 - majority) ** 2


def baselines(digits: Digits) -> dict[str, float]:
    """The accuracy on these very digits of three rules that learn no pattern.

    The last repeats the digit before, or reverses it if that does better. It is scored from the
    second trial. An animat can follow it, since its guess and its feedback tell it that digit.
    """
    ones = float(digits.mean())
    repeats = float((digits[1:] == digits[:-1]).mean()) if len(digits) > 1 else 0.5
    return {
        "perseveration": max(ones, 1 - ones),
        "matching": matching_accuracy(ones),
        "last_digit": max(repeats, 1 - repeats),
    }


def reference_lines(measure: str, majority: float) -> tuple[Reference, Reference]:
    """The expected "accuracy" or "response" of the two strategies that decode nothing."""
    if measure == "accuracy":
        always, matching = majority, matching_accuracy(majority)
    else:
        always, matching = 1, majority
    return Reference("Perseveration", always), Reference("Matching", matching)


def strategy_levels(measure: str, digits: Digits, has_pattern: bool = True) -> dict[str, float]:
    """As `reference_lines`, for digits whose majority may be 0, with the strategy to beat."""
    if measure == "accuracy":
        scores = baselines(digits)
        best = {"Decoding": 1.0} if has_pattern else {"Last digit": scores["last_digit"]}
        return best | {"Perseveration": scores["perseveration"], "Matching": scores["matching"]}
    ones = float(digits.mean())
    decoding = {"Decoding": ones} if has_pattern else {}
    return {"Perseveration": float(ones >= 0.5), **decoding, "Matching": ones}


def strategies_figure() -> Figure:
    """The paper's figure 3."""
    p = np.linspace(0.5, 1, 51)
    curves = {
        "Decoding the pattern": np.ones_like(p),
        "Perseveration": p,
        "Matching": np.vectorize(matching_accuracy)(p),
    }
    series = tuple(
        Series(label, p, y, number, dash=number) for number, (label, y) in enumerate(curves.items())
    )
    return Figure(
        "strategies-in-theory",
        "Three strategies in theory",
        "If a share p of the digits are 1, perseveration gets p right, and matching gets "
        "p²\xa0+\xa0(1\xa0−\xa0p)². These are formulas, so they have no error bars.",
        (Chart("", "Share of digits that are 1", "Accuracy", series, x_range=(0.5, 1)),),
        columns=1,
    )
