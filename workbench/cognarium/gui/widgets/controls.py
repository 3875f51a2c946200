"""The control for each kind of setting. It holds what was typed; `Setting.parse` judges it."""

import math
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QFileDialog, QLineEdit, QWidget

from cognarium.core.base.file_consent import FileConsent
from cognarium.core.base.values import UNSET, Value, parse_number
from cognarium.core.settings import Setting
from cognarium.gui.widgets.file_picker import FilePicker
from cognarium.gui.widgets.numerals import meant, shown
from cognarium.gui.widgets.parts import (
    Picker,
    id_tooltip,
    is_enter,
    magnification,
    row,
    tool_button,
)

Edited = Callable[[], object]


class NumberBox(QAbstractSpinBox):
    """A box for a number. Qt's own swallow or clamp a wrong one, which could not be explained."""

    entered = Signal()  # by the Enter key alone, unlike `editingFinished`

    def __init__(self, between: tuple[float, float], whole: bool, edited: Edited) -> None:
        super().__init__()
        self._between, self._whole = between, whole
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.lineEdit().textChanged.connect(lambda: edited())

    def given(self) -> object:
        return meant(self.text())

    def put(self, value: Value) -> None:
        self.lineEdit().setText(shown(value))

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        flag = QAbstractSpinBox.StepEnabledFlag
        return flag.StepUpEnabled | flag.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        lowest, highest = self._between
        try:
            number = parse_number(self.given())
        except ValueError:
            number, steps = lowest, 0
        if self._whole:
            self.put(int(min(max(number + steps, lowest), highest)))
        else:
            step = max(10.0 ** (math.floor(math.log10(abs(number) or 1)) - 1), 0.1)
            step = step if abs(number) >= 0.1 or number == 0 else 0.01
            self.put(float(min(max(round(number + steps * step, 6), lowest), highest)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if is_enter(event):
            self.entered.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().averageCharWidth() * 12, super().sizeHint().height())


class Switch(QCheckBox):
    """The control for a setting that is on or off."""

    def __init__(self, edited: Edited) -> None:
        super().__init__()
        self.toggled.connect(lambda: edited())
        self.toggled.connect(self._show_state)

    def _show_state(self) -> None:
        """A tick is too small to see from the back of a room."""
        self.setText(("on" if self.isChecked() else "off") * (magnification(self) > 1))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._show_state()
        super().changeEvent(event)

    def given(self) -> object:
        return self.isChecked()

    def put(self, value: Value) -> None:
        self.setChecked(bool(value))


class ChoiceBox(Picker):
    """The control for a setting that has choices."""

    def __init__(self, setting: Setting, edited: Edited) -> None:
        super().__init__(setting.label, 4)
        self.offer({str(value): text for value, text in (setting.choices or {}).items()})
        for place, value in enumerate(setting.choices or () if setting.is_name else ()):
            self.setItemData(place, id_tooltip(value), Qt.ItemDataRole.ToolTipRole)
        self.currentIndexChanged.connect(lambda: edited())

    def given(self) -> object:
        return self.currentData()

    def put(self, value: Value) -> None:
        self.choose(str(value))


class FileBox(QWidget):
    """The control for a setting that names a file. Typing or choosing one consents to it."""

    def __init__(self, setting: Setting, edited: Edited, consent: FileConsent) -> None:
        super().__init__()
        self._path = QLineEdit(placeholderText=UNSET)
        self._path.setAccessibleName(setting.label)
        self._title, self._edited, self._consent = setting.label, edited, consent
        self._path.textEdited.connect(lambda: consent.allow([self.given()]))
        self._path.textChanged.connect(lambda: edited())
        browse = tool_button("folder-open-outline", "Choose a file", self._on_browse)
        browse.setAutoRaise(False)
        self.setLayout(row(self._path, browse))
        self.setFocusProxy(self._path)

    def _on_browse(self) -> None:
        start = str(Path(self._path.text()).parent) if self._path.text() else ""
        if chosen := QFileDialog.getOpenFileName(self, self._title, start)[0]:
            self._consent.allow([chosen])
            self.put(chosen)
            self._edited()  # the text may be as it was, but now the user has named it

    def given(self) -> object:
        # Windows' "Copy as path" puts quotes around it.
        return self._path.text().strip().strip('"')

    def put(self, value: Value) -> None:
        self._path.setText(str(value or ""))


class TextBox(QLineEdit):
    """The control for a setting that is a typed line."""

    def __init__(self, setting: Setting, edited: Edited) -> None:
        super().__init__(placeholderText=UNSET * setting.optional)
        self.textChanged.connect(lambda: edited())

    def given(self) -> object:
        return self.text()

    def put(self, value: Value) -> None:
        self.setText("" if value is None else str(value))


Control = NumberBox | Switch | ChoiceBox | FileBox | FilePicker | TextBox


def control_for(setting: Setting, edited: Edited, consent: FileConsent) -> Control:
    if setting.files:
        return FilePicker(setting, edited, consent)
    if setting.kind == "choice":
        return ChoiceBox(setting, edited)
    if setting.kind == "switch":
        return Switch(edited)
    if setting.kind == "text":
        return TextBox(setting, edited)
    if setting.between is None:
        return FileBox(setting, edited, consent)
    return NumberBox(setting.between, setting.kind == "whole number", edited)
