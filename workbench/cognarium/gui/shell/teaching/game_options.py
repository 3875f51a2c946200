"""The options of a step's game, where only the lecturer sees them."""

from PySide6.QtWidgets import QWidget

from cognarium.core.base.file_consent import FileConsent
from cognarium.core.games.game import Games
from cognarium.gui.shell.games.options_form import OptionsForm
from cognarium.gui.shell.lessons.controller import LessonController
from cognarium.gui.widgets.parts import column, discard, note

ADVICE = "These are the options of this step's game. A change holds until the lesson is closed."
NO_GAME = "This step has no game. When one does, you can see and change its options here."
HANDED_OUT = "This lesson is a hand-out for students, so its game's options stay hidden."


class StepGameOptions(QWidget):
    """Shows the options of the current step's game, and gives changes to the lesson."""

    def __init__(self, lessons: LessonController, games: Games, consent: FileConsent) -> None:
        super().__init__()
        self._lessons, self._games, self._consent = lessons, games, consent
        self.form: OptionsForm | None = None
        self.advice, self._holder = note(), column()
        self.setLayout(column(self.advice, self._holder, 1))

    def show_step(self) -> None:
        lessons = self._lessons
        if self.form:
            discard(self.form)
            self.form = None
        offer, is_hand_out = lessons.game, lessons.lesson and lessons.lesson.is_hand_out
        self.advice.setText(NO_GAME if offer is None else HANDED_OUT if is_hand_out else ADVICE)
        if offer and not is_hand_out:
            game = self._games[offer.name]
            self.form = OptionsForm(game, self._consent)
            self.form.fill(game.settings.parse(offer.settings).values())
            self.form.annotated.connect(self._on_edited)
            self._holder.addWidget(self.form)

    def _on_edited(self) -> None:
        if self.form and (settings := self.form.settings):
            self._lessons.give_game_options(settings.values())
