"""The presenter's view: a second window, for the screen that the class does not see."""

import functools

from PySide6.QtCore import QElapsedTimer, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeySequence, QScreen, QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QListWidget, QTabWidget, QWidget

from cognarium.core.lessons.lesson import Lesson
from cognarium.core.writing.answers import answers_of
from cognarium.gui.shell.lessons.controller import LessonController
from cognarium.gui.shell.lessons.panel import REVEAL_ROW
from cognarium.gui.shell.lessons.picture_tab import FittedImage
from cognarium.gui.shell.lessons.prose import Prose
from cognarium.gui.shell.presenting.capture import picture_of
from cognarium.gui.shell.presenting.projector import KEYS_HELP, Projector
from cognarium.gui.shell.teaching.game_options import StepGameOptions
from cognarium.gui.shell.teaching.papers import LessonPapers
from cognarium.gui.widgets.parts import (
    boxed,
    button,
    column,
    enable,
    label,
    on_paper,
    row,
    scrolled,
)

SIZE, REFRESH_MS, LARGER = (1100, 660), 1000, 1.35
NO_NOTES = "This step has no notes."
FOR_STUDENTS = "This lesson is a hand-out for students, so it has no answers."


def notes_of(lesson: Lesson, index: int, answers: dict[str, str]) -> str:
    """As Markdown: the presenter's notes, the right choice, and the answers."""
    step = lesson.steps[index]
    right = [f"**The right choice:** {it.words}" for it in step.choices if it.is_right]
    given = [f"**{heading}.** {answer}" for heading, answer in answers.items() if answer]
    return "\n\n".join([*step.notes, *right, *given]) or NO_NOTES


def next_words(lesson: Lesson, index: int) -> tuple[str, str]:
    """A heading, and Markdown."""
    if index + 1 == len(lesson.steps):
        return "This is the last step.", ""
    step = lesson.steps[index + 1]
    return f"Next: {'the result' if lesson.steps[index].asks else step.title}", step.prose


class PresenterView(QWidget):
    """Follows the open lesson. A clicker works in either window."""

    def __init__(
        self,
        lessons: LessonController,
        projector: Projector,
        papers: LessonPapers,
        options: StepGameOptions,
        projected: QWidget,
    ) -> None:
        # It has no parent, or it would follow the main window to the projector, and lie on top.
        super().__init__()
        self._lessons, self._projector, self._papers = lessons, projector, papers
        self.options, self._projected = options, projected
        self._listed: Lesson | None = None
        self.setWindowTitle("Presenter's view – Cognarium")
        self.steps, self.now = QListWidget(), FittedImage()
        self.steps.setWordWrap(True)
        self.steps.setAccessibleName("Steps. Choose one to go to it")
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.steps.currentRowChanged.connect(lessons.jump_to)
        self.now.setAccessibleName("What the class sees")
        self.notes, self.coming = Prose("Notes"), Prose("The next step")
        self.title, self.coming_title = label(bold=True, wrap=True), label(bold=True, wrap=True)
        self.back = button("Back", functools.partial(lessons.move, -1), "chevron-left")
        self.next = button("Next", functools.partial(lessons.move, 1), "chevron-right")
        self.project = button("", self._on_project, "projector")
        self.elapsed, self._clock = label(bold=True), QElapsedTimer()
        self.timer = QTimer(self, interval=REFRESH_MS)
        self.timer.timeout.connect(self._refresh)
        self._lay_out()
        for keys, act in projector.keys.items():
            shortcut = QShortcut(self)
            shortcut.setKeys([QKeySequence(key) for key in keys])
            shortcut.activated.connect(act)
        lessons.stepped.connect(self.show_step)
        projector.turned.connect(self.show_step)

    def _lay_out(self) -> None:
        self.tabs, font = QTabWidget(), self.font()
        font.setPointSizeF(font.pointSizeF() * LARGER)
        self.notes.document().setDefaultFont(font)
        on_paper(notes := boxed(column(self.notes, margin=10)))
        self.tabs.addTab(notes, "Notes")
        self.tabs.addTab(
            scrolled(boxed(column(self.options, self._paper_buttons(), margin=10))),
            "Lecturer's options",
        )
        self.tabs.addTab(scrolled(boxed(column(label(KEYS_HELP, wrap=True), 1, margin=10))), "Keys")
        on_paper(coming := boxed(column(self.coming_title, self.coming, margin=10)))
        above = row(self.now, coming)
        above.setStretch(0, 3)
        above.setStretch(1, 2)
        moving = row(self.back, self.next, 1, self.elapsed, 1, self.project)
        right = column(self.title, above, self.tabs, moving)
        right.setStretch(1, 1)
        right.setStretch(2, 1)
        self.setLayout(layout := row(self.steps, right, margin=10))
        layout.setStretch(0, 1)
        layout.setStretch(1, 3)
        self.resize(*SIZE)

    def _paper_buttons(self) -> QWidget:
        saving = functools.partial(self._lessons.saving, owner=self)
        papers = self._papers
        self.hand_out = button("Save as a hand-out…", saving(papers.save_hand_out))
        self.worksheet = button("Save as a worksheet…", saving(papers.save_worksheet))
        self.answers = button("Save the answers…", saving(papers.save_answers))
        return boxed(row(self.hand_out, self.worksheet, self.answers, 1))

    def open(self) -> None:
        """With two screens, it keeps this one, and the main window fills the other."""
        own = self._own_screen()
        self.move(own.availableGeometry().center() - self.rect().center())
        self.show()
        self.show_step()
        if len(QApplication.screens()) > 1 and not self._projector.is_on:
            self._on_project()
        self.activateWindow()
        self.next.setFocus()

    def _own_screen(self) -> QScreen:
        main = self._projected.screen()
        others = [screen for screen in QApplication.screens() if screen is not main]
        return others[0] if others and self._projector.is_on else main

    def _on_project(self) -> None:
        others = [screen for screen in QApplication.screens() if screen is not self.screen()]
        self._projector.turn(not self._projector.is_on, next(iter(others), None))

    def show_step(self) -> None:
        lesson, index = self._lessons.lesson, self._lessons.index
        if lesson is None:
            self.close()
        if lesson is None or self.isHidden():
            return
        step = lesson.steps[index]
        self._list_steps(lesson, index)
        self.title.setText(f"Step {step.number} of {lesson.step_count}: {step.title}")
        answers = {} if lesson.is_hand_out else answers_of(step, self._papers.guide_answers)
        self.notes.show_words(notes_of(lesson, index, answers))
        heading, words = next_words(lesson, index)
        self.coming_title.setText(heading)
        self.coming.show_words(words)
        self.options.show_step()
        self.next.setText("Show the result" if step.asks else "Next")
        enable(self.back, "" if index else "This is the first step.")
        enable(self.next, "" if index + 1 < len(lesson.steps) else heading)
        enable(self.answers, FOR_STUDENTS * lesson.is_hand_out)
        self.project.setText(f"{'Stop' if self._projector.is_on else 'Start'} projecting")
        self._refresh()

    def _list_steps(self, lesson: Lesson, index: int) -> None:
        with QSignalBlocker(self.steps):
            if lesson is not self._listed:
                self._listed = lesson
                self.steps.clear()
                for place, step in enumerate(lesson.steps):
                    is_reveal = lesson.asked_before(place)
                    self.steps.addItem(REVEAL_ROW if is_reveal else f"{step.number}. {step.title}")
            self.steps.setCurrentRow(index)

    def _refresh(self) -> None:
        minutes, seconds = divmod(self._clock.elapsed() // 1000, 60)
        self.elapsed.setText(f"{minutes}:{seconds:02} since you began")
        scale = self.now.width() * self.devicePixelRatioF() / self._projected.width()
        self.now.image = picture_of(self._projected, min(scale, 1))
        self.now.update()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():  # as when it is no longer minimised
            self._clock.start()
        self.timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self.timer.stop()
