"""One agent against one bot, for a series of games. Time counts rounds, across games."""

from typing import ClassVar

import numpy as np

from cognarium.core.charts import Chart
from cognarium.core.errors import InputError
from cognarium.core.model import Arrays, Model, named_arrays, next_multiple
from cognarium.experiments.rps.curves import win_rate_chart
from cognarium.experiments.rps.players import AGENTS, BASE_RATES
from cognarium.experiments.rps.scene import RpsScene
from cognarium.experiments.rps.settings import RpsSettings
from cognarium.experiments.rps.win_rates import block_lengths, human_rates, over_games
from cognarium_kernels.rps import state
from cognarium_kernels.rps.games import play


def rules_for(settings: RpsSettings) -> state.Rules:
    return state.Rules(
        bot=int(state.Bot[settings.bot]),
        later_bot=int(state.Bot[settings.later_bot if settings.switches else settings.bot]),
        switch_after=settings.first_bots_rounds,
        favoured_probability=settings.favoured_probability,
        model_based=AGENTS[settings.agent].model_based,
        beta=settings.beta,
        forgetting=settings.forgetting,
        lookahead=settings.lookahead,
        points=(settings.tie_points, settings.win_points, settings.loss_points),
        block_rounds=settings.block_rounds,
    )


def agent_for(settings: RpsSettings) -> state.Agent:
    kind = AGENTS[settings.agent]
    added = (BASE_RATES,) if settings.baserate and kind.takes_baserate else ()
    return state.new_agent(kind.tables + added)


def checked_moves(moves: np.ndarray, rounds: int) -> np.ndarray:
    """The kernel indexes by these moves, and they may come from someone else's run file."""
    if moves.dtype != np.int8 or moves.shape[1:] != (rounds, 2) or len(moves) == 0:
        raise InputError("its recorded moves do not fit its settings")
    if ((moves < (state.VOID, state.ROCK)) | (moves > state.SCISSORS)).any():
        raise InputError("its recorded moves are not all rock, paper or scissors")
    return np.array(moves, order="C")


class RpsModel(Model[RpsSettings]):
    units: ClassVar = {
        "tables": "points, or rounds if model-based",
        **dict.fromkeys(("wins", "bot_counts"), "rounds"),
        **dict.fromkeys(("values", "credit"), "points"),
    }

    def __init__(self, settings: RpsSettings, seed: int, inputs: Arrays) -> None:
        super().__init__(settings, seed, inputs)
        self.recorded = np.zeros((0, settings.rounds, 2), np.int8)
        self.people = None
        if settings.replays:
            self.recorded = checked_moves(inputs["moves"], settings.rounds)
            self.people = over_games(human_rates(self.recorded, settings.block_rounds))
        self.games = len(self.recorded) or settings.games
        self.end = self.games * settings.rounds
        self.rules = rules_for(settings)
        self.agent = agent_for(settings)
        self.bot_counts = state.new_bot_counts()
        self.game = state.new_game(settings.rounds)
        self.wins = np.zeros((self.games, settings.blocks))

    def run_to(self, until: int) -> None:
        parts = (self.agent, self.bot_counts, self.game, self.wins, self.recorded)
        play(*parts, self.rules, self.time, until, self.rng)

    def next_stop(self, step: str) -> int:
        return next_multiple(self.time, self.settings.rounds if step == "game" else 1)

    def arrays(self) -> Arrays:
        return {
            "series/wins": self.wins,
            "state/tables": self.agent.tables,
            "state/bot_counts": self.bot_counts,
            **named_arrays("state/game", self.game),
        }

    def results(self) -> dict[str, float]:
        overall = over_games(self.wins.sum(axis=1, keepdims=True) / self.settings.rounds)
        return {
            "win_rate": float(overall.win_rate[0]),
            "win_rate_se": float(overall.se[0]),
            "games_played": self.games,
        }

    def game_and_rounds(self) -> tuple[int, int]:
        """The game to show and its rounds so far. One that has just ended is shown whole."""
        game = max(self.time - 1, 0) // self.settings.rounds
        return game, self.time - game * self.settings.rounds

    def clock(self) -> str:
        game, rounds = self.game_and_rounds()
        return f"Game {game + 1:,} of {self.games:,}, round {rounds:,}"

    def scene(self) -> RpsScene:
        return RpsScene(self.settings, self.game[: self.game_and_rounds()[1]].copy())

    def charts(self) -> tuple[Chart, ...]:
        settings = self.settings
        game, rounds = self.game_and_rounds()
        so_far = block_lengths(rounds, settings.block_rounds)
        this_game = self.wins[game, : len(so_far)] / so_far
        whole = self.wins[: self.time // settings.rounds]
        mean = over_games(whole / block_lengths(settings.rounds, settings.block_rounds))
        return (win_rate_chart(settings, None if self.finished else this_game, mean, self.people),)
