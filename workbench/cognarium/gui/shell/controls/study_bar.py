"""What the transport bar holds while a study is on show."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from cognarium.gui.shell.controls.progress_clock import ProgressClock
from cognarium.gui.widgets.parts import button, enable, icon, row


class StudyBar(QWidget):
    """The buttons that run, pause and cancel a study."""

    run_clicked = Signal()
    cancel_clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._icons = {name: icon(name) for name in ("play", "pause")}
        self.run = button("Run study", self.run_clicked.emit, "play")
        self.run.setMinimumWidth(self.fontMetrics().horizontalAdvance("Resume study") + 44)
        self.cancel = button("Cancel", self.cancel_clicked.emit, "stop")
        self.cancel.setToolTip("Stop the study. Finished runs are kept, and it can be resumed.")
        self.timeline = ProgressClock("Progress of the study")
        self.setLayout(row(self.run, self.cancel))

    def show_idle(self, words: str, why_not: str) -> None:
        self.run.setText(words)
        self.run.setIcon(self._icons["play"])
        enable(self.run, why_not)
        enable(self.cancel, "No study is running.")

    def show_running(self, paused: bool, takes_orders: bool) -> None:
        self.run.setText("Continue" if paused else "Pause study")
        self.run.setIcon(self._icons["play" if paused else "pause"])
        enable(self.run, "")
        enable(self.cancel, "" if takes_orders else "The study is just starting or stopping.")
