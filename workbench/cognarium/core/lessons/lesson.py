"""A lesson as data. Each step says all that it shows, so it can be reached from any other."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cognarium.core.base.values import Value
from cognarium.core.definitions import Mistake
from cognarium.core.playback.view_state import Main, View
from cognarium.core.studies.study import Study

# Later than any run's end.
END = 2**62
# What a step can point at, besides a setting.
CONTROLS = {
    "run": "Run",
    "step": "Step",
    "step_back": "Step back",
    "reset": "Reset",
    "speed": "Speed",
    "seed": "Seed",
    "timeline": "Timeline",
    "experiment": "Experiment",
    "preset": "Preset",
    "canvas": "Canvas",
    "curves": "Curves",
    "inspector": "Inspector",
    "run_until": "Run until",
    "pin": "Pin",
    "study_tab": "Study tab",
    "results_tab": "Results tab",
    "people_tab": "People tab",
    "library": "Library",
}


class Until(NamedTuple):
    """An event to run to, and the agent that it is to happen to."""

    event: str
    agent: str


class FigureRequest(NamedTuple):
    """One of the paper's figures by name, or else a measure followed by some factors."""

    study: Study
    name: str
    factors: tuple[str, ...] = ()


class Choice(NamedTuple):
    """One answer that a reader can predict."""

    words: str
    is_right: bool = False


class Picture(NamedTuple):
    """A PNG or JPEG file's content, and what it shows."""

    content: bytes
    words: str = ""


class Direction(NamedTuple):
    """One line that starts with >."""

    name: str
    words: str


class GameOffer(NamedTuple):
    """A game that a step has a button for, with its options."""

    name: str
    title: str
    settings: Mapping[str, Value]


@dataclass(frozen=True)
class Step:
    """All that one step shows. One that asks for a prediction is two: before and after."""

    number: int
    title: str
    run: Study  # its base settings, seed and log are watched
    source: str = ""  # the preset or experiment that was last loaded
    prose: str = ""
    beside: Study | None = None
    time: int = 0
    events: tuple[Until, ...] = ()  # run to, one after another, from `time`
    plays_to: int | None = None
    view: View = field(default_factory=View)
    sets_run: bool = False  # if not, the run stays as the reader left it
    stands_alone: bool = False  # it has only words or a picture, and says nothing of the run
    pointer: str = ""
    study: Study | None = None  # for the Study tab, if it is not `run`
    figure: FigureRequest | None = None
    panels: tuple[int, ...] = ()  # of the figure, from 1; all if empty
    design: tuple[Direction, ...] = ()  # those from which the last three come
    designed_at: "Step | None" = None  # as it stood, if its run changed after its design had begun
    picture: Picture | None = None
    game: GameOffer | None = None
    choices: tuple[Choice, ...] = ()  # of a prediction if it `asks`, and otherwise of a poll
    asks: bool = False
    notes: tuple[str, ...] = ()  # for the presenter
    answers: Mapping[str, str] = field(default_factory=dict)  # by each question's heading
    lines: Mapping[str, int] = field(default_factory=dict)  # where each direction was last given

    @property
    def main(self) -> Main:
        """The one that it names, or else the one that its other directions suggest."""
        view = self.view
        if view.main or view.tab != "watch":
            return view.main
        if self.pointer in ("canvas", "curves"):
            return "canvas" if self.pointer == "canvas" else "curves"
        return "inspector" if view.agent else "" if view.curve > 0 else "canvas"


@dataclass(frozen=True)
class Lesson:
    """A lesson's steps, with the text that they were read from."""

    title: str
    summary: str
    steps: tuple[Step, ...]
    text: str
    is_hand_out: bool = False  # so it has no notes or answers, and its games' options stay hidden
    mistakes: tuple[Mistake, ...] = ()  # names that its runs lack

    @property
    def step_count(self) -> int:
        return self.steps[-1].number

    def asked_before(self, index: int) -> Step | None:
        """The step whose prediction this one reveals."""
        return self.steps[index - 1] if index and self.steps[index - 1].asks else None
