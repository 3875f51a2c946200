"""The Results tab, which shows one of: the watched run, a study, a comparison."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from cognarium.core.base.lazy import importing
from cognarium.core.experiment import Catalogue
from cognarium.core.playback.run_pair import Frame
from cognarium.gui.services.services import Services
from cognarium.gui.shell.results.rows_page import TAB_TITLE, RowsPage, RowsSource
from cognarium.gui.shell.results.run_results import RunResults
from cognarium.gui.shell.results.study_results import StudyResults
from cognarium.gui.shell.watch.run_controller import RunController
from cognarium.gui.widgets.parts import Picker, column, label, row

if TYPE_CHECKING:
    from cognarium.core.readouts.run_table import ListedRun

RUN, STUDY, COMPARISON = "run", "study", "comparison"


class ResultsTab(QWidget):
    """Chooses whose results are shown."""

    subject_changed = Signal()

    def __init__(self, services: Services, catalogue: Catalogue, watched: RunController) -> None:
        super().__init__()
        self._watched = watched
        self._rows_for: tuple[object, ...] = ()
        self._titles = {RUN: "The watched run"}
        self._paths: dict[str, list[Path]] = {}
        self._subject = Picker("Results of", 20)
        self._subject.offer(self._titles)
        self._subject.activated.connect(self._on_subject)
        self.run = RunResults(services.exporter.save_figure)
        self.run_rows, self.run_tabs = RowsPage(services), QTabWidget(documentMode=True)
        self.run_tabs.addTab(self.run, "Summary")
        self.run_tabs.addTab(self.run_rows, TAB_TITLE)
        watched.loaded.connect(self._on_loaded)
        watched.shown.connect(self._on_shown)
        self.study = StudyResults(services, catalogue)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.run_tabs)
        self._stack.addWidget(self.study)
        heading = row(label("Results of"), self._subject)
        heading.setContentsMargins(10, 6, 6, 0)
        heading.setStretch(1, 1)
        self.setLayout(column(heading, self._stack))

    @property
    def shows_study(self) -> bool:
        return bool(self._subject.currentData() == STUDY)

    def _on_loaded(self) -> None:
        self._rows_for = ()
        self.run_rows.start_over()

    def _on_shown(self, frame: Frame | None) -> None:
        if not (frame and (request := self._watched.request)):
            return
        side, experiment = frame.sides[0], request.experiment

        def lister() -> Callable[[], list["ListedRun"]]:
            wait_for_copy = self._watched.copy_soon()

            def list_runs() -> list["ListedRun"]:
                with importing():
                    from cognarium.core.readouts.run_table import listed_model
                return [listed_model(experiment, wait_for_copy())]

            return list_runs

        if (now := (side.title, side.furthest.time, side.furthest.log)) != self._rows_for:
            self._rows_for = now
            self.run_rows.show_source(RowsSource(experiment, 1, lister))

    def show_run(self) -> None:
        self._subject.choose(RUN)
        self._on_subject()

    def show_study(self, path: Path, title: str) -> None:
        self._show_paths(STUDY, [path], f"Study: {' '.join(title.split()) or path.name}")

    def show_comparison(self, paths: list[Path]) -> None:
        self._show_paths(COMPARISON, paths, f"Comparison of {len(paths)}")

    def _show_paths(self, key: str, paths: list[Path], title: str) -> None:
        self._titles[key], self._paths[key] = title, paths
        self._subject.offer(self._titles, key)
        self.study.show_studies(paths)
        self._on_subject()

    def _on_subject(self) -> None:
        paths = self._paths.get(self._subject.currentData())
        if paths and paths != self.study.paths:
            self.study.show_studies(paths)
        self._stack.setCurrentWidget(self.study if paths else self.run_tabs)
        self.subject_changed.emit()
