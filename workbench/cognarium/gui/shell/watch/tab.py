"""The Watch tab: a canvas above, or two side by side, and the live curves below."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QStackedWidget, QWidget

from cognarium.core.playback.run_pair import Frame, Side
from cognarium.core.playback.session import RunRequest
from cognarium.core.playback.view_state import ALL_CURVES, NO_CURVE
from cognarium.gui.shell.watch.run_bar import RunBar
from cognarium.gui.shell.watch.run_controller import RunController
from cognarium.gui.widgets.canvas import Canvas
from cognarium.gui.widgets.charts.chart_grid import ChartGrid
from cognarium.gui.widgets.inspector import Views
from cognarium.gui.widgets.parts import (
    boxed,
    column,
    label,
    magnification,
    note,
    on_paper,
    put_in_tab_order,
    row,
    say,
    tooltip,
)

# Curves cost more to draw than the canvas, and change less from frame to frame.
CURVES_EVERY_MS, FLAT_OUT_CURVES_MS = 120, 700
LEAST_FOR_TWO_CURVES = 480


class Pane(QWidget):
    """One run's canvas, under its name if there are two."""

    picked = Signal(int)
    edited = Signal(object)

    def __init__(self, views: Mapping[str, Views], can_edit: bool) -> None:
        super().__init__()
        self._views, self._can_edit = views, can_edit
        self._canvases: dict[str, Canvas] = {}
        self.experiment = ""
        self._blank, self._caption = note(), label(bold=True, wrap=True)
        self._blank.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._caption.setContentsMargins(6, 3, 6, 0)
        self._caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._blank)
        layout = column(self._caption, self._stack)
        layout.setSpacing(0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        on_paper(self)

    @property
    def canvas(self) -> Canvas:
        if self.experiment not in self._canvases:
            self._canvases[self.experiment] = canvas = self._views[self.experiment].canvas()
            canvas.can_edit = self._can_edit
            canvas.picked.connect(self.picked)
            canvas.edited.connect(self.edited)
            self._stack.addWidget(canvas)
            put_in_tab_order(self._stack, canvas)
        return self._canvases[self.experiment]

    def start_over(self, experiment: str) -> None:
        self.experiment = experiment
        if experiment in self._canvases:
            self.canvas.start_over()

    def show_blank(self, reason: str) -> None:
        self._blank.setText(reason)
        self._caption.hide()
        self._stack.setCurrentWidget(self._blank)

    def show_side(self, side: Side, caption: str) -> None:
        say(self._caption, caption)
        self._caption.setToolTip(tooltip(side.title, side.snapshot.clock))
        self.canvas.show_snapshot(side.snapshot)
        self._stack.setCurrentWidget(self.canvas)


class WatchTab(QSplitter):
    """Draws the watched run's frames, and passes on what is done to its canvas and its bar."""

    def __init__(self, views: Mapping[str, Views], run: RunController) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._run = run
        self._frame: Frame | None = None
        self._plotted: Frame | None = None
        self.curve = ALL_CURVES
        self._only = ""
        self.bar, self.curves = RunBar(), ChartGrid(seeks=True)
        self.bar.side_by_side.toggled.connect(self._show_sides)
        self.panes = (Pane(views, can_edit=True), Pane(views, can_edit=False))
        self.panes[1].hide()
        both = row(*self.panes)
        both.setSpacing(2)
        for place in range(2):
            both.setStretch(place, 1)
        self.canvases = boxed(both)
        self.addWidget(self.canvases)
        self.addWidget(self.curves)
        self.setSizes([3000, 2000])
        self.setStretchFactor(0, 3)
        self.setStretchFactor(1, 2)
        self._rest = QTimer(self, singleShot=True, interval=CURVES_EVERY_MS)
        self._rest.timeout.connect(self.plot)
        self.curves.paint_queue = run.paint_queue
        self.panes[0].edited.connect(run.intervene)
        self.bar.swap_clicked.connect(run.swap)
        self.bar.close_clicked.connect(run.close_other)
        self.bar.save_clicked.connect(run.save)
        run.loaded.connect(self._on_loaded)
        run.shown.connect(self._show_frame)
        run.failed.connect(self._on_failed)

    @property
    def canvas(self) -> Canvas:
        return self.panes[0].canvas

    def _on_loaded(self, request: RunRequest) -> None:
        """The old picture stays until the new one comes, unless it is another experiment's."""
        experiment = request.experiment.name
        if experiment != self.panes[0].experiment:
            self._show_blank("Loading…")
        self._frame = None
        self.bar.show_frame(None)
        for pane in self.panes:
            pane.start_over(experiment)
        self.bar.side_by_side.setChecked(request.beside is not None)

    def _on_failed(self) -> None:
        if self._frame is None:
            self._show_blank("This run could not be set up.")

    def _show_blank(self, reason: str) -> None:
        self.panes[0].show_blank(reason)
        self.panes[1].hide()
        self.curves.show_charts(())

    def _show_frame(self, frame: Frame) -> None:
        self._frame = frame
        self._set_flat_out(self._run.playing and self._run.pace is None)
        self.bar.show_frame(frame)
        self._show_sides()
        if not self._rest.isActive():
            self.plot()

    def _set_flat_out(self, is_flat_out: bool) -> None:
        """Drawing takes the GIL from the run, so a run in a hurry gets fewer curves."""
        interval = FLAT_OUT_CURVES_MS if is_flat_out else CURVES_EVERY_MS
        if interval != self._rest.interval():
            self._rest.setInterval(interval)

    def _show_sides(self) -> None:
        if self._frame is None:
            return
        sides = self._frame.sides
        both = len(sides) > 1 and self.bar.side_by_side.isChecked()
        self.panes[1].setVisible(both)
        for pane, side in zip(self.panes[: 1 + both], sides, strict=False):
            pane.show_side(side, side.caption if both else "")

    def plot(self) -> None:
        if self._frame and self._frame is not self._plotted and self.curves.isVisible():
            self._plotted = self._frame
            charts, curve = self._frame.charts, self._shown_curve
            self.curves.show_charts(charts[curve - 1 : curve] or charts)
            self._rest.start()

    @property
    def _shown_curve(self) -> int:
        """The one that was chosen, or else the first if all would be cramped."""
        is_cramped = self.width() < LEAST_FOR_TWO_CURVES * magnification(self)
        if self._only == "curves":
            return max(self.curve, 1)
        return self.curve or (1 if is_cramped else ALL_CURVES)

    def keep_curve(self, curve: int) -> None:
        """Show only that chart, counting from 1, or all that fit, or none."""
        self.curve = curve
        self.show_only(self._only)

    def show_only(self, part: str) -> None:
        """Give all the room to “canvas” or “curves”. Any other word shows both."""
        self._only, self._plotted = part, None
        self.canvases.setVisible(part != "curves")
        self.curves.setVisible(part == "curves" or (part != "canvas" and self.curve != NO_CURVE))
        self.plot()

    def next_curve(self) -> None:
        if self._frame:
            shown = self._shown_curve
            after_last = 1 if self._only == "curves" else NO_CURVE
            self.keep_curve(shown + 1 if shown < len(self._frame.charts) else after_last)

    def share(self, canvas: float) -> None:
        self.setSizes([round(10_000 * canvas), round(10_000 * (1 - canvas))])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._plotted = None
        self._rest.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.plot()
