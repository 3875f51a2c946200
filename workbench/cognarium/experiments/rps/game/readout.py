"""The events and series of a person's game against a bot."""

from collections.abc import Callable, Iterator
from typing import ClassVar

import numpy as np

from cognarium.core.charts import Numbers
from cognarium.core.readouts.readout import Columns, Readout
from cognarium.experiments.rps.game.model import MatchModel
from cognarium.experiments.rps.inspect.round_words import moves_in_words
from cognarium.experiments.rps.model.readout import ROUND_COLUMNS
from cognarium.experiments.rps.model.seating import rules_for
from cognarium.experiments.rps.settings import RpsSettings
from cognarium_kernels.rps.state import WIN


class MatchReadout(Readout[MatchModel]):
    """The rounds that a person played. Nothing here gives the bot's rule away."""

    event_columns: ClassVar = {**ROUND_COLUMNS, "move": "The person's move."}
    series_columns: ClassVar = {
        "round": "The round, from 1.",
        "win_rate": "The person's win rate so far.",
        "points": "Their points so far.",
    }

    def _points(self) -> Numbers:
        return np.take(np.array(rules_for(RpsSettings()).points, float), self.model.outcomes())

    def events(self, start: Callable[[], MatchModel]) -> Iterator[Columns]:
        rounds, points = np.arange(self.model.reached) + 1, self._points()
        yield {
            "game": 1,
            "round": rounds,
            **moves_in_words(*self.model.moves().T),
            "points": points,
        }

    def series(self) -> Iterator[Columns]:
        rounds, wins = np.arange(self.model.reached) + 1, np.cumsum(self.model.outcomes() == WIN)
        yield {"round": rounds, "win_rate": wins / rounds, "points": self._points().cumsum()}
