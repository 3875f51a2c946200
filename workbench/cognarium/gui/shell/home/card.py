"""One experiment on the first screen."""

import functools

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from cognarium.core.base.values import count_of
from cognarium.gui.shell.games.page import LargeLabel
from cognarium.gui.shell.home.offers import Offers
from cognarium.gui.shell.home.picture import CanvasStill
from cognarium.gui.widgets.parts import button, column, enable, icon, row, set_bold, tooltip
from cognarium.gui.widgets.theme import theme

MARGIN, CORNER, BUTTON_HEIGHT = 12, 8, 36


class ExperimentCard(QWidget):
    """An experiment's picture and question, with buttons to watch, teach and study it."""

    watch_asked = Signal(object)  # a Study
    study_asked = Signal(object)
    lesson_asked = Signal(object)  # a Path

    def __init__(self, offers: Offers) -> None:
        super().__init__()
        experiment, study = offers.experiment, offers.to_study
        self.picture = CanvasStill(experiment)
        self.question = LargeLabel(experiment.question, 1.25, bold=False)
        self.question.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.watch = button("Watch", lambda: self.watch_asked.emit(offers.to_watch), "play")
        self.watch.setToolTip(tooltip("Play one run now.", offers.to_watch.description))
        set_bold(self.watch, True)
        self.picture.clicked.connect(self.watch.click)
        self.teach = self._teach_button(offers)
        self.study = button("Study", lambda: self.study_asked.emit(study), "chart-line")
        size = count_of(study.run_count, "run")
        self.study.setToolTip(tooltip(f"Set up a study of {size}.", study.description))
        buttons = self.watch, self.teach, self.study
        for each in buttons:
            each.setAccessibleName(f"{each.text()} {experiment.title}")
            each.setMinimumHeight(BUTTON_HEIGHT)
            each.setAutoDefault(True)  # so that Enter presses it, as Space does
        title = LargeLabel(experiment.title, 1.6)
        layout = column(self.picture, title, self.question, row(*buttons), margin=MARGIN)
        layout.setStretch(0, 1)
        for place in (3, 1):
            layout.insertSpacing(place, MARGIN // 2)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def _teach_button(self, offers: Offers) -> QPushButton:
        teach = QPushButton(icon("human-male-board"), "Teach")
        teach.setToolTip(tooltip("Open a lesson that is ready to teach."))
        teach.setMenu(menu := QMenu(teach))
        for path, words in offers.lessons.items():
            menu.addAction(words, functools.partial(self.lesson_asked.emit, path))
        # A menu is a window, and so does not inherit a projector's type.
        menu.aboutToShow.connect(lambda: menu.setFont(teach.font()))
        enable(teach, "" if offers.lessons else "This experiment has no lesson yet.")
        return teach

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme().line))
            painter.setBrush(QColor(theme().paper))
            box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(box, CORNER, CORNER)
