"""The one way by which files come into the window."""

import functools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from cognarium.core.base.errors import InputError
from cognarium.core.base.lazy import importing
from cognarium.core.experiment import Catalogue, Experiment
from cognarium.core.fitting.design import FIT_FILE, is_fit
from cognarium.core.games.class_files import holds_games
from cognarium.core.games.game import Games
from cognarium.core.games.handin import SUFFIX
from cognarium.core.lessons.directions import Directions
from cognarium.core.lessons.reading import SUFFIXES, read_lesson
from cognarium.core.playback.setup_file import WindowLayout, layout_of
from cognarium.core.rooms.journal import is_room
from cognarium.core.storage.library import library_path
from cognarium.core.storage.opening import Opened, open_path
from cognarium.core.storage.run_file import StoredRun
from cognarium.core.studies.study import Study
from cognarium.core.studies.study_file import STUDY_FILE
from cognarium.gui.services.jobs import Job, Latest, Result
from cognarium.gui.services.services import Services

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".gz", ".zip")
EVERY_KIND = (
    "Runs, set-ups, studies, lessons, games and choices "
    "(*.h5 *.toml *.md *.txt *.json *.csv *.tsv *.xlsx *.gz *.zip)"
)
OF_CLASS = "Games, sheets of codes and zip files (*.json *.csv *.tsv *.xlsx *.txt *.html *.zip)"


class Opener(QObject):
    """Reads a file once, in a worker, and gives what it holds to whichever signal suits it."""

    study_read = Signal(object, bool)  # an Opened, and whether to resume it
    setup_read = Signal(object, object)  # an Opened and a WindowLayout
    runs_read = Signal(object)  # a list of one or two Opened, to be watched from their start
    game_read = Signal(object)  # an Opened
    lesson_read = Signal(object, object, int)  # a Lesson, its Path, and the step to show
    lesson_refused = Signal(object, object)  # an Exception, and the Path
    class_chosen = Signal(object)  # a list of Paths, which merging reads
    table_read = Signal(object, object)  # an Experiment, and an OpenedTable of people's choices
    fit_read = Signal(object)  # a FitFolder

    def __init__(
        self,
        experiments: Catalogue,
        presets: Mapping[str, Study],
        games: Games,
        services: Services,
        owner: QWidget,
    ) -> None:
        super().__init__(owner)
        self._experiments = experiments
        self.presets = presets
        self.games = games
        self._owner = owner
        self.favoured: Callable[[], str] = str  # the experiment that wins if a table suits several
        self.catalogue = {**experiments, **games}  # all that a file may hold
        self._worker, self._services = Latest(services.jobs), services

    def ask_for_file(self, kinds: str = EVERY_KIND, start: Path | None = None) -> None:
        if path := QFileDialog.getOpenFileName(self._owner, "Open", str(start or ""), kinds)[0]:
            self.open(Path(path))

    def ask_for_folder(self) -> None:
        if path := QFileDialog.getExistingDirectory(
            self._owner, "Open a study", str(library_path())
        ):
            self.open(Path(path))

    def ask_for_class(self) -> None:
        if path := QFileDialog.getExistingDirectory(self._owner, "The folder of exported games"):
            self.class_chosen.emit([Path(path)])

    def ask_for_class_files(self) -> None:
        if paths := QFileDialog.getOpenFileNames(self._owner, "The class's files", "", OF_CLASS)[0]:
            self.class_chosen.emit(list(map(Path, paths)))

    def open_dropped(self, paths: Sequence[Path]) -> None:
        """A folder that is no study or fit is taken for a class's."""
        folders = [
            path
            for path in paths
            if path.is_dir() and not ((path / STUDY_FILE).exists() or is_fit(path))
        ]
        if folders or any(path.suffix.lower() == SUFFIX for path in paths):
            self.class_chosen.emit(list(paths))
        else:
            self.open(paths[0])

    def open(self, path: Path, resume: bool = False) -> None:
        def work() -> tuple[Opened, WindowLayout | None]:
            opened = open_path(path, self.catalogue, self._services.consent)
            return opened, layout_of(opened.recording) if opened.recording else None

        if path.suffix.lower() in SUFFIXES and not path.is_dir():
            self.open_lesson(path)
        elif path.suffix.lower() == SUFFIX or is_room(path):
            self.class_chosen.emit([path])
        elif path.suffix.lower() in TABLE_SUFFIXES and not path.is_dir():
            self._open_table(path)
        elif is_fit(folder := path.parent if path.name == FIT_FILE else path):
            self._open_fit(folder)
        else:
            self._read(work, lambda found: self._on_read(found[0], found[1], resume))

    def _open_table(self, path: Path) -> None:
        favoured = self.favoured()
        candidates = [each for each in self._experiments.values() if each.people]
        candidates.sort(key=lambda each: each.name != favoured)

        def on_read(found: tuple[Experiment, object] | None) -> None:
            if found:
                self.table_read.emit(*found)
            else:
                self.class_chosen.emit([path])

        def work() -> tuple[Experiment, object] | None:
            if holds_games(path, self.games):
                return None
            with importing():
                from cognarium.core.fitting.planning import table_at
            return table_at(path, candidates)

        self._services.messages.show_status(f"Reading {path.name}…")
        self._read(work, on_read)

    def _open_fit(self, path: Path) -> None:
        def work() -> object:
            with importing():
                from cognarium.core.fitting.folder import FitFolder
            return FitFolder.open(path, self._experiments)

        self._read(work, self.fit_read.emit)

    def _on_read(self, opened: Opened, layout: WindowLayout | None, resume: bool) -> None:
        if opened.study.experiment.name in self.games:
            self.game_read.emit(opened)
        elif layout:
            self.setup_read.emit(opened, layout)
        else:
            self.study_read.emit(opened, resume)
        self._warn_of([opened])

    def _warn_of(self, opened: Sequence[Opened]) -> None:
        if warnings := [each.warning for each in opened if each.warning]:
            self._services.messages.banner.tell("\n".join(warnings))

    def open_lesson(self, path: Path, step: int = 1) -> None:
        work = functools.partial(read_lesson, path, self._experiments, self.presets, self.games)
        self._worker.start(
            Job(
                work,
                lambda read: self.lesson_read.emit(read, path, step),
                lambda error: self.lesson_refused.emit(error, path),
            )
        )

    def directions(self) -> Directions:
        """For reading or writing one lesson."""
        return Directions(self._experiments, self.presets, self.games)

    def open_run(self, run: StoredRun) -> None:
        title = f"Repeat {run.repeat} of a study"
        self._read(lambda: [Opened.of(run.recording(), title)], self.runs_read.emit)

    def open_pair(self, paths: Sequence[Path]) -> None:
        def work() -> list[Opened]:
            pair = [open_path(path, self._experiments, self._services.consent) for path in paths]
            if not all(opened.run for opened in pair):
                raise InputError("only two single runs can play side by side")
            # The clock ends with the first.
            return sorted(pair, key=lambda opened: -opened.run.time if opened.run else 0)

        def on_read(pair: list[Opened]) -> None:
            self.runs_read.emit(pair)
            self._warn_of(pair)

        self._read(work, on_read)

    def _read(self, work: Callable[[], Result], on_read: Callable[[Result], object]) -> None:
        self._worker.start(Job(work, on_read, self._services.messages.show_error))
