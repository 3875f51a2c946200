"""Rock-paper-scissors for Gymnasium. The player has the agent's seat."""

from typing import Any, ClassVar

import gymnasium
import numpy as np

from cognarium.experiments.rps import EXPERIMENT
from cognarium.experiments.rps.inspect.contestant import AGENT
from cognarium.experiments.rps.inspect.contexts import MOVES
from cognarium.experiments.rps.model.model import RpsModel
from cognarium.gym.environment import ExperimentEnv, Info, Observation
from cognarium_kernels.rps.state import LOSS, OUTCOME_OF, TIE, WIN

# No built-in or built bot's situation goes further back.
ROUNDS_SEEN = 2
NO_MOVE = len(MOVES)
OUTCOMES = {TIE: "tie", WIN: "win", LOSS: "loss"}
REASONS = {
    "has no place here, since your actions are the agent's moves": (
        "agent",
        "beta",
        "forgetting",
        "baserate",
        "lookahead",
    ),
    "has no place here, since play is always free": ("mode", "data"),
    "has no place here, since each episode is one game": ("games",),
}


class RpsEnv(ExperimentEnv[RpsModel]):
    """A step is one round."""

    metadata = {"render_modes": ["ansi"], "render_fps": 5}  # noqa: RUF012
    moves: ClassVar = MOVES
    refused: ClassVar = {name: reason for reason, names in REASONS.items() for name in names}
    fixed: ClassVar = {"games": 1}

    def __init__(self, render_mode: str | None = None, **settings: object) -> None:
        super().__init__(EXPERIMENT, settings, render_mode)
        self.observation_space = gymnasium.spaces.MultiDiscrete([NO_MOVE + 1] * 2 * ROUNDS_SEEN)

    def _play(self, move: int) -> float:
        played = self._model.play_move(move)
        return self._model.settings.points[int(OUTCOME_OF[played.own, played.bot])]

    def _latest_moves(self) -> list[tuple[int, int]]:
        """The player's and the bot's, newest first."""
        rounds = self._model.rounds_of(AGENT)[-ROUNDS_SEEN:][::-1]
        return list(zip(rounds["own"].tolist(), rounds["bot"].tolist(), strict=True))

    def _observation(self) -> Observation:
        moves = self._latest_moves() + [(NO_MOVE, NO_MOVE)] * ROUNDS_SEEN
        return np.array(moves[:ROUNDS_SEEN], np.int64).ravel()

    def _info(self) -> Info:
        model, latest = self._model, self._latest_moves()
        outcome = OUTCOMES[OUTCOME_OF[latest[0]]] if latest else ""
        return {"round": model.time, "outcome": outcome, "wins": model.count("win", AGENT)}

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        if not (latest := self._latest_moves()):
            return "No round has been played.\n"
        (own, bot), info = latest[0], self._info()
        return f"Round {info['round']}: {MOVES[own]} against {MOVES[bot]}, a {info['outcome']}.\n"
