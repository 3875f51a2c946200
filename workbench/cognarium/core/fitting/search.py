"""Maximum likelihood, by scipy's optimisers from several starts."""

import itertools
import math
from collections.abc import Sequence
from concurrent.futures import CancelledError
from typing import NamedTuple

import numpy as np
from scipy import optimize
from threadpoolctl import ThreadpoolController

from cognarium.core.charts import Numbers
from cognarium.core.fitting.design import FreeNumber
from cognarium.core.fitting.models import Likelihood
from cognarium.core.user_code.stopping import is_code_unwanted

# SLSQP learns the whole curvature, so it needs a quarter of the steps that L-BFGS-B does here.
TOLERANCE, MOST_STEPS = 1e-5, 600
# Two starts found the same peak if their log-likelihoods lie this close.
SAME_PEAK = 0.01
# A later start lies this share of the way from the model's own values to a random point. The far
# corners of a range make the model so sure of itself that the slope says little.
REACH = (0.05, 0.5)
IMPOSSIBLE = 1e12
# A peak is sought again if a step of at most this many units promises to gain as much.
SMALL_STEP = 1e-3
# On several threads it rounds differently, which can lead a search to another peak.
LINEAR_ALGEBRA = ThreadpoolController().select(user_api="blas")


class Peak(NamedTuple):
    """The best values that were found."""

    values: Numbers
    log_lik: float
    converged: bool
    agreeing: int  # starts that reached it


class Objective:
    """Minus the log-likelihood, over the numbers that are not whole, in units that suit SLSQP.

    A unit is the range over the root of the number of choices, which is roughly a standard error.
    """

    def __init__(self, likelihood: Likelihood, free: Sequence[FreeNumber], counted: Numbers):
        self._likelihood, self._counted = likelihood, counted
        self.smooth = np.flatnonzero([not number.is_whole for number in free])
        self.values = np.array([number.value for number in free], float)
        self.low, self.high = np.array([(it.low, it.high) for it in free]).reshape(-1, 2).T
        self.unit = (self.high - self.low)[self.smooth] / math.sqrt(max(counted.sum(), 1))
        self.lowest, self.highest = (end[self.smooth] / self.unit for end in (self.low, self.high))

    def log_likelihood(self, values: Numbers) -> tuple[float, Numbers]:
        if is_code_unwanted():
            raise CancelledError
        return self._likelihood.log_likelihood(values, self._counted)

    def at(self, point: Numbers) -> Numbers:
        """Rounding must not take a value past its range, where a model may mean nothing."""
        self.values[self.smooth] = point * self.unit
        values: Numbers = np.minimum(np.maximum(self.values, self.low), self.high)
        return values

    def with_slope(self, point: Numbers) -> tuple[float, Numbers]:
        total, gradient = self.log_likelihood(self.at(point))
        if not total > -IMPOSSIBLE:
            return IMPOSSIBLE, np.zeros(len(point))
        if self._likelihood.has_gradient:
            return -total, -gradient[self.smooth] * self.unit
        steps = np.where(point + 1e-6 > self.highest, -1e-6, 1e-6)
        nearby = np.array([self.log_likelihood(self.at(point + it))[0] for it in np.diag(steps)])
        return -total, np.where(nearby > -IMPOSSIBLE, (total - nearby) / steps, 0.0)

    def climb(self, start: Numbers, method: str = "SLSQP") -> Peak:
        self.values[:] = start
        if not len(self.smooth):
            return Peak(start, max(self.log_likelihood(start)[0], -IMPOSSIBLE), True, 1)
        tolerance = {"ftol": TOLERANCE if method == "SLSQP" else 1e-10}
        found = optimize.minimize(
            self.with_slope,
            start[self.smooth] / self.unit,
            jac=True,
            method=method,
            bounds=optimize.Bounds(self.lowest, self.highest),
            options={"maxiter": MOST_STEPS, **tolerance},
        )
        converged = bool(found.success) and found.fun < IMPOSSIBLE
        return Peak(self.at(found.x), -float(found.fun), converged, 1)

    def can_climb(self, peak: Peak) -> bool:
        """SLSQP may stop on a steep slope and call it success."""
        self.values[:] = peak.values
        point = peak.values[self.smooth] / self.unit
        slope = self.with_slope(point)[1]
        step = (
            np.clip(point - np.clip(slope, -SMALL_STEP, SMALL_STEP), self.lowest, self.highest)
            - point
        )
        return bool(-step @ slope > SMALL_STEP)


def starts_for(free: Sequence[FreeNumber], count: int, rng: np.random.Generator) -> list[Numbers]:
    """The model's own values, and then others. Each comes with every choice of whole numbers."""
    own, low, high = np.array([it[2:5] for it in free], float).reshape(-1, 3).T
    reaches = rng.uniform(*REACH, (count - 1, 1)) * bool(free)
    starts = [own, *(own + reaches * (rng.uniform(low, high, (count - 1, len(own))) - own))]
    whole = [at for at, number in enumerate(free) if number.is_whole]
    levels = [range(math.ceil(low[at]), math.floor(high[at]) + 1) for at in whole]
    every = []
    for chosen, start in itertools.product(itertools.product(*levels), starts):
        every.append(start.copy())
        every[-1][whole] = chosen
    return every


def find_peak(
    likelihood: Likelihood,
    free: Sequence[FreeNumber],
    counted: Numbers,
    starts: int,
    rng: np.random.Generator,
) -> Peak:
    """No start depends on the data, so none can carry in what was held out."""
    objective = Objective(likelihood, free, counted)
    peaks = [objective.climb(start) for start in starts_for(free, starts, rng)]
    best = max(peaks, key=lambda peak: peak.log_lik)
    if len(objective.smooth) and (not best.converged or objective.can_climb(best)):
        again = objective.climb(best.values, "L-BFGS-B")
        # It stops with a complaint wherever no step gains anything, as on the very peak.
        is_settled = again.log_lik - best.log_lik < SAME_PEAK and best.log_lik > -IMPOSSIBLE
        better = again if again.log_lik >= best.log_lik else best
        best = better._replace(converged=again.converged or is_settled)
    agreeing = sum(peak.log_lik > best.log_lik - SAME_PEAK for peak in peaks)
    return best._replace(agreeing=max(agreeing, 1))
