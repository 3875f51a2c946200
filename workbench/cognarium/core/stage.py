"""The run on show, and perhaps a second one that keeps to its clock."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from cognarium.core.archive import Recording
from cognarium.core.charts import Chart
from cognarium.core.course import BRANCH, Course
from cognarium.core.errors import InputError
from cognarium.core.ghosts import with_ghosts
from cognarium.core.interventions import Action, Parent
from cognarium.core.model import Focus, Snapshot
from cognarium.core.verify import Replay

BRANCH_NAMES, PAIR_NAMES = ("Branch", "Original"), ("A", "B")
FROZEN = "this run no longer replays, so only its stored state can be shown"


class Gaze(NamedTuple):
    """An inspector's interest in one of the runs: 0 is the run on show, and 1 the other."""

    side: int
    focus: Focus


@dataclass(frozen=True)
class Side:
    name: str  # short, to tell it from the other
    title: str
    snapshot: Snapshot
    furthest: Snapshot  # of the latest time that the run has reached
    is_frozen: bool
    is_checking: bool  # whether it replays to what is stored


@dataclass(frozen=True)
class Frame:
    sides: tuple[Side, ...]
    charts: tuple[Chart, ...]  # the first side's, with ghosts

    @property
    def is_branch(self) -> bool:
        return len(self.sides) > 1 and self.sides[0].name in BRANCH_NAMES


class Stage:
    """Only the first run takes interventions. `keep` saves a run, and must not raise."""

    def __init__(self, keep: Callable[[Course], None]) -> None:
        self.keep = keep
        self.courses: list[Course] = []
        self.names = PAIR_NAMES
        self.gazes: tuple[Gaze, ...] = ()
        self.checks: dict[Course, Replay] = {}

    @property
    def run(self) -> Course:
        return self.courses[0]

    def move_toward(self, time: int, stopped: Callable[[], bool]) -> None:
        """One slice of the first run, and whatever the other needs to stay level with it."""
        if not self.run.is_at(time):
            self.run.move_toward(time)
        for other in self.courses[1:]:
            while not (other.is_at(self.run.model.time) or stopped()):
                other.move_toward(self.run.model.time)

    def keep_finished(self) -> None:
        for course in self.courses:
            is_wanted = course.saves_at_end or course.has_unsaved_interventions
            if is_wanted and course.reached == course.model.end != course.saved_at:
                self.keep(course)

    def keep_interventions(self, courses: Iterable[Course]) -> None:
        """A seed gives a plain run back, but nothing would give back what was done by hand."""
        for course in courses:
            if course.has_unsaved_interventions:
                self.keep(course)

    def save(self, course: Course) -> bool:
        """False if its file already holds all of it."""
        is_on_disk = course.file is not None and course.saved_at == course.reached
        if is_on_disk and not course.has_unsaved_interventions:
            return False
        self.keep(course)
        return True

    def intervene(self, action: Action) -> None:
        original = self.run
        if original.is_frozen:
            raise InputError(FROZEN)
        if not original.is_in_the_past:
            original.intervene(action)
            return
        branch = original.branch(action)
        self.save(original)
        self.close_other()
        branch.parent = Parent(original.name, branch.model.time)
        self.courses, self.names = [branch, original], BRANCH_NAMES

    def swap(self) -> None:
        if self.names != PAIR_NAMES and len(self.courses) > 1:
            self.courses.reverse()
            self.names = self.names[::-1]

    def close_other(self) -> None:
        self.keep_interventions(self.courses[1:])
        del self.courses[1:]

    def add_stored(self, recording: Recording, title: str) -> None:
        """Checking that it replays also leaves checkpoints, of which a study's runs store none."""
        self.courses.append(course := Course.of(recording, title))
        self.checks[course] = Replay(recording, course.checkpoints)

    def add_original(self, recording: Recording) -> None:
        """The run that the one on show is a branch of."""
        self.add_stored(recording, self.run.title.partition(BRANCH)[0])
        self.names = BRANCH_NAMES

    def check_further(self) -> None:
        """One slice of a check. Raises InputError if the run is found not to replay."""
        course, replay = next(iter(self.checks.items()))
        if (outcome := replay.advance()) is None:
            return
        del self.checks[course]
        if outcome:
            course.freeze(replay.recording)
            raise InputError(
                f"“{course.title}” no longer replays to its stored result: it {outcome}. "
                "The stored result is shown, and cannot be rewound or continued"
            )

    def frame(self) -> Frame:
        sides = tuple(map(self.side, range(len(self.courses))))
        charts, last = sides[0].snapshot.charts, sides[-1]
        if len(sides) > 1 or last.furthest is not last.snapshot:
            label = last.name if len(sides) > 1 else "Later"
            label = f"Run {label}" if label in PAIR_NAMES else label
            charts = with_ghosts(charts, last.furthest.charts, label)
        return Frame(sides, charts)

    def side(self, number: int) -> Side:
        course = self.courses[number]
        snapshot = course.model.snapshot(gaze.focus for gaze in self.gazes if gaze.side == number)
        if course.is_frozen:
            snapshot = replace(snapshot, results=course.stored_results)
        furthest = course.tip[1] if course.tip else snapshot
        name, is_checking = self.names[number], course in self.checks
        return Side(name, course.title, snapshot, furthest, course.is_frozen, is_checking)
