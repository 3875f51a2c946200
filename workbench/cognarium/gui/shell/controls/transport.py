"""The bar across the top: run, step, reset, speed, seed and the clock."""

import secrets

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSlider, QWidget

from cognarium.core.base.names import find_id
from cognarium.core.experiment import Experiment, Pace, speed_names
from cognarium.core.playback.run_pair import Frame
from cognarium.core.studies.draft import StudyDraft
from cognarium.core.studies.study import HIGHEST_SEED
from cognarium.gui.shell.controls.progress_clock import ProgressClock
from cognarium.gui.shell.controls.scrubber import Scrubber
from cognarium.gui.shell.controls.study_bar import StudyBar
from cognarium.gui.widgets.controls import NumberBox
from cognarium.gui.widgets.parts import (
    ALARM,
    Picker,
    boxed,
    button,
    enable,
    icon,
    label,
    note,
    row,
    say,
    tool_button,
)

# A drawn seed is short enough to read out to a class.
DRAWN_SEEDS = 100_000
SLIDER, TIGHT_SLIDER, ROOMY = 120, 70, 1100
INVALID = "Correct the setting or the seed that is marked first."


class Transport(QWidget):
    """The controls of the watched run, or in their place a study's, and the draft's seed."""

    run_clicked = Signal()
    step_clicked = Signal()
    back_clicked = Signal()
    reset_clicked = Signal()
    pace_changed = Signal()
    seed_edited = Signal()
    settings_toggled = Signal()

    def __init__(self, draft: StudyDraft) -> None:
        super().__init__()
        self._draft = draft
        self._paces: tuple[Pace, ...] = ()
        self._unit, self._is_brief = "", False
        self._icons = {name: icon(name) for name in ("play", "pause")}
        self.run = button("Run", self.run_clicked.emit, "play")
        self.step = button("Step", self.step_clicked.emit, "step-forward")
        self.back = button("", self.back_clicked.emit, "step-backward")
        self.back.setAccessibleName("Step back")
        self.back.setToolTip("Step back")
        self.step_size = Picker("Size of a step", 8)
        self.reset = button("Reset", self.reset_clicked.emit, "skip-previous")
        self.reset.setToolTip("Restart with the settings and seed shown")

        self.speed = QSlider(Qt.Orientation.Horizontal)
        self.speed.setPageStep(1)
        self.speed.setAccessibleName("Speed")
        self.speed.setFixedWidth(SLIDER)
        self.speed.valueChanged.connect(self._on_speed)
        self.speed_words = label()

        self._seed_problem = note(role=ALARM)
        self.seed_box = NumberBox((0, HIGHEST_SEED), True, self._on_seed)
        self.seed_box.setAccessibleName("Seed")
        self.seed_box.setToolTip(
            "The same seed and settings give the same run. Applies on restart."
        )
        self._dice = tool_button("dice-5-outline", "Draw a new seed", self._on_dice)
        self.scrubber = Scrubber()
        self.timeline, self.study = ProgressClock("Progress of the run", self.scrubber), StudyBar()
        self._zoom = tool_button(
            "magnify-plus-outline",
            "Fit the timeline to what has been played",
            lambda: self.scrubber.fit_what_was_played(self._zoom.isChecked()),
        )
        self._zoom.setCheckable(True)
        self.live_settings = button("Settings", self.settings_toggled.emit, "flash")
        self.live_settings.setToolTip("Show or hide every setting that applies at once (S)")
        self.live_settings.hide()
        self._lay_out()
        self._fit_words()

    def _text_width(self, text: str) -> int:
        return self.fontMetrics().horizontalAdvance(text)

    def _lay_out(self) -> None:
        controls = row(self.run, self.back, self.step, self.step_size, self.reset)
        controls.addSpacing(10)
        self._speed_title = label("Speed")
        controls.addLayout(row(self._speed_title, self.speed, self.speed_words))
        self._controls = boxed(controls)
        layout = row(self._controls, self.study, margin=6)
        layout.addSpacing(10)
        self._seeding = boxed(row(label("Seed"), self.seed_box, self._dice, self._seed_problem))
        layout.addWidget(self._seeding)
        layout.addSpacing(10)
        layout.addWidget(self.timeline, 1)
        layout.addWidget(self._zoom)
        layout.addWidget(self.study.timeline, 1)
        layout.addWidget(self.live_settings)
        self.controls = boxed(layout)
        self.setLayout(row(self.controls))
        self.serve_study(False)

    def show_briefly(self, briefly: bool) -> None:
        """Large type leaves room only for what a lecture needs."""
        self._is_brief = briefly
        for widget in (self._seeding, self.step_size):
            widget.setVisible(not briefly)
        self._fit_speed()
        self.serve_study(self._serves_study)
        self._fit_words()

    def _fit_speed(self) -> None:
        """On a narrow projector even its words go, or the clock's would be cut off."""
        is_narrow = self.width() < ROOMY
        is_tight = self._is_brief or is_narrow
        self.speed_words.setVisible(not (self._is_brief and is_narrow))
        self._speed_title.setVisible(not is_tight)
        self.speed.setFixedWidth(TIGHT_SLIDER if is_tight else SLIDER)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_speed()

    def _fit_words(self) -> None:
        self.run.setMinimumWidth(self._text_width("Run again") + 44)
        self.speed_words.setMinimumWidth(self._text_width("100 generations/s"))

    def serve_study(self, study: bool) -> None:
        """Show the study's controls, or else the watched run's."""
        self._serves_study = study
        had_focus = self.run.hasFocus() or self.study.run.hasFocus()
        for widget in (self._controls, self.timeline):
            widget.setVisible(not study)
        self._zoom.setVisible(not (study or self._is_brief))
        self.live_settings.setVisible(self._is_brief and not study)
        for widget in (self.study, self.study.timeline):
            widget.setVisible(study)
        if had_focus:
            self.run_button.setFocus()

    @property
    def run_button(self) -> QPushButton:
        return self.study.run if self._serves_study else self.run

    def show_experiment(self, experiment: Experiment, paces: tuple[Pace, ...]) -> None:
        self.step_size.offer(dict(experiment.steps))
        self._unit = ""
        self.show_paces(paces)
        self.speed.setValue(experiment.first_pace)

    def show_paces(self, paces: tuple[Pace, ...]) -> None:
        self._paces = paces
        self.speed.setMaximum(len(paces))
        self._on_speed()

    @property
    def pace(self) -> Pace | None:
        """The slider's last notch is flat out, which has no pace."""
        return self._paces[self.speed.value()] if self.speed.value() < len(self._paces) else None

    @property
    def speed_id(self) -> str:
        return list(speed_names(self._paces))[self.speed.value()]

    @property
    def has_usual_speed(self) -> bool:
        return self.speed.value() == self._draft.source.experiment.first_pace

    def choose_speed(self, words: str) -> None:
        """By its id or its name. Anything else gives the experiment's usual speed."""
        names, usual = speed_names(self._paces), self._draft.source.experiment.first_pace
        found = find_id(words, names)
        self.speed.setValue(list(names).index(found) if found else usual)
        self._unit = ""
        self._follow_unit()

    def change_speed(self, notches: int) -> None:
        self.speed.setValue(self.speed.value() + notches)

    def _on_speed(self) -> None:
        self.speed_words.setText(speed_names(self._paces)[self.speed_id])
        self._follow_unit()
        self.pace_changed.emit()

    def _follow_unit(self) -> None:
        """Step goes by what the speed counts. Another size stays chosen until that changes."""
        faster = self._paces[self.speed.value() :]
        unit = next((pace.unit for pace in faster if self.step_size.findData(pace.unit) >= 0), "")
        if unit and unit != self._unit:
            self._unit = unit
            self.step_size.choose(unit)

    def _on_seed(self) -> None:
        self._draft.give_seed(self.seed_box.given())
        problem = self._draft.seed_problem
        say(self._seed_problem, problem and f"⚠ The seed {problem}")
        digits = min(max(len(self.seed_box.text()), 6), 16)
        self.seed_box.setFixedWidth(self._text_width("0" * digits) + 34)
        self.seed_edited.emit()

    def _on_dice(self) -> None:
        self.seed_box.put(secrets.randbelow(DRAWN_SEEDS))

    def show_state(self, playing: bool, over: bool, valid: bool) -> None:
        self.run.setText("Pause" if playing else "Run again" if over else "Run")
        self.run.setIcon(self._icons["pause" if playing else "play"])
        invalid = "" if valid else INVALID
        enable(self.run, "" if playing else invalid)
        enable(self.step, invalid or over * "The run is over. Press Reset to start it again.")
        enable(self.reset, invalid)

    def show_time(self, frame: Frame | None, waiting_for: str, can_move: bool) -> None:
        side = frame.sides[0] if frame else None
        words = waiting_for or (side.snapshot.clock if side else "")
        self.timeline.show_time(words, None if waiting_for else 0)
        self.scrubber.show_side(side)
        self.scrubber.setEnabled(can_move)
        at_start = "" if side and side.snapshot.time > 0 else "The run is at its start."
        enable(self.back, at_start if can_move else "This run cannot be played from here.")
