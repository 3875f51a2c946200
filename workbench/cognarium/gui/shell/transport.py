"""The bar across the top: run, step, reset, speed, seed and the clock."""

import secrets

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QSlider, QToolButton, QWidget

from cognarium.core.errors import SettingsError
from cognarium.core.experiment import Experiment, Pace
from cognarium.core.model import Snapshot
from cognarium.core.study import HIGHEST_SEED, parse_seed
from cognarium.gui.widgets.controls import NumberBox
from cognarium.gui.widgets.parts import ALARM, Picker, button, column, icon, label, note, row, say

PROGRESS_STEPS = 1000
# A drawn seed is short enough to read out to a class.
DRAWN_SEEDS = 100_000


class Transport(QWidget):
    run_clicked = Signal()
    step_clicked = Signal()
    reset_clicked = Signal()
    pace_changed = Signal()
    seed_edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.paces: tuple[Pace, ...] = ()
        self.icons = {name: icon(name) for name in ("play", "pause")}
        self.run = button("Run", self.run_clicked.emit, "play")
        self.run.setMinimumWidth(self.text_width("Run again") + 44)
        self.step = button("Step", self.step_clicked.emit, "step-forward")
        self.step_size = Picker("Size of a step", 8)
        self.reset = button("Reset", self.reset_clicked.emit, "skip-previous")
        self.reset.setToolTip("Restart with the settings and seed shown")

        self.speed = QSlider(Qt.Orientation.Horizontal)
        self.speed.setPageStep(1)
        self.speed.setAccessibleName("Speed")
        self.speed.setFixedWidth(120)
        self.speed.valueChanged.connect(self.on_speed)
        self.speed_words = label()
        self.speed_words.setMinimumWidth(self.text_width("100 generations/s"))

        self.seed_problem = note(role=ALARM)
        self.seed_box = NumberBox((0, HIGHEST_SEED), True, self.on_seed)
        self.seed_box.setAccessibleName("Seed")
        self.seed_box.setToolTip(
            "The same seed and settings give the same run. Applies on restart."
        )
        self.dice = QToolButton(autoRaise=True)
        self.dice.setToolTip("Draw a new seed")
        self.dice.setIcon(icon("dice-5-outline"))
        self.dice.setAccessibleName("Draw a new seed")
        self.dice.clicked.connect(self.on_dice)

        self.clock = label()
        self.clock.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress of the run")
        self.progress.setFixedHeight(6)
        self.lay_out()

    def text_width(self, text: str) -> int:
        return self.fontMetrics().horizontalAdvance(text)

    def lay_out(self) -> None:
        timeline = column(self.clock, self.progress)
        timeline.setSpacing(2)
        layout = row(margin=6)
        for group in (
            (self.run, self.step, self.step_size, self.reset),
            (label("Speed"), self.speed, self.speed_words),
            (label("Seed"), self.seed_box, self.dice, self.seed_problem),
        ):
            layout.addLayout(row(*group))
            layout.addSpacing(10)
        layout.addLayout(timeline, 1)
        self.setLayout(layout)

    def show_experiment(self, experiment: Experiment, paces: tuple[Pace, ...]) -> None:
        self.step_size.offer(dict(experiment.steps))
        self.show_paces(paces)
        self.speed.setValue(experiment.first_pace)

    def show_paces(self, paces: tuple[Pace, ...]) -> None:
        self.paces = paces
        self.speed.setMaximum(len(paces))
        self.on_speed()

    @property
    def pace(self) -> Pace | None:
        """The slider's last notch is flat out, which has no pace."""
        return self.paces[self.speed.value()] if self.speed.value() < len(self.paces) else None

    def on_speed(self) -> None:
        self.speed_words.setText(self.pace.label if self.pace else "Flat out")
        self.pace_changed.emit()

    @property
    def seed(self) -> int | None:
        return None if self.seed_problem.text() else parse_seed(self.seed_box.given())

    def on_seed(self) -> None:
        try:
            parse_seed(self.seed_box.given())
            say(self.seed_problem, "")
        except SettingsError as error:
            say(self.seed_problem, f"⚠ The seed {error.problems['seed']}")
        digits = min(max(len(self.seed_box.text()), 6), 16)
        self.seed_box.setFixedWidth(self.text_width("0" * digits) + 34)
        self.seed_edited.emit()

    def on_dice(self) -> None:
        self.seed_box.put(secrets.randbelow(DRAWN_SEEDS))

    def show_state(self, playing: bool, over: bool, valid: bool) -> None:
        self.run.setText("Pause" if playing else "Run again" if over else "Run")
        self.run.setIcon(self.icons["pause" if playing else "play"])
        self.run.setEnabled(playing or valid)
        self.step.setEnabled(valid and not over)
        self.reset.setEnabled(valid)

    def show_time(self, snapshot: Snapshot | None, waiting_for: str) -> None:
        self.clock.setText(waiting_for or (snapshot.clock if snapshot else ""))
        # A bar with no range shows that something is going on.
        self.progress.setMaximum(0 if waiting_for else PROGRESS_STEPS)
        self.progress.setValue(PROGRESS_STEPS * snapshot.time // snapshot.end if snapshot else 0)
