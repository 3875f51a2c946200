"""How to join a room: its QR code, its address, and who has joined."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from cognarium.gui.shell.games.page import LargeLabel
from cognarium.gui.shell.room.bar import joined_words
from cognarium.gui.widgets.parts import column, note

QUIET_MODULES = 4  # the white margin that the standard asks for
NEWEST_NAMES = 3


class QrCode(QWidget):
    """Black on white in either theme, with each module a whole number of pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.link, self._image = "", QImage()
        self.setAccessibleName("QR code of the room's address")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(140, 140)

    def show_link(self, link: str) -> None:
        import segno

        if link != self.link:
            rows = list(segno.make_qr(link, error="m").matrix_iter(border=QUIET_MODULES))
            shades, side = bytes(0 if dark else 255 for row in rows for dark in row), len(rows)
            self._image = QImage(shades, side, side, side, QImage.Format.Format_Grayscale8).copy()
            self.link = link
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.link:
            modules = self._image.width()
            side = min(self.width(), self.height()) // modules * modules
            box = QRect((self.width() - side) // 2, (self.height() - side) // 2, side, side)
            with QPainter(self) as painter:
                painter.drawImage(box, self._image)


class JoiningPanel(QWidget):
    """The left of the room's page."""

    def __init__(self) -> None:
        super().__init__()
        self.code = QrCode()
        self.address, self.count = LargeLabel("", 2.1), LargeLabel("", 1.5, bold=False)
        self.address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.names = note()
        # Two lines whatever it holds, so that the code keeps still while phones are aimed at it.
        self.names.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for each in (self.address, self.count, self.names):
            each.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        layout = column(self.code, self.address, self.count, self.names)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_room(self, link: str, names: list[str]) -> None:
        self.code.show_link(link)
        # It may break only before the room's code.
        place, _, code = link.removeprefix("http://").rpartition("/")
        self.address.setText(f"{place}/\u200b{code}" if link else "The room is opening…")
        self.count.setText(
            joined_words(len(names))
            if names
            else "Scan the code, or type the address." * bool(link)
        )
        newest = ", ".join(reversed(names[-NEWEST_NAMES:]))
        self.names.setText(f"Newest: {newest}" * bool(names))
        self.names.setFixedHeight(2 * self.names.fontMetrics().lineSpacing())
