"""The events and series of a person's game of Tileworld."""

from collections.abc import Callable, Iterator
from typing import ClassVar

import numpy as np

from cognarium.core.readouts.readout import Columns, Readout
from cognarium.experiments.tileworld.game.game import Steer
from cognarium.experiments.tileworld.game.model import SteeringModel


class SteeringReadout(Readout[SteeringModel]):
    """The moves that a person made."""

    event_columns: ClassVar = {
        "time_s": "When the move was chosen, in the world's seconds since the game began.",
        "decision": "The move's number, from 1.",
        "action": "A heading, or `stay`.",
        "cost_s": "The world's time that it took.",
        "fate": "`moved`, `scored`, `blocked`, `waited`, `dropped`, or `pending` at the end.",
    }
    series_columns: ClassVar = {
        "time_s": "Each whole second of the game, and its end.",
        "score": "The person's score by then.",
    }

    def events(self, start: Callable[[], SteeringModel]) -> Iterator[Columns]:
        """The moves are given one by one, since each wipes out the fate of the one before."""
        game = self.model
        replay = SteeringModel(game.settings, game.seed, game.inputs)
        replay.advance(game.time)
        for done in game.log[: game.applied]:
            if isinstance(done.action, Steer):
                time_s = replay.played_s
                replay.intervene(done.action)
                replay.advance(game.reached)
                scene = replay.scene()
                yield {
                    "time_s": time_s,
                    "decision": scene.moves,
                    "action": done.action.to,
                    "cost_s": scene.cost_s,
                    "fate": scene.outcome or "pending",
                }

    def series(self) -> Iterator[Columns]:
        times_s = np.append(np.arange(0, self.model.played_s), self.model.played_s)
        yield {"time_s": times_s, "score": self.model.scores_at(times_s)}
