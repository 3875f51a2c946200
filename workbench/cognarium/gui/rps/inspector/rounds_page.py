"""Choosing one game, in replay one person's, and stepping through it."""

import math

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QSlider, QSpinBox, QWidget

from cognarium.experiments.rps.inspect.inspection import People, Person, RpsInspection
from cognarium.experiments.rps.inspect.reasons import chance_words, worded
from cognarium.experiments.rps.lesson_names import game_id
from cognarium.gui.rps.inspector.round_list import RoundList
from cognarium.gui.rps.sheet import MARGIN
from cognarium.gui.widgets.parts import Picker, column, note, row, tool_button

# How long the controls wait for a seek to land, before they follow the run again.
PATIENCE_MS = 700


def person_words(place: int, person: Person) -> str:
    won = "no result" if math.isnan(person.win_rate) else f"the person won {person.win_rate:.0%}"
    return f"Game {place + 1} (id {person.player}): {won}"


def summary_of(seen: RpsInspection) -> str:
    if math.isnan(mean := seen.excerpt.mean_chance):
        return ""
    surprises = " A “!” marks a move that got less than half of that." * bool(seen.people)
    words = worded(seen, "The {own}'s moves are outlined. The {it} gave them a chance of")
    return f"{words} {chance_words(mean)} on average, and guessing gives 33%.{surprises}"


class RoundsPage(QWidget):
    """The inspector's page that lists one game's rounds, and moves the run among them."""

    seek_asked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._seen: RpsInspection | None = None
        self._people: People = ()
        self._wanted = (0, 0)  # a game and a round
        self.patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self.patience.timeout.connect(self._follow)
        self.person = Picker("Person's game")
        self.person.activated.connect(lambda place: self._go_to(place, 1))
        self.game = QSpinBox(prefix="Game ", minimum=1)
        self.game.setKeyboardTracking(False)
        self.game.setAccessibleName("Game")
        self.game.valueChanged.connect(lambda number: self._go_to(number - 1, 1))
        self.round = QSlider(Qt.Orientation.Horizontal)
        self.round.setAccessibleName("Round of this game")
        self.round.valueChanged.connect(lambda number: self._go_to(self._wanted[0], number))
        self.back = tool_button("chevron-left", "Previous round", lambda: self._step(-1))
        self.forward = tool_button("chevron-right", "Next round", lambda: self._step(1))
        self.list, self._summary = RoundList(), note()
        self.list.clicked.connect(self.round.setValue)
        self._summary.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        steps = row(self.back, self.round, self.forward)
        layout = column(self.person, self.game, steps, self.list, self._summary, margin=MARGIN)
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)

    def _step(self, rounds: int) -> None:
        self.round.setValue(self.round.value() + rounds)

    def _go_to(self, game: int, number: int) -> None:
        if self._seen:
            self._wanted = game, number
            self.patience.start()
            self._set_controls(self._seen)
            self.seek_asked.emit(game * self._seen.settings.rounds + number)

    def offer(self, people: People) -> None:
        if people is not self._people:
            self._people, games = people, enumerate(people)
            self.person.offer({game_id(at): person_words(at, person) for at, person in games})

    def show_scene(self, seen: RpsInspection) -> None:
        self._seen = seen
        self.list.show_scene(seen)
        self._summary.setText(summary_of(seen))
        # Frames from before a seek must not pull the controls back between two quick key presses.
        if not self.patience.isActive() or self._wanted == (seen.game, seen.excerpt.played):
            self._follow()

    def _follow(self) -> None:
        self.patience.stop()
        if self._seen:
            self._wanted = self._seen.game, self._seen.excerpt.played
            self._set_controls(self._seen)

    def _set_controls(self, seen: RpsInspection) -> None:
        game, number = self._wanted
        self.person.setVisible(bool(seen.people))
        self.game.setVisible(not seen.people)
        if self.person.currentIndex() != game and not self.person.view().isVisible():
            self.person.setCurrentIndex(game)
        with QSignalBlocker(self.game), QSignalBlocker(self.round):
            # Setting these anew would wipe out a number that is being typed.
            if (self.game.value(), self.game.maximum()) != (game + 1, seen.games):
                self.game.setMaximum(seen.games)
                self.game.setValue(game + 1)
            # A later game's round 0 is the last round of the one before.
            self.round.setRange(min(game, 1), seen.settings.rounds)
            self.round.setValue(number)
