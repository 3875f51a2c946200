"""The room's page, which is made for the projector."""

import functools
from pathlib import Path

from PySide6.QtCore import QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget

from cognarium.core.base.lazy import importing
from cognarium.core.games.game import Games
from cognarium.core.rooms.control import Admission, Phase
from cognarium.gui.services.exporter import CSV, WORKBOOK
from cognarium.gui.services.services import Services
from cognarium.gui.shell.games.page import FullPage
from cognarium.gui.shell.room.controller import RoomController
from cognarium.gui.shell.room.game_panel import GamePanel
from cognarium.gui.shell.room.joining import JoiningPanel
from cognarium.gui.shell.room.network_panel import NetworkPanel
from cognarium.gui.widgets.parts import boxed, button, enable, on_paper, row
from cognarium.gui.widgets.saving import ask_where

PATIENCE_MS = 60_000  # with nobody joined, before the likely causes show


def write_answers(folder: Path, path: Path) -> None:
    with importing():
        from cognarium.core.rooms.files import save_answers
    save_answers(folder, path)


class RoomPage(FullPage):
    """How to join on the left, and the game on the right."""

    results_asked = Signal()
    close_asked = Signal()

    def __init__(self, room: RoomController, games: Games, services: Services) -> None:
        super().__init__("The room")
        self._room, self._exporter = room, services.exporter
        self.joining, self.game, self.network = JoiningPanel(), GamePanel(games), NetworkPanel(room)
        self._right = QStackedWidget()
        for panel in (self.game, self.network):
            self._right.addWidget(panel)
        self._halves = row(self.joining, self._right, margin=16)
        self._halves.setSpacing(24)
        on_paper(body := boxed(self._halves))
        self.help = button("", self._show_causes, "wifi-alert")
        self.more = QPushButton("More")
        self.more.setMenu(self._menu())
        self.close_room = button("Close the room", self.close_asked.emit, "close")
        self.lay_out([1, self.help, self.more, self.close_room], body)
        self.patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self.patience.timeout.connect(self._on_long_wait)
        self._explains_unasked = False
        self.network.dismissed.connect(self._show_game)
        room.started.connect(self.patience.start)
        room.changed.connect(self._refresh)
        self._refresh()

    def _menu(self) -> QMenu:
        menu, room = QMenu(self), self._room
        self.results = menu.addAction("Show the &results of all its games", self.results_asked.emit)
        self.save_answers = menu.addAction("Save the sheet of &answers…", self._on_save_answers)
        menu.addAction("Show its &folder", self._on_show_folder)
        menu.addSeparator()
        self.admits = menu.addAction("Let &newcomers join")
        self.shows_typed = menu.addAction("Show the names that students &type")
        self.every_question = menu.addAction("Open all of a lesson's &questions at once")
        for each in (self.admits, self.shows_typed, self.every_question):
            each.setCheckable(True)
        self.admits.triggered.connect(lambda is_open: room.send(Admission(is_open)))
        self.shows_typed.triggered.connect(self._refresh)
        self.every_question.triggered.connect(room.open_every_question)
        return menu

    def _show_causes(self) -> None:
        self._right.setCurrentWidget(self.network)
        self._refresh()

    def _show_game(self) -> None:
        self._explains_unasked = False
        self._right.setCurrentWidget(self.game)
        self._refresh()

    def _on_long_wait(self) -> None:
        if self._room.status and not self._room.status.names:
            self._explains_unasked = self._right.currentWidget() is self.game
            self._show_causes()

    def _refresh(self) -> None:
        room = self._room
        status, names = room.status, room.status.names if room.status else ()
        if room.process is None:  # the next room starts afresh
            self.shows_typed.setChecked(False)
            self._right.setCurrentWidget(self.game)
        if names and self._explains_unasked:
            self._show_game()
        is_typed = self.shows_typed.isChecked()
        self.joining.show_room(room.link, [(is_typed and typed) or code for code, typed in names])
        self.game.show_game(status.game if status else None)
        self.network.refresh()
        is_shut_off = self.network.is_alone and not names
        self.help.setText("No phone can join" if is_shut_off else "Network and address")
        enable(self.more, "" if status else "The room is not open yet.")
        self.admits.setChecked(status is None or status.admits)
        is_under_way = status and status.game and status.game.phase is not Phase.WAITING
        for half, share in enumerate((1, 2) if is_under_way else (1, 1)):
            self._halves.setStretch(half, share)

    def _on_save_answers(self) -> None:
        if (process := self._room.process) and (path := ask_where(self, "answers", WORKBOOK | CSV)):
            self._exporter.write(path, functools.partial(write_answers, process.folder, path))

    def _on_show_folder(self) -> None:
        if self._room.process:
            QDesktopServices.openUrl(QUrl.fromLocalFile(self._room.process.folder))
