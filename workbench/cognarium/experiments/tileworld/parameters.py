"""The parameters of the authors' 2014 model, with its values as the defaults."""

from typing import NamedTuple

from cognarium.core.settings import Settings, setting
from cognarium_kernels.tileworld.codes import MAX_SIGHT

LONGEST_S = 10_000_000
LARGEST_GRID = 500
WORLD, TIMING, MEMORY = "World", "Timing", "Memory and learning"
COMPLEXITY_LABELS = {"low": "Low", "moderate": "Moderate", "high": "High"}


class Turnover(NamedTuple):
    """How often tiles or holes appear, and how long they last."""

    birth_probability: float
    lifespan_s: float

    def but(self, birth_probability: float | None, lifespan_s: float | None) -> "Turnover":
        return Turnover(
            self.birth_probability if birth_probability is None else birth_probability,
            self.lifespan_s if lifespan_s is None else lifespan_s,
        )


COMPLEXITIES = {
    "low": Turnover(0.1, 80.0),
    "moderate": Turnover(0.5, 40.0),
    "high": Turnover(0.9, 20.0),
}


class PaperParameters(Settings):
    """The settings that the authors' model has."""

    complexity: str = setting(
        "moderate",
        "Complexity",
        "How fast the world changes. When it is low, a tile has a chance of 0.1 to appear each "
        "second, and lasts 80 s. Moderate gives 0.5 and 40 s, and high gives 0.9 and 20 s. Holes "
        "do the same.",
        choices=COMPLEXITY_LABELS,
        live=True,
    )
    agents: int = setting(
        4,
        "Agents",
        "How many agents share the world. Their memories follow a theory of learning called "
        "CHREST. With 0, a Python agent plays alone.",
        between=(0, 500),
    )
    agent_type: int = setting(
        2,
        "Agent type",
        "Type 1 always uses the problem solver. Type 2 also learns which action pays in which "
        "view. Type 3 also learns in which views the problem solver pays.",
        choices={1: "1: only solves", 2: "2: learns actions", 3: "3: learns when to solve"},
        live=True,
    )
    duration_s: float = setting(
        28_800.0,
        "Game length",
        "How long a game lasts, on the world's clock and not on yours.",
        between=(1, LONGEST_S),
        unit="s",
    )
    stall: bool = setting(
        True,
        "Stall",
        "The problem solver waits while the nearest tile or hole is in a corner of its view. "
        "The paper does not mention this, but the authors' model does it and the results rest "
        "on it.",
        live=True,
    )
    grid_size: int = setting(
        35,
        "Grid size",
        "The length of a side of the grid. What leaves by one edge comes back at the opposite one.",
        between=(3, LARGEST_GRID),
        unit="squares",
        group=WORLD,
    )
    sight_radius: int = setting(
        2,
        "Sight radius",
        "How far an agent sees each way. With 2, it sees a window of 5 × 5 squares.",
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
        live=True,
    )
    tile_birth_probability: float | None = setting(
        None,
        "Tile birth chance",
        "The chance of a new tile at each interval. On auto it follows the complexity.",
        between=(0, 1),
        group=WORLD,
        live=True,
    )
    hole_birth_probability: float | None = setting(
        None,
        "Hole birth chance",
        "The chance of a new hole at each interval. On auto it follows the complexity.",
        between=(0, 1),
        group=WORLD,
        live=True,
    )
    tile_lifespan_s: float | None = setting(
        None,
        "Tile lifespan",
        "How long a tile lasts. On auto it follows the complexity.",
        between=(0.001, LONGEST_S),
        unit="s",
        group=WORLD,
        live=True,
    )
    hole_lifespan_s: float | None = setting(
        None,
        "Hole lifespan",
        "How long a hole lasts. On auto it follows the complexity.",
        between=(0.001, LONGEST_S),
        unit="s",
        group=WORLD,
        live=True,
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
        live=True,
    )
    pattern_recognition_s: float = setting(
        0.2,
        "Pattern recognition",
        "The time from a decision by pattern recognition to its action.",
        between=(0.001, 3600),
        unit="s",
        group=TIMING,
        live=True,
    )
    discrimination_s: float = setting(
        10.0,
        "Discrimination",
        "How long learning is busy after adding a chunk to memory. A chunk is a pattern that the "
        "agent has learned to recognise.",
        between=(0, 3600),
        unit="s",
        group=MEMORY,
        live=True,
    )
    familiarisation_s: float = setting(
        2.0,
        "Familiarisation",
        "How long learning is busy after adding one more item to what it recalls of a chunk, "
        "which is a pattern that it recognises.",
        between=(0, 3600),
        unit="s",
        group=MEMORY,
        live=True,
    )
    add_production_s: float = setting(
        10.0,
        "Adding a production",
        "How long learning is busy after adding a production, which links a learned pattern to an "
        "action.",
        between=(0, 3600),
        unit="s",
        group=MEMORY,
        live=True,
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
        1.0,
        "Reward",
        "What an agent scores for each hole that it fills.",
        between=(0, 1e6),
        unit="points",
        group=MEMORY,
    )
    discount: float = setting(
        0.5,
        "Discount",
        "Credit is multiplied by this for each second by which an action came before the reward, "
        "or for each later action if 'Discount by time' is off.",
        between=(0, 1),
        unit="per s",
        group=MEMORY,
        live=True,
    )
    ps_offer_probability: float = setting(
        0.4,
        "Chance to offer PS",
        "PS stands for problem solving. After an action, this is the chance that the agent tries "
        "to learn 'use the problem solver' for that view, in place of the action itself.",
        between=(0, 1),
        group=MEMORY,
        live=True,
    )
