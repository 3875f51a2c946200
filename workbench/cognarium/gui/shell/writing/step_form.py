"""The form for the selected step: its words, what it shows, and what it asks of the class."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFormLayout, QMenu, QPushButton, QWidget

from cognarium.core.base.values import count_of
from cognarium.core.lessons.directions import MOST_CHOICES
from cognarium.core.lessons.lesson import CONTROLS, Choice
from cognarium.core.lessons.typed import labels_of
from cognarium.core.writing import step_options
from cognarium.core.writing.lesson_draft import DraftQuestion
from cognarium.gui.shell.writing.history import DraftHistory
from cognarium.gui.shell.writing.rows import ChoiceRows, QuestionRows, WordsBox, line_box
from cognarium.gui.widgets.parts import (
    Picker,
    boxed,
    button,
    column,
    enable,
    icon,
    label,
    note,
    remark,
    row,
    tool_button,
)

# More than this needs small type, or a scroll bar, beside a picture on a projector.
MOST_WORDS = 90
PREDICTION = "The class predicts. Select “The result” above to set what they see next."
POLL = "The class votes, and no choice is the right one."
ON_REVEAL = "This is the result of a prediction. Select the step above it."


def without(items: tuple[object, ...], place: int) -> tuple[object, ...]:
    return (*items[:place], *items[place + 1 :])


class StepForm(QWidget):
    """Shows the history's selected step, and writes what is typed back to it."""

    screen_wanted = Signal()
    picture_wanted = Signal()
    game_wanted = Signal()
    main_chosen = Signal(str)
    playing_chosen = Signal(str)

    def __init__(self, history: DraftHistory) -> None:
        super().__init__()
        self._history = history
        self.title = line_box("Title of the step", "Give the step a title", self._on_title)
        self.words = WordsBox("Words of the step", "Type what the class reads.", 6)
        self.words.typed.connect(lambda: self._put(self.words, prose=self.words.toPlainText()))
        self._count = note()
        self.bold = tool_button("format-bold", "Make the selected words bold", self._on_bold)
        self.quote = tool_button("format-quote-open", "Make this line a quotation", self._on_quote)
        tools = row(self.bold, self.quote, self._count)
        tools.setStretch(2, 1)
        self.notes = WordsBox("Notes", "Type notes for the presenter's view.", 2)
        self.notes.typed.connect(self._on_notes)
        self.add = QPushButton(icon("plus"), "Add to this step")
        self.add.setMenu(self._additions())
        parts = (self._showing(), self._asking(), self._extras(), row(self.add, 1), self.notes)
        self.setLayout(column(self.title, self.words, tools, *parts, 1))

    def _additions(self) -> QMenu:
        menu = QMenu(self, toolTipsVisible=True)
        offers: dict[str, Callable[[], object]] = {
            "A prediction": self._add_prediction,
            "A poll": lambda: self._add_choices(2),
            "A question to answer in writing": self._add_question,
            "A game…": self.game_wanted.emit,
            "A picture…": self.picture_wanted.emit,
        }
        self.additions = [menu.addAction(title) for title in offers]
        for action, act in zip(self.additions, offers.values(), strict=True):
            action.triggered.connect(lambda _=False, act=act: act())
        return menu

    def _showing(self) -> QWidget:
        self.main, self.playing = Picker("Main picture"), Picker("The run")
        self.pointer = Picker("Ring around")
        self.main.setToolTip("On a projector, this gets most of the screen.")
        self.main.activated.connect(lambda: self.main_chosen.emit(self.main.currentData()))
        self.playing.activated.connect(lambda: self.playing_chosen.emit(self.playing.currentData()))
        self.pointer.activated.connect(lambda: self._put(None, pointer=self.pointer.currentData()))
        self.use_screen = button("Use the screen for this step", self.screen_wanted.emit, "monitor")
        self.use_screen.setToolTip("It keeps its words, and shows what the workbench shows now.")
        self._pickers = QFormLayout()
        self._pickers.setContentsMargins(0, 0, 0, 0)
        self._pickers.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for picker in (self.main, self.playing, self.pointer):
            self._pickers.addRow(label(picker.accessibleName()), picker)
        self._pickers.addRow(self.use_screen)
        return boxed(self._pickers)

    def _asking(self) -> QWidget:
        self.choices, self.questions, self._kind = ChoiceRows(), QuestionRows(), note()
        self.choices.typed.connect(lambda field: self._put(field, choices=self.choices.choices))
        self.choices.removed.connect(self._remove_choice)
        self.questions.typed.connect(
            lambda field: self._put_questions(self.questions.questions, field)
        )
        self.questions.removed.connect(
            lambda place: self._put_questions(without(self._history.part.questions, place))
        )
        self.add_choice = button("Add a choice", lambda: self._add_choices(1))
        self._choosing = boxed(column(self._kind, self.choices, row(self.add_choice, 1)))
        self._asked = boxed(column(self._choosing, self.questions))
        return self._asked

    def _extras(self) -> QWidget:
        self.game = button("", self.game_wanted.emit, "gamepad-variant-outline")
        self.caption = line_box(
            "Caption", "Say what the picture shows, and whose it is", self._on_caption
        )
        self.drop_game = tool_button("close", "Remove the game", lambda: self._put(None, game=None))
        self.drop_picture = tool_button("close", "Remove the picture", self._on_picture_dropped)
        self._game_row = boxed(row(self.game, self.drop_game))
        self._picture_row = boxed(row(self.caption, self.drop_picture))
        self._extra = boxed(column(self._picture_row, self._game_row))
        return self._extra

    def show_step(self, curves: tuple[str, ...]) -> None:
        history = self._history
        (step, questions), is_reveal = history.part, history.draft.is_reveal(history.place)
        self.title.setText(step.title)
        self.title.setVisible(not is_reveal)
        self.words.fill(step.prose)
        self.notes.fill("\n".join(step.notes))
        self.count_words()
        self.offer_pictures(curves)
        self.playing.offer(step_options.PLAYING, step_options.playing_of(step))
        settings = labels_of(step.run.experiment.settings)
        self.pointer.offer({"": "Nothing", **CONTROLS, **settings}, step.pointer)
        has_run = not (step.picture or step.main == "words")
        self._pickers.setRowVisible(self.playing, has_run and step.view.tab == "watch")
        self._pickers.setRowVisible(self.pointer, has_run)
        self._kind.setText(PREDICTION if step.asks else POLL)
        self._choosing.setVisible(step.asks or bool(step.choices))
        self.choices.fill(step.choices, not step.asks, self.use_screen)
        self.questions.fill(questions, self.add_choice)
        self._asked.setVisible(step.asks or bool(step.choices or questions))
        is_full = len(step.choices) >= MOST_CHOICES
        enable(self.add_choice, is_full * f"A step has at most {MOST_CHOICES} choices.")
        self._game_row.setVisible(step.game is not None)
        self.game.setText(f"Game: {step.game.title}…" if step.game else "")
        self._picture_row.setVisible(step.picture is not None)
        self.caption.setText(step.picture.words if step.picture else "")
        self._extra.setVisible(bool(step.game or step.picture))
        prediction, poll, *_ = self.additions
        enable(prediction, is_reveal * ON_REVEAL or step.asks * "This step has a prediction.")
        has_choices = step.asks or bool(step.choices)
        enable(poll, is_reveal * ON_REVEAL or has_choices * "This step has choices already.")

    def offer_pictures(self, curves: tuple[str, ...]) -> None:
        step = self._history.part.step
        self.main.offer(
            dict(step_options.main_pictures(step, curves)), step_options.main_picture(step)
        )

    def count_words(self) -> None:
        step, questions = self._history.part
        texts = [step.prose, *(it.words for it in questions), *(it.words for it in step.choices)]
        count = sum(len(text.split()) for text in texts)
        is_long = count > MOST_WORDS and step.main != "words"
        remark(
            self._count,
            is_long * f"{count} words may not fit a projector.",
            count_of(count, "word"),
        )

    def _put(self, typed_in: object, **changes: object) -> None:
        self._history.change_part(self._history.part.but(**changes), typed_in)

    def _put_questions(self, questions: tuple[object, ...], typed_in: object = None) -> None:
        self._history.change_part(self._history.part._replace(questions=questions), typed_in)  # type: ignore[arg-type]

    def _on_title(self) -> None:
        self._put(self.title, title=self.title.text())

    def _on_notes(self) -> None:
        self._put(self.notes, notes=tuple(self.notes.toPlainText().splitlines()))

    def _on_caption(self) -> None:
        if picture := self._history.part.step.picture:
            self._put(self.caption, picture=picture._replace(words=self.caption.text()))

    def _on_picture_dropped(self) -> None:
        view = self._history.part.step.view
        self._put(None, picture=None, view=view.but(tab="watch", main="words"))

    def _on_bold(self) -> None:
        cursor = self.words.textCursor()
        if not cursor.hasSelection():
            cursor.select(QTextCursor.SelectionType.WordUnderCursor)
        if words := (selected := cursor.selectedText()).strip():
            cursor.insertText(selected.replace(words, f"**{words}**"))
        self.words.setFocus()

    def _on_quote(self) -> None:
        cursor = self.words.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock)
        cursor.insertText("> " * (not cursor.block().text().startswith(">")))
        self.words.setFocus()

    def _add_prediction(self) -> None:
        history = self._history
        history.change(history.draft.with_prediction(history.place), history.place)
        self.choices.words[0].setFocus()

    def _add_choices(self, count: int) -> None:
        self._put(None, choices=(*self._history.part.step.choices, *[Choice("")] * count))
        self.choices.words[-count].setFocus()

    def _remove_choice(self, place: int) -> None:
        self._put(None, choices=without(self._history.part.step.choices, place))

    def _add_question(self) -> None:
        self._put_questions((*self._history.part.questions, DraftQuestion()))
        self.questions.words[-1].setFocus()
