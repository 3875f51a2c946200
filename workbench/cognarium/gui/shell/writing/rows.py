"""The parts of the editor's form that repeat: choices and questions."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from cognarium.core.lessons.lesson import Choice
from cognarium.core.writing.lesson_draft import DraftQuestion
from cognarium.gui.widgets.parts import boxed, column, discard, put_in_tab_order, row, tool_button


class WordsBox(QPlainTextEdit):
    """So many lines high. `typed` is for the user's changes alone, and Tab leaves it."""

    typed = Signal()

    def __init__(self, name: str, hint: str, lines: int) -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 12)
        self.textChanged.connect(self.typed)

    def fill(self, words: str) -> None:
        if words != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(words)


def line_box(name: str, hint: str, on_typed: Callable[[], object], words: str = "") -> QLineEdit:
    box = QLineEdit(words, placeholderText=hint, maxLength=300)
    box.setAccessibleName(name)
    box.setCursorPosition(0)
    box.textEdited.connect(lambda: on_typed())
    return box


class Rows(QWidget):
    """A row for each item, with a button that removes it."""

    typed = Signal(object)  # the field
    removed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[QWidget] = []
        self.setLayout(column())

    def _replace_rows(self, rows: Sequence[QWidget], before: QWidget) -> None:
        for each in self._rows:
            discard(each)
        self._rows = list(rows)
        for each in rows:
            self.layout().addWidget(each)  # type: ignore[union-attr]
        self.setVisible(bool(rows))
        put_in_tab_order(before, self)

    def _remover(self, place: int, noun: str) -> QWidget:
        return tool_button("close", f"Remove this {noun}", lambda: self.removed.emit(place))


class ChoiceRows(Rows):
    """The choices of a prediction, or those of a poll, none of which is right."""

    def fill(self, choices: Sequence[Choice], is_poll: bool, before: QWidget) -> None:
        self.words: list[QLineEdit] = []
        self.right: list[QCheckBox] = []
        made = [self._row(place, choice, is_poll) for place, choice in enumerate(choices)]
        self._replace_rows(made, before)

    def _row(self, place: int, choice: Choice, is_poll: bool) -> QWidget:
        name = f"Choice {place + 1}"
        words = line_box(name, name, lambda: self.typed.emit(words), choice.words)
        right = QCheckBox("Right")
        right.setChecked(choice.is_right)
        right.setAccessibleName(f"{name} is right")
        right.clicked.connect(lambda: self.typed.emit(object()))
        self.words.append(words)
        self.right.append(right)
        return boxed(row(words, *[right] * (not is_poll), self._remover(place, "choice")))

    @property
    def choices(self) -> tuple[Choice, ...]:
        pairs = zip(self.words, self.right, strict=True)
        return tuple(Choice(words.text(), right.isChecked()) for words, right in pairs)


class QuestionRows(Rows):
    """Questions that students answer in writing, each with the lecturer's answer."""

    def fill(self, questions: Sequence[DraftQuestion], before: QWidget) -> None:
        self.words: list[WordsBox] = []
        self.answers: list[WordsBox] = []
        self._replace_rows([self._row(*each) for each in enumerate(questions)], before)

    def _row(self, place: int, question: DraftQuestion) -> QWidget:
        words = WordsBox("Question", "Type the question. It gets its number by itself.", 3)
        answer = WordsBox("Answer", "Type your answer, which students do not see.", 2)
        for box, text, kept in (
            (words, question.words, self.words),
            (answer, question.answer, self.answers),
        ):
            box.fill(text)
            box.typed.connect(lambda box=box: self.typed.emit(box))
            kept.append(box)
        return boxed(row(column(words, answer), column(self._remover(place, "question"), 1)))

    @property
    def questions(self) -> tuple[DraftQuestion, ...]:
        pairs = zip(self.words, self.answers, strict=True)
        return tuple(DraftQuestion(words.toPlainText(), it.toPlainText()) for words, it in pairs)
