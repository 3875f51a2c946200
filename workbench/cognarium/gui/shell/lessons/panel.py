"""The lesson's current step: above the settings, or across the window if it has only words."""

from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QLayoutItem, QSizePolicy, QWidget

from cognarium.core.lessons.lesson import Lesson, Step
from cognarium.core.lessons.questions import asked_in
from cognarium.gui.shell.lessons.choice_list import ChoiceList
from cognarium.gui.shell.lessons.prose import Prose
from cognarium.gui.widgets.parts import (
    button,
    column,
    enable,
    label,
    note,
    on_paper,
    row,
    say,
    tool_button,
    tooltip,
)

MARGIN = 10
REVEAL_ROW = "      The result"  # in a list of steps
# How much larger than the panel's type each part may be: beside a picture, and with none.
PROSE_GROWTH, TITLE_GROWTH, CHOICE_GROWTH = (1.15, 1.7), (1, 2), (1, 1.4)
# Alone, it has at least this share of the window's width, and leaves these shares blank.
ALONE, SIDE_MARGIN, TOP_MARGIN = 0.9, 0.09, 0.07


def verdict(asked: Step, chosen: int | None) -> str:
    if chosen is None:
        return ""
    choice, has_answer = asked.choices[chosen], any(each.is_right for each in asked.choices)
    mark = ("✓ " if choice.is_right else "✗ ") * has_answer
    return f"{mark}You predicted: {choice.words}"


class LessonPanel(QWidget):
    """Shows a step's words and choices, with the buttons that lead on and back."""

    moved = Signal(int)  # by so many steps
    predicted = Signal(int)
    game_asked = Signal()
    room_game_asked = Signal()
    closed = Signal()
    outgrown = Signal()  # it needs another amount of room

    def __init__(self) -> None:
        super().__init__()
        self._fitting = QTimer(singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit)
        self._fitting.setParent(self)
        self._place, self.title = note(), label(bold=True, wrap=True)
        self.question, self.verdict, self.prose = note(), note(), Prose()
        self.revealed, self.offered = ChoiceList(), ChoiceList()
        self.offered.chosen.connect(self.predicted)
        self._game = button("", self.game_asked.emit, "gamepad-variant-outline")
        self._game.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.phones = button("Play on the phones", self.room_game_asked.emit, "cellphone")
        self.phones.setSizePolicy(self._game.sizePolicy())
        self.answered = note()
        self.back = button("Back", lambda: self.moved.emit(-1))
        self.next = button("Next", lambda: self.moved.emit(1))
        self.to_editor = button("Back to the editor", self.closed.emit, "pencil-outline")
        self.to_editor.hide()
        self._leave = tool_button("close", "Close the lesson", self.closed.emit)
        heading, buttons = row(self.title, self._leave), row(self.back, self._place, 1, self.next)
        heading.setStretch(0, 1)
        self._place.setWordWrap(False)
        before = (self.question, self.revealed, self.verdict)
        after = (self.offered, self.answered, self._game, self.phones)
        parts = (heading, *before, self.prose, *after, 1, self.to_editor, buttons)
        self._parts = column(*parts, margin=MARGIN)
        self._parts.setStretchFactor(self.prose, 1000)
        self._spare = cast(QLayoutItem, self._parts.itemAt(parts.index(1)))
        self.setLayout(self._parts)
        on_paper(self)
        self.hide()

    def show_step(self, lesson: Lesson, index: int, predictions: dict[int, int]) -> None:
        """`predictions` gives the choice made, by the step's number."""
        step, asked = lesson.steps[index], lesson.asked_before(index)
        chosen = predictions.get(step.number)
        self.title.setText(step.title)
        self._place.setText(f"{step.number} of {lesson.step_count}")
        self._place.setToolTip(tooltip(lesson.title, lesson.summary))
        did_ask = asked and (asked.choices or "?" in asked.prose)
        say(self.question, asked_in(asked.prose) if asked and did_ask else "")
        self.revealed.reveal(asked.choices if asked else ())
        say(self.verdict, verdict(asked, chosen) if asked else "")
        self.offered.offer(() if asked else step.choices, chosen, self.prose)
        self._game.setVisible(step.game is not None)
        self._game.setText(f"Play: {step.game.title}" if step.game else "")
        enable(self.back, "" if index else "This is the first step.")
        is_last = index == len(lesson.steps) - 1
        self.next.setText("Show the result" if step.asks else "Finish" if is_last else "Next")
        self.prose.show_words(step.prose)
        self._grow(is_alone=False)  # since that is how its column is measured
        self.show_room(None)
        self.show()
        self._fitting.start()

    def show_room(self, answered: str | None, tally: Sequence[int] = ()) -> None:
        """None means that no room is open."""
        before = self.sizeHint()
        say(self.answered, answered or "")
        self.phones.setVisible(answered is not None and not self._game.isHidden())
        for choices in (self.revealed, self.offered):
            choices.show_votes(tally)
        if self.sizeHint() != before:
            self.outgrown.emit()
            self._fitting.start()

    def _grow(self, is_alone: bool) -> None:
        growths = dict.fromkeys((self.question, self.revealed, self.offered), CHOICE_GROWTH)
        for part, growth in {self.title: TITLE_GROWTH, **growths}.items():
            font = QFont()
            font.setBold(part is self.title)
            if is_alone:
                font.setPointSizeF(self.font().pointSizeF() * growth[1])
            part.setFont(font)
        side = round(SIDE_MARGIN * self.width()) if is_alone else MARGIN
        top = round(TOP_MARGIN * self.height()) if is_alone else MARGIN
        self._parts.setContentsMargins(side, top, side, MARGIN)
        self._parts.setSpacing(self.fontMetrics().height() // 2 if is_alone else 6)

    def _fit(self) -> None:
        """The prose has the room that all else leaves."""
        is_alone = self.width() > ALONE * self.window().width()
        self._grow(is_alone)
        self._parts.activate()
        room = self.prose.height() + self._spare.geometry().height()
        self.prose.fit(self.prose.width(), room, PROSE_GROWTH[is_alone])

    def heightForWidth(self, width: int) -> int:
        """What it needs for all its words, in their smallest type."""
        parts = [self._parts.itemAt(place) for place in range(self._parts.count())]
        inner, gap = width - 2 * MARGIN, self._parts.spacing()
        others = sum(
            gap + (it.heightForWidth(inner) if it.hasHeightForWidth() else it.sizeHint().height())
            for it in parts
            if it and not it.isEmpty() and it.widget() is not self.prose
        )
        return 2 * MARGIN + others + self.prose.height_in(inner, self.font())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange):
            self._fitting.start()
        return super().event(event)
