"""The run on show: its worker, its newest snapshot, and saving it when it ends."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from cognarium.core.archive import StoredRun
from cognarium.core.compilation import on_compiling
from cognarium.core.errors import explain
from cognarium.core.experiment import Experiment, Pace
from cognarium.core.library import library_path, save_run
from cognarium.core.model import Model, Snapshot
from cognarium.core.player import Player
from cognarium.core.settings import Settings
from cognarium.gui.shell.jobs import Job, Jobs, Latest

POLL_MS = 16
LOADING, COMPILING = "Loading…", "Compiling, the first time only…"


@dataclass(frozen=True)
class Plan:
    """A run to watch from its start, or else a stored one."""

    experiment: Experiment
    settings: Settings
    seed: int
    title: str
    stored: StoredRun | None = None


@dataclass(frozen=True)
class Ending:
    """A run that was played to its end: where it was saved, or why it was not."""

    plan: Plan
    model: Model[Any]
    folder: Path | None = None
    problem: str = ""


class Performance:
    """One run's life in a worker. The GUI thread only reads from it and orders its player."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.player = plan, Player()
        self.waiting_for = LOADING

    def work(self) -> Ending | None:
        plan = self.plan
        with on_compiling(self.on_compiling):
            if plan.stored:
                model = plan.stored.model()
            else:
                model = plan.experiment.build(plan.settings, plan.seed)
            self.player.newest = model.snapshot()
            if model.finished or self.player.stopped:
                return None
            plan.experiment.compile()
        self.waiting_for = ""
        self.player.perform(model)
        return save(plan, model, library_path()) if model.finished else None

    def on_compiling(self) -> None:
        self.waiting_for = COMPILING


def save(plan: Plan, model: Model[Any], library: Path) -> Ending:
    try:
        return Ending(plan, model, save_run(library, plan.experiment, model, plan.title))
    except OSError as error:
        return Ending(plan, model, problem=explain(error))


class Watch(QObject):
    loaded = Signal(object)  # a Plan
    shown = Signal(object)  # a Snapshot
    changed = Signal()  # whether it plays, waits or can go on
    ended = Signal(object)  # an Ending
    failed = Signal(object)  # an Exception

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self.worker = Latest(jobs)
        self.performance: Performance | None = None
        self.snapshot: Snapshot | None = None
        self.pace: Pace | None = None
        self.waiting_for = ""
        self.timer = QTimer(self, interval=POLL_MS)
        self.timer.timeout.connect(self.poll)

    @property
    def plan(self) -> Plan | None:
        return self.performance.plan if self.performance else None

    @property
    def can_go_on(self) -> bool:
        return self.worker.busy and not (self.snapshot and self.snapshot.finished)

    @property
    def playing(self) -> bool:
        return self.can_go_on and self.player.playing

    @property
    def begun(self) -> bool:
        """Whether building the model anew would throw something away."""
        if self.plan and self.plan.stored:
            return True
        return self.playing or bool(self.snapshot and self.snapshot.time > 0)

    @property
    def player(self) -> Player:
        assert self.performance
        return self.performance.player

    def load(self, plan: Plan) -> None:
        self.performance = performance = Performance(plan)
        self.snapshot = None
        self.player.set_pace(self.pace)

        def work() -> None:
            # Emitted from the worker, so that it arrives even if the next run has begun.
            if ending := performance.work():
                self.ended.emit(ending)

        self.worker.start(Job(work, self.on_done, self.on_failed, self.player.stop))
        self.loaded.emit(plan)
        self.timer.start()
        self.poll()
        self.changed.emit()

    def set_playing(self, playing: bool) -> None:
        (self.player.play if playing else self.player.pause)()
        self.changed.emit()

    def step(self, step: str) -> None:
        self.player.step(step)
        self.changed.emit()

    def set_pace(self, pace: Pace | None) -> None:
        self.pace = pace
        if self.performance:
            self.player.set_pace(pace)

    def poll(self) -> None:
        assert self.performance
        before = (self.waiting_for, self.begun, self.can_go_on)
        self.waiting_for = self.performance.waiting_for if self.worker.busy else ""
        if (newest := self.player.newest) is not self.snapshot:
            self.snapshot = newest
            self.shown.emit(newest)
        if before != (self.waiting_for, self.begun, self.can_go_on):
            self.changed.emit()

    def on_done(self, _: object = None) -> None:
        self.timer.stop()
        self.poll()
        self.changed.emit()

    def on_failed(self, error: Exception) -> None:
        self.on_done()
        self.failed.emit(error)
