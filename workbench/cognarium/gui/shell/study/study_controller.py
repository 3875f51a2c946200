"""The study under way, in a worker."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from cognarium.core.base.file_consent import FileConsent
from cognarium.core.batch.cluster import check_cluster, execution_for
from cognarium.core.batch.runner import Execution
from cognarium.core.experiment import Catalogue
from cognarium.core.storage.library import library_path, start_study
from cognarium.core.storage.skipped_edits import skipped_advice
from cognarium.core.storage.study_folder import StudyFolder
from cognarium.core.studies.study import Study
from cognarium.gui.services.jobs import Job, Jobs, Latest

POLL_MS = 200


class StudyRequest(NamedTuple):
    """A study to run, and where."""

    study: Study
    path: Path | None  # None asks for a new folder in the library
    workers: int
    scheduler: str | None
    library: Path | None = None  # in place of the user's
    earlier: Execution | None = None  # an attempt in another folder, whose runs are kept


class StudyController(QObject):
    """Starts, pauses and cancels the study under way, and polls it for its progress."""

    began = Signal(object)  # a StudyFolder
    progressed = Signal(object)  # a Progress
    changed = Signal()
    ended = Signal(object)  # the cause of each failed run, by its label
    failed = Signal(object)  # an Exception

    def __init__(self, jobs: Jobs, catalogue: Catalogue, consent: FileConsent) -> None:
        super().__init__(jobs)
        self._catalogue, self._consent, self._worker = catalogue, consent, Latest(jobs)
        self.execution: Execution | None = None
        self.paused = self.cancelled = False
        self.skipped = ""  # what there is to say of the edits that its runs could not make
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self.poll)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def is_running(self, path: Path) -> bool:
        return self.execution is not None and self.execution.folder.path == path

    def start(self, request: StudyRequest) -> None:
        def prepare() -> tuple[StudyFolder, Execution]:
            # First, so that a refusal leaves no folder, unless there are runs to put in one.
            if request.scheduler is not None and not request.earlier:
                check_cluster(request.scheduler, request.study.experiment)
            if request.path:
                folder = StudyFolder.prepare(
                    request.path, request.study, self._catalogue, self._consent
                )
            else:
                folder = start_study(
                    request.library or library_path(), request.study, self._catalogue, self._consent
                )
            if request.earlier:
                request.earlier.save_to(folder)
            return folder, execution_for(folder, request.workers, request.scheduler, self._consent)

        self.execution, self.paused, self.cancelled = None, False, False
        self.request = request
        self._worker.start(Job(prepare, self._on_prepared, self._on_failed))
        self.changed.emit()

    def _on_prepared(self, prepared: tuple[StudyFolder, Execution]) -> None:
        folder, execution = prepared
        self.execution = execution
        self.request = self.request._replace(earlier=execution)

        def run() -> dict[str, str]:
            failures = execution.run()
            self.skipped = "" if execution.cancelled else skipped_advice(folder)
            return failures

        self._worker.start(Job(run, self._on_ended, self._on_failed, execution.cancel))
        self.began.emit(folder)
        self._timer.start()
        self.changed.emit()

    def set_paused(self, paused: bool) -> None:
        if self.execution:
            self.paused = paused
            (self.execution.pause if paused else self.execution.resume)()
            self.poll()
            self.changed.emit()

    def cancel(self) -> None:
        if self.execution:
            self.cancelled = True
            self.execution.cancel()
            self.changed.emit()

    def poll(self) -> None:
        if self.execution:
            self.progressed.emit(self.execution.progress())

    def _finish(self) -> None:
        self._timer.stop()
        self.poll()
        self.execution = None
        self.changed.emit()

    def _on_ended(self, failures: dict[str, str]) -> None:
        self._finish()
        self.ended.emit(failures)

    def _on_failed(self, error: Exception) -> None:
        self._finish()
        self.failed.emit(error)
