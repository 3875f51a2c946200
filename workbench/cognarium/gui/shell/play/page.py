"""What the pages that take the whole window share."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from cognarium.gui.widgets.parts import Part, button, column, row


class Large(QLabel):
    """Larger than the application's type, whatever size that is given later."""

    def __init__(self, text: str, scale: float, wrap: bool = True, bold: bool = True) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
        self.scale, self.bold = scale, bold
        self.setText(text)
        self.follow_font()

    def follow_font(self) -> None:
        font = QApplication.font()
        font.setPointSizeF(font.pointSizeF() * self.scale)
        font.setBold(self.bold)
        self.setFont(font)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ApplicationFontChange, QEvent.Type.Show):
            self.follow_font()
        return super().event(event)


class Page(QWidget):
    left = Signal()

    def __init__(self, title: str) -> None:
        super().__init__()
        self.back = button("Workbench", self.left.emit, "arrow-left")
        self.back.setAccessibleName("Back to the workbench")
        self.title = Large(title, 1.15, wrap=False)

    def lay_out(self, tools: list[Part], *body: QWidget) -> None:
        """The last part of the body takes the spare room."""
        top = row(self.back, self.title, *tools, margin=8)
        top.setSpacing(12)
        layout = column(top, *body)
        layout.setSpacing(0)
        layout.setStretch(len(body), 1)
        self.setLayout(layout)

    def put_away(self) -> None:
        """The window has gone to another page."""
