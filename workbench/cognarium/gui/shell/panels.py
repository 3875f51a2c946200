"""The window's three columns, which make room for the inspectors."""

from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from cognarium.gui.shell.inspector_panel import InspectorPanel
from cognarium.gui.widgets.parts import boxed, column

SETUP_WIDTH, OVERVIEW_WIDTH, INSPECTOR_WIDTH = 280, 250, 356
# With less than this left for the centre, the settings fold away.
LEAST_CENTRE_WIDTH = 560
MARGIN = 6


class Panels(QSplitter):
    def __init__(
        self, setup: QWidget, centre: QWidget, overview: QWidget, inspectors: InspectorPanel
    ) -> None:
        super().__init__()
        self.inspectors = inspectors
        self.right = QTabWidget(documentMode=True)
        self.right.addTab(overview, "About and library")
        self.right.addTab(inspectors, "Inspector")
        side = column(self.right)
        side.setContentsMargins(0, 0, MARGIN, 0)
        self.side = boxed(side)
        for panel in (setup, centre, self.side):
            self.addWidget(panel)
        self.setStretchFactor(1, 1)
        self.setCollapsible(1, False)
        self.setSizes([SETUP_WIDTH, 740, OVERVIEW_WIDTH])
        self.right.currentChanged.connect(self.make_room)
        inspectors.pinning_changed.connect(self.make_room)
        inspectors.wanted.connect(lambda: self.inspect(True))

    @property
    def inspects(self) -> bool:
        return self.right.currentWidget() is self.inspectors

    def inspect(self, inspects: bool) -> None:
        self.right.setCurrentIndex(int(inspects))
        if inspects and not self.sizes()[2]:
            self.make_room()

    def make_room(self) -> None:
        whole = sum(self.sizes())
        count = len(self.inspectors.slots) if self.inspects else 0
        right = count * (max(INSPECTOR_WIDTH, whole // 4) + MARGIN) or OVERVIEW_WIDTH
        left = self.sizes()[0] or SETUP_WIDTH
        if count > 1 and whole - right - left < LEAST_CENTRE_WIDTH:
            left = 0
        # A tab widget is as wide as its widest page, even one that it hides.
        self.side.setMinimumWidth(1)
        self.setSizes([left, whole - left - right, right])

    def toggle_setup(self) -> None:
        left, centre, right = self.sizes()
        wanted = 0 if left else SETUP_WIDTH
        self.setSizes([wanted, centre + left - wanted, right])
