"""The main window, which lays the panels out and opens what the user asks for."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QMainWindow,
    QSplitter,
    QTabWidget,
    QTextBrowser,
)

from cognarium.core.errors import explain
from cognarium.core.experiment import Catalogue
from cognarium.core.library import library_path
from cognarium.core.opening import Opened, open_path
from cognarium.core.study import Study
from cognarium.gui.shell.bench import Bench
from cognarium.gui.shell.jobs import Job, Jobs, Latest
from cognarium.gui.shell.library_panel import LibraryPanel
from cognarium.gui.shell.menus import add_menus
from cognarium.gui.shell.run_results import RunResults
from cognarium.gui.shell.setup_panel import SetupPanel
from cognarium.gui.shell.transport import Transport
from cognarium.gui.shell.watch import Ending, Plan, Watch, save
from cognarium.gui.shell.watch_tab import Canvases, WatchTab
from cognarium.gui.widgets.banner import Banner
from cognarium.gui.widgets.parts import boxed, column, label
from cognarium.gui.widgets.theme import apply_theme

PREFERRED_SIZE = QSize(1440, 860)
FRAME = QSize(20, 40)  # what a window manager may add


class Window(QMainWindow):
    def __init__(
        self,
        catalogue: Catalogue,
        presets: Mapping[str, Study],
        canvases: Canvases,
        preferences: QSettings,
    ) -> None:
        super().__init__()
        self.catalogue, self.preferences = catalogue, preferences
        self.follow_theme()
        self.jobs = Jobs(self)
        self.opening = Latest(self.jobs)
        self.watch = Watch(self.jobs)
        self.transport, self.banner = Transport(), Banner()
        self.setup = SetupPanel(catalogue, presets)
        self.watch_tab, self.run_results = WatchTab(canvases), RunResults()
        self.question, self.about = label(bold=True, wrap=True), QTextBrowser()
        self.library = LibraryPanel(catalogue, self.jobs)
        self.bench = Bench(self.setup, self.transport, self.watch, self.watch_tab)
        self.lay_out()
        add_menus(self)

        self.setup.picked.connect(self.bench.show_study)
        self.bench.complained.connect(self.banner.tell)
        self.watch.loaded.connect(self.on_loaded)
        self.watch.shown.connect(self.run_results.show_snapshot)
        self.watch.ended.connect(self.on_ended)
        self.library.opened.connect(self.open)
        QApplication.styleHints().colorSchemeChanged.connect(self.follow_theme)

    def lay_out(self) -> None:
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.watch_tab, "Watch")
        self.tabs.addTab(self.run_results, "Results")
        self.about.setAccessibleName("About the experiment")
        right = QSplitter(Qt.Orientation.Vertical)
        right.addWidget(boxed(column(self.question, self.about)))
        right.addWidget(self.library)
        right.setSizes([1100, 900])
        panels = QSplitter()
        panels.addWidget(self.setup)
        panels.addWidget(self.tabs)
        panels.addWidget(boxed(column(right, margin=8)))
        panels.setStretchFactor(1, 1)
        panels.setCollapsible(1, False)
        panels.setSizes([280, 740, 250])
        layout = column(self.transport, self.banner, panels)
        layout.setSpacing(0)
        layout.setStretch(2, 1)
        self.setCentralWidget(boxed(layout))
        self.setWindowTitle("Cognarium")
        self.statusBar().setSizeGripEnabled(False)
        room = self.screen().availableSize()
        self.resize(room.boundedTo(PREFERRED_SIZE))
        if room.boundedTo(PREFERRED_SIZE + FRAME) != PREFERRED_SIZE + FRAME:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.transport.run.setFocus()

    def start(self, path: Path | None = None) -> None:
        """Start the workers. Call it once the window shows, since they load numba."""
        self.bench.show_study(self.setup.study)
        self.library.refresh()
        if path:
            self.open(path)

    def follow_theme(self) -> None:
        apply_theme(str(self.preferences.value("theme", "system")))

    def on_loaded(self, plan: Plan) -> None:
        self.setWindowTitle(f"{plan.experiment.title} – Cognarium")
        if self.question.text() != plan.experiment.question:
            self.question.setText(plan.experiment.question)
            self.about.setMarkdown(plan.experiment.about)
        self.run_results.start_over(plan)
        self.statusBar().showMessage(f"Showing {plan.stored.path}" if plan.stored else "")

    def on_ended(self, ending: Ending) -> None:
        if ending.folder:
            self.statusBar().showMessage(f"Saved to {ending.folder}")
            self.library.refresh()
        else:
            offer = ("Save elsewhere…", lambda: self.save_elsewhere(ending))
            self.banner.tell(f"The run could not be saved. {ending.problem}", offer)

    def save_elsewhere(self, ending: Ending) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Save the run in"):
            work = lambda: save(ending.plan, ending.model, Path(folder))  # noqa: E731
            self.jobs.start(Job(work, self.on_ended, self.on_error))
        else:
            self.on_ended(ending)

    def on_open_file(self) -> None:
        kinds = "Runs and studies (*.h5 *.toml)"
        if path := QFileDialog.getOpenFileName(self, "Open", str(library_path()), kinds)[0]:
            self.open(Path(path))

    def on_open_folder(self) -> None:
        if path := QFileDialog.getExistingDirectory(self, "Open a study", str(library_path())):
            self.open(Path(path))

    def open(self, path: Path) -> None:
        self.opening.start(
            Job(lambda: open_path(path, self.catalogue), self.on_opened, self.on_error)
        )

    def on_opened(self, opened: Opened) -> None:
        self.bench.show_study(opened.study, opened.run)

    def on_error(self, error: BaseException) -> None:
        cause = explain(error)
        self.banner.tell(cause[:1].upper() + cause[1:])

    def closeEvent(self, event: QCloseEvent) -> None:
        # A compilation cannot be interrupted, so the wait for it goes on out of sight.
        self.hide()
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        self.jobs.close()
        self.watch.timer.stop()
