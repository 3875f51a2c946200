"""A lesson as data. Each step says all that it shows, so it can be reached from any other."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cognarium.core.base.values import Value
from cognarium.core.playback.view_state import Main, View
from cognarium.core.studies.study import Study

# Later than any run's end.
END = 2**62
# What a step can point at, besides a setting.
CONTROLS = (
    *("run", "step", "step_back", "reset", "speed", "seed", "timeline"),
    *("experiment", "preset", "canvas", "curves", "inspector", "run_until", "pin"),
    *("study_tab", "results_tab", "people_tab", "library"),
)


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
    prose: str = ""
    beside: Study | None = None
    time: int = 0
    events: tuple[Until, ...] = ()  # run to, one after another, from `time`
    plays_to: int | None = None
    view: View = field(default_factory=View)
    sets_run: bool = False  # if not, the run stays as the reader left it
    pointer: str = ""
    study: Study | None = None  # for the Study tab, if it is not `run`
    figure: FigureRequest | None = None
    panels: tuple[int, ...] = ()  # of the figure, from 1; all if empty
    game: GameOffer | None = None
    choices: tuple[Choice, ...] = ()
    asks: bool = False
    notes: tuple[str, ...] = ()  # for the presenter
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

    @property
    def step_count(self) -> int:
        return self.steps[-1].number
