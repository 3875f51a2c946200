"""Moving through one life on a copy, which leaves the run where it is."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QSizePolicy, QSlider, QWidget

from cognarium.experiments.animats.inspect.names import FOLLOW, SWITCHES, TRIAL_PACES
from cognarium.gui.widgets.parts import (
    Picker,
    column,
    icon,
    label,
    magnification,
    row,
    tool_button,
    tooltip,
)

ONE_ROW_FROM, SPEED_FROM = 450, 330  # widths, in the usual type


class LifeBar(QWidget):
    """Steps and plays through the inspected life."""

    moved = Signal()  # by the user, or by playing

    def __init__(self) -> None:
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(30)
        self.slider.setAccessibleName("Trial of this life")
        self.back = tool_button("step-backward", "Previous trial", lambda: self._step(-1))
        self.play = tool_button("play", "Play this life", self._on_play)
        self._forward = tool_button("step-forward", "Next trial", lambda: self._step(1))
        self.back.setAutoRepeat(True)
        self._forward.setAutoRepeat(True)
        self._speed = Picker("Speed of playing this life", 7)
        self._speed.offer({pace.id: pace.label for pace in TRIAL_PACES}, "3_trials_per_s")
        self.follow = QCheckBox(SWITCHES[FOLLOW])
        self.follow.setObjectName(FOLLOW)
        self.follow.setChecked(True)
        self.follow.setToolTip(tooltip("Show the trial that the run has reached."))
        self.clock = label()
        self._timer = QTimer(self)
        self._rows = column(
            row(self.back, self.play, self._forward, self.slider),
            row(self.clock, 1, self._speed, self.follow),
        )
        self._rows.setStretch(0, 1)
        self.setLayout(self._rows)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.slider.valueChanged.connect(self._on_slid)
        self.follow.clicked.connect(self._on_follow)
        self._timer.timeout.connect(self._on_tick)
        self._speed.currentIndexChanged.connect(self._on_speed)
        self._on_speed()

    @property
    def trial(self) -> int:
        return self.slider.value()

    @property
    def following(self) -> bool:
        return self.follow.isChecked()

    def fit(self, width: int) -> None:
        """One row if it is wide enough. A narrow one does without its choice of speed."""
        size, ways = magnification(self), QBoxLayout.Direction
        is_wide = width >= ONE_ROW_FROM * size
        self._rows.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        self._rows.setSpacing(10 * is_wide)
        self._speed.setVisible(size == 1 or width >= SPEED_FROM * size)

    def show_life(self, trials: int, runs_trial: int) -> None:
        self.slider.blockSignals(True)
        self.slider.setMaximum(trials)
        if self.following and not self.slider.isSliderDown():
            self.slider.setValue(runs_trial)
        self.slider.blockSignals(False)
        self.clock.setText(f"Trial {self.trial:,} of {trials:,}")
        # Or the slider beside it would shift under the pointer as the number grew.
        longest = self.fontMetrics().horizontalAdvance(f"Trial {trials:,} of {trials:,}")
        self.clock.setMinimumWidth(longest + 2)

    def _step(self, trials: int) -> None:
        self._set_playing(False)
        self.slider.setValue(self.trial + trials)

    def _set_playing(self, playing: bool) -> None:
        if playing:
            self._timer.start()
        else:
            self._timer.stop()
        name = "Pause this life" if playing else "Play this life"
        self.play.setIcon(icon("pause" if playing else "play"))
        self.play.setAccessibleName(name)
        self.play.setToolTip(tooltip(name))

    def _on_play(self) -> None:
        self._set_playing(not self._timer.isActive())
        if self._timer.isActive():
            at_end = self.trial == self.slider.maximum()
            self.slider.setValue(0 if at_end else self.trial + 1)

    def _on_tick(self) -> None:
        self.slider.setValue(self.trial + 1)
        if self.trial == self.slider.maximum() or not self.isVisible():
            self._set_playing(False)

    def _on_speed(self) -> None:
        self._timer.setInterval(int(1000 / TRIAL_PACES[self._speed.currentIndex()].strides_per_s))

    def _on_slid(self) -> None:
        self.follow.setChecked(False)
        self.moved.emit()

    def _on_follow(self) -> None:
        self._set_playing(False)
        self.moved.emit()
