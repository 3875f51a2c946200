"""Opening, previewing, saving and closing the lesson that is being written."""

import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox

from cognarium.core.base.errors import InputError, explain
from cognarium.core.base.files import write_whole
from cognarium.core.lessons.lesson import Lesson
from cognarium.core.lessons.reading import FOLDER, parse_lesson, text_of
from cognarium.core.writing.lesson_draft import LessonDraft
from cognarium.gui.services.jobs import Job, Latest
from cognarium.gui.services.services import Services
from cognarium.gui.shell.columns import Columns
from cognarium.gui.shell.lessons.controller import LessonController
from cognarium.gui.shell.library.opener import Opener
from cognarium.gui.shell.pages import Pages
from cognarium.gui.shell.presenting.projector import Projector
from cognarium.gui.shell.teaching.papers import LessonPapers, stem_of
from cognarium.gui.shell.writing.editor import LessonEditor
from cognarium.gui.shell.writing.recovery import Recovery, unsaved_lessons
from cognarium.gui.widgets.saving import ask_where

BUTTONS = QMessageBox.StandardButton
UNSAVED = "A lesson that you were writing has not been saved."


class WritingController(QObject):
    """The editor gives way to any lesson on show, and comes back when that closes."""

    def __init__(
        self,
        make_editor: Callable[[], LessonEditor],
        lessons: LessonController,
        papers: LessonPapers,
        columns: Columns,
        pages: Pages,
        projector: Projector,
        opener: Opener,
        services: Services,
    ) -> None:
        super().__init__(lessons)
        self._make_editor, self._lessons, self._papers = make_editor, lessons, papers
        self._columns, self._pages, self._projector = columns, pages, projector
        self._directions, self._messages = opener.directions, services.messages
        self._jobs, self.worker = services.jobs, Latest(services.jobs)
        self.is_open = False
        self._previewed: Lesson | None = None
        self.path: Path | None = None  # where it was last saved
        self.recovery = Recovery(opener.directions, services.jobs)
        self.recovery.failed.connect(self._on_not_kept)
        lessons.opened.connect(self._arrange)
        projector.turned.connect(self._on_projector)

    @functools.cached_property
    def editor(self) -> LessonEditor:
        """It is made when first needed, so that the window shows sooner."""
        editor = self._make_editor()
        panel, papers = editor.panel, self._papers
        editor.history.changed.connect(self._on_changed)
        panel.previewed.connect(self.preview)
        panel.closed.connect(self.close)
        panel.tabs.currentChanged.connect(self._make_room)
        offers: dict[str, Callable[[], object]] = {
            "Save": self.save,
            "Save as…": lambda: self.save(asks=True),
            "Save as a hand-out…": lambda: self._read(lambda it: papers.save_hand_out(it, panel)),
            "Save as a worksheet…": lambda: self._read(lambda it: papers.save_worksheet(it, panel)),
            "Save the answers…": lambda: self._read(lambda it: papers.save_answers(it, panel)),
        }
        for title, act in offers.items():
            panel.saving.addAction(title).triggered.connect(lambda _=False, act=act: act())
        return editor

    def write_new(self) -> None:
        self.close(then=lambda: self._open(LessonDraft(), -1, None))

    def edit_open_lesson(self) -> None:
        lessons = self._lessons
        if (lesson := lessons.lesson) is self._previewed:
            lessons.close()
        elif lesson:
            path = None if lessons.path.parent == FOLDER else lessons.path
            self.close(
                then=functools.partial(self._open, LessonDraft.of(lesson), lessons.index, path)
            )

    def offer_unsaved(self) -> None:
        """The newest that no editor of this window holds."""
        if path := next((it for it in unsaved_lessons() if it != self.recovery.path), None):
            offer = ("Go on writing", lambda: self.close(then=lambda: self._recover(path)))
            self._messages.banner.tell(UNSAVED, offer, is_error=False)

    def _recover(self, path: Path) -> None:
        def on_read(lesson: Lesson) -> None:
            self._open(LessonDraft.of(lesson), len(lesson.steps) - 1, None, recovered=path)

        def read() -> Lesson:
            return parse_lesson(text_of(path), self._directions(), str(path))

        self.worker.start(Job(read, on_read, self._messages.show_error))

    def _open(
        self, draft: LessonDraft, place: int, path: Path | None, recovered: Path | None = None
    ) -> None:
        self._projector.turn(False)
        self._pages.show_page()
        if self._lessons.lesson:
            self._lessons.close()
        self.recovery.start(recovered)
        self.is_open, self.path = True, path
        self.editor.history.start(draft, place, is_saved=recovered is None)
        self.editor.panel.tabs.setCurrentIndex(0)
        self._arrange()
        self.editor.panel.add.setFocus()
        if not draft.parts:
            self.offer_unsaved()

    def _make_room(self) -> None:
        is_shown = self.is_open and not (self._lessons.lesson or self._projector.is_on)
        self._columns.show_writing(self.editor.panel, is_shown, self.editor.panel.is_folded)

    def _arrange(self) -> None:
        lessons = self._lessons
        lessons.panel.to_editor.setVisible(self.is_open and not self._projector.is_on)
        if self.is_open:
            history, was_hidden = self.editor.history, self.editor.panel.isHidden()
            if self._previewed and not lessons.lesson:
                history.select(lessons.index)
            self._previewed = self._previewed if lessons.lesson is self._previewed else None
            self._make_room()
            if was_hidden:
                self.editor.show_selected(even_if_shown=True)

    def _on_projector(self, on: bool) -> None:
        if on and self.is_open and self.editor.history.draft.parts and not self._lessons.lesson:
            self.preview()
        self._arrange()

    def _on_changed(self) -> None:
        history = self.editor.history
        self.recovery.keep(LessonDraft() if history.is_saved else history.draft)

    def _on_not_kept(self, error: Exception) -> None:
        words = (
            f"No copy of your lesson could be kept against a crash, so save it. {explain(error)}"
        )
        self._messages.banner.tell(words)

    def _read(self, use: Callable[[Lesson], object], path: Path | None = None) -> None:
        """As its file would be read. It is written to `path` only if it can be."""
        draft = self.editor.history.draft

        def work() -> Lesson:
            lesson = parse_lesson(draft.text(self._directions()), self._directions())
            if path:
                write_whole(path, lesson.text.encode())
            return lesson

        self._jobs.start(Job(work, use, self._messages.show_error))

    def preview(self) -> None:
        history = self.editor.history

        def show(lesson: Lesson) -> None:
            if self.is_open:
                self._previewed = lesson
                path = self.path if self.path and history.is_saved else self.recovery.path
                self._lessons.begin(lesson, path, history.draft.number_of(history.place))

        self._read(show)

    def save(self, asks: bool = False, then: Callable[[], object] = lambda: None) -> None:
        history, panel = self.editor.history, self.editor.panel
        draft, path = history.draft, self.path
        if asks or path is None:
            path = ask_where(panel, stem_of(draft.title), {".md": "Lesson"})

        def on_saved(_: Lesson) -> None:
            assert path
            self.path, history.saved = path, draft
            self._on_changed()
            self._messages.show_saved(path)
            then()

        if path:
            self._read(on_saved, path)

    def close(self, then: Callable[[], object] = lambda: None) -> None:
        """`then` follows unless the lecturer thinks better of it, or saving fails."""
        if self.is_open and not (history := self.editor.history).is_saved and history.draft.parts:
            answers = BUTTONS.Save | BUTTONS.Discard | BUTTONS.Cancel
            question = "The lesson that you are writing has changes. Save them?"
            answer = QMessageBox.question(
                self._pages, "Close the editor", question, answers, BUTTONS.Save
            )
            if answer == BUTTONS.Save:
                self.save(then=lambda: self.close(then))
            if answer != BUTTONS.Discard:
                return
        if self.is_open:
            self.is_open, self._previewed = False, None
            self.recovery.drop()
            self._make_room()
            self._arrange()
            if not self._lessons.lesson:
                self._lessons.steps.clear()
        then()

    def allows_closing(self) -> bool:
        """Unsaved work is offered again at the next launch, so the window need not ask."""
        try:
            self.recovery.finish()
        except (OSError, InputError):
            self.close()
            return not self.is_open
        return True
