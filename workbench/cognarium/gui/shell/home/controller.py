"""Going to the first screen, and from it to the workbench."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent

from cognarium.core.experiment import Catalogue
from cognarium.core.lessons.reading import shipped_lessons
from cognarium.core.studies.study import Study
from cognarium.gui.shell.home.offers import offers_of
from cognarium.gui.shell.home.page import HomePage
from cognarium.gui.shell.lessons.controller import LessonController
from cognarium.gui.shell.library.opener import Opener
from cognarium.gui.shell.pages import Pages
from cognarium.gui.shell.workbench import Workbench
from cognarium.gui.widgets.parts import tool_button, tooltip

# In a narrower window, the run's controls need the room.
WIDE_ENOUGH_FOR_WORD = 1150


class HomeController(QObject):
    """Holds the first screen and the button that leads back to it, and does what a card asks."""

    def __init__(
        self,
        experiments: Catalogue,
        workbench: Workbench,
        lessons: LessonController,
        pages: Pages,
        opener: Opener,
    ) -> None:
        super().__init__(pages)
        self._workbench, self._lessons, self._pages = workbench, lessons, pages
        shipped = shipped_lessons()
        self.offers = [offers_of(it, opener.presets, shipped) for it in experiments.values()]
        self.page = HomePage(self.offers)
        pages.addWidget(self.page)
        self.button = tool_button("home-outline", "Home", self.show)
        self.button.setText("Home")
        self.button.setToolTip(tooltip("Go to the home screen, which shows every experiment."))
        pages.installEventFilter(self)
        for card in self.page.cards.values():
            card.watch_asked.connect(self._on_watch)
            card.study_asked.connect(lambda study: self._begin(study, "study"))
            card.lesson_asked.connect(opener.open)
        self.page.tour_asked.connect(lambda: opener.open(next(iter(shipped))))
        self.page.left.connect(self._leave)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            style, is_wide = Qt.ToolButtonStyle, event.size().width() >= WIDE_ENOUGH_FOR_WORD
            self.button.setToolButtonStyle(
                style.ToolButtonTextBesideIcon if is_wide else style.ToolButtonIconOnly
            )
        return False

    def show(self) -> None:
        self._pages.show_page(self.page)
        self.page.setFocus()

    def _leave(self) -> None:
        self._pages.show_page()
        self._workbench.transport.run_button.setFocus()

    def _begin(self, study: Study, tab: str) -> None:
        self._pages.show_page()
        if self._lessons.lesson:
            self._lessons.close()
        self._workbench.show_study(study)
        self._workbench.tabs.show_tab(tab)
        self._workbench.transport.run_button.setFocus()

    def _on_watch(self, study: Study) -> None:
        self._begin(study, "watch")
        self._workbench.transport.choose_speed("")
        self._workbench.transport.run.click()
