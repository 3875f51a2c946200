"""What happens around a study's start and end, and the offer to resume one."""

import functools
import os
from pathlib import Path

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QFileDialog

from cognarium.core.base.errors import InputError, RunsFailedError, SettingsError, explain
from cognarium.core.base.values import capitalised, count_of
from cognarium.core.batch.runner import Progress
from cognarium.core.storage.study_folder import StudyFolder
from cognarium.gui.services.messages import Messages
from cognarium.gui.shell.library.opener import Opener
from cognarium.gui.shell.library.panel import LibraryPanel
from cognarium.gui.shell.results.tab import ResultsTab
from cognarium.gui.shell.study.study_controller import StudyController
from cognarium.gui.shell.tabs import Tabs

# Preferences: the study last begun, and the unfinished ones that the user chose to leave.
LAST, LEFT = "studies/last", "studies/left"
MOST_LEFT = 100
LIBRARY_UPDATES = 10


class StudyNotices(QObject):
    """Keeps the library, the results and the messages abreast of the study under way."""

    def __init__(
        self,
        studies: StudyController,
        library: LibraryPanel,
        results: ResultsTab,
        tabs: Tabs,
        opener: Opener,
        messages: Messages,
        preferences: QSettings,
    ) -> None:
        super().__init__(studies)
        self._studies, self._library, self._results, self._tabs = studies, library, results, tabs
        self._opener = opener
        self._messages = messages
        self._preferences = preferences
        self._done = 0
        self._has_offered = False
        last = str(self._preferences.value(LAST, ""))
        if os.path.isdir(last):  # noqa: PTH112  # Path.is_dir raises for a name that is too long
            self._library.elsewhere = Path(last)
        self._library.listed.connect(self._offer_to_resume)
        self._studies.began.connect(self._on_began)
        self._studies.progressed.connect(self._on_progress)
        self._studies.ended.connect(self._on_ended)
        self._studies.failed.connect(self._on_failed)

    @property
    def _left(self) -> list[str]:
        return [line for line in str(self._preferences.value(LEFT, "")).split("\n") if line]

    def _set_left(self, path: Path, is_left: bool) -> None:
        paths = [line for line in self._left if line != str(path)] + [str(path)] * is_left
        self._preferences.setValue(LEFT, "\n".join(paths[-MOST_LEFT:]))

    def _on_began(self, folder: StudyFolder) -> None:
        self._folder = folder
        self._has_offered = True
        self._set_left(folder.path.absolute(), False)
        self._preferences.setValue(LAST, str(folder.path.absolute()))
        self._preferences.sync()
        self._results.show_study(folder.path, folder.study.title)
        self._messages.show_status(f"Saving to {folder.path}")
        self._library.refresh()

    def _on_progress(self, progress: Progress) -> None:
        if progress.done != self._done:
            stride = max(self._folder.study.run_count // LIBRARY_UPDATES, 1)
            if progress.done // stride != self._done // stride:
                self._library.catch_up()
            self._done = progress.done
            self._results.study.on_new_runs(self._folder.path)

    def _on_ended(self, failures: dict[str, str]) -> None:
        folder, skipped = self._folder, self._studies.skipped
        self._library.refresh()
        self._messages.show_saved(folder.path)
        earlier = self._studies.request.earlier
        if earlier and earlier.unsaved:
            (first, _), *_ = earlier.unsaved
            cause, runs = failures[first.label], count_of(len(earlier.unsaved), "run")
            self._offer_elsewhere(f"The study stopped, since {runs} could not be saved. {cause}")
            return
        if failures:
            self._messages.banner.tell(
                f"The finished runs are saved, but {RunsFailedError(failures)}"
            )
        elif skipped:
            self._messages.banner.tell(skipped, is_error=False)
        if self._studies.cancelled:
            self._set_left(folder.path.absolute(), True)
        elif self._tabs.current == "study":
            self._results.show_study(folder.path, folder.study.title)
            self._tabs.show_tab("results")
        elif not failures and not self._results.isVisible():
            words = f"The study has finished. {skipped}".strip()
            offer = ("Show results", lambda: self._opener.open(folder.path))
            self._messages.banner.tell(words, offer, is_error=False)

    def _on_failed(self, error: Exception) -> None:
        cause = error.__cause__ if isinstance(error, InputError) else error
        if isinstance(error, SettingsError):
            declared = self._studies.request.study.experiment.settings
            self._messages.show_error(InputError(declared.with_labels(str(error))))
        elif isinstance(cause, OSError) and not isinstance(cause, ConnectionError):
            self._offer_elsewhere(f"The study could not be saved. {capitalised(explain(error))}")
        else:
            self._messages.show_error(error)

    def _offer_elsewhere(self, words: str) -> None:
        request = self._studies.request

        def on_accepted() -> None:
            chosen = QFileDialog.getExistingDirectory(self._tabs, "Save the study in")
            if chosen and not self._studies.busy:
                self._studies.start(request._replace(path=None, library=Path(chosen)))
            else:
                self._messages.unsaved.add(words, on_accepted)

        self._messages.show_status()
        self._messages.unsaved.add(words, on_accepted)

    def _offer_to_resume(self) -> None:
        if self._has_offered:
            return
        self._has_offered = True
        for entry in self._library.entries:
            if (
                entry.study
                and entry.was_interrupted
                and str(entry.path.absolute()) not in self._left
            ):
                title, runs = entry.study.title or entry.path.name, entry.study.run_count
                words = f"The study “{title}” stopped at {entry.runs_done:,} of {runs:,} runs."
                resume = ("Resume", functools.partial(self._opener.open, entry.path, resume=True))
                leave = functools.partial(self._set_left, entry.path.absolute(), True)
                self._messages.banner.tell(words, resume, is_error=False, on_dismissed=leave)
                return
