"""The tabs in the middle of the window."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from cognarium.core.experiment import Experiment
from cognarium.core.studies.draft import StudyDraft
from cognarium.gui.widgets.parts import put_in_tab_order

TITLES = {"watch": "Watch", "study": "Study", "results": "Results", "people": "People"}
PEOPLE = "people"


class Tabs(QTabWidget):
    """The tabs by their ids, and a lesson's figure. Only some experiments have a People tab."""

    def __init__(self, pages: Mapping[str, QWidget], people_tab: Callable[[Experiment], Any]):
        super().__init__(documentMode=True)
        self._pages, self._people_tab = dict(pages), people_tab
        for tab, page in pages.items():
            self.addTab(page, TITLES[tab])

    @property
    def current(self) -> str:
        """Empty for a lesson's figure."""
        return next((tab for tab, page in self._pages.items() if page is self.currentWidget()), "")

    def show_tab(self, tab: str) -> None:
        if tab in self._pages:
            self.setCurrentWidget(self._pages[tab])

    @property
    def page(self) -> str:
        """Of the People tab, if that is on show."""
        tab: Any = self.currentWidget()
        return str(tab.current_page) if self.current == PEOPLE else ""

    def show_page(self, page: str) -> None:
        if page and self.current == PEOPLE:
            tab: Any = self.currentWidget()
            tab.show_page(page)

    def add_tab(self, page: QWidget, title: str, place: int = -1) -> None:
        if self.indexOf(page) < 0:
            self.insertTab(place, page, title)
            put_in_tab_order(self.tabBar(), page)

    def show_people_of(self, draft: StudyDraft) -> None:
        experiment = draft.source.experiment
        tab = self._people_tab(experiment) if experiment.people else None
        if (before := self._pages.get(PEOPLE)) not in (None, tab):
            if self.current == PEOPLE:
                self.show_tab("watch")
            self.removeTab(self.indexOf(before))
            del self._pages[PEOPLE]
        if tab:
            self._pages[PEOPLE] = tab
            self.add_tab(tab, TITLES[PEOPLE], len(TITLES) - 1)
            if draft.settings:
                tab.show_settings(draft.settings)
