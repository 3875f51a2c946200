"""How far a run or a study has got."""

from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from cognarium.gui.widgets.parts import column, label

STEPS = 1000


class Timeline(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.clock = label()
        self.clock.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(name)
        self.bar.setFixedHeight(6)
        layout = column(self.clock, self.bar)
        layout.setSpacing(2)
        self.setLayout(layout)

    def show_time(self, words: str, share: float | None) -> None:
        """With no share, the bar only shows that something is going on."""
        self.clock.setText(words)
        self.bar.setMaximum(0 if share is None else STEPS)
        self.bar.setValue(int(STEPS * (share or 0)))
