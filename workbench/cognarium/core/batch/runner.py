"""Running a study's missing runs, one to a thread."""

import hashlib
import os
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from types import MappingProxyType

from cognarium.core.base.error_log import is_unexpected, log_error
from cognarium.core.base.errors import InputError, explain
from cognarium.core.base.file_consent import FileConsent
from cognarium.core.base.lazy import on_compiling
from cognarium.core.base.values import count_of
from cognarium.core.batch.workers import complete_run, in_threads
from cognarium.core.model import Arrays, Model
from cognarium.core.storage.study_folder import StudyFolder
from cognarium.core.studies.study import PlannedRun, parse_count
from cognarium.core.user_code.errors import CodeStoppedError
from cognarium.core.user_code.stopping import stopping_code_when

MOST_WORKERS = 1024
# Before this much running, the pace so far says little about the time left.
SETTLING_S = 0.5


def parse_workers(given: object) -> int:
    """The number asked for, or else every core that this process may use."""
    if given is not None:
        return parse_count("workers", given, 1, MOST_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True)
class Progress:
    """How far a study has got."""

    done: int  # runs stored
    share: float  # from 0 to 1, with the runs in flight and those that failed
    by_condition: tuple[int, ...]  # runs stored, in the order of `study.conditions`
    failures: Mapping[str, str]  # the cause of each failed run, by its label
    seconds_left: float | None
    compiling: bool
    waiting: bool = False  # for a cluster to have workers


class Execution:
    """One attempt at a folder's missing runs. `run` blocks; the rest suit any other thread."""

    def __init__(self, folder: StudyFolder, workers: int, consent: FileConsent) -> None:
        self.folder, self.workers, self._consent = folder, workers, consent
        self.changed = threading.Condition()
        self.paused = self.cancelled = self._compiling = self.waiting = False
        self._stored, self._found = [0] * len(folder.study.conditions), set[str]()
        for run in folder.present():
            self._stored[run.condition] += 1
            self._found.add(run.file_name)
        self._first_inputs: dict[int, str] = {}  # a digest for each condition
        self._failures: dict[str, str] = {}
        self.unsaved: list[tuple[PlannedRun, bytes]] = []  # finished, but refused by the disk
        self._in_flight: dict[int, Model] = {}  # by thread
        # The clock leaves out compiling and pauses, by moving its start.
        self.began: float | None = None
        self._paused_at = 0.0

    def run(self) -> dict[str, str]:
        """Run and save what the folder lacks. Returns the cause of each failed run, by label."""
        self.folder.clear_parts()
        if len(self._found) < self.folder.study.run_count:
            for condition in range(len(self._stored)):
                with suppress(InputError):  # each run will report it
                    self.inputs_for(self.folder.study.planned(condition, 0))
            self.run_missing()
        self.folder.clear_unfinished()
        return {
            run.label: self._failures[run.label]
            for run in (self.folder.study.runs() if self._failures else ())
            if run.label in self._failures
        }

    def pause(self) -> None:
        with self.changed:
            if not self.paused:
                self.paused, self._paused_at = True, time.monotonic()

    def resume(self) -> None:
        with self.changed:
            if self.paused and self.began is not None:
                self.began += time.monotonic() - self._paused_at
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
            done, now = sum(self._stored), self._paused_at if self.paused else time.monotonic()
            reached = done + len(self._failures)
            reached_now = reached + sum(m.time / m.end for m in self._in_flight.values())
            gained = reached_now - len(self._found)
            spent = 0 if self.began is None else now - self.began
            left = (total - reached_now) * spent / gained if gained and spent > SETTLING_S else None
            return Progress(
                done,
                min(reached_now / total, 1),
                tuple(self._stored),
                MappingProxyType(dict(self._failures)),
                0 if reached == total else left,
                self._compiling,
                self.waiting,
            )

    def _may_go_on(self) -> bool:
        """Waits out a pause."""
        with self.changed:
            self.changed.wait_for(lambda: self.cancelled or not self.paused)
            return not self.cancelled

    def start_clock(self) -> None:
        with self.changed:
            self.began = self._paused_at = time.monotonic()

    def missing(self) -> Iterator[PlannedRun]:
        """Repeat by repeat, so that charts fill in evenly and the pace so far is typical."""
        for run in self.folder.study.runs_by_repeat():
            if self.cancelled:
                return
            if run.file_name in self._found:
                continue
            if self.folder.file_of(run).exists():  # another process has made it meanwhile
                self.record(run)
            else:
                yield run

    def inputs_for(self, run: PlannedRun) -> Arrays:
        """A file that is saved again in mid-study must not mix two sets of data."""
        inputs = self.folder.study.experiment.read_inputs(run.settings, self._consent)
        digest = hashlib.sha256(b"".join(array.tobytes() for array in inputs.values())).hexdigest()
        if self._first_inputs.setdefault(run.condition, digest) != digest:
            raise InputError("the data have changed since the study started")
        return inputs

    def record(self, run: PlannedRun, cause: str | None = None) -> None:
        with self.changed:
            self._in_flight.pop(threading.get_ident(), None)
            if cause is None:
                self._stored[run.condition] += 1
            else:
                self._failures[run.label] = cause

    def run_missing(self) -> None:
        try:
            with on_compiling(lambda: setattr(self, "compiling", True)):
                self.folder.study.experiment.compile()
        finally:
            self._compiling = False
        self.start_clock()
        in_threads(self.complete, self.missing(), self.workers, self.cancel)
        with self.changed:
            self._in_flight.clear()

    def complete(self, run: PlannedRun) -> None:
        experiment = self.folder.study.experiment
        try:
            model = experiment.build(run.settings, run.seed, self.inputs_for(run), run.log)
            with self.changed:
                self._in_flight[threading.get_ident()] = model
            with stopping_code_when(lambda: self.cancelled):
                content = complete_run(experiment, run, model, self._may_go_on)
            if content:
                self.save(run, content)
                self.record(run)
        except CodeStoppedError:
            pass  # dropped, like any run in flight
        except Exception as error:
            if is_unexpected(error):
                log_error(error)
            self.record(run, explain(error))

    def save(self, run: PlannedRun, content: bytes) -> None:
        """A disk that refuses one run would refuse the rest, so the study stops."""
        try:
            self.folder.save(run, content)
        except OSError:
            with self.changed:
                self.unsaved.append((run, content))
            self.cancel()
            raise

    @property
    def stop_words(self) -> str:
        """Once it has ended: why it stopped short, if the disk made it."""
        if not self.unsaved:
            return ""
        reached = f"{sum(self._stored):,} of {count_of(self.folder.study.run_count, 'run')}"
        cause = self._failures[self.unsaved[0][0].label]
        return f"the study stopped at {reached}, since a run could not be saved. {cause}"

    def save_to(self, other: StudyFolder) -> None:
        """Put what is stored and what could not be into another folder of this study."""
        for run, content in self.unsaved:
            other.save(run, content)
        for run in list(other.missing()):
            with suppress(FileNotFoundError):
                other.save(run, self.folder.file_of(run).read_bytes())
