"""What the window needs from a game's view: a picture, some words, and the player's moves."""

import functools
import time
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from cognarium.core.games.game import Game
from cognarium.gui.widgets.canvas import Drawing
from cognarium.gui.widgets.parts import boxed, button, column, label, on_paper, row

Key = Qt.Key
COMMANDS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


class GameView(QWidget):
    """A game on screen. It keeps the focus, so that a click on a button leaves the keys working."""

    moved = Signal(object)  # an Edit
    undo_asked = Signal()

    def __init__(self, game: Game, picture: Drawing) -> None:
        super().__init__()
        self._game, self._picture, self._shown_at = game, picture, 0.0
        self._by_key: dict[int, str] = {
            QKeySequence(key)[0].key(): each.name  # type: ignore[index]
            for each in game.buttons
            for key in each.keys
        }
        self.setAccessibleName(game.title)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        picture.setAccessibleName(f"{game.title}: picture")
        picture.setMinimumSize(320, 160)
        picture.clicked.connect(self._choose)
        self.words = label(wrap=True, bold=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.buttons = {
            each.name: button(
                f"{each.label} ({each.keys[0]})", functools.partial(self._choose, each.name)
            )
            for each in game.buttons
        }
        for each in self.buttons.values():
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            each.setMinimumSize(130, 44)
        self.button_row = boxed(row(1, *self.buttons.values(), 1))
        self.parts = column(picture, self.words, self.button_row, margin=12)
        self.parts.setStretch(0, 1)
        self.setLayout(self.parts)
        on_paper(self)

    def show_scene(self, scene: Any) -> None:
        self._picture.show_scene(scene)
        self.words.setText(words := self._game.words_for(scene))
        self.setAccessibleDescription(words)
        self._shown_at = time.monotonic()

    def _choose(self, name: str) -> None:
        if not self.button_row.isHidden():
            self.moved.emit(self._game.move_for(name, time.monotonic() - self._shown_at))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = self._by_key.get(event.key())
        if name is None or event.modifiers() & COMMANDS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():  # a held key would play a whole game
            self._choose(name)
