"""The controls of a built agent: a card for each table, and how it chooses."""

import dataclasses
import itertools
from collections.abc import Callable

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from cognarium.experiments.rps.definitions.built import (
    AGENT_NUMBERS,
    COUNTS,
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
    label,
    put_in_tab_order,
    row,
    scrolled,
    tool_button,
)

KINDS = {SUMS: "Crediting its own play", COUNTS: "Counting the opponent's play"}
KIND_HELP = (
    "A learner adds up the credit that each of its moves has earned. A predictor counts what the "
    "opponent does, and works out what each move should earn."
)
ORIGINS = {
    NO_ORIGIN: "Moves: rock, paper, scissors",
    "own": "Steps from its own move",
    "opponent": "Steps from the opponent's",
}


class TableCard(QFrame):
    """The controls of one table, with the sentence that they make."""

    def __init__(self, edited: Edited, remove: Callable[["TableCard"], object]) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self._given = BuiltTable()
        self.title, self.sentence = label(bold=True), sentence_label()
        self.remove = tool_button("close", "Remove this table", lambda: remove(self))
        self.cues = CueBoxes(MOST_CUES, edited)
        self.origin = picker("Learns about", ORIGINS, STEP_HELP, edited)
        self.kind = picker("Learns by", KINDS, KIND_HELP, edited)
        self.numbers = {key: NumberField(it, edited) for key, it in TABLE_NUMBERS.items()}
        boxes, self._start_label = self.numbers, label(TABLE_NUMBERS["start"].label)
        learning = labelled({"Learns about": self.origin, "Learns by": self.kind})
        credits = row(
            label("Credit: win"),
            boxes["win"],
            label("tie"),
            boxes["tie"],
            label("loss"),
            boxes["loss"],
        )
        memory = row(label("Forgetting"), boxes["forgetting"], self._start_label, boxes["start"], 1)
        heading = row(self.title, 1, self.remove)
        self.setLayout(
            column(heading, self.cues, learning, credits, memory, self.sentence, margin=6)
        )

    def put(self, table: BuiltTable) -> None:
        self._given = table
        self.cues.put(table.context)
        self.origin.choose(table.origin)
        self.kind.choose(table.kind)
        for key, box in self.numbers.items():
            box.show_number(getattr(table, key), table.fits.get(key))

    def table(self) -> BuiltTable:
        """Raises ValueError if a number is faulty."""
        table = BuiltTable(self.cues.cues, self.origin.currentData(), self.kind.currentData())
        fits = {key: fit for key, fit in self._given.fits.items() if key in table.numbers}
        numbers = {key: self.numbers[key].number() for key in table.numbers}
        return with_numbers(dataclasses.replace(table, fits=fits), numbers)

    def show_kind(self) -> None:
        for part in (self._start_label, self.numbers["start"]):
            part.setVisible(self.kind.currentData() == COUNTS)


class AgentForm(QWidget):
    """All of a built agent but its name."""

    def __init__(self, edited: Edited) -> None:
        super().__init__()
        self._edited, self._given = edited, BuiltAgent("", ())
        self.cards: list[TableCard] = []
        self._stack = column()
        self.add = button("Add a table", self._on_add, "plus")
        self.numbers = {key: NumberField(it, edited) for key, it in AGENT_NUMBERS.items()}
        self.sentence = sentence_label()
        numbers = row(label("Beta"), self.numbers["beta"], label("Lapse"), self.numbers["lapse"], 1)
        choosing = column(label("How it chooses", bold=True), numbers, self.sentence, margin=6)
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
        put_in_tab_order(self.cards[-1].numbers["start"] if self.cards else self.add, card)
        for pair in itertools.pairwise((card.numbers["start"], self.add, *self.numbers.values())):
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
        self.add.setEnabled(True)
        self.add.setFocus()
        discard(card)
        self._edited()

    def put(self, agent: BuiltAgent) -> None:
        self._given = agent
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
        self.add.setEnabled(not is_full)
        self.add.setText(f"{MOST_TABLES} tables is the limit" if is_full else "Add a table")
        for number, card in enumerate(self.cards, 1):
            card.title.setText(f"Table {number} remembers")
            card.remove.setEnabled(len(self.cards) > 1)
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
        agent = with_numbers(
            dataclasses.replace(self._given, name=name, tables=tuple(tables)),
            {key: box.number() for key, box in self.numbers.items()},
        )
        labels = [*(card.sentence for card in self.cards), self.sentence]
        for shown, sentence in zip(labels, sentences_of(agent), strict=True):
            shown.setText(sentence)
        return agent
