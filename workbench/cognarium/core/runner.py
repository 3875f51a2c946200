"""Running a study's missing runs, one to a thread or on a cluster. Kernels release the GIL."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, TypeVar

from cognarium.core.archive import encode_run
from cognarium.core.compilation import load, on_compiling
from cognarium.core.errors import explain
from cognarium.core.folder import StudyFolder
from cognarium.core.model import Model
from cognarium.core.slicing import Slicer
from cognarium.core.study import PlannedRun, parse_count

MOST_WORKERS = 1024
# Before this much running, the pace so far says little about the time left.
SETTLING_S = 0.5

Item = TypeVar("Item")


def parse_workers(given: object) -> int:
    """The number asked for, or else every core that this process may use."""
    if given is not None:
        return parse_count("workers", given, 1, MOST_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_to(model: Model[Any], until: int, may_go_on: Callable[[], bool]) -> bool:
    """Advance in slices, asking before each. False if it was stopped short."""
    slicer = Slicer(model)
    while model.time < min(until, model.end):
        if not may_go_on():
            return False
        slicer.advance_toward(until)
    return True


def in_threads(
    work: Callable[[Item], None], items: Iterable[Item], workers: int, stop: Callable[[], None]
) -> None:
    """Each thread takes the next item when it is free, so that nothing is held for the rest.

    `stop` is called on an error or Ctrl-C, and must make the work and the items end soon.
    """
    remaining, taking = iter(items), threading.Lock()

    def serve() -> None:
        while True:
            with taking:
                item = next(remaining, None)
            if item is None:
                return
            work(item)

    with ThreadPoolExecutor(workers) as pool:
        try:
            for thread in [pool.submit(serve) for _ in range(workers)]:
                thread.result()
        except BaseException:
            stop()
            raise


@dataclass(frozen=True)
class Progress:
    done: int  # runs stored
    share: float  # from 0 to 1, with the runs in flight and those that failed
    by_condition: tuple[int, ...]  # runs stored, in the order of `study.conditions`
    failures: Mapping[str, str]  # the cause of each failed run, by its label
    seconds_left: float | None
    compiling: bool


class Execution:
    """One attempt at a folder's missing runs. `run` blocks; the rest suit any other thread."""

    def __init__(self, folder: StudyFolder, workers: int, scheduler: str | None = None) -> None:
        self.folder, self.workers, self.scheduler = folder, workers, scheduler
        self.changed = threading.Condition()
        self.paused = self.cancelled = self.compiling = False
        self.stored = [0] * len(folder.study.conditions)
        for run in folder.present():
            self.stored[run.condition] += 1
        self.failures: dict[str, str] = {}
        self.in_flight: dict[int, Model[Any]] = {}  # by thread
        self.done_before = sum(self.stored)
        # The clock leaves out compiling and pauses, by moving its start.
        self.began: float | None = None
        self.paused_at = 0.0

    def run(self) -> dict[str, str]:
        """Run and save what the folder lacks. Returns the cause of each failed run, by label."""
        if self.done_before < self.folder.study.run_count:
            if self.scheduler is None:
                self.run_here()
            else:
                load("cognarium.core.cluster:run_on_cluster")(self, self.scheduler)
        return {
            run.label: self.failures[run.label]
            for run in (self.folder.study.runs() if self.failures else ())
            if run.label in self.failures
        }

    def pause(self) -> None:
        with self.changed:
            if not self.paused:
                self.paused, self.paused_at = True, time.monotonic()

    def resume(self) -> None:
        with self.changed:
            if self.paused and self.began is not None:
                self.began += time.monotonic() - self.paused_at
            self.paused = False
            self.changed.notify_all()

    def cancel(self) -> None:
        """The runs in flight are dropped. Those stored stay, so the study can be resumed."""
        with self.changed:
            self.cancelled = True
            self.changed.notify_all()

    def progress(self) -> Progress:
        total = self.folder.study.run_count
        with self.changed:
            done, now = sum(self.stored), self.paused_at if self.paused else time.monotonic()
            reached = done + len(self.failures)
            reached_now = reached + sum(m.time / m.end for m in self.in_flight.values())
            gained = reached_now - self.done_before
            spent = 0 if self.began is None else now - self.began
            left = (total - reached_now) * spent / gained if gained and spent > SETTLING_S else None
            return Progress(
                done,
                min(reached_now / total, 1),
                tuple(self.stored),
                MappingProxyType(dict(self.failures)),
                0 if reached == total else left,
                self.compiling,
            )

    def may_go_on(self) -> bool:
        """Waits out a pause."""
        with self.changed:
            self.changed.wait_for(lambda: self.cancelled or not self.paused)
            return not self.cancelled

    def start_clock(self) -> None:
        with self.changed:
            self.compiling = False
            self.began = self.paused_at = time.monotonic()

    def missing(self) -> Iterator[PlannedRun]:
        """Repeat by repeat, so that charts fill in evenly and the pace so far is typical."""
        known = self.folder.file_names()
        self.recount(known)
        for run in self.folder.study.runs_by_repeat():
            if self.cancelled:
                return
            if run.file_name in known:
                continue
            if self.folder.file_of(run).exists():  # another process has made it meanwhile
                self.record(run)
            else:
                yield run

    def recount(self, names: set[str]) -> None:
        stored = [0] * len(self.stored)
        for run in self.folder.study.runs():
            stored[run.condition] += run.file_name in names
        with self.changed:
            self.stored, self.done_before = stored, sum(stored)

    def record(self, run: PlannedRun, cause: str | None = None) -> None:
        with self.changed:
            self.in_flight.pop(threading.get_ident(), None)
            if cause is None:
                self.stored[run.condition] += 1
            else:
                self.failures[run.label] = cause

    def run_here(self) -> None:
        with on_compiling(lambda: setattr(self, "compiling", True)):
            self.folder.study.experiment.compile()
        self.start_clock()
        in_threads(self.complete, self.missing(), self.workers, self.cancel)
        with self.changed:
            self.in_flight.clear()

    def complete(self, run: PlannedRun) -> None:
        experiment = self.folder.study.experiment
        try:
            model = experiment.build(run.settings, run.seed)
            with self.changed:
                self.in_flight[threading.get_ident()] = model
            if play_to(model, model.end, self.may_go_on):
                self.folder.save(run, encode_run(experiment, model, run.repeat))
                self.record(run)
        except Exception as error:
            self.record(run, explain(error))
