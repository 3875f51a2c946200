"""What fills the window: the workbench, or a page in its place."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget


class Pages(QStackedWidget):
    """Shows the workbench, or gives the whole window to the first screen, a game or a class."""

    changed = Signal()

    def __init__(self, workbench: QWidget) -> None:
        super().__init__()
        self.addWidget(workbench)

    @property
    def shows_workbench(self) -> bool:
        return self.currentIndex() == 0

    def show_page(self, page: QWidget | None = None) -> None:
        """With none, the workbench is back. A page's window title becomes the window's."""
        if page and self.indexOf(page) < 0:
            self.addWidget(page)
        self.setCurrentIndex(self.indexOf(page) if page else 0)
        self.changed.emit()
