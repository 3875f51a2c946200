"""The strip that says, on every page, that a room is open."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from cognarium.core.base.values import count_of
from cognarium.gui.shell.room.controller import RoomController
from cognarium.gui.widgets.parts import button, label, row
from cognarium.gui.widgets.theme import theme, tint


def joined_words(count: int) -> str:
    return f"{count_of(count, 'player')} {'has' if count == 1 else 'have'} joined."


class RoomBar(QWidget):
    """Shows the room's address, so that a latecomer can still join."""

    room_asked = Signal()

    def __init__(self, room: RoomController) -> None:
        super().__init__()
        self._room, self.is_needed = room, True
        self.words = label()
        self.words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.show_room = button("Show the room", self.room_asked.emit, "qrcode")
        layout = row(self.words, self.show_room)
        layout.setContentsMargins(8, 2, 8, 2)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        room.changed.connect(self.refresh)
        self.hide()

    def refresh(self) -> None:
        room, words = self._room, "A room is opening…"
        if room.status:
            words = f"A room is open at {room.short_link}. {joined_words(len(room.status.names))}"
        self.words.setText(words)
        self.setVisible(self.is_needed and room.process is not None)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(theme().good, 0.16))
