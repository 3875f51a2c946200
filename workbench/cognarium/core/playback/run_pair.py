"""The run on show, and perhaps a second on its clock, whose curves are drawn with its own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cognarium.core.analysis.differences import Compared, caption_of, differences
from cognarium.core.analysis.overlays import laid_over, reworked
from cognarium.core.base.errors import InputError
from cognarium.core.batch.verify import Replay
from cognarium.core.charts import GREY, Chart, Series, TimeScale, widest
from cognarium.core.definitions import Definition
from cognarium.core.interventions import Action, Log, Parent
from cognarium.core.model import Focus, Snapshot
from cognarium.core.playback.history import BRANCH, RunHistory
from cognarium.core.storage.run_file import Recording
from cognarium.core.user_code.consent import code_in
from cognarium.core.user_code.errors import UnagreedCodeError

BRANCH_NAMES, PAIR_NAMES = ("Branch", "Original"), ("A", "B")
FROZEN = "this run no longer replays, so only its stored state can be shown"


class InspectRequest(NamedTuple):
    """An inspector's interest in one of the runs: 0 is the run on show, and 1 the other."""

    side: int
    focus: Focus


@dataclass(frozen=True)
class Side:
    """One run of the pair at one moment."""

    name: str  # short, to tell it from the other
    title: str
    snapshot: Snapshot
    furthest: Snapshot  # of the latest time that the run has reached
    is_frozen: bool
    is_checking: bool  # whether it replays to what is stored
    awaits_agreement: bool = False  # to its code, without which that cannot be checked
    log: Log = ()  # which the snapshot has only in words
    difference: str = ""  # from the other, in a few words

    @property
    def caption(self) -> str:
        return caption_of(self.name, self.difference)


@dataclass(frozen=True)
class Frame:
    """All that the window draws of one moment."""

    sides: tuple[Side, ...]
    charts: tuple[Chart, ...]  # the first side's, with the other's or with what comes later

    @property
    def is_branch(self) -> bool:
        return len(self.sides) > 1 and self.sides[0].name in BRANCH_NAMES


class RunPair:
    """The run on show and perhaps a second, on one clock. `keep` saves one, and must not raise."""

    def __init__(self, keep: Callable[[RunHistory], None]) -> None:
        self._keep = keep
        self.histories: list[RunHistory] = []
        self.names = PAIR_NAMES
        self.inspected: tuple[InspectRequest, ...] = ()
        self.checks: dict[RunHistory, Replay] = {}
        self._unagreed_checks: dict[RunHistory, Replay] = {}

    @property
    def run(self) -> RunHistory:
        return self.histories[0]

    def move_toward(self, time: int, stopped: Callable[[], bool]) -> None:
        """One slice of the first run, and whatever the other needs to stay level with it."""
        if not self.run.is_at(time):
            self.run.move_toward(time)
        for other in self.histories[1:]:
            while not (other.is_at(self.run.model.time) or stopped()):
                other.move_toward(self.run.model.time)

    def keep_finished(self) -> None:
        for history in self.histories:
            is_wanted = history.saves_at_end or history.has_unsaved_interventions
            if is_wanted and history.reached == history.model.end != history.saved_at:
                self._keep(history)

    def keep_interventions(self, histories: Iterable[RunHistory]) -> None:
        """A seed gives a plain run back, but nothing would give back what was done by hand."""
        for history in histories:
            if history.has_unsaved_interventions:
                self._keep(history)

    def save(self, history: RunHistory) -> bool:
        """False if its file already holds all of it, and has not been moved or deleted."""
        file = history.file
        is_on_disk = file is not None and history.saved_at == history.reached and file.exists()
        if is_on_disk and not history.has_unsaved_interventions:
            return False
        self._keep(history)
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
        self.histories, self.names = [branch, original], BRANCH_NAMES

    def swap(self) -> None:
        if self.names != PAIR_NAMES and len(self.histories) > 1:
            self.histories.reverse()
            self.names = self.names[::-1]

    def close_other(self) -> None:
        self.keep_interventions(self.histories[1:])
        del self.histories[1:]

    def add_stored(self, recording: Recording, title: str) -> None:
        """Checking that it replays also leaves checkpoints, of which a study's runs store none."""
        self.histories.append(history := RunHistory.of(recording, title))
        self.checks[history] = Replay(recording, history.checkpoints)

    def add_original(self, recording: Recording) -> None:
        """The run that the one on show is a branch of."""
        self.add_stored(recording, self.run.title.partition(BRANCH)[0])
        self.names = BRANCH_NAMES

    def check_further(self) -> None:
        """One slice of a check. Raises InputError if the run is found not to replay."""
        history, replay = next(iter(self.checks.items()))
        try:
            if (outcome := replay.advance()) is None:
                return
        except UnagreedCodeError:
            self._unagreed_checks[history] = self.checks.pop(history)
            raise
        del self.checks[history]
        if outcome:
            history.freeze(replay.recording)
            raise InputError(
                f"“{history.title}” no longer replays to its stored result: it {outcome}. "
                "The stored result is shown, and cannot be rewound or continued"
            )

    def code(self) -> list[Definition]:
        models = (history.model for history in self.histories)
        return [each for model in models for each in code_in(model.inputs, model.first_settings)]

    def resume_checks(self) -> None:
        """The user has agreed to some code."""
        self.checks, self._unagreed_checks = self.checks | self._unagreed_checks, {}

    def frame(self) -> Frame:
        sides = tuple(map(self._side, range(len(self.histories)), self._differences()))
        charts, last = sides[0].snapshot.charts, sides[-1]
        if len(sides) > 1:
            names, captions = zip(*((side.name, side.caption) for side in sides), strict=True)
            charts = paired(
                charts,
                last.furthest.charts,
                lambda *both: laid_over(dict(enumerate(both)), names, captions),
            )
        elif last.furthest is not last.snapshot:
            charts = with_ghosts(charts, last.furthest.charts, "Later")
        return Frame(sides, charts)

    def _differences(self) -> list[str]:
        if len(self.histories) == 1:
            return [""]
        models = [history.model for history in self.histories]
        compared = [
            Compared({k: [v] for k, v in it.first_settings.values().items()}, it.seed, it.log)
            for it in models
        ]
        return differences(type(models[0].first_settings), compared)

    def _side(self, number: int, difference: str) -> Side:
        history = self.histories[number]
        snapshot = history.model.snapshot(
            request.focus for request in self.inspected if request.side == number
        )
        if history.is_frozen:
            snapshot = replace(snapshot, results=history.stored_results)
        furthest = history.furthest[1] if history.furthest else snapshot
        name, is_checking = self.names[number], history in self.checks
        standing = history.is_frozen, is_checking, history in self._unagreed_checks
        return Side(
            name, history.title, snapshot, furthest, *standing, history.model.log, difference
        )


def paired(
    charts: tuple[Chart, ...], others: tuple[Chart, ...], join: Callable[[Chart, Chart], Chart]
) -> tuple[Chart, ...]:
    """Charts are paired in order. One whose partner measures something else stays alone."""
    joined = tuple(
        join(*on_one_scale(chart, other)) if chart.y_label == other.y_label else chart
        for chart, other in zip(charts, others, strict=False)
    )
    return joined + charts[len(joined) :]


def on_one_scale(chart: Chart, other: Chart) -> tuple[Chart, Chart]:
    """A growing axis changes its unit, so both take the coarser."""
    own, theirs = chart.time_scale, other.time_scale
    if not (own and theirs) or own.steps_per_unit == theirs.steps_per_unit:
        return chart, other
    if theirs > own:
        return replace(rescaled(chart, own, theirs), x_label=other.x_label), other
    return chart, rescaled(other, theirs, own)


def with_ghosts(
    charts: tuple[Chart, ...], ghosts: tuple[Chart, ...], label: str
) -> tuple[Chart, ...]:
    return paired(charts, ghosts, lambda chart, ghost: with_ghost(chart, ghost, label))


def with_ghost(chart: Chart, ghost: Chart, label: str) -> Chart:
    """With the same run's later curves faintly behind its own."""

    def fade(series: Series) -> Series:
        shown, saved = (f"{label}, {it}" for it in (series.label, series.name or series.label))
        return replace(series, label=shown, name=saved, faint=True, ghost=True, error=None)

    faded = tuple(
        reworked(series, fade)
        for series in ghost.series
        if series.style != "bars" and not series.faint
    )
    key = Series(label, np.empty(0), np.empty(0), GREY, faint=True)
    return replace(
        chart,
        series=(*faded, *chart.series, key),
        x_range=widest([chart.x_range, ghost.x_range]),
        y_range=widest([chart.y_range, ghost.y_range]),
    )


def rescaled(chart: Chart, old: TimeScale, new: TimeScale) -> Chart:
    def move(series: Series) -> Series:
        return replace(series, x=new.x_at(old.time_at(series.x)))

    def moved(x: float) -> float:
        return float(new.x_at(old.time_at(x)))

    return replace(
        chart,
        series=tuple(reworked(each, move) for each in chart.series),
        marks=chart.marks and replace(chart.marks, x=tuple(map(moved, chart.marks.x))),
        x_range=chart.x_range and (moved(chart.x_range[0]), moved(chart.x_range[1])),
        time_scale=new,
        interventions=tuple(note._replace(x=moved(note.x)) for note in chart.interventions),
    )
