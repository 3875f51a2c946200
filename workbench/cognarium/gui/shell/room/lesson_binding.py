"""Sending a lesson's polls and questions to the room, and showing what comes back."""

from PySide6.QtCore import QObject

from cognarium.core.base.errors import InputError
from cognarium.core.base.values import count_of
from cognarium.core.rooms.prompts import Asking, Prompt, asking_at
from cognarium.gui.shell.lessons.controller import LessonController
from cognarium.gui.shell.room.controller import RoomController
from cognarium.gui.shell.room.pages import RoomPages


class RoomLesson(QObject):
    """Keeps the phones at the lesson's step."""

    def __init__(self, room: RoomController, lessons: LessonController, pages: RoomPages) -> None:
        super().__init__(room)
        self._room, self._lessons, self._pages = room, lessons, pages
        self._current: list[Prompt] = []
        lessons.stepped.connect(self._ask)
        lessons.panel.room_game_asked.connect(self._on_game)
        room.started.connect(self._ask_again)
        room.questions_changed.connect(self._ask_again)
        room.changed.connect(self._show_answers)

    def _ask_again(self) -> None:
        """With no lesson open, a reopened room keeps the questions that it had."""
        if self._lessons.lesson:
            self._ask()

    def _ask(self) -> None:
        lesson, asking = self._lessons.lesson, Asking((), (), {})
        if lesson and self._room.process:
            asking = asking_at(lesson, self._lessons.index, self._room.opens_every_question)
        self._current = list(
            {it.key: it for it in asking.prompts if it.key in asking.current}.values()
        )
        self._room.send(asking)
        self._show_answers()

    def _show_answers(self) -> None:
        status, panel = self._room.status, self._lessons.panel
        if not self._lessons.lesson:
            return
        if status is None:
            panel.show_room(None)
            return
        players, lines = count_of(len(status.names), "player"), []
        tally: tuple[int, ...] = ()
        for prompt in self._current:
            count = status.answered.get(prompt.key, 0)
            did = "voted" if prompt.choices else f"answered {prompt.heading.lower()}"
            lines.append(f"{count:,} of {players} {'has' if count == 1 else 'have'} {did}.")
            if prompt.choices:
                tally = status.tallies.get(prompt.key, (0,) * len(prompt.choices))
        panel.show_room(" ".join(lines), tally)

    def _on_game(self) -> None:
        if offer := self._lessons.game:
            game = self._pages.games[offer.name]
            try:
                self._pages.play(game, game.settings.parse(offer.settings))
            except InputError as error:
                self._lessons.complain("game", error)
