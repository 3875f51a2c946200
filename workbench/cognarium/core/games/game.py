"""A game is an experiment whose model waits for a person, and logs each move as an edit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np
from typing_extensions import TypeVar

from cognarium.core.base.errors import InputError
from cognarium.core.base.names import for_reading
from cognarium.core.base.values import Value
from cognarium.core.charts import Chart
from cognarium.core.experiment import Experiment, Pace
from cognarium.core.interventions import Action, Edit, Log
from cognarium.core.model import Arrays, Model, Scene
from cognarium.core.settings import Settings, setting
from cognarium.core.studies.study import HIGHEST_SEED

if TYPE_CHECKING:
    import pandas as pd

# Short enough to read out, and long enough that two in a class are unlikely to share one.
FRESH_SEEDS = 10**9


class GameSettings(Settings):
    """The lecturer's options for a game."""

    fixed_seed: int | None = setting(
        None,
        "Seed",
        "On auto each player gets a seed of their own. A number gives them all the same.",
        between=(0, HIGHEST_SEED),
    )

    def seed_for_a_player(self) -> int:
        if self.fixed_seed is not None:
            return self.fixed_seed
        return int(np.random.default_rng().integers(FRESH_SEEDS))

    @property
    def fixes_secret(self) -> bool:
        """Whether one game's debrief would give the next game away."""
        return self.fixed_seed is not None

    @property
    def why_no_page(self) -> str:
        """Why these options are more than a saved page's tables can hold, if they are."""
        return ""

    @property
    def remark(self) -> str:
        """What a player should be told of these options. It gives no secret away."""
        return ""

    @property
    def is_show_of_hands(self) -> bool:
        """Whether a lecturer types in each move for the class, and so may mistype it."""
        return False


Options = TypeVar("Options", bound=GameSettings, default=Any)


class Stop(Edit):
    """Ends a game early and for good, since the debrief then gives its secret away."""

    action = "stop"

    def words(self) -> str:
        return "Stopped early"


class Button(NamedTuple):
    """One move that a player can make, in the window and on a phone."""

    name: str
    label: str
    keys: tuple[str, ...]  # by Qt's names for them; the first is the one to show


class Attempt(NamedTuple):
    """Which try a game was at options that someone else had set."""

    number: int = 1
    after_debrief: bool = False  # whether an earlier try had shown the secret


class GameModel(Model[Options, Scene]):
    """A game's live state. `advance` goes no further than the moves so far allow."""

    def __init__(self, settings: Options, seed: int, inputs: Arrays) -> None:
        super().__init__(settings, seed, inputs)
        self._stopped_at: int | None = None
        # These two change no result. They go into the file that is handed in.
        self.attempt, self.was_ended_by_lecturer = Attempt(), False

    @property
    def horizon(self) -> int:
        """The time at which the next move is needed. In most games each move is one step."""
        return self.applied

    @property
    def waiting(self) -> bool:
        return self._stopped_at is None and self.horizon == self.time < self.end

    @property
    def reached(self) -> int:
        """The time that was really played."""
        return self.time if self._stopped_at is None else self._stopped_at

    def play(self, move: Action) -> None:
        """Make a move, and run on until the next is due."""
        self.intervene(move)
        self.advance(self.end)

    def run_freely(self, until: int) -> None:
        if self._stopped_at is None:
            super().run_freely(min(until, self.horizon))
        else:
            self.time = max(self.time, until)

    def act(self, action: Action) -> None:
        if not self.waiting:
            raise InputError("no move is due at that time")
        if not isinstance(action, Stop):
            super().act(action)
        elif self.applied:
            self._stopped_at = self.time
        else:
            raise InputError("a game cannot stop before its first move")

    def restore(self, time: int, rng_state: Mapping[str, Any], arrays: Arrays) -> None:
        """A game is short, so it is played again, and no state from a file reaches a kernel."""
        self.advance(time)
        if self.time != time:
            raise InputError(f"its moves do not lead to its time, {time:,}")

    def next_stop(self, step: str) -> int:
        return self.time + 1

    def charts(self) -> tuple[Chart, ...]:
        """None, since a curve could give the secret away. The debrief has them."""
        return ()


@dataclass(frozen=True)
class Game(Experiment):
    """A task that a person plays. `about` is its rules, and `Stop` is among its `edits`."""

    settings: type[GameSettings]
    steps: Mapping[str, str] = field(default_factory=dict)
    paces: Callable[[Any], tuple[Pace, ...]] = lambda _: ()
    first_pace: int = 0
    warm_up: Mapping[str, Value] = field(default_factory=dict)
    buttons: tuple[Button, ...] = field(kw_only=True)
    # The move that a button makes, after so many seconds of thought.
    move_for: Callable[[str, float], Edit] = field(kw_only=True)
    keys_help: str = field(kw_only=True)
    # From a scene to what has just happened, which the picture also shows.
    words_for: Callable[[Any], str] = field(kw_only=True)
    # What its picture on a phone needs besides a scene.
    phone_constants: Mapping[str, object] = field(default_factory=dict)
    # What the menu and the commands start with. The defaults are for files that lack an option.
    first_options: Mapping[str, Value] = field(default_factory=dict)
    # Its `ClassCurves`.
    curves: str = field(kw_only=True)
    # If a saved page can play it: a function from a new model to its `PageGame`.
    page_game: str = ""
    # A function from finished models with the same options to their `Debrief`.
    debrief: str = field(kw_only=True)
    # Options that the debrief tells apart by itself, so that they do not split a class.
    pooled: tuple[str, ...] = ()
    # Columns of the debrief's tables that are kept for programs, and shown to nobody.
    file_only: tuple[str, ...] = ()

    def shown(self, table: "pd.DataFrame") -> "pd.DataFrame":
        return for_reading(table.drop(columns=list(self.file_only), errors="ignore"), self.names)

    def replay(self, settings: Settings, seed: int, log: Log = ()) -> GameModel:
        """The game as far as these moves take it."""
        model = cast(GameModel, self.build(settings, seed, log=log))
        model.advance(model.end)
        return model


Games = Mapping[str, Game]
