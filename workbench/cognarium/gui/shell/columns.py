"""The window's three columns, which make room for the inspectors."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QTextBrowser, QWidget

from cognarium.core.experiment import Experiment
from cognarium.gui.shell.controls.settings_panel import SettingsPanel
from cognarium.gui.shell.watch.inspector_panel import InspectorPanel
from cognarium.gui.widgets.parts import boxed, button, column, label

SETTINGS_WIDTH, LESSON_WIDTH, OVERVIEW_WIDTH, INSPECTOR_WIDTH = 280, 320, 250, 356
# With less than this left for the centre, the settings fold away.
LEAST_CENTRE_WIDTH = 560
LEAST_CENTRE = QSize(300, 300)
MARGIN = 6
EDITOR_TAB = 2
# Shares of a projector's width.
PROJECTED_SETTINGS, PROJECTED_LESSON, PROJECTED_INSPECTOR = 0.27, 0.3, 0.335


class Overview(QSplitter):
    """The experiment's question and introduction, above the library."""

    def __init__(self, library: QWidget, start_tour: Callable[[], object]) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._experiment: Experiment | None = None
        self._question, self._about = label(bold=True, wrap=True), QTextBrowser()
        self._about.setAccessibleName("About the experiment")
        tour = button("Take the two-minute tour", start_tour)
        self.introduction = boxed(column(self._question, self._about, tour))
        self.addWidget(self.introduction)
        self.addWidget(library)
        self.setSizes([1100, 900])
        self.setContentsMargins(2, 6, 0, 4)

    def show_experiment(self, experiment: Experiment) -> None:
        if experiment is not self._experiment:
            self._experiment = experiment
            self._question.setText(experiment.question)
            self._about.setMarkdown(experiment.about)


class Columns(QSplitter):
    """Shares the width among the settings and lesson, the tabs, and the overview or inspectors."""

    def __init__(
        self,
        settings: SettingsPanel,
        lesson: QWidget,
        centre: QWidget,
        overview: QWidget,
        inspectors: InspectorPanel,
    ) -> None:
        super().__init__()
        self.settings, self._lesson, self._inspectors = settings, lesson, inspectors
        # No page, even a hidden one or in large type, may push the window past the screen's edges.
        centre.setMinimumSize(LEAST_CENTRE)
        self._projects = self._was_projecting = False
        self._left = QSplitter(Qt.Orientation.Vertical)
        self._left.addWidget(lesson)
        self._left.addWidget(settings)
        self._left.setCollapsible(0, False)
        self._left.setStretchFactor(0, 1)
        self.right = QTabWidget(documentMode=True)
        self.right.addTab(overview, "About and library")
        self.right.addTab(inspectors, "Inspector")
        side = column(self.right)
        side.setContentsMargins(0, 0, MARGIN, 0)
        self._side = boxed(side)
        for panel in (self._left, centre, self._side):
            self.addWidget(panel)
        self.setStretchFactor(1, 1)
        self.setCollapsible(1, False)
        self.setSizes([SETTINGS_WIDTH, 740, OVERVIEW_WIDTH])
        self.right.currentChanged.connect(self.make_room)
        inspectors.pinning_changed.connect(self.make_room)
        inspectors.wanted.connect(lambda: self.inspect(True))

    @property
    def inspects(self) -> bool:
        return self.right.currentWidget() is self._inspectors

    def inspect(self, inspects: bool) -> None:
        if inspects or self.inspects:  # an editor on show stays
            self.right.setCurrentIndex(int(inspects))
        if inspects and not self.sizes()[2]:
            self.make_room()

    @property
    def editor(self) -> QWidget | None:
        return self.right.widget(EDITOR_TAB)

    def show_editor(self, editor: QWidget, title: str) -> None:
        """There is room for one, so the one before is closed."""
        if before := self.editor:
            before.close()
            self.right.removeTab(EDITOR_TAB)
        self.right.addTab(editor, title)
        self.right.setCurrentWidget(editor)
        editor.setFocus()

    def project(self, on: bool) -> None:
        self._projects = on
        self.right.tabBar().setVisible(not on)
        self.setSizes([0, 1, 1])
        self.make_room()

    def make_room(self) -> None:
        whole, teaches = self.width() - 2 * self.handleWidth(), not self._lesson.isHidden()
        edits = self.right.currentIndex() == EDITOR_TAB
        count = len(self._inspectors.slots) if self.inspects else int(edits)
        self._side.setVisible(bool(count) or not self._projects)
        if self._projects:
            right = round(count * PROJECTED_INSPECTOR * whole)
            share = PROJECTED_LESSON if teaches else PROJECTED_SETTINGS
            left = round(share * whole) if teaches or not self.settings.isHidden() else 0
        else:
            right = count * (max(INSPECTOR_WIDTH, whole // 4) + MARGIN) or OVERVIEW_WIDTH
            left = max(self.sizes()[0], LESSON_WIDTH if teaches else SETTINGS_WIDTH)
        if count > 1 and whole - right - left < LEAST_CENTRE_WIDTH and not teaches:
            left = 0
        # A tab widget is as wide as its widest page, even one that it hides.
        self._side.setMinimumWidth(1)
        centre = whole - left - right
        self.setSizes([left, max(centre, 1), right])
        self._share_left()

    def _share_left(self) -> None:
        """The lesson has most of the left column. On a projector it has all that is spare."""
        height = self._left.height()
        width = self._left.width() - 16
        wanted = (
            self.settings.content.heightForWidth(width),
            self.settings.content.sizeHint().height(),
        )
        below = max(wanted) + 24 if self._projects else height // 3
        self._left.setSizes([height - min(below, height // 2), min(below, height // 2)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._projects or self._was_projecting:
            self._was_projecting = self._projects
            self.make_room()

    @property
    def shows_settings(self) -> bool:
        return self.sizes()[0] > 0

    def toggle_settings(self) -> None:
        left, centre, right = self.sizes()
        wanted = 0 if left else SETTINGS_WIDTH
        self.setSizes([wanted, centre + left - wanted, right])
