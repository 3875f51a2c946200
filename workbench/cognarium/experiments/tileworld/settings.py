"""Tileworld's settings. The defaults are those of the authors' 2014 model."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from cognarium.core.settings import Settings, setting
from cognarium.core.values import format_value
from cognarium_kernels.tileworld.codes import MAX_SIGHT, SOLVER_ONLY

LONGEST_S = 10_000_000
MOST_TICKS = 10**9
WORLD, TIMING, MEMORY = "World", "Timing", "Memory and learning"


class Turnover(NamedTuple):
    birth_probability: float
    lifespan_s: float


COMPLEXITIES = {
    "low": Turnover(0.1, 80.0),
    "moderate": Turnover(0.5, 40.0),
    "high": Turnover(0.9, 20.0),
}


class TileworldSettings(Settings):
    complexity: str = setting(
        "moderate",
        "Complexity",
        "How fast the world changes. Birth probability and lifespan are 0.1 and 80 s when low, "
        "0.5 and 40 s when moderate, and 0.9 and 20 s when high.",
        choices={"low": "Low", "moderate": "Moderate", "high": "High"},
    )
    agents: int = setting(4, "Agents", "How many agents share the world.", between=(1, 500))
    agent_type: int = setting(
        2,
        "Agent type",
        "Type 1 always uses the problem solver. Type 2 also learns which action pays in which "
        "view. Type 3 also learns in which views the problem solver pays.",
        choices={1: "1: only solves", 2: "2: learns actions", 3: "3: and when to solve"},
    )
    duration_s: float = setting(
        28_800.0, "Game length", "The world's time, not yours.", between=(1, LONGEST_S), unit="s"
    )
    stall: bool = setting(
        True,
        "Stall",
        "The problem solver waits while the nearest tile or hole is in a corner of its view. "
        "The paper does not mention this, but the authors' model does it and the results rest "
        "on it.",
    )
    grid_size: int = setting(
        35,
        "Grid size",
        "The side of the grid, which wraps both ways.",
        between=(3, 500),
        unit="squares",
        group=WORLD,
    )
    sight_radius: int = setting(
        2,
        "Sight radius",
        "How far an agent sees each way: 2 gives a 5 × 5 window.",
        between=(1, MAX_SIGHT),
        unit="squares",
        group=WORLD,
    )
    birth_interval_s: float = setting(
        1.0,
        "Birth interval",
        "The time between chances for a tile and a hole to appear.",
        between=(0.001, LONGEST_S),
        unit="s",
        group=WORLD,
    )
    tile_birth_probability: float | None = setting(
        None,
        "Tile birth chance",
        "The chance of a new tile at each interval. On auto it follows the complexity.",
        between=(0, 1),
        group=WORLD,
    )
    hole_birth_probability: float | None = setting(
        None,
        "Hole birth chance",
        "The chance of a new hole at each interval. On auto it follows the complexity.",
        between=(0, 1),
        group=WORLD,
    )
    tile_lifespan_s: float | None = setting(
        None,
        "Tile lifespan",
        "How long a tile lasts. On auto it follows the complexity.",
        between=(0.001, LONGEST_S),
        unit="s",
        group=WORLD,
    )
    hole_lifespan_s: float | None = setting(
        None,
        "Hole lifespan",
        "How long a hole lasts. On auto it follows the complexity.",
        between=(0.001, LONGEST_S),
        unit="s",
        group=WORLD,
    )
    tick_s: float = setting(
        0.1,
        "Tick",
        "The world's smallest step. Its other times must be whole numbers of ticks.",
        between=(0.001, 10),
        unit="s",
        group=TIMING,
    )
    problem_solving_s: float = setting(
        1.0,
        "Problem solving",
        "The time from a decision by the problem solver to its action.",
        between=(0.001, 3600),
        unit="s",
        group=TIMING,
    )
    pattern_recognition_s: float = setting(
        0.2,
        "Pattern recognition",
        "The time from a decision by pattern recognition to its action.",
        between=(0.001, 3600),
        unit="s",
        group=TIMING,
    )
    discrimination_s: float = setting(
        10.0,
        "Discrimination",
        "How long learning is busy after adding a node to memory.",
        between=(0, 3600),
        unit="s",
        group=MEMORY,
    )
    familiarisation_s: float = setting(
        2.0,
        "Familiarisation",
        "How long learning is busy after adding an item to a node's image.",
        between=(0, 3600),
        unit="s",
        group=MEMORY,
    )
    add_production_s: float = setting(
        10.0,
        "Adding a production",
        "How long learning is busy after linking a view to an action.",
        between=(0, 3600),
        unit="s",
        group=MEMORY,
    )
    episodic_memory: int = setting(
        10,
        "Episodic memory",
        "How many of its latest actions an agent credits when it scores.",
        between=(1, 200),
        unit="episodes",
        group=MEMORY,
    )
    reward: float = setting(
        1.0, "Reward", "For each hole filled.", between=(0, 1e6), unit="points", group=MEMORY
    )
    discount: float = setting(
        0.5,
        "Discount",
        "An episode's credit is the reward times this, for each second of its age.",
        between=(0, 1),
        unit="per s",
        group=MEMORY,
    )
    ps_offer_probability: float = setting(
        0.4,
        "Chance to offer PS",
        "The chance that 'use the problem solver' is offered for learning, in place of the "
        "action performed.",
        between=(0, 1),
        group=MEMORY,
    )

    def ticks(self, seconds: float) -> int:
        return round(seconds / self.tick_s)

    def turnover(self, birth_probability: float | None, lifespan_s: float | None) -> Turnover:
        usual = COMPLEXITIES[self.complexity]
        return Turnover(
            usual.birth_probability if birth_probability is None else birth_probability,
            usual.lifespan_s if lifespan_s is None else lifespan_s,
        )

    @property
    def tiles(self) -> Turnover:
        return self.turnover(self.tile_birth_probability, self.tile_lifespan_s)

    @property
    def holes(self) -> Turnover:
        return self.turnover(self.hole_birth_probability, self.hole_lifespan_s)

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if self.agents > self.grid_size**2:
            yield "agents", f"{self.agents} agents do not fit on {self.grid_size**2} squares"
        if self.grid_size < (window := 2 * self.sight_radius + 1):
            yield "grid_size", f"must be at least {window}, the width of an agent's view"
        for name in ("tick_s", "discrimination_s", "familiarisation_s", "add_production_s"):
            if not is_multiple(getattr(self, name), 0.001):
                yield name, "must be a whole number of milliseconds"
        in_ticks = {
            "duration_s": self.duration_s,
            "birth_interval_s": self.birth_interval_s,
            "tile_lifespan_s": self.tiles.lifespan_s,
            "hole_lifespan_s": self.holes.lifespan_s,
            "problem_solving_s": self.problem_solving_s,
            "pattern_recognition_s": self.pattern_recognition_s,
        }
        for name, seconds in in_ticks.items():
            if not is_multiple(seconds, self.tick_s):
                given, tick = format_value(seconds), format_value(self.tick_s)
                yield name, f"{given} s is not a whole number of ticks (tick_s is {tick})"
        if self.ticks(self.duration_s) > MOST_TICKS:
            yield "duration_s", f"is more than {MOST_TICKS:,} ticks"

    def idle(self) -> dict[str, str]:
        if self.agent_type != SOLVER_ONLY:
            return {}
        learning = [name for name, setting in self.declared().items() if setting.group == MEMORY]
        learning.remove("reward")
        return dict.fromkeys([*learning, "pattern_recognition_s"], "Type 1 agents do not learn.")


def is_multiple(value: float, unit: float) -> bool:
    return math.isclose(round(value / unit) * unit, value, rel_tol=1e-12)
