"""One agent against one bot, for a series of games. Time counts rounds, across games."""

from typing import ClassVar

import numpy as np

from cognarium.core.base.errors import InputError, SettingsError
from cognarium.core.charts import Chart
from cognarium.core.model import (
    Arrays,
    Focus,
    Model,
    named_arrays,
    next_multiple,
    previous_multiple,
)
from cognarium.experiments.rps.data.dropped import exclusions_among
from cognarium.experiments.rps.data.win_rates import block_lengths, human_rates, over_games
from cognarium.experiments.rps.inspect.inspection import (
    AGENT,
    BOT,
    People,
    RpsInspection,
    excerpt_of,
    people_of,
)
from cognarium.experiments.rps.inspect.scene import ROUNDS_SHOWN, RpsScene
from cognarium.experiments.rps.inspect.situations import compare
from cognarium.experiments.rps.model.checks import check_arrays
from cognarium.experiments.rps.model.curves import whole_run_chart, win_rate_chart
from cognarium.experiments.rps.players import AGENTS, BASE_RATES
from cognarium.experiments.rps.settings import RpsSettings
from cognarium_kernels.rps import state
from cognarium_kernels.rps.agents import start_afresh
from cognarium_kernels.rps.games import play
from cognarium_kernels.rps.softmax import softmax_by_round


def rules_for(settings: RpsSettings) -> state.RpsRules:
    return state.RpsRules(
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


def tables_for(settings: RpsSettings) -> tuple[state.TableKind, ...]:
    kind = AGENTS[settings.agent]
    return kind.tables + ((BASE_RATES,) if settings.baserate and kind.takes_baserate else ())


def checked_moves(moves: np.ndarray, rounds: int) -> np.ndarray:
    """The kernel indexes by these moves, and they may come from someone else's run file."""
    if moves.dtype != np.int8 or moves.shape[1:] != (rounds, 2) or len(moves) == 0:
        raise InputError("its recorded moves do not fit its settings")
    if ((moves < (state.VOID, state.ROCK)) | (moves > state.SCISSORS)).any():
        raise InputError("its recorded moves are not all rock, paper or scissors")
    return np.array(moves, order="C")


class RpsModel(Model[RpsSettings, RpsScene, RpsInspection]):
    """An agent, a bot and their series of games."""

    units: ClassVar = {
        **dict.fromkeys(("tables", "tables_before"), "points, or rounds if model-based"),
        **dict.fromkeys(("wins", "bot_counts", "tallies"), "rounds"),
        **dict.fromkeys(("values", "parts", "credit"), "points"),
    }
    optional = ("state/workings/", "state/tallies")
    readout = "cognarium.experiments.rps.model.readout:RpsReadout"

    def __init__(self, settings: RpsSettings, seed: int, inputs: Arrays) -> None:
        super().__init__(settings, seed, inputs)
        self.recorded = np.zeros((0, settings.rounds, 2), np.int8)
        self.people = None
        self._persons: People = ()
        if settings.replays:
            self.recorded = checked_moves(inputs["moves"], settings.rounds)
            self.people = over_games(human_rates(self.recorded, settings.block_rounds))
            self._persons = people_of(self.recorded, inputs.get("game_numbers"))
        self.games = len(self.recorded) or settings.games
        self.end = self.games * settings.rounds
        self._rules = rules_for(settings)
        self._tables = tables_for(settings)
        self._agent = state.new_agent(self._tables)
        self.bot_counts = state.new_bot_counts()
        self.game = state.new_game(settings.rounds)
        self.wins = np.zeros((self.games, settings.blocks))
        self._workings = state.new_workings()
        self._tallies = state.new_tallies()

    @staticmethod
    def note_on(inputs: Arrays) -> str:
        exclusions = exclusions_among(inputs)
        return exclusions.words() if exclusions else ""

    def take_settings(self, settings: RpsSettings) -> None:
        if settings.replays and settings.bot != self.first_settings.bot:
            raise SettingsError({"bot": "cannot change during a replay, whose moves are recorded"})
        self.settings, self._rules = settings, rules_for(settings)

    def run_to(self, until: int) -> None:
        parts = (self._agent, self.bot_counts, self.game, self.wins, self._workings, self._tallies)
        play(*parts, self.recorded, self._rules, self.time, until, self.rng)

    def warm_up(self) -> None:
        super().warm_up()
        softmax_by_round(np.zeros((1, 3)), 0)  # for the fits

    def next_stop(self, step: str) -> int:
        return next_multiple(self.time, self.settings.rounds if step == "game" else 1)

    def previous_stop(self, step: str) -> int:
        return previous_multiple(self.time, self.settings.rounds if step == "game" else 1)

    def count(self, event: str, agent: int) -> int:
        """In replay, the wins and losses of the agent's side are the person's."""
        win, loss = (state.LOSS, state.WIN) if agent == BOT else (state.WIN, state.LOSS)
        return int(self._tallies[{"win": win, "loss": loss, "lapse": state.LAPSE}[event]])

    def arrays(self) -> Arrays:
        return {
            "series/wins": self.wins,
            "state/tables": self._agent.tables,
            "state/bot_counts": self.bot_counts,
            **named_arrays("state/game", self.game),
            **named_arrays("state/workings", self._workings),
            "state/tallies": self._tallies,
        }

    def check_state(self) -> None:
        check_arrays(self.arrays(), self._tables, self._rules.model_based and self.time > 0)

    def results(self) -> dict[str, float]:
        overall = over_games(self.wins.sum(axis=1, keepdims=True) / self.settings.rounds)
        return {
            "win_rate": float(overall.win_rate[0]),
            "win_rate_se": float(overall.se[0]),
            "games_played": self.games,
        }

    def _game_and_rounds(self, time: int) -> tuple[int, int]:
        """The game to show and its rounds so far. One that has just ended is shown whole."""
        game = max(time - 1, 0) // self.settings.rounds
        return game, time - game * self.settings.rounds

    def moment(self, time: int) -> str:
        game, rounds = self._game_and_rounds(time)
        return f"Game {game + 1:,}, round {rounds:,}"

    def clock(self) -> str:
        game, rounds = self._game_and_rounds(self.time)
        return f"Game {game + 1:,} of {self.games:,}, round {rounds:,}"

    def scene(self) -> RpsScene:
        rounds = self.game[: self._game_and_rounds(self.time)[1]]
        won = float(rounds["score"].sum())
        return RpsScene(self.settings, rounds[-ROUNDS_SHOWN:].copy(), len(rounds), won)

    def inspect(self, focus: Focus) -> RpsInspection | None:
        if focus.agent not in (AGENT, BOT):
            return None
        game, played = self._game_and_rounds(self.time)
        rounds, agent = self.game[:played], self._agent._replace(tables=self._agent.tables.copy())
        if not played:
            start_afresh(agent, self._rules)
        rule = state.Bot(rounds[-1].rule if played else self._rules.bot)
        return RpsInspection(
            who=focus.agent,
            settings=self.settings,
            game=game,
            games=self.games,
            people=self._persons,
            excerpt=excerpt_of(rounds, self.recorded[game] if self._persons else None),
            workings=self._workings.copy()[0],
            tables=self._tables,
            learned=agent.tables,
            bot_counts=self.bot_counts.copy(),
            comparison=compare(self._tables, agent, rule, self.bot_counts, self._rules, rounds),
        )

    def charts(self) -> tuple[Chart, ...]:
        settings = self.settings
        game, rounds = self._game_and_rounds(self.time)
        so_far = block_lengths(rounds, settings.block_rounds)
        this_game = self.wins[game, : len(so_far)] / so_far
        whole = self.wins[: self.time // settings.rounds]
        mean = over_games(whole / block_lengths(settings.rounds, settings.block_rounds))
        shown = None if self.finished else this_game
        return (
            win_rate_chart(settings, game, shown, mean, self.people),
            whole_run_chart(settings, self.wins, self.time),
        )
