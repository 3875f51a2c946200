"""The inspector of one agent: why it chose, over pages for its decision and its memory."""

from collections.abc import Mapping

from PySide6.QtWidgets import QStackedWidget, QTabWidget

from cognarium.experiments.tileworld.inspect.scene import TileworldInspection, TileworldSnapshot
from cognarium.gui.tileworld.inspector.datasets import datasets_of
from cognarium.gui.tileworld.inspector.decision import DecisionPage
from cognarium.gui.tileworld.inspector.episodes import EpisodesPage
from cognarium.gui.tileworld.inspector.memory import MemoryPage
from cognarium.gui.tileworld.inspector.own_page import OwnPage
from cognarium.gui.tileworld.inspector.productions import ProductionsPage
from cognarium.gui.tileworld.inspector.strip import Strip
from cognarium.gui.tileworld.words import sentence
from cognarium.gui.widgets.inspector import Inspector, Sentence, add_page
from cognarium.gui.widgets.parts import column, on_paper
from cognarium.gui.widgets.saving import Dataset

SENTENCE_LINES = 3
PAGES = {
    "decision": "Decision",
    "memory": "Memory",
    "productions": "Productions",
    "episodes": "Episodes",
}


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
        for page, (page_id, title) in zip(self._pages, PAGES.items(), strict=True):
            add_page(self.tabs, page_id, title, page)
        self.tabs.currentChanged.connect(self._show_page)
        self.own_page, self._stack = OwnPage(), QStackedWidget()
        self._stack.addWidget(self.tabs)
        self._stack.addWidget(self.own_page)
        layout = column(self.sentence, self.strip, self._stack)
        layout.setSpacing(2)
        self.setLayout(layout)
        on_paper(self)

    def agents(self, snapshot: TileworldSnapshot) -> Mapping[int, str]:
        kinds = snapshot.scene.agents["agent_type"].tolist()
        names = {number: f"Agent {number + 1} (type {kind})" for number, kind in enumerate(kinds)}
        if (own := snapshot.settings.own_number) is not None:
            names[own] = f"Agent {own + 1} (Python)"
        return names

    def start_over(self) -> None:
        for page in self._pages:
            page.start_over()

    def show_inspection(self, inspection: TileworldInspection, snapshot: TileworldSnapshot) -> None:
        self.seen = inspection
        self.sentence.setText(sentence(inspection))
        self.strip.show_scene(inspection)
        self._stack.setCurrentWidget(self.own_page if inspection.own else self.tabs)
        self._show_page()

    def datasets(self) -> list[Dataset]:
        return datasets_of(self.seen) if self.seen else []

    def _show_page(self) -> None:
        if self.seen:
            page = self.own_page if self.seen.own else self._pages[self.tabs.currentIndex()]
            page.show_scene(self.seen)
