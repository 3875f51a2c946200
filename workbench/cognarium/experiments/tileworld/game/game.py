"""Tileworld: a person steers one agent among the others."""

from typing import Literal, NamedTuple

from cognarium.core.experiment import Measure
from cognarium.core.games.game import Game, GameSettings, Stop
from cognarium.core.interventions import Edit
from cognarium.core.settings import setting
from cognarium.experiments.tileworld.inspect.wording import HEADINGS as HEADINGS
from cognarium.experiments.tileworld.parameters import COMPLEXITIES, COMPLEXITY_LABELS
from cognarium.experiments.tileworld.settings import TileworldSettings

STAY = "stay"
QUICK_S = 0.4

INSTRUCTIONS = """\
Push square **tiles** into round **holes**, for a point each. Both come and go. You see only what
an agent sees: two squares each way, in a world whose edges wrap.

The world waits while you think, but each move costs its clock what it would cost an agent. If
your view changes in that time, your move is **dropped**, as an agent's is.

Press the **arrow keys** (or **W**, **A**, **S**, **D**) to step or push, and **X** to wait. Or
click a button.
"""


class SteeringSettings(GameSettings):
    """The options of a person's Tileworld."""

    duration_s: int = setting(
        240, "Game length", "The world's time, not yours.", between=(10, 600), unit="s"
    )
    cost: str = setting(
        "solving",
        "Cost of a move",
        "An agent pays 1 s to solve a problem and 0.2 s to follow a habit. By speed, a move made "
        f"within {QUICK_S} s of seeing the view counts as a habit.",
        choices={
            "solving": "1 s, as the problem solver",
            "recognition": "0.2 s, as a habit",
            "speed": "Either, by how fast you answer",
        },
    )
    complexity: str = setting(
        "moderate", "Complexity", "How fast tiles and holes come and go.", choices=COMPLEXITY_LABELS
    )
    agents: int = setting(4, "Agents", "With the player's own.", between=(2, 8))
    grid_size: int = setting(
        20,
        "Grid size",
        "The paper's 35 leaves too little in sight for a game of a few minutes.",
        between=(10, 35),
        unit="squares",
    )

    @property
    def filling_s(self) -> float:
        """A world starts empty, so it runs for a lifespan before the player's time begins."""
        return COMPLEXITIES[self.complexity].lifespan_s

    def world(self) -> TileworldSettings:
        """Everything else is as in the paper."""
        shared = {name: getattr(self, name) for name in ("complexity", "agents", "grid_size")}
        return TileworldSettings.parse(shared | {"duration_s": self.filling_s + self.duration_s})


class Steer(Edit):
    """The player's move."""

    action = "steer"
    to: str = setting(
        STAY, "To", "Where to step or push.", choices={way: way for way in (*HEADINGS, STAY)}
    )
    quick: bool = setting(False, "Quick", f"Whether it came within {QUICK_S} s of the view.")

    def words(self) -> str:
        return "Waited" if self.to == STAY else f"Went {self.to}"


Outcome = Literal["", "moved", "scored", "blocked", "waited", "dropped"]


class SteeringScene(NamedTuple):
    """The agent's view, and nothing of the world beyond it."""

    radius: int
    items: tuple[tuple[int, int, int], ...]  # kind, east and north
    score: int
    moves: int
    outcome: Outcome  # of the last move
    heading: int | None
    cost_s: float


GAME = Game(
    name="tileworld-game",
    title="Tileworld",
    question="Can you outscore the agents, seeing only what they see?",
    about=INSTRUCTIONS,
    settings=SteeringSettings,
    measures={
        "score": Measure("Score", "The holes that the player filled.", "points", 0),
        "others_score": Measure("The others' score", "Mean over the other agents.", "points", 2),
        "moves": Measure("Moves", "Dropped ones included.", "", 0, is_outcome=False),
        "dropped_share": Measure("Dropped", "The share of moves dropped, as the view had changed."),
    },
    model="cognarium.experiments.tileworld.game.model:SteeringModel",
    edits=(Steer, Stop),
    debrief="cognarium.experiments.tileworld.game.debrief:debrief",
)
