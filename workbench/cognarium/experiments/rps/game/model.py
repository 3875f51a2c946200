"""A person against a bot. Time counts rounds.

The bot moves by the functions that the agents' kernel is built from. One round at a time needs no
compiling, so a student never waits for it.
"""

import numpy as np

from cognarium.core.charts import Numbers
from cognarium.core.games.game import GameModel
from cognarium.core.interventions import Edit
from cognarium.core.model import Arrays
from cognarium.experiments.rps.game.game import (
    DRAWN_FROM,
    ROUNDS_SHOWN,
    MatchScene,
    MatchSettings,
    Throw,
)
from cognarium.experiments.rps.inspect.contexts import MOVES
from cognarium.experiments.rps.model.model import RpsModel
from cognarium.experiments.rps.model.seating import rules_for
from cognarium.experiments.rps.settings import RpsSettings
from cognarium_kernels.chance import below
from cognarium_kernels.rps import state
from cognarium_kernels.rps.adaptive import count_opponent
from cognarium_kernels.rps.games import apply_bots_rule, move_bot


class MatchModel(GameModel[MatchSettings, MatchScene]):
    """A bot, and the rounds that a person has played against it."""

    readout = "cognarium.experiments.rps.game.readout:MatchReadout"

    def __init__(self, settings: MatchSettings, seed: int, inputs: Arrays) -> None:
        super().__init__(settings, seed, inputs)
        self.end = settings.rounds
        candidates = DRAWN_FROM.get(settings.bot, (settings.bot,))
        self.bot = candidates[below(len(candidates), self.rng)]
        self.rules = rules_for(RpsSettings(bot=self.bot, rounds=self.end))
        self._game, self._workings = state.new_game(self.end), state.new_workings()
        self.bot_counts = state.new_bot_counts()

    def edit(self, edit: Edit) -> None:
        assert isinstance(edit, Throw)
        self._game[self.time].own = MOVES.index(edit.move)

    def run_to(self, until: int) -> None:
        this, workings = self._game[self.time], self._workings[0]
        apply_bots_rule(self.bot_counts, self._game, self.time, self.rules)
        move_bot(this, workings, self.rules, self.rng)
        count_opponent(self.bot_counts, self._game, self.time, workings)

    def warm_up(self) -> None:
        """The debrief needs the kernels of the agents and of the fits."""
        RpsModel(RpsSettings(games=1, rounds=1), self.seed, {}).warm_up()

    def moves(self) -> Numbers:
        """(round, person or bot), as a recorded game is."""
        played = self._game[: self.reached]
        return np.stack([played["own"], played["bot"]], axis=1)

    def outcomes(self) -> Numbers:
        own, bot = self.moves().T
        outcomes: Numbers = state.OUTCOME_OF[own, bot]
        return outcomes

    def arrays(self) -> Arrays:
        return {
            "series/own": self._game["own"],
            "series/bot": self._game["bot"],
            "state/bot_counts": self.bot_counts,
        }

    def results(self) -> dict[str, float]:
        scene = self.scene()
        return {"win_rate": scene.tally[state.WIN] / self.reached, "points": scene.points}

    def moment(self, time: int) -> str:
        return f"Round {time:,}"

    def clock(self) -> str:
        return f"{self.moment(self.reached)} of {self.end:,}"

    def scene(self) -> MatchScene:
        recent = tuple((own, bot) for own, bot in self.moves()[-ROUNDS_SHOWN:].tolist())
        tally = np.bincount(self.outcomes(), minlength=3)
        return MatchScene(recent, tuple(tally.tolist()), float(tally @ self.rules.points))
