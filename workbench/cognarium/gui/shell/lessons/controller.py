"""Moving through a lesson."""

import functools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from cognarium.core.base.errors import explain
from cognarium.core.base.files import write_whole
from cognarium.core.base.values import Value
from cognarium.core.definitions import Mistake, MistakesError
from cognarium.core.lessons.lesson import GameOffer, Lesson, Step
from cognarium.core.lessons.reading import FOLDER
from cognarium.gui.services.jobs import Job
from cognarium.gui.services.services import Services
from cognarium.gui.shell.lessons.mistakes_dialog import MistakesDialog
from cognarium.gui.shell.lessons.panel import LessonPanel
from cognarium.gui.shell.lessons.step_binding import StepBinding
from cognarium.gui.shell.library.opener import Opener
from cognarium.gui.shell.pages import Pages
from cognarium.gui.shell.presenting.projector import Projector
from cognarium.gui.widgets.saving import ask_where


class LessonController(QObject):
    """Holds the open lesson, the step that it is at, and the reader's predictions."""

    opened = Signal(bool)  # or closed
    game_asked = Signal(str, object)  # its name and its options
    stepped = Signal()  # or closed
    refused = Signal()  # a file could not be read

    def __init__(
        self,
        panel: LessonPanel,
        steps: StepBinding,
        pages: Pages,
        projector: Projector,
        opener: Opener,
        services: Services,
    ) -> None:
        super().__init__(steps)
        self.panel, self.steps, self._pages, self._projector = panel, steps, pages, projector
        self._opener, self._jobs, self._messages = opener, services.jobs, services.messages
        self.lesson: Lesson | None = None
        self.path, self.index, self._complaint = FOLDER, 0, ""
        self._predictions: dict[int, int] = {}
        self._games: dict[int, GameOffer] = {}  # by index, with the options that the lecturer gave
        self.refused_path: Path | None = None
        self.mistakes = MistakesDialog(pages.window(), self.read_again)
        opener.lesson_read.connect(self.begin)
        opener.lesson_refused.connect(self._on_refused)
        steps.failed.connect(self.complain)
        projector.lesson_moved.connect(self.move)
        panel.moved.connect(self.move)
        panel.closed.connect(self.close)
        panel.predicted.connect(lambda n: self._predictions.update({self.step.number: n}))
        panel.game_asked.connect(self._on_game)
        panel.outgrown.connect(projector.show_settings)

    @property
    def step(self) -> Step:
        assert self.lesson
        return self.lesson.steps[self.index]

    @property
    def game(self) -> GameOffer | None:
        return self._games.get(self.index, self.step.game)

    def give_game_options(self, settings: Mapping[str, Value]) -> None:
        """They hold until the lesson is closed."""
        if game := self.game:
            self._games[self.index] = game._replace(settings=settings)

    def _tell(self, words: str) -> None:
        self._complaint = words
        self._messages.banner.tell(words, ("Read its file again", self.read_again))

    def _on_refused(self, error: Exception, path: Path) -> None:
        self.refused_path = path
        if isinstance(error, MistakesError):
            self._list_mistakes(path, error.mistakes)
        else:
            self.mistakes.hide()
            self._tell(explain(error))
        self.refused.emit()

    def _list_mistakes(self, path: Path, mistakes: Sequence[Mistake]) -> None:
        if len(mistakes) > 1:
            self._tell(f"{path.name} has {len(mistakes):,} mistakes.")
            self.mistakes.tell(path.name, mistakes)
            return
        self.mistakes.hide()
        if mistakes:
            self._tell(mistakes[0].words(path.name))

    def read_again(self) -> None:
        """The file that has just been refused, or else the one on show."""
        path = self.refused_path or self.path
        is_on_show = self.lesson is not None and path == self.path
        if self.refused_path or is_on_show:
            self._opener.open_lesson(path, self.step.number if is_on_show else 1)

    def save_copy(self) -> None:
        """The copy is then the one on show, so that `read_again` follows its edits."""
        if self.lesson and (path := ask_where(self.panel, self.path.stem, {".md": "Lesson"})):
            work = functools.partial(write_whole, path, self.lesson.text.encode())
            self._jobs.start(Job(work, lambda _: self._on_copied(path), self._messages.show_error))

    def saving(self, save: Callable[[Lesson, QWidget], None], owner: QWidget) -> Callable[[], None]:
        """A command that saves whichever lesson is open, with its dialog over `owner`."""
        return lambda: save(self.lesson, owner) if self.lesson else None

    def _on_copied(self, path: Path) -> None:
        self.path = path
        self._messages.show_saved(path)

    def begin(self, lesson: Lesson, path: Path, number: int) -> None:
        self.lesson, self.path, self._predictions = lesson, path, {}
        self._games, self.refused_path = {}, None
        self._projector.has_lesson = True
        self._pages.show_page()
        numbers = [step.number for step in lesson.steps]
        self.go_to(numbers.index(min(number, lesson.step_count)), is_next=False)
        self.opened.emit(True)
        self.panel.next.setFocus()
        self._list_mistakes(path, lesson.mistakes)

    def close(self) -> None:
        self.lesson, self._projector.has_lesson = None, False
        self.panel.hide()
        self.steps.clear()
        self.opened.emit(False)
        self.stepped.emit()

    def move(self, by: int) -> None:
        if self.lesson is None or not self._pages.shows_workbench or self.index + by < 0:
            return
        if self.index + by < len(self.lesson.steps):
            self.go_to(self.index + by, is_next=by == 1)
        elif not self._projector.is_on:  # where one click too many must do no harm
            self.close()

    def jump_to(self, index: int) -> None:
        """Even from a game's page."""
        if self.lesson and index >= 0:
            self._pages.show_page()
            self.go_to(index, is_next=False)

    def go_to(self, index: int, is_next: bool) -> None:
        assert self.lesson
        self.index = index
        self._messages.banner.withdraw(self._complaint)
        self.panel.show_step(self.lesson, index, self._predictions)
        self.steps.show_step(self.step, is_next)
        self.stepped.emit()

    def complain(self, direction: str, error: Exception) -> None:
        if self.lesson:
            where = f"step {self.step.number}, line {self.step.lines.get(direction, 1)}"
            self._tell(f"{self.path.name}: {where}: {explain(error)}")

    def _on_game(self) -> None:
        if game := self.game:
            self.game_asked.emit(game.name, game.settings)
