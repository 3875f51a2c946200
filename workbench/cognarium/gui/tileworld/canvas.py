"""The Tileworld canvas: the grid, which can be zoomed and dragged, and the roster."""

import time

import pyqtgraph as pg
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent

from cognarium.core.model import Snapshot
from cognarium.gui.tileworld.board import Board
from cognarium.gui.tileworld.motion import Motion
from cognarium.gui.tileworld.roster import Roster
from cognarium.gui.widgets.canvas import Canvas
from cognarium.gui.widgets.parts import row

FRAME_MS = 16


class TileworldCanvas(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.motion: Motion | None = None
        self.board, self.roster = Board(), Roster()
        self.camera = pg.ViewBox(invertY=True, enableMenu=False, defaultPadding=0)
        self.camera.setAspectLocked()
        self.camera.addItem(self.board)
        self.view = pg.GraphicsView(background=None)
        self.view.setCentralItem(self.camera)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setAccessibleName("The grid")
        self.view.setToolTip("Scroll to zoom, and drag to move.")
        layout = row(self.view, self.roster, margin=6)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.frames = QTimer(self, interval=FRAME_MS)
        self.frames.timeout.connect(self.on_frame)
        self.last_frame = 0.0

    def start_over(self) -> None:
        self.motion = None
        self.frames.stop()

    def show_snapshot(self, snapshot: Snapshot) -> None:
        if self.motion is None:
            self.motion = Motion(snapshot.scene)
            self.board.show_motion(self.motion)
            low, high = -0.01 * self.board.side, 1.01 * self.board.side
            self.camera.setLimits(xMin=low, xMax=high, yMin=low, yMax=high, minXRange=3)
            self.camera.setRange(xRange=(low, high), yRange=(low, high))
        self.motion.follow(snapshot.scene)
        self.roster.show_scene(snapshot.scene)
        if not self.frames.isActive():
            self.last_frame = time.monotonic()
            self.frames.start()

    def on_frame(self) -> None:
        assert self.motion
        now = time.monotonic()
        self.motion.pass_time(now - self.last_frame)
        self.last_frame = now
        self.board.update()
        if not self.motion.moving:
            self.frames.stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = min(self.height() - 12, int(0.62 * self.width()))
        self.view.setMaximumSize(side, side)
        self.view.setMinimumWidth(side)
