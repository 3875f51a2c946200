"""The inspector of the agent or the bot."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from cognarium.experiments.rps.inspect.inspection import AGENT, BOT, RpsInspection, RpsSnapshot
from cognarium.experiments.rps.inspect.reasons import reason
from cognarium.experiments.rps.lesson_names import PAGES, PLAYERS
from cognarium.gui.rps.inspector.bot_choice import BotChoice
from cognarium.gui.rps.inspector.choice import AgentChoice
from cognarium.gui.rps.inspector.datasets import datasets_of
from cognarium.gui.rps.inspector.rounds_page import RoundsPage
from cognarium.gui.rps.inspector.rule_page import RulePage
from cognarium.gui.widgets.inspector import Inspector, Sentence, add_page
from cognarium.gui.widgets.parts import column, magnification, on_paper, scrolled
from cognarium.gui.widgets.saving import Dataset

REASON_LINES = 3


class ChoicePage(QWidget):
    """The inspector's page of the latest choice, for whichever player is inspected."""

    def __init__(self) -> None:
        super().__init__()
        self.sheets = {AGENT: AgentChoice(), BOT: BotChoice()}
        self.setLayout(column(*self.sheets.values()))

    def show_scene(self, seen: RpsInspection) -> None:
        kind = BOT if seen.is_of_a_bot else AGENT
        for who, sheet in self.sheets.items():
            sheet.setVisible(who == kind)
        self.sheets[kind].show_scene(seen)


class RpsInspector(Inspector):
    """Shows why the agent or the bot made its latest move."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: RpsInspection | None = None
        self.reason = Sentence(REASON_LINES)
        self.choice, self.rule, self.game = ChoicePage(), RulePage(), RoundsPage()
        self.game.seek_asked.connect(self.seek_asked)
        self.pages = QTabWidget(documentMode=True)
        self.pages.setAccessibleName("Pages of the inspector")
        pages = (self.choice, self.rule, self.game)
        for (page_id, title), page in zip(PAGES.items(), pages, strict=True):
            add_page(self.pages, page_id, title, scrolled(page))
            on_paper(page)
        self.pages.currentChanged.connect(self._show_page)
        layout = column(self.reason, self.pages)
        layout.setStretchFactor(self.pages, 1)
        layout.setSpacing(2)
        self.setLayout(layout)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and magnification(self) > 1:
            # A projector's lines are long, and the page below needs the height.
            self.reason.setFixedHeight((REASON_LINES - 1) * self.fontMetrics().lineSpacing() + 4)
        super().changeEvent(event)

    def agents(self, snapshot: RpsSnapshot) -> Mapping[int, str]:
        return dict(enumerate(PLAYERS.values()))

    def agent_id(self, agent: int, snapshot: RpsSnapshot) -> str:
        return list(PLAYERS)[agent]

    def start_over(self) -> None:
        self.game.patience.stop()

    def show_inspection(self, inspection: RpsInspection, snapshot: RpsSnapshot) -> None:
        self._seen = inspection
        self.game.offer(inspection.people)
        self.reason.setText(reason(inspection))
        self._show_page()

    def datasets(self) -> list[Dataset]:
        return datasets_of(self._seen) if self._seen else []

    def _show_page(self) -> None:
        if self._seen:
            pages = (self.choice, self.rule, self.game)
            pages[self.pages.currentIndex()].show_scene(self._seen)
