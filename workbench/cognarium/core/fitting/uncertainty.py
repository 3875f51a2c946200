"""How well a peak is pinned down: 95% intervals from its curvature, and flags."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cognarium.core.charts import Numbers
from cognarium.core.fitting.design import FreeNumber
from cognarium.core.fitting.models import Likelihood
from cognarium.core.fitting.search import Objective

Z = 1.959964
DROP = Z**2 / 2  # in log-likelihood, at the ends of an interval
# Shares of a range: how near its end counts as on it, and the step of a difference.
ON_BOUND, STEP = 1e-6, 1e-5
# Two estimates that go together this closely can stand in for each other.
TANGLED = 0.99
HARDLY_MOVED = 0.01  # of its range, while others cross theirs
LEAST_CURVATURE = 1e-6  # over a whole range, so that a flat direction has a finite variance


class Spread(NamedTuple):
    """For each free number. A whole number has no interval."""

    low: Numbers
    high: Numbers
    on_bound: Numbers
    not_told_apart: Numbers


class Slopes:
    """Gradients of the log-likelihood, with each smooth number as a share of its range."""

    def __init__(self, likelihood: Likelihood, free: Sequence[FreeNumber], counted: Numbers):
        self._objective = objective = Objective(likelihood, free, counted)
        self.smooth, self.width = (
            objective.smooth,
            (objective.high - objective.low)[objective.smooth],
        )
        self._step = STEP if likelihood.has_gradient else 10 * STEP

    def at(self, values: Numbers) -> Numbers:
        objective = self._objective
        objective.values[:] = values
        slope: Numbers = -objective.with_slope(values[self.smooth] / objective.unit)[1]
        return np.asarray(slope / objective.unit * self.width)

    def curvature(self, values: Numbers, slope: Numbers) -> Numbers:
        """Minus the Hessian, by differences that stay inside the ranges."""
        rows = []
        for place, width in zip(self.smooth, self.width, strict=True):
            moved, step = values.copy(), self._step
            step = -step if values[place] + step * width > self._objective.high[place] else step
            moved[place] += step * width
            rows.append((slope - self.at(moved)) / step)
        return np.asarray((np.array(rows) + np.transpose(rows)) / 2)


def covariance_of(curvature: Numbers, scores: Numbers | None) -> Numbers:
    """People differ, so with each one's slope in `scores` it is at least the sandwich estimate."""
    sizes, directions = np.linalg.eigh(curvature)
    # A flat direction ends where the ranges do, so a number that it hardly moves stays known.
    least = np.where(np.abs(directions) < HARDLY_MOVED, 1, LEAST_CURVATURE)
    scaled = directions / np.sqrt(np.maximum(sizes, least))
    covariance: Numbers = scaled @ scaled.T
    if scores is None or len(scores) < 2:
        return covariance
    sandwich = (((scores - scores.mean(axis=0)) @ covariance) ** 2).sum(axis=0)
    widening = np.sqrt(
        np.maximum(sandwich * len(scores) / (len(scores) - 1) / np.diag(covariance), 1)
    )
    return np.asarray(covariance * np.outer(widening, widening))


def reach_from_bound(slope: Numbers, curvature: Numbers) -> Numbers:
    """How far in the log-likelihood has fallen by DROP, with the other numbers held still."""
    steepness = np.abs(slope) + np.sqrt(slope**2 + 2 * DROP * np.maximum(curvature, 0))
    return np.asarray(2 * DROP / np.maximum(steepness, LEAST_CURVATURE))


def spread_of(
    likelihood: Likelihood,
    free: Sequence[FreeNumber],
    values: Numbers,
    counted: Numbers,
    people: Sequence[tuple[Likelihood, Numbers]] = (),
) -> Spread:
    """`people` has each person's own likelihood and counted rounds, if the fit is pooled."""
    low, high = np.full((2, len(free)), np.nan)
    on_bound, not_told_apart = np.zeros((2, len(free)), bool)
    slopes = Slopes(likelihood, free, counted)
    if not len(smooth := slopes.smooth):
        return Spread(low, high, on_bound, not_told_apart)
    lowest, highest = np.array([(it.low, it.high) for it in free])[smooth].T
    share, slope = (values[smooth] - lowest) / slopes.width, slopes.at(values)
    curvature, inside = slopes.curvature(values, slope), np.abs(share - 0.5) < 0.5 - ON_BOUND
    reach = reach_from_bound(slope, np.diag(curvature))
    is_tangled = np.zeros(len(smooth), bool)
    if inside.any():
        scores = np.array([Slopes(each, free, own).at(values)[inside] for each, own in people])
        covariance = covariance_of(curvature[inside][:, inside], scores if people else None)
        errors = np.sqrt(np.diag(covariance))
        together = np.abs(covariance / np.outer(errors, errors)) - np.eye(len(errors))
        reach[inside], is_tangled[inside] = Z * errors, (together > TANGLED).any(axis=1)
    low[smooth] = np.maximum(values[smooth] - reach * slopes.width, lowest)
    high[smooth] = np.minimum(values[smooth] + reach * slopes.width, highest)
    on_bound[smooth] = ~inside
    not_told_apart[smooth] = is_tangled | (reach >= np.maximum(share, 1 - share))
    return Spread(low, high, on_bound, not_told_apart)
