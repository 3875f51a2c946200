"""A copy of the lesson that is being written, kept up to date so that a crash loses nothing."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from cognarium.core.base.files import write_whole
from cognarium.core.lessons.directions import Directions
from cognarium.core.storage.library import library_path
from cognarium.core.writing.lesson_draft import LessonDraft
from cognarium.gui.services.jobs import Job, Jobs, Latest

PREFIX, DELAY_MS = "unsaved-", 500


def recovery_folder() -> Path:
    return library_path() / "lessons"


def unsaved_lessons() -> list[Path]:
    """Newest first."""
    with suppress(OSError):
        found = recovery_folder().glob(f"{PREFIX}*.md")
        return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)
    return []


class Recovery(QObject):
    """Writes one copy at a time, so that an older one can never land on a newer."""

    failed = Signal(object)  # an Exception

    def __init__(self, directions: Callable[[], Directions], jobs: Jobs) -> None:
        super().__init__(jobs)
        self._directions, self.worker = directions, Latest(jobs)
        # A draft with no steps stands for a copy that is no longer needed.
        self._due: dict[Path, LessonDraft] = {}
        self.timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self.timer.timeout.connect(self._write_soon)
        self.start()

    def start(self, path: Path | None = None) -> None:
        self.path = path or recovery_folder() / f"{PREFIX}{uuid.uuid4().hex[:8]}.md"

    def keep(self, draft: LessonDraft) -> None:
        self._due[self.path] = draft
        if not self.timer.isActive():  # so that steady typing cannot put it off
            self.timer.start()

    def drop(self) -> None:
        self.keep(LessonDraft())

    def _write_soon(self) -> None:
        if self.worker.busy:
            self.timer.start()
        else:
            due, self._due = self._due, {}
            self.worker.start(Job(lambda: self._write(due), lambda _: None, self.failed.emit))

    def _write(self, due: dict[Path, LessonDraft]) -> None:
        for path, draft in due.items():
            if draft.parts:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, draft.text(self._directions()).encode())
            else:
                path.unlink(missing_ok=True)

    def finish(self) -> None:
        """For closing the window, which cannot wait for the timer. It raises if it fails."""
        self.timer.stop()
        if job := self.worker.job:
            job.wait()
        self._write(self._due)
        self._due = {}
