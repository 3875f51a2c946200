"""The Watch tab: the canvas above, and the live curves below."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget

from cognarium.core.model import Snapshot
from cognarium.gui.widgets.canvas import Canvas
from cognarium.gui.widgets.chart_grid import ChartGrid
from cognarium.gui.widgets.parts import note, on_paper

Canvases = Mapping[str, Callable[[], Canvas]]

# Curves cost more to draw than the canvas, and change less from frame to frame.
CURVES_EVERY_MS = 120


class WatchTab(QSplitter):
    def __init__(self, canvases: Canvases) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.makers = canvases
        self.canvases: dict[str, Canvas] = {}
        self.experiment = ""
        self.snapshot: Snapshot | None = None
        self.plotted: Snapshot | None = None
        self.blank = note()
        self.blank.setAlignment(Qt.AlignmentFlag.AlignCenter)
        on_paper(self.blank)
        self.stack, self.curves = QStackedWidget(), ChartGrid()
        self.stack.addWidget(self.blank)
        self.addWidget(self.stack)
        self.addWidget(self.curves)
        self.setSizes([3000, 2000])
        self.setStretchFactor(0, 3)
        self.setStretchFactor(1, 2)
        self.rest = QTimer(self, singleShot=True, interval=CURVES_EVERY_MS)
        self.rest.timeout.connect(self.plot)

    @property
    def canvas(self) -> Canvas:
        return self.canvases[self.experiment]

    def start_over(self, experiment: str) -> None:
        """The old picture stays until the new one comes, unless it is another experiment's."""
        if experiment not in self.canvases:
            self.canvases[experiment] = self.makers[experiment]()
            self.stack.addWidget(self.canvases[experiment])
        if experiment != self.experiment:
            self.show_blank("Loading…")
        self.experiment, self.snapshot = experiment, None
        self.canvas.start_over()

    def show_blank(self, reason: str) -> None:
        self.blank.setText(reason)
        self.stack.setCurrentWidget(self.blank)
        self.curves.show_charts(())

    def show_snapshot(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.canvas.show_snapshot(snapshot)
        self.stack.setCurrentWidget(self.canvas)
        if not self.rest.isActive():
            self.plot()

    def plot(self) -> None:
        if self.snapshot and self.snapshot is not self.plotted and self.isVisible():
            self.plotted = self.snapshot
            self.curves.show_charts(self.snapshot.charts)
            self.rest.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.plot()
