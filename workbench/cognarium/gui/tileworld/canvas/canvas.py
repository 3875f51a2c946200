"""The Tileworld canvas: the grid, the tools that edit it, and the roster."""

import time

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QResizeEvent

from cognarium.experiments.tileworld.inspect.scene import TileworldSnapshot
from cognarium.gui.tileworld.canvas.arrangement import arranged
from cognarium.gui.tileworld.canvas.grid import Grid
from cognarium.gui.tileworld.canvas.roster import Roster
from cognarium.gui.tileworld.canvas.tool_use import Tool
from cognarium.gui.tileworld.canvas.toolbox import LOOKS, Toolbox
from cognarium.gui.tileworld.glyphs import type_scale
from cognarium.gui.widgets.canvas import Canvas
from cognarium.gui.widgets.parts import magnification

FRAME_MS = 16
ONLY_LOOKING = "Click an agent to inspect it. Scroll to zoom."
KEYS = "Arrows move, and Enter uses the tool. T and H place a tile or a hole."
CARRYING = "Drop it on an empty square. Escape leaves it where it was."


class TileworldCanvas(Canvas):
    """The grid, with its tools and its list of agents."""

    def __init__(self) -> None:
        super().__init__()
        self.grid, self.tools, self.roster = Grid(), Toolbox(LOOKS), Roster()
        for part in (self.grid, self.tools, self.roster):
            part.setParent(self)
        self.grid.picked.connect(self.picked)
        self.grid.edited.connect(self.edited)
        self.grid.advice_changed.connect(self._advise)
        self.roster.clicked.connect(self.picked.emit)
        self.tools.chosen.connect(self._on_tool_chosen)
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._on_frame)
        self._last_frame = 0.0

    def start_over(self) -> None:
        self.grid.start_over()
        self._frames.stop()

    def show_snapshot(self, snapshot: TileworldSnapshot) -> None:
        selected = {seen.number: seen for seen in snapshot.inspections.values() if seen}
        self.grid.selected, self.roster.selected = list(selected.values()), list(selected)
        self.grid.can_edit = self.can_edit
        self.tools.setVisible(self.can_edit)
        self.grid.show_scene(snapshot.scene)
        self.roster.show_scene(snapshot.scene)
        self._advise()
        if not self._frames.isActive():
            self._last_frame = time.monotonic()
            self._frames.start()

    def _on_tool_chosen(self, tool: Tool) -> None:
        self.grid.tool_use.tool = tool
        self.grid.update()
        self._advise()

    def _advise(self) -> None:
        grid = self.grid
        advice = KEYS if grid.by_keys else LOOKS[grid.tool_use.tool].advice
        if grid.tool_use.serial is not None:
            advice = CARRYING
        advice = advice if self.can_edit else ONLY_LOOKING
        self.roster.advice = "" if magnification(self) > 1 else advice
        self.roster.update()

    def _on_frame(self) -> None:
        now, motion = time.monotonic(), self.grid.motion
        if motion and motion.moving:
            motion.pass_time(now - self._last_frame)
            self.grid.update()
        else:
            self._frames.stop()
        self._last_frame = now

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._arrange()
            self._advise()

    def _arrange(self) -> None:
        scale = type_scale(self)
        board, tools, roster, is_brief = arranged(self.width(), self.height(), scale)
        self.roster.is_brief = is_brief
        self.tools.arrange(tools.height() > tools.width(), not is_brief, scale)
        for part, box in ((self.grid, board), (self.tools, tools), (self.roster, roster)):
            part.setGeometry(box)
