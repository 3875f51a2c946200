"""Tileworld for Gymnasium. The player has the seat that a Python agent would have."""

from dataclasses import replace
from typing import Any, ClassVar

import gymnasium
import numpy as np

from cognarium.experiments.tileworld import EXPERIMENT
from cognarium.experiments.tileworld.inspect.own_moves import MOVES, move_of, reward_for
from cognarium.experiments.tileworld.model.model import TileworldModel
from cognarium.experiments.tileworld.model.own_seat import OwnSeat
from cognarium.experiments.tileworld.model.results import agents_mean
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium.gym.environment import ExperimentEnv, Info, Observation
from cognarium.gym.pictures import PLAYER, as_pixels, as_text
from cognarium_kernels.tileworld.codes import WALL, kind_of, offset_of


class SeatedSettings(TileworldSettings):
    """The experiment's settings, with a seat for the player though no file is named."""

    @property
    def has_own_agent(self) -> bool:
        return True


class TileworldEnv(ExperimentEnv[TileworldModel]):
    """A step is one decision, and lasts until its move falls due."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 5}  # noqa: RUF012
    moves: ClassVar = MOVES
    refused: ClassVar = {"own_agent": "has no place here, since your actions steer that agent"}

    def __init__(self, render_mode: str | None = None, **settings: object) -> None:
        super().__init__(replace(EXPERIMENT, settings=SeatedSettings), settings, render_mode)
        self._radius = self._model.settings.sight_radius
        side = 2 * self._radius + 1
        self.observation_space = gymnasium.spaces.Box(0, WALL, (side, side), np.int8)

    @property
    def _seat(self) -> OwnSeat:
        assert self._model.own_seat
        return self._model.own_seat

    def _begin(self) -> None:
        self._model.advance(1)

    def _play(self, move: int) -> float:
        model, seat, settings = self._model, self._seat, self._model.settings
        seat.choose(move, settings)
        model.advance(seat.due_tick + 1)
        if model.tick + settings.own_move_ticks >= model.end:
            # No further move could fall due, but the others play the game out.
            seat.choose(move_of(seat.pending_action), settings)
            model.advance(model.end)
        return reward_for(seat.outcome, settings)

    def _observation(self) -> Observation:
        """North is up, so a row counts southward."""
        radius = self._radius
        grid = np.zeros((2 * radius + 1, 2 * radius + 1), np.int8)
        for item in self._seat.items:
            east, north = offset_of(item)
            grid[radius - north, radius + east] = kind_of(item)
        return grid

    def _info(self) -> Info:
        model, seat = self._model, self._seat
        scores = model.world.agents["holes_filled"] * model.settings.reward
        info = {
            "time_s": model.tick * model.rules.tick_ms / 1000,
            "outcome": seat.outcome,
            "score": float(scores[-1]),
            "solver_action": move_of(seat.pending_action),
        }
        return info | ({"others_score": agents_mean(scores[:-1])} if len(scores) > 1 else {})

    def render(self) -> Any:
        """The whole world, which is more than the player sees."""
        if self.render_mode is None:
            return None
        world = self._model.world
        squares = world.squares.copy()
        squares[world.agents["north"][-1], world.agents["east"][-1]] = PLAYER
        return (as_text if self.render_mode == "ansi" else as_pixels)(squares[::-1])
