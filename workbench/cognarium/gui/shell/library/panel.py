"""The list of the user's studies."""

import functools
import itertools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import (
    QFile,
    QItemSelection,
    QItemSelectionModel,
    QSignalBlocker,
    Qt,
    QUrl,
    Signal,
)
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from cognarium.core.base.errors import explain
from cognarium.core.base.values import count_of
from cognarium.core.experiment import Catalogue
from cognarium.core.fitting.listing import list_fits
from cognarium.core.games.game import Game
from cognarium.core.storage.library import Entry, library_path, list_studies
from cognarium.gui.services.jobs import Job, Latest
from cognarium.gui.services.services import Services
from cognarium.gui.widgets.parts import button, column, label, note, row, say, tool_button, tooltip


def entry_words(entry: Entry) -> str:
    study, when = entry.study, f"{entry.changed.day} {entry.changed:%b %H:%M}"
    if entry.fit_words:
        title, experiment, size = entry.fit_words
        return f"{' '.join(title.split())}\n{experiment}\n{when} · {size}"
    if study is None:
        return f"⚠ {entry.path.name}\nCannot be read"
    size = f"seed {study.seed}" if study.run_count == 1 else count_of(study.run_count, "run")
    if entry.holds_unfinished_run:
        size += ", unfinished"
    elif entry.was_interrupted:
        size = f"{entry.runs_done:,} of {count_of(study.run_count, 'run')}"
    title = " ".join((study.title or entry.path.name).split())
    return f"{title}\n{study.experiment.title}\n{when} · {size}"


def list_library(library: Path, catalogue: Catalogue, elsewhere: Path | None) -> list[Entry]:
    entries = list_studies(library, catalogue, elsewhere) + list_fits(library, catalogue)
    return sorted(entries, key=lambda entry: entry.changed, reverse=True)


class LibraryPanel(QWidget):
    """Lists the library, and lets studies be opened, compared and deleted."""

    opened = Signal(object)  # a Path
    compared = Signal(object)  # a list of Paths
    paired = Signal(object)  # a list of two Paths
    listed = Signal()

    def __init__(
        self, catalogue: Catalogue, services: Services, is_running: Callable[[Path], bool]
    ) -> None:
        super().__init__()
        self._catalogue, self._listing = catalogue, Latest(services.jobs)
        self._messages, self._is_running = services.messages, is_running
        self.entries: list[Entry] = []
        self.elsewhere: Path | None = None  # a study outside the library to list as well
        self._remark = note()
        self.list = QListWidget()
        self.list.setAlternatingRowColors(True)
        self.list.setAccessibleName("Library")
        self.list.setSpacing(2)
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemActivated.connect(self._on_open)
        self.list.itemSelectionChanged.connect(self._on_selected)
        self.open = button("Open", self._on_open)
        self.compare = button("Compare", lambda: self.compared.emit(self._chosen_paths))
        self.compare.setToolTip("Ctrl-click two or more of one experiment, to overlay them")
        self.pair = button("Play side by side", lambda: self.paired.emit(self._chosen_paths))
        folder = tool_button("folder-open-outline", "Show the folder", self._on_show_folder)
        self._delete = tool_button("delete-outline", "Move to the trash", self._on_delete)
        key = QShortcut(QKeySequence(QKeySequence.StandardKey.Delete), self.list)
        key.setContext(Qt.ShortcutContext.WidgetShortcut)
        key.activated.connect(self._delete.click)
        buttons = row(self.open, self.compare, folder, self._delete)
        heading = label("Library", bold=True)
        self.setLayout(column(heading, self._remark, self.list, self.pair, buttons))
        self._on_selected()

    @property
    def _chosen(self) -> list[Entry]:
        return [self.entries[index.row()] for index in self.list.selectedIndexes()]

    @property
    def _chosen_paths(self) -> list[Path]:
        return [entry.path for entry in self._chosen]

    @property
    def busy(self) -> bool:
        return self._listing.busy

    def refresh(self) -> None:
        work = functools.partial(list_library, library_path(), self._catalogue, self.elsewhere)
        self._listing.start(Job(work, self._on_listed, self._on_error))

    def catch_up(self) -> None:
        """Refresh, unless a listing is under way or the first is still to come."""
        if self._listing.job and not self.busy:
            self.refresh()

    def _on_listed(self, entries: list[Entry]) -> None:
        if entries != self.entries:
            self._fill(entries)
        say(self._remark, "" if entries else "Finished runs and studies are saved here.")
        self.listed.emit()

    def _fill(self, entries: list[Entry]) -> None:
        chosen, row_now = self._chosen_paths, self.list.currentRow()
        current = self.entries[row_now].path if row_now >= 0 else None
        scrolled = self.list.verticalScrollBar().value()
        with QSignalBlocker(self.list):
            self.list.selectionModel().clear()  # or the rows would leave it one by one
            self.list.clear()
            self.entries = entries
            for entry in entries:
                item = QListWidgetItem(words := entry_words(entry), self.list)
                item.setToolTip(tooltip(entry.problem or words, str(entry.path)))
            self._select(chosen, current)
        self._on_selected()
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)

    def _select(self, paths: list[Path], current: Path | None) -> None:
        """In one step, since Qt goes through the whole selection whenever a row joins it."""
        rows = {entry.path: place for place, entry in enumerate(self.entries)}
        kept, selection = [rows[path] for path in paths if path in rows], QItemSelection()
        index = self.list.model().index
        for _, neighbours in itertools.groupby(enumerate(kept), lambda each: each[1] - each[0]):
            stretch = [place for _, place in neighbours]
            selection.select(index(stretch[0], 0), index(stretch[-1], 0))
        flag = QItemSelectionModel.SelectionFlag
        if current in rows:
            self.list.setCurrentRow(rows[current], flag.NoUpdate)
        self.list.selectionModel().select(selection, flag.ClearAndSelect)

    def _on_error(self, error: Exception) -> None:
        say(self._remark, f"⚠ The library cannot be read: {explain(error)}")

    def _on_selected(self) -> None:
        chosen = self._chosen
        experiments = {entry.study and entry.study.experiment.name for entry in chosen}
        self.open.setEnabled(len(chosen) == 1)
        self._delete.setEnabled(bool(chosen))
        has_game = any(entry.study and isinstance(entry.study.experiment, Game) for entry in chosen)
        are_alike = len(experiments) == 1 and all(experiments) and not has_game
        self.compare.setEnabled(len(chosen) > 1 and are_alike)
        are_two_runs = len(chosen) == 2 and all(entry.is_one_run for entry in chosen)
        self.pair.setVisible(are_two_runs and self.compare.isEnabled())

    def _on_open(self) -> None:
        if self._chosen:
            self.opened.emit(self._chosen[0].path)

    def _on_show_folder(self) -> None:
        folder = self._chosen[0].path if self._chosen else library_path()
        if folder.is_dir():
            QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
        else:
            say(self._remark, f"The first run that ends will make {folder}.")

    def _on_delete(self) -> None:
        """A study is only ever moved to the system's trash."""
        moved, problems = 0, []
        for path in self._chosen_paths:
            if self._is_running(path):
                problems.append(f"{path.name} is running. Cancel it first.")
            elif (file := QFile(str(path))).moveToTrash():
                moved += 1
            else:
                problems.append(f"{path} stays, since the trash refused it: {file.errorString()}.")
        if problems:
            self._messages.banner.tell(" ".join(problems))
        if moved:
            self._messages.show_status(f"Moved {count_of(moved, 'folder')} to the trash.")
        self.refresh()
