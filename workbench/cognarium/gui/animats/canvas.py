"""The animats' canvas: the champion's guesses, over the islands or, at the end, the results."""

from PySide6.QtWidgets import QStackedWidget

from cognarium.core.model import Snapshot
from cognarium.gui.animats.islands import Islands
from cognarium.gui.animats.tapes import Tapes
from cognarium.gui.widgets.canvas import Canvas
from cognarium.gui.widgets.chart_grid import ChartGrid
from cognarium.gui.widgets.parts import column


class AnimatCanvas(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.tapes, self.islands, self.summary = Tapes(), Islands(), ChartGrid()
        self.below = QStackedWidget()
        self.below.addWidget(self.islands)
        self.below.addWidget(self.summary)
        layout = column(self.tapes, self.below)
        layout.setSpacing(0)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        self.tapes.show_scene(snapshot.scene)
        self.islands.show_scene(snapshot.scene)
        self.summary.show_charts(snapshot.summary)
        self.below.setCurrentWidget(self.summary if snapshot.finished else self.islands)
