"""Choosing the sequence that the inspected copy lives."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from cognarium.core.base.errors import InputError
from cognarium.experiments.animats.digits import MOST_DIGITS, parse_digits
from cognarium.experiments.animats.inspect.inspection import (
    TYPED,
)
from cognarium.experiments.animats.inspect.names import REPEAT, SWITCHES, TASKS, tasks_of
from cognarium.experiments.animats.settings import AnimatSettings
from cognarium.gui.widgets.parts import Picker, row, tooltip


class TaskBar(QWidget):
    """Chooses the digits that the inspected copy must guess."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.task = Picker("Task", 9)
        self._offered = TASKS
        self.task.offer(TASKS)
        # Qt would otherwise cut a long paste short in silence.
        self.text = QLineEdit("1 1 0 1 0", maxLength=2**30)
        self.text.setAccessibleName("Digits")
        self.text.setToolTip(tooltip(f"Type up to {MOST_DIGITS:,} zeros and ones."))
        self.repeat = QCheckBox(SWITCHES[REPEAT])
        self.repeat.setObjectName(REPEAT)
        self.repeat.setChecked(True)
        self.repeat.setToolTip(tooltip("Repeat the digits to fill a life."))
        self.digits, self.problem = b"", ""
        self.setLayout(row(self.task, self.text, self.repeat))
        self.task.currentIndexChanged.connect(self._on_changed)
        self.text.textChanged.connect(self._on_changed)
        self.repeat.toggled.connect(self._on_changed)
        self._on_changed()

    def offer_tasks_of(self, settings: AnimatSettings) -> None:
        tasks = tasks_of(settings)
        if tasks != self._offered:
            self._offered = tasks
            with QSignalBlocker(self.task):
                self.task.offer(tasks, self.task.currentData())

    def _on_changed(self) -> None:
        typing, self.problem = self.task.currentData() == TYPED, ""
        self.text.setVisible(typing)
        self.repeat.setVisible(typing)
        try:
            self.digits = parse_digits(self.text.text())
        except InputError as error:
            self.problem = str(error) if typing else ""
        self.changed.emit()
