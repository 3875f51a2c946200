"""The lesson's current step, above the settings."""

import itertools
from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QLayoutItem,
    QProgressBar,
    QRadioButton,
    QSizePolicy,
    QWidget,
)

from cognarium.core.lessons.lesson import Lesson, Step
from cognarium.gui.shell.lessons.prose import Prose
from cognarium.gui.widgets.parts import (
    button,
    column,
    discard,
    label,
    note,
    on_paper,
    row,
    say,
    tool_button,
    tooltip,
)

BAR_HEIGHT, MARGIN = 10, 10


class WrappedRadio(QWidget):
    """A radio button whose words wrap. While a room is open, it also shows its votes."""

    def __init__(self, words: str) -> None:
        super().__init__()
        self.radio, self.votes = QRadioButton(), label(bold=True)
        self.radio.setAccessibleName(words)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(f"Share of the votes for {words}")
        self._bar.setFixedHeight(BAR_HEIGHT)
        line = row(self.radio, label(words, wrap=True), self.votes)
        line.setStretch(1, 1)
        self.setLayout(layout := column(line, self._bar))
        layout.setSpacing(0)
        self.show_votes(None, 0)

    def show_votes(self, votes: int | None, total: int) -> None:
        say(self.votes, "" if votes is None else f"{votes:,}")
        self._bar.setVisible(votes is not None)
        self._bar.setMaximum(max(total, 1))
        self._bar.setValue(votes or 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.radio.click()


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

    def __init__(self) -> None:
        super().__init__()
        self._fitting = QTimer(singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit_prose)
        self._fitting.setParent(self)
        self._place, self.title = note(), label(bold=True, wrap=True)
        self.verdict, self.prose = note(), Prose()
        self._options, self.group = column(), QButtonGroup(self)
        self._options.setSpacing(2)
        self.group.idClicked.connect(self.predicted)
        self._game = button("", self.game_asked.emit, "gamepad-variant-outline")
        self._game.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.phones = button("Play on the phones", self.room_game_asked.emit, "cellphone")
        self.phones.setSizePolicy(self._game.sizePolicy())
        self.choices: list[WrappedRadio] = []
        self._is_revealed, self.answered = False, note()
        self.back = button("Back", lambda: self.moved.emit(-1))
        self.next = button("Next", lambda: self.moved.emit(1))
        self._leave = tool_button("close", "Close the lesson", self.closed.emit)
        heading, buttons = row(self.title, self._leave), row(self.back, self._place, 1, self.next)
        heading.setStretch(0, 1)
        self._place.setWordWrap(False)
        offers = (self._options, self.answered, self._game, self.phones)
        parts = (heading, self.verdict, self.prose, *offers, 1, buttons)
        self._parts = column(*parts, margin=MARGIN)
        self._parts.setStretchFactor(self.prose, 1000)
        self._spare = cast(QLayoutItem, self._parts.itemAt(parts.index(1)))
        self.setLayout(self._parts)
        on_paper(self)
        self.hide()

    def show_step(self, lesson: Lesson, index: int, predictions: dict[int, int]) -> None:
        """`predictions` gives the choice made, by the step's number."""
        step, chosen = lesson.steps[index], predictions.get(lesson.steps[index].number)
        answers = index and lesson.steps[index - 1].number == step.number
        self.title.setText(step.title)
        self._place.setText(f"{step.number} of {lesson.step_count}")
        self._place.setToolTip(tooltip(lesson.title, lesson.summary))
        say(self.verdict, verdict(lesson.steps[index - 1], chosen) if answers else "")
        self._is_revealed = bool(answers)
        self._show_choices(lesson.steps[index - 1] if answers else step, chosen)
        self._game.setVisible(step.game is not None)
        self._game.setText(f"Play: {step.game.title}" if step.game else "")
        self.back.setEnabled(index > 0)
        is_last = index == len(lesson.steps) - 1
        self.next.setText("Show the result" if step.asks else "Finish" if is_last else "Next")
        self.prose.show_words(step.prose)
        self.show_room(None)
        self.show()
        self._fitting.start()

    def _show_choices(self, asked: Step, chosen: int | None) -> None:
        for option in self.choices:
            self.group.removeButton(option.radio)
            discard(option)
        self.choices = []
        before: QWidget = self.prose
        for number, choice in enumerate(asked.choices):
            mark = "✓ " * (self._is_revealed and choice.is_right)
            self.choices.append(option := WrappedRadio(mark + choice.words))
            self._options.addWidget(option)
            if self._is_revealed:
                option.radio.hide()
                option.radio.setEnabled(False)
            else:
                self.group.addButton(option.radio, number)
                option.radio.setChecked(number == chosen)
                self.setTabOrder(before, before := option.radio)

    def show_room(self, answered: str | None, tally: Sequence[int] = ()) -> None:
        """None means that no room is open. After a reveal, choices show only if they have votes."""
        before = self.sizeHint()
        say(self.answered, answered or "")
        self.phones.setVisible(answered is not None and not self._game.isHidden())
        for option, votes in itertools.zip_longest(self.choices, tally[: len(self.choices)]):
            option.setVisible(not self._is_revealed or any(tally))
            option.show_votes(votes, sum(tally))
        if self.sizeHint() != before:
            self._fitting.start()

    def _fit_prose(self) -> None:
        """It has the room that all else leaves."""
        self._parts.activate()
        room = self.prose.height() + self._spare.geometry().height()
        self.prose.fit(self.prose.width(), room, self.font())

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
