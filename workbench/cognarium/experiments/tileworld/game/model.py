"""A Tileworld in which a person is agent 0. Time counts the ticks run since the world filled.

The kernel runs the world and the other agents, and never finds agent 0 due. The person looks and
acts by the agents' own functions, last in the tick in which their move falls due.
"""

from typing import ClassVar

import numpy as np

from cognarium.core.charts import Numbers
from cognarium.core.games.game import GameModel
from cognarium.core.interventions import Edit
from cognarium.core.model import Arrays
from cognarium.experiments.tileworld.game.game import (
    HEADINGS,
    STAY,
    Outcome,
    Steer,
    SteeringScene,
    SteeringSettings,
)
from cognarium.experiments.tileworld.model.curves import clock_words
from cognarium.experiments.tileworld.model.model import TileworldModel
from cognarium_kernels.tileworld.codes import PUSH_TILE
from cognarium_kernels.tileworld.state import view_capacity
from cognarium_kernels.tileworld.views import kind_of, look, offset_of
from cognarium_kernels.tileworld.world import NEVER, act

PERSON = 0


class SteeringModel(GameModel[SteeringSettings, SteeringScene]):
    """A world of agents, one of which waits for a person's moves."""

    readout = "cognarium.experiments.tileworld.game.readout:SteeringReadout"
    units: ClassVar = {"holes_filled": "holes", "east": "squares", "north": "squares"}

    def __init__(self, settings: SteeringSettings, seed: int, inputs: Arrays) -> None:
        super().__init__(settings, seed, inputs)
        self._game = TileworldModel(settings.world(), seed, {})
        self._start = self._game.settings.ticks(settings.filling_s)
        self.rng = self._game.rng
        self.end = self._game.end - self._start
        self._rules = self._game.rules
        self.world, self.agent = self._game.world, self._game.world.agents[PERSON]
        self.agent.due_tick = NEVER
        self._game.advance(self._start + 1)
        self.world.agents["holes_filled"] = 0
        self.view: list[int] = []  # behind the pending move
        self._heading: int | None = None
        self._due_time, self._cost_ticks = 1, 0  # the person first looks when the agents do
        self._outcome: Outcome = ""
        self._scored_ticks: list[int] = []
        self.moves = self._dropped = 0

    @property
    def horizon(self) -> int:
        return self._due_time

    def seen(self) -> list[int]:
        radius = self._rules.sight_radius
        space = np.zeros(view_capacity(radius), np.int16)
        return list(space[: look(self.world.squares, self.agent, radius, space)].tolist())

    def edit(self, edit: Edit) -> None:
        assert isinstance(edit, Steer)
        cost, rules = self.settings.cost, self._rules
        is_habit = cost == "recognition" or (cost == "speed" and edit.quick)
        self._cost_ticks = (
            rules.pattern_recognition_ticks if is_habit else rules.problem_solving_ticks
        )
        self._heading = None if edit.to == STAY else HEADINGS.index(edit.to)
        self._due_time, self._outcome = self.time + self._cost_ticks, ""
        self.moves += 1

    def run_to(self, until: int) -> None:
        self._game.advance(self._start + until)
        if until == self._due_time:
            self._outcome = self._perform_or_drop(until - 1) if self.moves else ""
            self.view = self.seen()

    def _perform_or_drop(self, tick: int) -> Outcome:
        if self._heading is None:
            return "waited"
        if self.seen() != self.view:
            self._dropped += 1
            return "dropped"
        before = (self.agent.east, self.agent.north)
        if act(self.world, self.agent, PUSH_TILE + self._heading, needs_target=False):
            self._scored_ticks.append(tick)
            return "scored"
        return "blocked" if before == (self.agent.east, self.agent.north) else "moved"

    @property
    def played_s(self) -> float:
        return max(self.reached - 1, 0) * self._rules.tick_ms / 1000

    def scores_at(self, times_s: Numbers) -> Numbers:
        ticks = np.round(times_s * 1000 / self._rules.tick_ms)
        return np.asarray(np.searchsorted(self._scored_ticks, ticks, side="right"))

    def arrays(self) -> Arrays:
        """Enough to show that a replay went the same way. A game is restored by replaying it."""
        agents = self.world.agents
        return {
            "series/scored_ticks": np.array(self._scored_ticks, np.int64),
            "state/squares": self.world.squares,
            **{f"state/agents/{name}": agents[name] for name in self.units},
        }

    def results(self) -> dict[str, float]:
        return {
            "score": float(len(self._scored_ticks)),
            "others_score": float(self.world.agents["holes_filled"][PERSON + 1 :].mean()),
            "moves": float(self.moves),
            "dropped_share": self._dropped / self.moves,
        }

    def moment(self, time: int) -> str:
        return clock_words(max(time - 1, 0) * self._rules.tick_ms, self._rules.tick_ms)

    def clock(self) -> str:
        return f"{self.played_s:g} s of {self.settings.duration_s} s"

    def scene(self) -> SteeringScene:
        items = tuple((kind_of(item), *offset_of(item)) for item in self.seen())
        last = (self._outcome, self._heading, self._cost_ticks * self._rules.tick_ms / 1000)
        score = len(self._scored_ticks)
        return SteeringScene(self._rules.sight_radius, items, score, self.moves, *last)
