"""Tileworld: a person steers one agent among the others."""

from typing import Literal, NamedTuple

from cognarium.core.base.values import Value
from cognarium.core.experiment import Measure
from cognarium.core.games.game import Button, Game, GameSettings, Stop
from cognarium.core.interventions import Edit
from cognarium.core.settings import setting
from cognarium.experiments.tileworld.inspect.wording import HEADINGS as HEADINGS
from cognarium.experiments.tileworld.parameters import COMPLEXITIES, COMPLEXITY_LABELS
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.tileworld.codes import AGENT, HOLE, STEP_EAST, STEP_NORTH, TILE

STAY = "stay"
QUICK_S = 0.4

INSTRUCTIONS = """\
Push square **tiles** into round **holes**, for a point each. Both come and go. You see only what
an agent sees, which is the squares around you, in a world whose edges wrap.

The world waits while you think, but each move costs its clock what it would cost an agent. If
your view changes in that time, your move is **dropped**, as an agent's is.
"""
KEYS_HELP = (
    "Press the **arrow keys** (or **W**, **A**, **S**, **D**) to step or push, and **X** to wait. "
    "Or click a button."
)
BUTTONS = (
    Button("west", "← West", ("A", "Left")),
    Button("north", "↑ North", ("W", "Up")),
    Button("south", "↓ South", ("S", "Down")),
    Button("east", "→ East", ("D", "Right")),
    Button(STAY, "Wait", ("X", ".")),
)
OUTCOMES = {
    "": "Find a tile, and push it into a hole.",
    "moved": "You went {way}.",
    "scored": "✓ You filled a hole.",
    "blocked": "The way {way} is blocked.",
    "waited": "You waited.",
    "dropped": "✗ Your move {way} was dropped, because the view changed first.",
}
KINDS = {TILE: "Tile", HOLE: "Hole", AGENT: "Another agent"}
# Together these are the world of `tileworld-demo`. They are spelled out, since a game that was
# handed in must replay as it was played, whatever becomes of that preset.
LESSON_OPTIONS: dict[str, Value] = {"rules": "lesson", "complexity": "high", "grid_size": 15}
LESSON_RULES: dict[str, Value] = {
    "stall": False,
    "sight_radius": 1,
    "discrimination_s": 1,
    "familiarisation_s": 0.2,
    "add_production_s": 1,
}
WHY_THIS_WORLD = (
    "This is the lessons' world, with short sight and quick learning. It was chosen because "
    "habits pay in it, which they do not in every world."
)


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
    rules: str = setting(
        "paper",
        "Rules of the world",
        "In the lessons' world, agents see one square each way, learn ten times as fast as in the "
        "paper, and never stall. It was chosen because habits pay in it.",
        choices={"paper": "As in the paper", "lesson": "As in the lessons"},
    )

    @property
    def fixes_secret(self) -> bool:
        return False

    @property
    def remark(self) -> str:
        return WHY_THIS_WORLD if self.values().items() >= LESSON_OPTIONS.items() else ""

    @property
    def filling_s(self) -> float:
        """A world starts empty, so it runs for a lifespan before the player's time begins."""
        return COMPLEXITIES[self.complexity].lifespan_s

    def world(self) -> TileworldSettings:
        """Everything else is as in the paper."""
        shared = {name: getattr(self, name) for name in ("complexity", "agents", "grid_size")}
        shared |= LESSON_RULES if self.rules == "lesson" else {}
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


def words_for(scene: SteeringScene) -> str:
    way = "" if scene.heading is None else HEADINGS[scene.heading]
    cost = f" That took {scene.cost_s:g} s." if scene.outcome else ""
    return OUTCOMES[scene.outcome].format(way=way) + cost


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
    buttons=BUTTONS,
    move_for=lambda way, thought_s: Steer(to=way, quick=thought_s < QUICK_S),
    keys_help=KEYS_HELP,
    words_for=words_for,
    phone_constants={"kinds": KINDS, "tile": TILE, "hole": HOLE}
    | {"steps": list(zip(STEP_EAST, STEP_NORTH, strict=True))},
    first_options=LESSON_OPTIONS,
    curves="cognarium.experiments.tileworld.game.curves:SteeringCurves",
    debrief="cognarium.experiments.tileworld.game.debrief:debrief",
)
