"""A game of Tileworld. Its time is the number of ticks run, tick 0 included."""

import math
from typing import ClassVar

import numpy as np

from cognarium.core.charts import Chart
from cognarium.core.errors import InputError
from cognarium.core.files import MEGABYTE
from cognarium.core.model import Arrays, Model, named_arrays
from cognarium.experiments.tileworld.curves import (
    HOUR_S,
    clock_words,
    recognition_chart,
    score_chart,
)
from cognarium.experiments.tileworld.rules import rules_for
from cognarium.experiments.tileworld.scene import TileworldScene
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.records import table
from cognarium_kernels.tileworld import state
from cognarium_kernels.tileworld.game import play, take_sample
from cognarium_kernels.tileworld.world import place_agent, random_empty_square

MEMORY_LIMIT_MB = 100
FIRST_NODES_PER_AGENT = 64


class TileworldModel(Model[TileworldSettings]):
    units: ClassVar = {
        **dict.fromkeys(("tick", "born_tick", "expiry_tick", "due_tick"), "ticks"),
        **dict.fromkeys(("east", "north", "filled_east", "filled_north"), "squares"),
        **dict.fromkeys(("problem_solving_use", "pattern_recognition_use"), "decisions"),
        **dict.fromkeys(("ratings", "credit", "credit_kept"), "points"),
        "next_expiry_tick": "ticks",
        "holes_filled": "holes",
        "filled_before_change": "holes",
        "visual_nodes": "nodes",
        "clock_ms": "ms",
        "time_s": "s",
    }

    def __init__(self, settings: TileworldSettings, seed: int, inputs: Arrays) -> None:
        super().__init__(settings, seed, inputs)
        agents, radius = settings.agents, settings.sight_radius
        self.rules = rules_for(settings, settings.complexity)
        self.end = self.rules.last_tick + 1
        self.world = state.empty_world(settings.grid_size, settings.agent_types)
        for agent in self.world.agents:
            place_agent(self.world, agent, *random_empty_square(self.world, self.rng))
        self.memory = state.empty_memory(agents, radius)
        self.minds = state.empty_minds(agents, radius, settings.episodic_memory)
        self.scratch = state.scratch_for(self.minds)
        last_tick, interval = self.rules.last_tick, self.rules.sample_interval_ticks
        self.sample_ticks = np.append(np.arange(0, last_tick, interval), last_tick)
        self.history = table((len(self.sample_ticks), agents), state.SAMPLE)
        self.filled_before_change = np.zeros(agents, np.int64)

    def run_to(self, until: int) -> None:
        settings, change = self.settings, self.settings.change_tick
        if change is None or until <= change + 1:
            self.play_to(until, self.rules)
            return
        if self.time <= change + 1:
            self.play_to(change + 1, self.rules)
            self.filled_before_change[:] = self.world.agents["holes_filled"]
            if settings.forget_at_change:
                self.forget_habits()
        self.play_to(until, rules_for(settings, settings.later_complexity))

    def forget_habits(self) -> None:
        """Episodes go too, or the next score would credit what was done in the old world."""
        self.memory.ratings[self.memory.ratings > 0] = 0
        self.world.agents["episodes"] = 0

    def play_to(self, until: int, rules: state.Rules) -> None:
        while True:
            parts = (self.world, self.memory, self.minds, self.history, self.scratch)
            play(*parts, rules, until, self.rng)
            if self.world.tally["tick"][0] == until:
                return
            self.grow_memory()

    def grow_memory(self) -> None:
        memory, agents = self.memory, self.settings.agents
        node_bytes = memory.nodes.itemsize + memory.items[0].nbytes + memory.ratings[0].nbytes
        most = MEMORY_LIMIT_MB * MEGABYTE // node_bytes
        if len(memory.nodes) >= most:
            raise InputError(
                f"the agents' memories outgrew the limit of {MEMORY_LIMIT_MB} MB ({most:,} nodes). "
                "Lower agents, sight_radius or duration_s, or raise discrimination_s."
            )
        wanted = max(2 * len(memory.nodes), FIRST_NODES_PER_AGENT * agents)
        self.memory = state.resized(memory, min(wanted, most))

    def next_stop(self, step: str) -> int:
        if step == "decision":
            return int(self.world.agents["due_tick"].min()) + 1
        return self.time + 1

    def arrays(self) -> Arrays:
        return (
            {"series/time_s": self.sample_ticks * self.rules.tick_ms / 1000}
            | named_arrays("series", self.history)
            | named_arrays("state/world", self.world)
            | named_arrays("state/memory", self.memory)
            | named_arrays("state/minds", self.minds)
            | {"state/filled_before_change": self.filled_before_change}
        )

    def make_room_for(self, arrays: Arrays) -> None:
        nodes = len(arrays["state/memory/ratings"])
        self.memory = state.resized(self.memory._replace(used=np.zeros(1, np.int64)), nodes)

    def results(self) -> dict[str, float]:
        agents, learners = self.world.agents, self.memory.learners
        return {
            "score": float(agents["holes_filled"].mean() * self.settings.reward),
            "problem_solving_use": float(agents["problem_solving_use"].mean()),
            "pattern_recognition_use": float(agents["pattern_recognition_use"].mean()),
            "visual_nodes": float(learners["visual_nodes"].mean()),
            "productions": float(learners["productions"].mean()),
            **{f"score_type_{kind}": self.score_in_mix(kind) for kind in (1, 2, 3)},
            **self.rates_around_change(),
        }

    def score_in_mix(self, agent_type: int) -> float:
        agents = self.world.agents
        if not (self.settings.is_mixed and agent_type in self.settings.types):
            return math.nan
        filled = agents["holes_filled"][agents["agent_type"] == agent_type]
        return float(filled.mean() * self.settings.reward)

    def rates_around_change(self) -> dict[str, float]:
        settings, change = self.settings, self.settings.change_tick
        if change is None:
            return {"rate_before_change": math.nan, "rate_after_change": math.nan}
        before = self.filled_before_change
        after = self.world.agents["holes_filled"] - before
        per_hour = settings.reward * HOUR_S / settings.tick_s
        return {
            "rate_before_change": float(before.mean() * per_hour / change),
            "rate_after_change": float(after.mean() * per_hour / (self.rules.last_tick - change)),
        }

    @property
    def tick(self) -> int:
        return max(self.time - 1, 0)

    def clock(self) -> str:
        now_ms, tick_ms = self.tick * self.rules.tick_ms, self.rules.tick_ms
        end_ms = self.rules.last_tick * tick_ms
        return f"{clock_words(now_ms, tick_ms)} of {clock_words(end_ms, end_ms)}"

    def scene(self) -> TileworldScene:
        agents = self.world.agents.copy()
        made = agents["problem_solving_use"] + agents["pattern_recognition_use"]
        pending = self.minds.decisions[np.arange(len(agents)), (made - 1) % state.RECENT_DECISIONS]
        things = self.world.things[: self.world.tally["things"][0]].copy()
        return TileworldScene(self.settings, self.tick, things, agents, pending)

    def charts(self) -> tuple[Chart, ...]:
        taken = np.searchsorted(self.sample_ticks, self.tick)
        now = table((1, self.settings.agents), state.SAMPLE)
        take_sample(self.world, self.memory, now[0])
        times_s = np.append(self.sample_ticks[:taken], self.tick) * self.settings.tick_s
        samples = np.concatenate([self.history[:taken], now])
        return (
            score_chart(times_s, samples, self.settings),
            recognition_chart(times_s, samples, self.settings),
        )
