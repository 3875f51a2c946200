"""What the inspector asks about an animat, and what it is told. Trials count from 1."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cognarium.core.model import Snapshot
from cognarium.experiments.animats.inspect.anatomy import Anatomy
from cognarium.experiments.animats.inspect.scene import AnimatScene, Tape
from cognarium.experiments.animats.settings import AnimatSettings
from cognarium_kernels.animats.state import Digits, Floats, Network, Trace

CHAMPION = -1
AS_IN_THE_RUN, TYPED = "task_as_in_the_run", "task_typed"
PATTERN, SHUFFLE, THE_TEST = "task_the_pattern", "task_the_shuffle", "task_the_test"
# A stretch holds at least this many trials before the one that it was asked for.
RECENT_TRIALS = 30


class Lesion(NamedTuple):
    """What a copy of an animat has to do without."""

    no_learning: bool = False
    silenced: frozenset[int] = frozenset()  # nodes


INTACT = Lesion()


class Question(NamedTuple):
    """What the inspector wants to try on a copy of an animat."""

    task: str = AS_IN_THE_RUN
    typed: bytes = b""  # a byte a digit
    repeated: bool = True  # the typed digits fill a life, as the pattern does
    lesion: Lesion = INTACT
    near: int | None = None  # a trial to give in detail, in place of the run's
    survey: bool = False  # also try each lesion alone


class Score(NamedTuple):
    """Over a whole life."""

    accuracy: float
    response: float


@dataclass(frozen=True, eq=False)
class Life:
    """A whole life in outline. Weights can swing on every trial, so samples would mislead."""

    digits: Digits
    guesses: Digits
    span: int  # the trials in each row of the next two
    lowest: Floats  # (row, synapse)
    highest: Floats

    @cached_property
    def largest_weight(self) -> float:
        """For the scale of a picture, so never zero."""
        return float(max(self.highest.max(), -self.lowest.min(), 1e-3))

    @cached_property
    def score(self) -> Score:
        return Score(float((self.guesses == self.digits).mean()), float(self.guesses.mean()))


@dataclass(frozen=True, eq=False)
class Stretch:
    """Every detail of some of a life's trials. A life of the default length is one stretch."""

    start: int  # the trials before it
    trace: Trace

    @property
    def trials(self) -> range:
        """Those that it can show with their recent past. Trial 0 is birth."""
        first = self.start + RECENT_TRIALS + 1 if self.start else 0
        return range(first, self.start + len(self.trace.guesses) + 1)

    def activity(self, trial: int) -> Floats:
        activity: Floats = self.trace.activity[trial - 1 - self.start]
        return activity

    def weights_after(self, trial: int) -> Floats:
        weights: Floats = self.trace.weights[trial - self.start]
        return weights


@dataclass(frozen=True, eq=False)
class AnimatInspection:
    """One animat's life, as the inspector draws it."""

    question: Question
    anatomy: Anatomy
    intact_genome: Floats
    intact_network: Network
    intact: Life
    # The next four are the copy's, with its lesion if it has one.
    genome: Floats
    network: Network
    life: Life
    stretch: Stretch
    survey: dict[Lesion, Score]
    trial: int  # where the run's clock stands in this life
    animat: int | None = None  # its place on the islands; None for a champion that bred and died
    generation: int = 0
    came_from: int | None = None  # an island, if it is a migrant
    task: str = ""  # in words
    has_pattern: bool = True  # the digits repeat a pattern, or are a shuffle of one
    tapes: tuple[Tape, ...] = ()  # the intact animat's lives in the run, whatever the question
    is_runs_task: bool = True  # the copy lives the life that the run has reached

    @property
    def lesioned(self) -> bool:
        return self.question.lesion != INTACT


AnimatSnapshot = Snapshot[AnimatSettings, AnimatScene, AnimatInspection]
