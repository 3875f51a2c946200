"""The rock-paper-scissors canvas."""

from cognarium.core.model import Snapshot
from cognarium.gui.rps.match import Match
from cognarium.gui.widgets.canvas import Canvas
from cognarium.gui.widgets.parts import column


class RpsCanvas(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.match = Match()
        self.setLayout(column(self.match))

    def show_snapshot(self, snapshot: Snapshot) -> None:
        self.match.show_scene(snapshot.scene)
