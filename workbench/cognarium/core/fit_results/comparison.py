"""Comparing models over the same people, with intervals from resampling those people."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from cognarium.core.charts import Numbers
from cognarium.core.fitting.design import ModelEntry, generator_for
from cognarium.core.fitting.parts import ModelEstimate

RESAMPLES, AT_ONCE = 2000, 100
ENDS = (2.5, 97.5)
FLAG_WORDS = ("on a bound", "not pinned down", "did not converge")


class ModelFit(NamedTuple):
    """A model whose fits are all done. Each array has an entry for each person."""

    entry: ModelEntry
    estimates: list[ModelEstimate]  # one alone if the fit is pooled
    log_liks: Numbers
    bics: Numbers  # in a pooled fit, each has a share of the penalty by their number of choices
    held_out: Numbers  # summed ln p, or NaN if nobody could be held out

    def estimate_for(self, person: int) -> ModelEstimate:
        return self.estimates[person if len(self.estimates) > 1 else 0]

    def estimate_rows(self, person: int) -> list[tuple[str, float, float, float, str]]:
        """Each parameter's label, estimate, interval, and flags in words."""
        estimate, rows = self.estimate_for(person), []
        for number, value, low, high, *flags in zip(self.entry.free, *estimate[:5], strict=True):
            flagged = np.compress([*flags, not estimate.converged], FLAG_WORDS)
            rows.append((number.label, value, low, high, ", ".join(flagged).capitalize()))
        return rows


def resampled_sums(by_person: Numbers, seed: int) -> Numbers:
    """From (person, column) to (resample, column). The draws are the same whatever the columns."""
    rng, count = generator_for(seed, "resamples"), len(by_person)
    draws = (
        rng.multinomial(count, np.full(count, 1 / count), AT_ONCE)
        for _ in range(0, RESAMPLES, AT_ONCE)
    )
    return np.concatenate([np.einsum("rp,pc->rc", each.astype(float), by_person) for each in draws])


def best_for_each(fits: Sequence[ModelFit], scores: Numbers) -> Numbers:
    """(row): the model with the highest (row, model) score. A tie goes to the simpler."""
    simplest_first = np.argsort([len(fit.entry.free) for fit in fits], kind="stable")
    return np.asarray(simplest_first[np.round(scores[:, simplest_first], 9).argmax(axis=1)])


def comparison_table(fits: Sequence[ModelFit], choices: Numbers, seed: int) -> pd.DataFrame:
    """Best first, by held-out likelihood. A gap is taken within each resample, from the best."""
    bics, held = (
        np.column_stack([getattr(fit, name) for fit in fits]) for name in ("bics", "held_out")
    )
    sums, count = resampled_sums(np.column_stack([choices, bics, held]), seed), len(fits)
    likelihood, bic = np.exp(held.sum(axis=0) / choices.sum()), bics.sum(axis=0)
    bic_draws, draws = sums[:, 1 : 1 + count], np.exp(sums[:, 1 + count :] / sums[:, :1])
    has_held_out = bool(np.isfinite(likelihood).all())
    best, lowest = likelihood.argmax(), bic.argmin()

    def with_interval(name: str, values: Numbers, resampled: Numbers) -> dict[str, Numbers]:
        low, high = np.percentile(resampled, ENDS, axis=0) * (1 if len(choices) > 1 else np.nan)
        return {name: values, f"{name}_low": low, f"{name}_high": high}

    def wins(scores: Numbers) -> Numbers:
        return np.bincount(best_for_each(fits, scores), minlength=count)

    table = pd.DataFrame(
        {
            "model": [fit.entry.id for fit in fits],
            "name": [fit.entry.name for fit in fits],
            "parameters": [len(fit.entry.free) for fit in fits],
            "log_lik": [fit.log_liks.sum() for fit in fits],
            **with_interval("bic", bic, bic_draws),
            **with_interval("held_out_likelihood", likelihood, draws),
            **with_interval(
                "held_out_gap", likelihood[best] - likelihood, draws[:, [best]] - draws
            ),
            **with_interval("bic_gap", bic - bic[lowest], bic_draws - bic_draws[:, [lowest]]),
            "people_best_by_bic": wins(-bics),
            "people_best_held_out": wins(held) if has_held_out else np.nan,
        }
    )
    order = "held_out_gap" if has_held_out else "bic_gap"
    return table.sort_values([order, "parameters"], kind="stable", ignore_index=True)
