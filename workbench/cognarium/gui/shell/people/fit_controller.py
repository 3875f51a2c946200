"""The fit under way, and the results of the one on show."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from cognarium.core.base.errors import InputError
from cognarium.core.base.lazy import importing
from cognarium.core.batch.cluster import check_cluster
from cognarium.core.experiment import Experiment
from cognarium.core.fitting.design import FitDesign
from cognarium.core.people.choices import Choices
from cognarium.core.storage.library import filling_new_folder, library_path
from cognarium.core.user_code.consent import require_agreed
from cognarium.gui.services.jobs import Job, Latest
from cognarium.gui.services.services import Services

if TYPE_CHECKING:
    from cognarium.core.fit_results.overview import FitOverview
    from cognarium.core.fitting.folder import FitFolder
    from cognarium.core.fitting.runner import FitExecution

POLL_MS = 200


def folder_for(
    design: FitDesign, choices: Choices, experiment: Experiment, earlier: "FitFolder | None"
) -> "FitFolder":
    """The earlier fit's, if the design only adds to it. Otherwise a new one in the library."""
    with importing():
        from cognarium.core.fitting.folder import FitFolder
    catalogue = {experiment.name: experiment}
    if earlier and set(earlier.design.models) <= set(design.models):
        with suppress(InputError):
            return FitFolder.prepare(earlier.path, design, choices, catalogue)
    with filling_new_folder(library_path(), experiment) as path:
        return FitFolder.prepare(path, design, choices, catalogue)


def read_folder(folder: "FitFolder") -> tuple["FitOverview | None", int]:
    """Its results, if any model is done, and how many parts it lacks."""
    with importing():
        from cognarium.core.fit_results.overview import overview_of
    lacking = sum(1 for _ in folder.missing())
    has_results = any(folder.fitted_values(entry) for entry in folder.design.models)
    return overview_of(folder) if has_results else None, lacking


class FitController(QObject):
    """Starts and cancels a fit, polls it for its progress, and reads what it has found."""

    changed = Signal()
    progressed = Signal(object)  # a FitProgress
    read = Signal(object)  # a FitOverview, or None

    def __init__(self, experiment: Experiment, services: Services) -> None:
        super().__init__(services.jobs)
        self._experiment, self._services, self._worker = experiment, services, Latest(services.jobs)
        self.folder: FitFolder | None = None
        self.execution: FitExecution | None = None
        self.lacking = 0  # parts
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(
            lambda: self.execution and self.progressed.emit(self.execution.progress())
        )

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def _start(self, job: Job) -> None:  # type: ignore[type-arg]
        self._worker.start(job)
        self.changed.emit()

    def start(self, design: FitDesign, choices: Choices, scheduler: str | None) -> None:
        earlier, workers = self.folder, self._services.computing.workers

        def prepare() -> "FitExecution":
            with importing():
                from cognarium.core.fitting.runner import FitExecution
            # First, so that a refusal leaves no folder.
            require_agreed(design.code)
            if scheduler is not None:
                check_cluster(scheduler, self._experiment)
            return FitExecution(
                folder_for(design, choices, self._experiment, earlier), workers, scheduler
            )

        self._start(Job(prepare, self._on_prepared, self._on_refused))

    def _on_prepared(self, execution: "FitExecution") -> None:
        self.execution, self.folder = execution, execution.folder
        self._timer.start()
        self._start(Job(execution.run, self._on_ended, self._on_failed, execution.cancel))

    def cancel(self) -> None:
        if self.execution:
            self.execution.cancel()
            self.changed.emit()

    def _on_refused(self, error: Exception) -> None:
        self._services.messages.show_error(error)
        self.changed.emit()

    def _on_failed(self, error: Exception) -> None:
        self._services.messages.show_error(error)
        self._on_ended({})

    def _on_ended(self, failures: dict[str, str]) -> None:
        assert self.execution
        self._timer.stop()
        if failures:
            self._services.messages.show_error(InputError(self.execution.failure_words))
        self.show_folder(self.execution.folder)

    def show_folder(self, folder: "FitFolder | None") -> None:
        """Any fit under way is cancelled."""
        self._timer.stop()
        self.folder, self.execution, self.lacking = folder, None, 0
        if folder:
            self._start(Job(lambda: read_folder(folder), self._on_read, self._on_unreadable))
        else:
            self._worker.cancel()
            self._on_read((None, 0))

    def _on_unreadable(self, error: Exception) -> None:
        self._services.messages.show_error(error)
        self._on_read((None, 0))

    def _on_read(self, found: tuple["FitOverview | None", int]) -> None:
        overview, self.lacking = found
        self.read.emit(overview)
        self.changed.emit()

    def is_running(self, path: Path) -> bool:
        return self.execution is not None and self.execution.folder.path == path
