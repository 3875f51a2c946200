"""Asking how large a saved figure should be."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from cognarium.core.base.errors import SettingsError
from cognarium.core.settings import Settings, setting
from cognarium.gui.widgets.controls import NumberBox
from cognarium.gui.widgets.parts import enable, note, remark

BETWEEN_MM = (40, 1000)


class Size(Settings):
    """A figure's width and height."""

    width: float = setting(170.0, "Width", "", between=BETWEEN_MM, unit="mm")
    height: float | None = setting(None, "Height", "", between=BETWEEN_MM, unit="mm")


class SizeDialog(QDialog):
    """Asks for a figure's size. `size_mm` is the last valid one, with no height for a fit."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Size of the figure")
        self.size_mm: tuple[float, float | None] = (Size().width, None)
        self.width_mm = NumberBox(BETWEEN_MM, False, self._on_edited)
        self.height_mm = NumberBox(BETWEEN_MM, False, self._on_edited)
        self.width_mm.setAccessibleName("Width in mm")
        self.height_mm.setAccessibleName("Height in mm")
        self.height_mm.lineEdit().setPlaceholderText("To fit")
        self.remark = note()
        kind = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kind.Ok | kind.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.ok = buttons.button(kind.Ok)
        form = QFormLayout(self)
        form.addRow("&Width (mm)", self.width_mm)
        form.addRow("&Height (mm)", self.height_mm)
        form.addRow(self.remark)
        form.addRow(buttons)
        self.width_mm.put(self.size_mm[0])

    def _on_edited(self) -> None:
        problem = ""
        try:
            size = Size.parse({"width": self.width_mm.given(), "height": self.height_mm.given()})
            self.size_mm = size.width, size.height
        except SettingsError as error:
            problem = str(error)
        remark(self.remark, problem)
        enable(self.ok, problem and "Correct the size first.")
