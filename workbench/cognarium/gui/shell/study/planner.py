"""Checking the design as it is edited, and measuring what it would cost, in workers."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from rich import filesize

from cognarium.core.errors import SettingsError, explain
from cognarium.core.estimate import Estimate, estimate
from cognarium.core.folder import StudyFolder
from cognarium.core.study import Study
from cognarium.core.values import count_of, duration_words
from cognarium.gui.shell.jobs import Job, Jobs, Latest


class Outlook(NamedTuple):
    study: Study
    folder: StudyFolder | None  # an earlier study that this one resumes or extends
    stored: int

    @property
    def to_do(self) -> int:
        return self.study.run_count - self.stored

    @property
    def size_words(self) -> str:
        study = self.study
        parts = count_of(len(study.conditions), "condition"), count_of(study.repeats, "repeat")
        words = f"{' × '.join(parts)} = {count_of(study.run_count, 'run')}"
        if not self.stored:
            return words
        return f"{words}, of which {self.stored:,} done" if self.to_do else f"{words}, all done"

    def cost_words(self, whole: Estimate) -> str:
        share = self.to_do / self.study.run_count
        time, disk = (
            duration_words(whole.seconds * share),
            filesize.decimal(int(whole.bytes * share)),
        )
        return f"About {time} on this computer, and {disk} on disk."


def outlook_for(study: Study, earlier: StudyFolder | None) -> Outlook:
    if earlier is None or any(study.differences(earlier.study)):
        return Outlook(study, None, 0)
    folder = StudyFolder(earlier.path, study)
    return Outlook(study, folder, sum(1 for _ in folder.present()))


class Planner(QObject):
    planned = Signal(object, str)  # an Outlook, and words about its cost
    refused = Signal(object)  # reasons, by the name of the setting

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self.checking, self.measuring = Latest(jobs), Latest(jobs)

    def plan(self, design: Callable[[], Study], earlier: StudyFolder | None, workers: int) -> None:
        self.cancel()
        self.workers = workers
        work = lambda: outlook_for(design(), earlier)  # noqa: E731
        self.checking.start(Job(work, self.on_checked, self.on_refused))

    def cancel(self) -> None:
        self.checking.cancel()
        self.measuring.cancel()

    def on_checked(self, outlook: Outlook) -> None:
        if not outlook.to_do:
            self.planned.emit(
                outlook, "More repeats or levels extend this study, and redo nothing."
            )
            return
        workers = self.workers
        job: Job = Job(
            lambda: estimate(outlook.study, workers, lambda: job.cancelled),
            lambda whole: self.planned.emit(outlook, outlook.cost_words(whole)),
            lambda error: self.on_unmeasured(outlook, error),
        )
        self.measuring.start(job)
        self.planned.emit(outlook, "Measuring the time and disk that it needs…")

    def on_unmeasured(self, outlook: Outlook, error: Exception) -> None:
        """One condition that fails is no reason to refuse the others."""
        if isinstance(error, SettingsError):
            self.on_refused(error)
        else:
            self.planned.emit(outlook, f"A trial run failed: {explain(error)}")

    def on_refused(self, error: Exception) -> None:
        self.cancel()
        problems = error.problems if isinstance(error, SettingsError) else {"": explain(error)}
        self.refused.emit(problems)
