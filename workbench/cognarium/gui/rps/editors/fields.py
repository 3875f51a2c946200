"""The controls that both editors use."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QLayout, QMenu, QToolButton, QWidget

from cognarium.core.base.values import capitalised, format_value
from cognarium.experiments.rps.definitions.built import BuiltNumber, FitRanges
from cognarium.experiments.rps.definitions.cues import CUES
from cognarium.experiments.rps.definitions.entries import number_between
from cognarium.gui.widgets.controls import Edited, NumberBox
from cognarium.gui.widgets.parts import Picker, enable, label, on_paper, tooltip

STEP_HELP = (
    "A step leads from one move to the next. Up is rock to paper to scissors to rock, so a step up "
    "from a move beats it."
)
CREDIT_RANGE = (-5.0, 5.0)
USUAL_RANGES = {
    **dict.fromkeys(("lapse", "forgetting", "rate"), (0.0, 1.0)),
    "beta": (0.0, 20.0),
    "start": (0.01, 20.0),
}
CUE_ROWS = {
    "Its own last": ("own", "own_step", "outcome"),
    "Opponent's last": ("opponent", "opponent_step", "opponent_outcome"),
}
CUE_COLUMNS = {
    "move": "Rock, paper or scissors.",
    "step": STEP_HELP,
    "result": "A win, a tie or a loss. One player's result tells the other's, so one is enough.",
}


class CueBoxes(QWidget):
    """A box to tick for each thing that can be remembered, up to a limit."""

    def __init__(self, most: int, edited: Edited) -> None:
        super().__init__()
        self._most, self._edited = most, edited
        self.cues: tuple[str, ...] = ()
        self.boxes: dict[str, QCheckBox] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        for row, (whose, cues) in enumerate(CUE_ROWS.items()):
            grid.addWidget(label(whose), row, 0)
            for place, (cue, noun) in enumerate(zip(cues, CUE_COLUMNS, strict=True), 1):
                self.boxes[cue] = box = QCheckBox(noun)
                box.setAccessibleName(capitalised(CUES[cue].name))
                box.setToolTip(tooltip(CUE_COLUMNS[noun], f"At most {most} can be ticked."))
                box.clicked.connect(self._on_clicked)
                grid.addWidget(box, row, place)

    def put(self, cues: tuple[str, ...]) -> None:
        self.cues = cues
        for cue, box in self.boxes.items():
            box.setChecked(cue in cues)
            is_full = cue not in cues and len(cues) >= self._most
            enable(box, f"At most {self._most} can be ticked, so untick another first." * is_full)

    def _on_clicked(self) -> None:
        self.put(tuple(cue for cue in CUES if self.boxes[cue].isChecked()))
        self._edited()


class NumberField(NumberBox):
    """The box for one of a file's numbers."""

    def __init__(self, number: BuiltNumber, edited: Edited) -> None:
        super().__init__(number.between, False, edited)
        self._number = number
        self.setAccessibleName(number.label)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 8)

    def show_number(self, value: float, fit: tuple[float, float] | None) -> None:
        self.put(value)
        self.lineEdit().setCursorPosition(0)  # or a long number would lose its sign from view
        searched = "A fit searches from {} to {}.".format(*map(format_value, fit)) if fit else ""
        self.setToolTip(tooltip(self._number.help, searched))

    def number(self) -> float:
        """Raises ValueError with the reason."""
        try:
            return number_between(self.given(), self._number.between)
        except ValueError as error:
            raise ValueError(f"{self._number.label.lower()} {error}") from None


class FitMenu(QToolButton):
    """A tick for each number that a fit is to search. One that had a range in its file keeps it."""

    def __init__(self, numbers: Mapping[str, BuiltNumber], edited: Edited) -> None:
        super().__init__(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self._ranges: dict[str, tuple[float, float]] = {}
        self.setAccessibleName("Numbers to fit")
        self.setToolTip(tooltip("Tick the numbers that a fit in the People tab is to search."))
        self.setMenu(menu := QMenu(self))
        self.ticks = {key: menu.addAction(number.label) for key, number in numbers.items()}
        for tick in self.ticks.values():
            tick.setCheckable(True)
            tick.triggered.connect(lambda: edited())
        self.setText("Fit")

    def put(self, fits: FitRanges) -> None:
        self._ranges = dict(fits)
        for key, tick in self.ticks.items():
            tick.setChecked(key in fits)

    def offer(self, keys: Collection[str]) -> None:
        for key, tick in self.ticks.items():
            tick.setVisible(key in keys)

    def ranges(self, keys: Collection[str]) -> dict[str, tuple[float, float]]:
        ticked = [key for key in keys if self.ticks[key].isChecked()]
        self.setText(f"Fit {len(ticked)}" if ticked else "Fit")
        return {key: self._ranges.get(key, USUAL_RANGES.get(key, CREDIT_RANGE)) for key in ticked}


def picker(name: str, choices: Mapping[str, str], help: str, edited: Edited) -> Picker:
    made = Picker(name)
    made.offer(dict(choices))
    made.setToolTip(tooltip(help))
    made.activated.connect(lambda: edited())
    return made


def labelled(rows: Mapping[str, QWidget | QLayout]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(6)
    grid.setColumnStretch(1, 1)
    for row, (words, part) in enumerate(rows.items()):
        grid.addWidget(label(words), row, 0)
        grid.addLayout(part, row, 1) if isinstance(part, QLayout) else grid.addWidget(part, row, 1)
    return grid


def sentence_label() -> QLabel:
    made = label(wrap=True)
    made.setMargin(6)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    on_paper(made)
    return made
