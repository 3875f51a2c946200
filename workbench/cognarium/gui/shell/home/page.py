"""The first screen."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from cognarium.gui.shell.games.page import LargeLabel
from cognarium.gui.shell.home.card import ExperimentCard
from cognarium.gui.shell.home.offers import Offers
from cognarium.gui.widgets.parts import MUTED, boxed, button, column, magnification, row, scrolled

HEADING = "How do minds choose?"
ADVICE = "Watch an experiment run, teach it from a ready lesson, or study it as its paper did."
IN_A_ROW, GAP = 3, 16
# Beyond this size, the cards would be mostly blank.
WIDEST, TALLEST_ROW = 1700, 780


class HomePage(QWidget):
    """Shows a card for each experiment, and offers the tour and the workbench."""

    tour_asked = Signal()
    left = Signal()

    def __init__(self, offers: Iterable[Offers]) -> None:
        super().__init__()
        self.setWindowTitle("Home")
        self.cards = {each.experiment.name: ExperimentCard(each) for each in offers}
        grid = QGridLayout()
        grid.setSpacing(GAP)
        for place, card in enumerate(self.cards.values()):
            grid.addWidget(card, *divmod(place, IN_A_ROW))
            grid.setColumnStretch(place % IN_A_ROW, 1)
            card.question.installEventFilter(self)
        self.tour = button("Take the two-minute tour", self.tour_asked.emit, "map-marker-path")
        self.workbench = button("Go to the workbench", self.left.emit, "arrow-right")
        self.workbench.setToolTip("It holds the settings, the run on show and your library.")
        for each in (self.tour, self.workbench):
            each.setAutoDefault(True)
        advice = LargeLabel(ADVICE, 1.1, bold=False)
        advice.setForegroundRole(MUTED)
        heading = column(LargeLabel(HEADING, 2.2), advice)
        heading.setSpacing(2)
        layout = column(heading, grid, row(self.tour, 1, self.workbench), margin=GAP)
        layout.setSpacing(GAP - 4)
        layout.setStretch(1, 1)
        self._content = boxed(layout)
        self._fit()
        self.setLayout(column(scrolled(boxed(row(self._content)))))
        self.setFocusProxy(next(iter(self.cards.values())).watch)

    def _fit(self) -> None:
        scale, rows = magnification(self), -(-len(self.cards) // IN_A_ROW)
        self._content.setMaximumSize(round(WIDEST * scale), round(TALLEST_ROW * scale * rows))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange):
            self._level_questions()
        return False

    def _level_questions(self) -> None:
        """Each has as many lines as the longest, so that the pictures and titles are in line."""
        questions = [card.question for card in self.cards.values()]
        wrapped = Qt.TextFlag.TextWordWrap
        height = max(
            each.fontMetrics().boundingRect(0, 0, each.width(), 0, wrapped, each.text()).height()
            for each in questions
        )
        for each in questions:
            each.setMinimumHeight(height)
