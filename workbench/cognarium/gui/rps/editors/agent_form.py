"""The controls of a built agent: a card for each table, and how it chooses."""

import dataclasses
import itertools
from collections.abc import Callable

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from cognarium.experiments.rps.definitions.built import (
    AGENT_NUMBERS,
    AVERAGES,
    COUNTS,
    FIXED,
    MOST_CUES,
    MOST_TABLES,
    SUMS,
    TABLE_NUMBERS,
    BuiltAgent,
    BuiltTable,
)
from cognarium.experiments.rps.definitions.cues import NO_ORIGIN
from cognarium.experiments.rps.definitions.parameters import with_numbers
from cognarium.experiments.rps.definitions.sentences import sentences_of
from cognarium.gui.rps.editors.fields import (
    STEP_HELP,
    CueBoxes,
    FitMenu,
    NumberField,
    labelled,
    picker,
    sentence_label,
)
from cognarium.gui.widgets.controls import Edited
from cognarium.gui.widgets.parts import (
    boxed,
    button,
    column,
    discard,
    enable,
    label,
    put_in_tab_order,
    row,
    scrolled,
    tool_button,
)

KINDS = {
    SUMS: "Crediting its own play",
    COUNTS: "Counting the opponent's play",
    AVERAGES: "Averaging its own credit",
    FIXED: "Nothing: a fixed bias",
}
KIND_HELP = (
    "A learner adds up the credit that each of its moves has earned. A predictor counts what the "
    "opponent does, and works out what each move should earn. An average moves a share of the way "
    "to each credit, which is the delta rule."
)
ORIGINS = {
    NO_ORIGIN: "Moves: rock, paper, scissors",
    "own": "Steps from its own move",
    "opponent": "Steps from the opponent's",
}


# The words before each number's box, by the line that it stands on.
NUMBER_LINES = (
    {"win": "Credit: win", "tie": "tie", "loss": "loss"},
    {"rock": "Rock", "paper": "paper", "scissors": "scissors"},
    {"stay": "Stay", "up": "up", "down": "down"},
    {"forgetting": "Forgetting", "start": "First count", "rate": "Rate"},
)


class TableCard(QFrame):
    """The controls of one table, with the sentence that they make."""

    def __init__(self, edited: Edited, remove: Callable[["TableCard"], object]) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self.title, self.sentence = label(bold=True), sentence_label()
        self.fit = FitMenu(TABLE_NUMBERS, edited)
        self.remove = tool_button("close", "Remove this table", lambda: remove(self))
        self.cues = CueBoxes(MOST_CUES, edited)
        self.origin = picker("Learns about", ORIGINS, STEP_HELP, edited)
        self.kind = picker("Learns by", KINDS, KIND_HELP, edited)
        self._labels = {key: label(words) for line in NUMBER_LINES for key, words in line.items()}
        self.numbers = {key: NumberField(TABLE_NUMBERS[key], edited) for key in self._labels}
        self._lines = [
            boxed(
                row(
                    *(it for key in line for it in (self._labels[key], self.numbers[key])),
                    *[1] * ("rate" in line),
                )
            )
            for line in NUMBER_LINES
        ]
        learning = labelled({"Learns about": self.origin, "Learns by": self.kind})
        heading = row(self.title, 1, self.fit, self.remove)
        self.setLayout(column(heading, self.cues, learning, *self._lines, self.sentence, margin=6))

    @property
    def last_box(self) -> QWidget:
        return self.numbers["rate"]

    def put(self, table: BuiltTable) -> None:
        self.cues.put(table.context)
        self.origin.choose(table.origin)
        self.kind.choose(table.kind)
        self.fit.put(table.fits)
        for key, box in self.numbers.items():
            box.show_number(getattr(table, key), table.fits.get(key))

    def _blank(self) -> BuiltTable:
        kind = self.kind.currentData()
        return BuiltTable(() if kind == FIXED else self.cues.cues, self.origin.currentData(), kind)

    def table(self) -> BuiltTable:
        """Raises ValueError if a number is faulty."""
        table = self._blank()
        numbers = {key: self.numbers[key].number() for key in table.numbers}
        return with_numbers(dataclasses.replace(table, fits=self.fit.ranges(numbers)), numbers)

    def show_kind(self) -> None:
        used = self._blank().numbers
        self.cues.setVisible(self.kind.currentData() != FIXED)
        self.fit.offer(used)
        for key, box in self.numbers.items():
            box.setVisible(key in used)
            self._labels[key].setVisible(key in used)
        for part, line in zip(self._lines, NUMBER_LINES, strict=True):
            part.setVisible(bool(line.keys() & used.keys()))


class AgentForm(QWidget):
    """All of a built agent but its name."""

    def __init__(self, edited: Edited) -> None:
        super().__init__()
        self._edited = edited
        self.cards: list[TableCard] = []
        self._stack = column()
        self.add = button("Add a table", self._on_add, "plus")
        self.fit = FitMenu(AGENT_NUMBERS, edited)
        self.numbers = {key: NumberField(it, edited) for key, it in AGENT_NUMBERS.items()}
        self.sentence = sentence_label()
        numbers = row(label("Beta"), self.numbers["beta"], label("Lapse"), self.numbers["lapse"], 1)
        choosing = column(
            row(label("How it chooses", bold=True), 1, self.fit), numbers, self.sentence, margin=6
        )
        self._body = boxed(column(self._stack, row(self.add, 1), choosing, 1))
        self._area = scrolled(self._body)
        self.setLayout(column(self._area))

    def minimumSizeHint(self) -> QSize:
        """As wide as a card, since nothing scrolls sideways."""
        width = (
            self._body.minimumSizeHint().width() + self._area.verticalScrollBar().sizeHint().width()
        )
        return QSize(width, super().minimumSizeHint().height())

    def _add_card(self, table: BuiltTable) -> None:
        card = TableCard(self._edited, self._on_remove)
        self._stack.addWidget(card)
        put_in_tab_order(self.cards[-1].last_box if self.cards else self.add, card)
        for pair in itertools.pairwise((card.last_box, self.add, self.fit, *self.numbers.values())):
            QWidget.setTabOrder(*pair)
        card.put(table)
        self.cards.append(card)

    def _on_add(self) -> None:
        self._add_card(BuiltTable())
        self.cards[-1].cues.boxes["own"].setFocus()
        # The card has no place until it is laid out.
        QTimer.singleShot(50, self, lambda: self._area.ensureWidgetVisible(self.add))
        self._edited()

    def _on_remove(self, card: TableCard) -> None:
        self.cards.remove(card)
        enable(self.add, "")
        self.add.setFocus()
        discard(card)
        self._edited()

    def put(self, agent: BuiltAgent) -> None:
        self.fit.put(agent.fits)
        while len(self.cards) > len(agent.tables):
            discard(self.cards.pop())
        for card, table in zip(self.cards, agent.tables, strict=False):
            card.put(table)
        for table in agent.tables[len(self.cards) :]:
            self._add_card(table)
        for key, box in self.numbers.items():
            box.show_number(getattr(agent, key), agent.fits.get(key))

    def _show_cards(self) -> None:
        is_full = len(self.cards) >= MOST_TABLES
        enable(self.add, f"An agent can have at most {MOST_TABLES} tables." * is_full)
        self.add.setText(f"{MOST_TABLES} tables is the limit" if is_full else "Add a table")
        for number, card in enumerate(self.cards, 1):
            card.title.setText(
                f"Table {number}" + " remembers" * (card.kind.currentData() != FIXED)
            )
            enable(card.remove, "An agent needs at least one table." * (len(self.cards) == 1))
            card.show_kind()

    def read_back(self, name: str) -> BuiltAgent:
        """The agent that the controls make, whose sentences are then shown. Or a ValueError."""
        self._show_cards()
        tables = []
        for number, card in enumerate(self.cards, 1):
            try:
                tables.append(card.table())
            except ValueError as error:
                raise ValueError(f"in table {number}, {error}") from None
        numbers = {key: box.number() for key, box in self.numbers.items()}
        agent = with_numbers(
            BuiltAgent(name, tuple(tables), fits=self.fit.ranges(numbers)), numbers
        )
        labels = [*(card.sentence for card in self.cards), self.sentence]
        for shown, sentence in zip(labels, sentences_of(agent), strict=True):
            shown.setText(sentence)
        return agent
