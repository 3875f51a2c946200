"""Who was left out of a data set and why, and any warnings."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidget

from cognarium.core.people.choices import REMARK, WARNING, DataNotice

MOST_LISTED = 1000
MARKS = {WARNING: "⚠ "}


class NoticeList(QListWidget):
    """Warnings come first. It hides while there is nothing to say."""

    def __init__(self, most_lines: int) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setAccessibleName("Notices about the data")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self._most_lines = most_lines
        self.hide()

    def _fit_height(self) -> None:
        self.doItemsLayout()
        lines = (
            self.visualItemRect(self.item(at)).height()
            for at in range(min(self.count(), self._most_lines))
        )
        most = self._most_lines * self.fontMetrics().lineSpacing()
        self.setFixedHeight(min(sum(lines), most) + 2 * self.frameWidth() + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def show_notices(self, notices: Sequence[DataNotice]) -> None:
        self.clear()
        ordered = sorted(notices, key=lambda it: (it.kind != WARNING, it.kind == REMARK))
        self.addItems([MARKS.get(it.kind, "") + it.words() for it in ordered[:MOST_LISTED]])
        self.setVisible(bool(notices))
        self._fit_height()
