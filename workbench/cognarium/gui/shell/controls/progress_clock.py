"""How far a run or a study has got."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from cognarium.gui.widgets.parts import column, label, magnification

STEPS, LEAST_WIDTH = 1000, 100
BELOW_WORDS, BELOW_LARGE_WORDS = 18, 12


class ProgressClock(QWidget):
    """Words over a progress bar. A `scrubber` replaces the bar once there is a run to move."""

    def __init__(self, name: str, scrubber: QWidget | None = None) -> None:
        super().__init__()
        self._scrubber = scrubber
        self.clock = label()
        self.clock.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(name)
        self.bar.setFixedHeight(6)
        layout = column(self.clock, self.bar, *filter(None, [scrubber]))
        layout.setSpacing(0 if scrubber else 2)
        self.setLayout(layout)
        self._fit()

    def _fit(self) -> None:
        """A projector has no height to spare, so there the words lie closer to the bar."""
        below = BELOW_WORDS if magnification(self) == 1 else BELOW_LARGE_WORDS
        self.setMinimumSize(LEAST_WIDTH, self.fontMetrics().height() + below)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def show_time(self, words: str, share: float | None) -> None:
        """With no share, the bar only shows that something is going on."""
        self.clock.setText(words)
        self.bar.setMaximum(0 if share is None else STEPS)
        self.bar.setValue(int(STEPS * (share or 0)))
        if self._scrubber:
            self.bar.setVisible(share is None)
            self._scrubber.setVisible(share is not None)
