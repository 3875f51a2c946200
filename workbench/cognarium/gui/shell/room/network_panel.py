"""Where the room listens, the address that it shows, and why nobody may be joining."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from cognarium.core.base.errors import InputError
from cognarium.gui.shell.games.page import LargeLabel
from cognarium.gui.shell.room.controller import RoomController
from cognarium.gui.widgets.parts import (
    Picker,
    boxed,
    button,
    column,
    note,
    remark,
    row,
    say,
    scrolled,
)

ALONE = "The room is on this computer alone, so no phone can reach it. Choose a network above."
CAUSES = (
    "1. The phones must be on the same network as this computer, and not on mobile data.",
    "2. This computer's firewall may be blocking port {port}. Allow Cognarium, or Python, in it.",
    "3. Campus and guest wifi often keep their devices apart. Try a phone's hotspot, or have your "
    "department run “cognarium host” on a machine that students can reach.",
    "With no network between you, save the game as a web page for your course site. Students then "
    "paste a short code into any form.",
)
PLAIN = "The traffic is plain HTTP, so nobody should type anything private."


class NetworkPanel(QWidget):
    """Takes the game's place when the lecturer asks, or when nobody has joined for a while."""

    page_asked = Signal()
    dismissed = Signal()

    def __init__(self, room: RoomController) -> None:
        super().__init__()
        self._room = room
        self.causes, self._problem = LargeLabel("", 1.15, bold=False), note()
        self.network, self.typed = Picker("Network", 24), QLineEdit()
        self.typed.setAccessibleName("Address to show")
        self.typed.setPlaceholderText("The network's own")
        self.save_page = button("Save as a web page…", self.page_asked.emit)
        self.back = button("Back to the game", self.dismissed.emit)
        fields = QFormLayout()
        fields.addRow("&Network", self.network)
        fields.addRow("&Address to show", self.typed)
        heading = LargeLabel("If nobody can join", 1.5)
        words = scrolled(boxed(column(heading, self.causes, 1)), "Why nobody can join")
        layout = column(fields, self._problem, words, row(self.save_page, 1, self.back))
        layout.setStretchFactor(words, 1)
        self.setLayout(layout)
        self.network.activated.connect(lambda place: room.move_to(room.networks[place]))
        self.typed.textEdited.connect(self._on_typed)
        self._offered: object = None
        remark(self._problem, "", PLAIN)

    @property
    def is_alone(self) -> bool:
        address = self._room.process and self._room.process.address
        return any(each.is_loopback and each.address == address for each in self._room.networks)

    def refresh(self) -> None:
        room = self._room
        if room.process and self._offered != (room.networks, room.process.address):
            self._offered = (room.networks, room.process.address)
            names = {each.address: each.words for each in room.networks}
            self.network.offer(names, room.process.address)
        if room.status:
            causes = "\n\n".join(CAUSES).format(port=room.status.port)
            say(self.causes, f"⚠ {ALONE}\n\n{causes}" if self.is_alone else causes)

    def _on_typed(self, typed: str) -> None:
        try:
            self._room.show_address(typed)
        except InputError as error:
            remark(self._problem, f"{error}.")
        else:
            remark(self._problem, "", PLAIN)
