"""A fit's tables, from whichever of its models are done."""

import functools
from typing import Any

import numpy as np
import pandas as pd

from cognarium.core.base.errors import InputError
from cognarium.core.base.names import key_of
from cognarium.core.base.values import listed
from cognarium.core.fit_results.comparison import ModelFit, best_for_each, comparison_table
from cognarium.core.fitting.curves import block_edges, mean_of
from cognarium.core.fitting.design import ModelEntry
from cognarium.core.fitting.folder import FitFolder
from cognarium.core.fitting.parts import FIT, FOLD, fit_parts, folds_of
from cognarium.core.people.choices import DataNotice, Games, count_choices

FLAGS = ("on_bound", "not_told_apart")
OWN_COLUMNS = (
    "model",
    "player",
    "n_choices",
    "log_lik",
    "bic",
    "held_out_likelihood",
    "converged",
    "starts_agreeing",
    *FLAGS,
)
EVERYONE = "everyone"


def column_for(parameter: str) -> str:
    """A Python class may call a parameter anything."""
    return f"parameter_{parameter}" if parameter in OWN_COLUMNS else parameter


class FitResults:
    """Reads a folder's finished parts once."""

    def __init__(self, folder: FitFolder) -> None:
        self.folder, self.design, self.task = folder, folder.design, folder.task
        self.people = folder.choices.people
        self.choices = np.array([count_choices(games) for games in self.people.values()])
        self.fits = list(filter(None, map(self._fit_of, self.design.models)))
        if not self.fits:
            raise InputError(f"no model in {folder.path} has been fitted yet. Resume the fit")

    def _fit_of(self, entry: ModelEntry) -> ModelFit | None:
        parts, design = fit_parts(self.design, entry), self.design
        if (results := self.folder.results_of(parts)) is None:
            return None
        held_out = np.full(len(self.people), np.nan)
        for part, result in zip(parts, results, strict=True):
            if part.kind == FOLD:
                held_out[part.first :: folds_of(design)] = result.held_out
            elif part.kind == FIT and not design.pooled:
                held_out[part.first : part.stop] = result.held_out
        log_liks, total = np.concatenate([it.log_liks for it in results]), self.choices.sum()
        penalty = np.log(total) * self.choices / total if design.pooled else np.log(self.choices)
        estimates = [estimate for result in results for estimate in result.estimates]
        return ModelFit(
            entry, estimates, log_liks, len(entry.free) * penalty - 2 * log_liks, held_out
        )

    @property
    def unfinished(self) -> list[ModelEntry]:
        done = {fit.entry.id for fit in self.fits}
        return [entry for entry in self.design.models if entry.id not in done]

    @functools.cached_property
    def ranked(self) -> list[ModelFit]:
        """Best first."""
        by_id = {fit.entry.id: fit for fit in self.fits}
        return [by_id[name] for name in self.comparison["model"]]

    @functools.cached_property
    def best_by_bic(self) -> list[ModelFit]:
        """For each person."""
        places = best_for_each(self.fits, -np.column_stack([fit.bics for fit in self.fits]))
        return [self.fits[place] for place in places]

    @functools.cached_property
    def comparison(self) -> pd.DataFrame:
        return comparison_table(self.fits, self.choices, self.design.seed)

    def fits_table(self) -> pd.DataFrame:
        """A row for each model and person. In a pooled fit they all have the same values."""
        rows: list[dict[str, Any]] = []
        for fit in self.fits:
            names = [number.name for number in fit.entry.free]
            for at, player in enumerate(self.people):
                estimate, count = fit.estimate_for(at), self.choices[at]
                scores = count, fit.log_liks[at], fit.bics[at], np.exp(fit.held_out[at] / count)
                flags = (" ".join(np.compress(getattr(estimate, it), names)) for it in FLAGS)
                own = fit.entry.id, player, *scores, estimate.converged, estimate.agreeing, *flags
                values = zip(map(column_for, names), estimate.values, strict=True)
                rows.append(dict(zip(OWN_COLUMNS, own, strict=True)) | dict(values))
        return pd.DataFrame(rows)

    def estimates_table(self) -> pd.DataFrame:
        """A row for each model, person and parameter, with its 95% interval."""
        players = [EVERYONE] if self.design.pooled else list(self.people)
        rows = [
            (fit.entry.id, player, number.name, *numbers, estimate.converged)
            for fit in self.fits
            for player, estimate in zip(players, fit.estimates, strict=True)
            for number, *numbers in zip(fit.entry.free, *estimate[:5], strict=True)
        ]
        columns = ["model", "player", "parameter", "estimate", "low", "high", *FLAGS, "converged"]
        return pd.DataFrame(rows, columns=columns)

    def rates_of(self, games: Games) -> dict[str, float]:
        rates = [self.task.by_round(game.moves) for game in games]
        return {
            name: mean_of(np.concatenate([it[name] for it in rates])) for name in self.task.rates
        }

    def people_table(self) -> pd.DataFrame:
        rows = []
        for at, (player, games) in enumerate(self.people.items()):
            opponents = listed(
                list(dict.fromkeys(game.opponent for game in games if game.opponent))
            )
            row: dict[str, Any] = {"player": player, "games": len(games)}
            row |= {"opponent": opponents} if self.task.columns.opponent else {}
            row |= {"n_choices": self.choices[at], **self.rates_of(games)}
            row["best_by_bic"] = self.best_by_bic[at].entry.id
            rows.append(row | self._onlookers_rates(games))
        return pd.DataFrame(rows)

    def _onlookers_rates(self, games: Games) -> dict[str, float]:
        """Over all the person's games, each by its length."""
        found: dict[str, list[float]] = {}
        for game in games:
            length = len(game.moves)
            for who, rates in self.task.onlookers(game, block_edges(length, length)).items():
                for name, (rate,) in rates.items():
                    found.setdefault(key_of(f"{who} {name}"), []).extend([rate] * length)
        return {name: float(np.mean(rates)) for name, rates in found.items()}

    def notices_table(self) -> pd.DataFrame:
        return pd.DataFrame(self.folder.choices.notices, columns=list(DataNotice._fields))
