"""The window's three columns, which make room for the inspectors."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QTextBrowser, QWidget

from cognarium.core.experiment import Experiment
from cognarium.gui.shell.controls.settings_panel import SettingsPanel
from cognarium.gui.shell.tabs import Tabs
from cognarium.gui.shell.watch.inspector_panel import InspectorPanel
from cognarium.gui.widgets.parts import boxed, button, column, label

SETTINGS_WIDTH, LESSON_WIDTH, OVERVIEW_WIDTH, INSPECTOR_WIDTH = 280, 320, 250, 356
WRITING_WIDTH = 380
# With less than this left for the centre, the settings fold away.
LEAST_CENTRE_WIDTH = 560
LEAST_CENTRE = QSize(300, 300)
MARGIN = 6
EDITOR_TAB = 2
# Shares of a projector's width.
PROJECTED_SETTINGS, PROJECTED_INSPECTOR = 0.3, 0.64
PROJECTED_LESSON = (0.3, 0.33, 0.36, 0.39)  # the first that holds its words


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
        centre: Tabs,
        overview: QWidget,
        inspectors: InspectorPanel,
    ) -> None:
        super().__init__()
        self.settings, self._lesson, self.inspectors = settings, lesson, inspectors
        # No page, even a hidden one or in large type, may push the window past the screen's edges.
        centre.setMinimumSize(LEAST_CENTRE)
        self.tabs = centre
        self._writing, self._writing_is_folded = QWidget(), False
        self._writing.hide()
        self._projects = self._was_projecting = False
        self._main, self._fills = "", False
        self._left = QSplitter(Qt.Orientation.Vertical)
        self._left.addWidget(self._writing)
        self._left.addWidget(lesson)
        self._left.addWidget(settings)
        for place in range(2):
            self._left.setCollapsible(place, False)
        self._left.setStretchFactor(1, 1)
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
        return self.right.currentWidget() is self.inspectors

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

    def show_writing(self, editor: QWidget, is_shown: bool, is_folded: bool) -> None:
        """The lesson editor has the left column, or if it is folded, sits above the settings."""
        if editor is not self._writing:
            self._left.replaceWidget(0, editor)
        self._writing, self._writing_is_folded = editor, is_folded
        editor.setVisible(is_shown)
        self._left.setStretchFactor(0, int(not is_folded))
        self.make_room()

    def project(self, on: bool) -> None:
        self._projects = on
        self.right.tabBar().setVisible(not on)
        self.setSizes([0, 1, 1])
        self.make_room()

    def show_main(self, main: str, fills: bool) -> None:
        """Only a projector gives a picture all the room. If it `fills`, even the words go."""
        had_words_alone = self._main == "words"
        self._main, self._fills = main, fills
        if self._projects or had_words_alone or main == "words":
            if had_words_alone:
                self.setSizes([0, 1, 1])
            self.make_room()

    def make_room(self) -> None:
        whole, teaches = self.width() - 2 * self.handleWidth(), not self._lesson.isHidden()
        writes = not self._writing.isHidden()
        edits = self.right.currentIndex() == EDITOR_TAB
        count = len(self.inspectors.slots) if self.inspects else int(edits)
        has_words_alone = self._main == "words"
        has_left = teaches or not self.settings.isHidden()
        is_side_main = self._main == "inspector" or count > 1 or (has_left and not self._main)
        has_side_alone = bool(self._projects and count) and is_side_main
        self._left.setVisible(not self._fills)
        self.tabs.setVisible(not (has_words_alone or has_side_alone))
        self._side.setVisible(not has_words_alone and (bool(count) or not self._projects))
        if has_words_alone:
            left, right = whole, 0
        elif self._projects:
            left, right = self._projected_widths(whole, count, has_side_alone)
        else:
            right = count * (max(INSPECTOR_WIDTH, whole // 4) + MARGIN) or OVERVIEW_WIDTH
            least = LESSON_WIDTH if teaches else SETTINGS_WIDTH
            left = max(self.sizes()[0], WRITING_WIDTH if writes else least)
            if count > 1 and whole - right - left < LEAST_CENTRE_WIDTH and not (teaches or writes):
                left = 0
        # A tab widget is as wide as its widest page, even one that it hides.
        self._side.setMinimumWidth(1)
        self.setSizes([left, max(whole - left - right, 1), right])
        self._share_left()

    def _projected_widths(self, whole: int, count: int, has_side_alone: bool) -> tuple[int, int]:
        """Of the left and the right. An inspector with no width still marks its agent."""
        left = 0 if self.settings.isHidden() else round(PROJECTED_SETTINGS * whole)
        if self._fills:
            left = 0
        elif not self._lesson.isHidden():
            for left in (round(share * whole) for share in PROJECTED_LESSON):
                if self._lesson.heightForWidth(left) + self._settings_height(left) <= self.height():
                    break
        if has_side_alone:
            return left, whole - left
        is_beside = count and not (self._main and self.inspects)
        return left, round(PROJECTED_INSPECTOR * (whole - left)) if is_beside else 0

    def _settings_height(self, width: int) -> int:
        content = self.settings.content
        wanted = max(content.heightForWidth(width - 16), content.sizeHint().height()) + 24
        return 0 if self.settings.isHidden() else min(wanted, self.height() // 2)

    def _share_left(self) -> None:
        """The lesson has most of the left column. On a projector it has all that is spare."""
        height = self.height()
        below = self._settings_height(self.sizes()[0]) if self._projects else height // 3
        if self._writing.isHidden():
            self._left.setSizes([0, height - below, below])
        else:
            above = self._writing.sizeHint().height() if self._writing_is_folded else height
            self._left.setSizes([above, 0, height - above])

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
