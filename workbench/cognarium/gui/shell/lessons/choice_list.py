"""The choices of a prediction or a poll, to pick from or, after the reveal, to look back on."""

import itertools
from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QProgressBar, QRadioButton, QWidget

from cognarium.core.lessons.lesson import Choice
from cognarium.gui.widgets.canvas import block
from cognarium.gui.widgets.parts import MUTED, column, discard, label, row, say
from cognarium.gui.widgets.theme import theme, tint

BAR_HEIGHT = 10


class WrappedRadio(QWidget):
    """A radio button whose words wrap. While a room is open, it also shows its votes."""

    def __init__(self, words: str) -> None:
        super().__init__()
        self.radio, self.votes, self.mark = QRadioButton(), label(bold=True), label(bold=True)
        self.words, self._is_right = label(words, wrap=True), False
        self.radio.setAccessibleName(words)
        self.mark.hide()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(f"Share of the votes for {words}")
        self._bar.setFixedHeight(BAR_HEIGHT)
        line = row(self.radio, self.mark, self.words, self.votes)
        line.setStretch(2, 1)
        self.setLayout(layout := column(line, self._bar))
        layout.setSpacing(0)
        layout.setContentsMargins(4, 1, 4, 1)
        self.show_votes(None, 0)

    def reveal(self, is_right: bool | None) -> None:
        """None means that no choice was the right one."""
        self.radio.hide()
        self.radio.setEnabled(False)
        self._is_right = bool(is_right)
        say(self.mark, {True: "✓", False: "✗", None: "•"}[is_right])
        for part in (self.mark, self.words) if is_right is False else ():
            part.setForegroundRole(MUTED)

    def show_votes(self, votes: int | None, total: int) -> None:
        say(self.votes, "" if votes is None else f"{votes:,}")
        self._bar.setVisible(votes is not None)
        self._bar.setMaximum(max(total, 1))
        self._bar.setValue(votes or 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.radio.click()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_right:
            with QPainter(self) as painter:
                block(painter, self.rect().toRectF(), tint(theme().good, 0.22))


class ChoiceList(QWidget):
    """Shows the choices, and hides itself if there are none."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.options: list[WrappedRadio] = []
        self.group, self._column = QButtonGroup(self), column()
        self.group.idClicked.connect(self.chosen)
        self._column.setSpacing(1)
        self.setLayout(self._column)

    def offer(self, choices: Sequence[Choice], chosen: int | None, before: QWidget) -> None:
        """The Tab key comes to them after `before`."""
        self._fill(choices)
        for number, option in enumerate(self.options):
            self.group.addButton(option.radio, number)
            option.radio.setChecked(number == chosen)
            self.setTabOrder(before, before := option.radio)

    def reveal(self, choices: Sequence[Choice]) -> None:
        self._fill(choices)
        has_answer = any(choice.is_right for choice in choices)
        for option, choice in zip(self.options, choices, strict=True):
            option.reveal(choice.is_right if has_answer else None)

    def _fill(self, choices: Sequence[Choice]) -> None:
        for option in self.options:
            self.group.removeButton(option.radio)
            discard(option)
        self.options = [WrappedRadio(choice.words) for choice in choices]
        for option in self.options:
            self._column.addWidget(option)
            option.show()  # now, so that it is measured with the rest
        self.setVisible(bool(choices))

    def show_votes(self, tally: Sequence[int]) -> None:
        for option, votes in itertools.zip_longest(self.options, tally[: len(self.options)]):
            option.show_votes(votes, sum(tally))
