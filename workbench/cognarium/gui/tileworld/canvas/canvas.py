"""The Tileworld canvas: the grid, the tools that edit it, and the roster."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent

from cognarium.experiments.tileworld.inspect.scene import TileworldSnapshot
from cognarium.gui.tileworld.canvas.grid import Grid
from cognarium.gui.tileworld.canvas.roster import LINE, Roster
from cognarium.gui.tileworld.canvas.tool_use import Tool
from cognarium.gui.tileworld.canvas.toolbox import LOOKS, Toolbox
from cognarium.gui.widgets.canvas import Canvas
from cognarium.gui.widgets.parts import magnification

FRAME_MS = 16
# In pixels.
MARGIN, NARROWEST_ROSTER, WIDEST_ROSTER, TOOL = 6, 264, 380, 28
ONLY_LOOKING = "Click an agent to inspect it. Scroll to zoom."
KEYS = "Arrows move, and Enter uses the tool.\nT tile, H hole, Del erase, 1–9 agent."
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
        """The roster stands beside the grid, unless that would make the grid much smaller."""
        width, height = self.width() - 2 * MARGIN, self.height() - 2 * MARGIN
        scale = magnification(self)
        line = round(LINE * scale)
        beside = min(height, width - round(NARROWEST_ROSTER * scale) - MARGIN)
        above = min(height - line - 2, width - TOOL - 2)
        self.roster.is_brief = is_narrow = beside < 0.8 * above
        self.tools.stand_upright(is_narrow)
        if is_narrow:
            left = (self.width() - above - TOOL - 2) // 2
            self.grid.setGeometry(left, MARGIN, above, above)
            self.tools.setGeometry(left + above + 2, MARGIN, TOOL, 4 * (TOOL + 2))
            below = min(height - above, 2 * line + 4)
            self.roster.setGeometry(left, MARGIN + above + 2, above + TOOL + 2, below)
        else:
            roster = min(width - beside - MARGIN, round(WIDEST_ROSTER * scale))
            left = (self.width() - beside - MARGIN - roster) // 2
            self.grid.setGeometry(left, MARGIN, beside, beside)
            left += beside + MARGIN
            self.tools.setGeometry(left, MARGIN, roster, TOOL)
            self.roster.setGeometry(left, MARGIN + TOOL, roster, height - TOOL)
