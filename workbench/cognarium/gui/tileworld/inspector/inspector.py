"""The inspector of one agent: why it chose, over pages for its decision and its memory."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabWidget

from cognarium.experiments.tileworld.inspect.scene import TileworldInspection, TileworldSnapshot
from cognarium.experiments.tileworld.lesson_names import PAGES, agent_names
from cognarium.gui.tileworld.inspector.datasets import datasets_of
from cognarium.gui.tileworld.inspector.decision import DecisionPage
from cognarium.gui.tileworld.inspector.episodes import EpisodesPage
from cognarium.gui.tileworld.inspector.memory import MemoryPage
from cognarium.gui.tileworld.inspector.own_page import OwnPage
from cognarium.gui.tileworld.inspector.productions import ProductionsPage
from cognarium.gui.tileworld.inspector.strip import Strip
from cognarium.gui.tileworld.words import sentence
from cognarium.gui.widgets.inspector import Inspector, Sentence, add_page
from cognarium.gui.widgets.parts import boxed, column, magnification, on_paper
from cognarium.gui.widgets.saving import Dataset

SENTENCE_LINES = 3


class TileworldInspector(Inspector):
    """Shows why one agent made its latest decision."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: TileworldInspection | None = None
        self.sentence, self.strip = Sentence(SENTENCE_LINES), Strip()
        self.sentence.setContentsMargins(6, 2, 6, 0)
        self.strip.clicked.connect(self.seek_asked)

        self.decision, self.memory = DecisionPage(), MemoryPage()
        self.productions, self.episodes = ProductionsPage(), EpisodesPage()
        self._pages = (self.decision, self.memory, self.productions, self.episodes)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setAccessibleName("Pages of the inspector")
        self.tabs.tabBar().setExpanding(True)
        self._decision_tab = column(self.decision)
        tabs = (boxed(self._decision_tab), *self._pages[1:])
        for page, (page_id, title) in zip(tabs, PAGES.items(), strict=True):
            add_page(self.tabs, page_id, title, page)
        self.tabs.currentChanged.connect(self._show_page)
        self.own_page, self._stack = OwnPage(), QStackedWidget()
        self._stack.addWidget(self.tabs)
        self._stack.addWidget(self.own_page)
        reason = column(self.sentence, self.strip)
        self._reason = boxed(reason)
        self._reason.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._whole = column(self._reason, self._stack)
        for layout in (reason, self._whole, self._decision_tab):
            layout.setSpacing(2)
        self.setLayout(self._whole)
        on_paper(self)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._place_reason()

    def _place_reason(self) -> None:
        """On a projector only the decision's page has it, since the others need the room."""
        has_tabs = self._stack.currentWidget() is self.tabs
        layout = self._decision_tab if has_tabs and magnification(self) > 1 else self._whole
        if layout.indexOf(self._reason) < 0:
            layout.insertWidget(0, self._reason)

    def agents(self, snapshot: TileworldSnapshot) -> Mapping[int, str]:
        return dict(enumerate(agent_names(snapshot.settings)))

    def start_over(self) -> None:
        for page in self._pages:
            page.start_over()

    def show_inspection(self, inspection: TileworldInspection, snapshot: TileworldSnapshot) -> None:
        self.seen = inspection
        self.sentence.setText(sentence(inspection))
        self.strip.show_scene(inspection)
        self._stack.setCurrentWidget(self.own_page if inspection.own else self.tabs)
        self._place_reason()
        self._show_page()

    def datasets(self) -> list[Dataset]:
        return datasets_of(self.seen) if self.seen else []

    def _show_page(self) -> None:
        if self.seen:
            page = self.own_page if self.seen.own else self._pages[self.tabs.currentIndex()]
            page.show_scene(self.seen)
