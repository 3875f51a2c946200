"""The checks of Wilson and Collins (2019): recovering parameters and models, and playing freely."""

import functools
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, cast

import numpy as np
import pandas as pd

from cognarium.core.base.errors import InputError
from cognarium.core.charts import Numbers
from cognarium.core.fit_results.comparison import best_for_each
from cognarium.core.fit_results.results import FitResults
from cognarium.core.fitting.curves import block_edges, block_rounds_for, by_block, over_games
from cognarium.core.fitting.design import ModelEntry
from cognarium.core.fitting.parts import PLAY, RECOVER, SimulatedData, check_parts
from cognarium.core.people.choices import RecordedGame

PEOPLE, ALL_OPPONENTS, MOST_OPPONENTS = "people", "", 15
NOT_CHECKED = (
    "this fit has not been checked. Press Check the result, or give cognarium fit --recover N"
)

Curves = dict[str, list[float] | Numbers]  # one game's rates by block


class ModelCheck(NamedTuple):
    """All that one model made, at its fitted values."""

    entry: ModelEntry
    simulations: list[SimulatedData]
    curves: list[Curves]  # for each game


def opponents_of(games: list[RecordedGame]) -> dict[str, list[int]]:
    """The places of each opponent's games. Too many opponents are taken as one."""
    found: dict[str, list[int]] = {}
    for place, game in enumerate(games):
        found.setdefault(game.opponent, []).append(place)
    is_useful = 1 < len(found) <= min(MOST_OPPONENTS, len(games) / 2) and ALL_OPPONENTS not in found
    return found if is_useful else {ALL_OPPONENTS: list(range(len(games)))}


def correlation(one: Numbers, other: Numbers) -> float:
    """Spearman's, since a few estimates on a far bound would decide Pearson's."""
    ranks = [pd.Series(each).round(9).rank().to_numpy() for each in (one, other)]
    if len(one) < 3 or np.ptp(ranks[0]) == 0:
        return np.nan
    return float(np.corrcoef(np.array(ranks))[0, 1]) if np.ptp(ranks[1]) else 0.0


class FitChecks:
    """Raises InputError unless every check is done."""

    def __init__(self, results: FitResults) -> None:
        self.results, self.design, self.task = results, results.design, results.task
        self.games = [game for games in results.people.values() for game in games]
        self.block_rounds = block_rounds_for(self.games)
        if results.unfinished or not self.design.recover:
            raise InputError(NOT_CHECKED)
        self.models = [self._check_of(fit.entry) for fit in results.ranked]

    def _check_of(self, entry: ModelEntry) -> ModelCheck:
        parts = check_parts(self.design, entry)
        simulated, played = (
            self.results.folder.results_of([part for part in parts if part.kind == kind])
            for kind in (RECOVER, PLAY)
        )
        curves: list[Curves] = [dict(curve) for result in played or () for curve in result.curves]
        is_whole = len(curves) == len(self.games) and all(
            it.keys() == self.task.rates.keys() for it in curves
        )
        if simulated is None or not is_whole:
            raise InputError("the checks of this fit are unfinished. Resume it")
        return ModelCheck(entry, [it for result in simulated for it in result.simulations], curves)

    @functools.cached_property
    def recovery(self) -> pd.DataFrame:
        """A row for each model, simulation and parameter."""
        rows = [
            (check.entry.id, count, number.name, generated, recovered)
            for check in self.models
            for count, simulation in enumerate(check.simulations, 1)
            for number, generated, recovered in zip(check.entry.free, *simulation[:2], strict=True)
        ]
        return pd.DataFrame(
            rows, columns=["model", "simulation", "parameter", "generated", "recovered"]
        )

    @functools.cached_property
    def recovery_summary(self) -> pd.DataFrame:
        rows = [
            (
                *names,
                correlation(part["generated"].to_numpy(), part["recovered"].to_numpy()),
                (part["recovered"] - part["generated"]).abs().median(),
            )
            for names, part in self.recovery.groupby(["model", "parameter"], sort=False)
        ]
        return pd.DataFrame(rows, columns=["model", "parameter", "correlation", "median_error"])

    @functools.cached_property
    def shares(self) -> Numbers:
        """(maker, winner), in the order of `models`: how often each has the lowest BIC."""
        order = [self.design.models.index(check.entry) for check in self.models]
        rows = []
        for check in self.models:
            bics = np.array([simulation.bics for simulation in check.simulations])[:, order]
            winners = best_for_each(self.results.ranked, -bics)
            rows.append(np.bincount(winners, minlength=len(order)) / len(winners))
        return np.array(rows)

    def confusion(self) -> pd.DataFrame:
        ids = [check.entry.id for check in self.models]
        table = pd.DataFrame(self.shares, columns=ids)
        table.insert(0, "made_by", ids, allow_duplicates=True)
        return table

    @functools.cached_property
    def _players(self) -> list[tuple[str, list[Curves]]]:
        return list(self._each_player())

    def _each_player(self) -> Iterator[tuple[str, list[Curves]]]:
        size, rates = self.block_rounds, (self.task.by_round(game.moves) for game in self.games)
        yield PEOPLE, [{name: by_block(it, size) for name, it in each.items()} for each in rates]
        yield from ((check.entry.id, check.curves) for check in self.models)
        others: dict[str, list[Curves]] = {}
        for place, game in enumerate(self.games):
            for who, curves in self.task.onlookers(
                game, block_edges(len(game.moves), size)
            ).items():
                blank: Curves = dict.fromkeys(self.task.rates, np.full(1, np.nan))
                others.setdefault(who, [blank] * len(self.games))[place] = dict(curves)
        yield from others.items()

    @functools.cached_property
    def free_play(self) -> pd.DataFrame:
        """A row for each measure, player, opponent and block. The people are the first player."""
        parts, opponents = [], opponents_of(self.games)
        for place, (who, curves) in enumerate(self._players):
            for name in self.task.rates:
                for opponent, games in opponents.items():
                    mean, error, count = over_games([curves[at][name] for at in games])
                    labels = {"measure": name, "who": who, "place": place, "opponent": opponent}
                    numbers = {
                        "block": np.arange(len(mean)) + 1,
                        "mean": mean,
                        "se": error,
                        "n": count,
                    }
                    parts.append(pd.DataFrame(labels | numbers))
        return pd.concat(parts, ignore_index=True)

    def free_play_table(self) -> pd.DataFrame:
        return self.free_play.drop(columns="place")

    def _gap_error(self, name: str, place: int) -> float:
        """The standard error, over games, of a player's mean rate minus the person's."""
        theirs, own = (
            pd.DataFrame([list(game[name]) for game in self._players[at][1]]).mean(axis=1)
            for at in (0, place)
        )
        return float(cast(float, (own - theirs).sem()))

    @functools.cached_property
    def free_play_summary(self) -> pd.DataFrame:
        """Each player's mean, and how far its curves lie from the people's, block by block.

        `noise` is the distance that sampling alone would give two sets of curves like these.
        """
        rows = []
        for name, table in self.free_play.dropna(subset="mean").groupby("measure", sort=False):
            people = table[table["place"] == 0][["opponent", "block", "mean", "se"]]
            for _, own in table.groupby("place"):
                both = own.merge(people, on=["opponent", "block"], suffixes=("", "_people"))
                gap = np.average((both["mean"] - both["mean_people"]) ** 2, weights=both["n"])
                noise = (both["se"] ** 2 + both["se_people"] ** 2).mean()
                mean = np.average(own["mean"], weights=own["n"])
                who, error = own["who"].iloc[0], self._gap_error(str(name), own["place"].iloc[0])
                rows.append((name, who, mean, error, np.sqrt(gap), np.sqrt(noise)))
        return pd.DataFrame(rows, columns=["measure", "who", "mean", "gap_se", "distance", "noise"])


def checks_of(results: FitResults) -> FitChecks | None:
    with suppress(InputError):
        return FitChecks(results)
    return None
