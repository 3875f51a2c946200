"""Making, choosing and reloading the user's own agents, bots and maps."""

import functools
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtWidgets import QMenu, QWidget

from cognarium.core.base.errors import SettingsError
from cognarium.core.base.files import stamp_of, write_whole
from cognarium.core.definitions import Definition, value_in_force
from cognarium.core.interventions import EditKeeper, keeper_of
from cognarium.core.studies.draft import StudyDraft
from cognarium.core.user_code.consent import SUFFIX
from cognarium.gui.services.code_editor import edit_code
from cognarium.gui.services.editing import Editing
from cognarium.gui.services.services import Services
from cognarium.gui.shell.controls.settings_panel import SettingsPanel
from cognarium.gui.shell.watch.code_notices import CodeNotices
from cognarium.gui.shell.watch.form_binding import FormBinding
from cognarium.gui.shell.watch.run_controller import RunController
from cognarium.gui.widgets.file_picker import FilePicker, own_folder
from cognarium.gui.widgets.inspector import Views
from cognarium.gui.widgets.saving import ask_where

# An editor may empty a file before it writes, or put a new file in its place.
SETTLING_MS = 250


class OwnFiles(QObject):
    """Fills each file setting's menu, and starts the run again when its file is saved."""

    editor_made = Signal(QWidget, str)  # one that wants a tab, and that tab's title
    used = Signal()  # a file that was just made has started to play
    left = Signal(str)  # an experiment whose editor has a file to play, though another is on show

    def __init__(
        self,
        draft: StudyDraft,
        panel: SettingsPanel,
        binding: FormBinding,
        run: RunController,
        views: Mapping[str, Views],
        services: Services,
    ) -> None:
        super().__init__(run)
        self._draft, self._panel, self._binding, self._run = draft, panel, binding, run
        self._views, self._services = views, services
        self._stamps: dict[str, object] = {}
        self._watcher = QFileSystemWatcher(self)
        self._settling = QTimer(self, singleShot=True, interval=SETTLING_MS)
        self._settling.timeout.connect(self._reload)
        for changed in (self._watcher.fileChanged, self._watcher.directoryChanged):
            changed.connect(lambda: self._settling.start())
        self._code = CodeNotices(draft, run, services.messages, self._edit_code)
        panel.menu_opened.connect(self._fill)
        binding.edited.connect(self._watch)

    def _picker(self, name: str) -> FilePicker:
        picker = self._panel.form.fields[name].control
        assert isinstance(picker, FilePicker)
        return picker

    def _fill(self, name: str, menu: QMenu) -> None:
        menu.clear()
        editors = self._views[self._draft.source.experiment.name].editors.get(name, {})
        for title, edit in editors.items():
            menu.addAction(title, functools.partial(self._edit, name, edit))
        menu.addSeparator()
        menu.addAction("Choose a file…", self._picker(name).browse)
        if self._draft.paths().get(name, "").lower().endswith(SUFFIX):
            menu.addAction("Edit the code…", functools.partial(self._edit_code, name))
        if file := self._draft.files.get(name):
            menu.addAction("Save a copy…", functools.partial(self._save_copy, file.definition))

    def keep_edits(self, keeper: EditKeeper) -> None:
        editors = self._views[self._draft.source.experiment.name].editors
        self._edit(keeper.setting, editors[keeper.setting][keeper.label])

    def _edit_code(self, name: str, line: int = 0) -> None:
        path = self._draft.paths()[name]
        self._edit(name, lambda editing: edit_code(editing, path, line))

    def _edit(self, name: str, edit: Callable[[Editing], Any]) -> None:
        draft, file = self._draft, self._draft.files.get(name)
        experiment, setting = draft.source.experiment, draft.setting(name)
        request = self._run.request
        is_watched = request and request.experiment is experiment
        settings = draft.settings or (request.settings if request and is_watched else None)
        parameters = {
            each.name: value_in_force(each.as_setting(setting), draft.settings or draft.declared())
            for each in (file.parameters if file else ())
        }
        edit(
            Editing(
                self._panel.window(),
                self._services,
                name,
                settings or draft.declared(),
                self._run.snapshot,
                file.definition if file else None,
                parameters,
                own_folder(setting),
                functools.partial(self._use, experiment.name, name),
                self.editor_made.emit,
            )
        )

    def _use(self, experiment: str, name: str, path: Path) -> None:
        if self._draft.source.experiment.name != experiment:
            self.left.emit(experiment)
        self._draft.drop_parameters_of(name)
        keeper = keeper_of(self._draft.log)
        if takes_over := keeper is not None and keeper.setting == name:
            self._draft.take_edits(())  # or they would be made again on top of the file's world
            self._panel.show_draft()
        self._picker(name).use(path)
        self._stamps.clear()  # this save has been taken
        self._watch()
        self._panel.form.show_draft()
        self._binding.restart(playing=True)
        self.used.emit()
        if takes_over:
            self._services.messages.show_status(f"{path.name} takes the place of the edits.")

    def _save_copy(self, definition: Definition) -> None:
        label = self._draft.setting(definition.setting).label
        if path := ask_where(self._panel, definition.file_name, {definition.suffix: label}):
            write = functools.partial(write_whole, path, definition.text.encode())
            self._services.exporter.write(path, write)

    def _watch(self) -> None:
        """A stranger's path is not even looked at."""
        stamps = {}
        for name, path in self._draft.paths().items():
            with suppress(SettingsError):
                self._services.consent.check(name, path)
                stamps[path] = self._stamps.get(path) or stamp_of(Path(path).resolve())
        self._stamps = stamps
        wanted = {str(each) for path in stamps for each in (path, Path(path).parent)}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        for path in watched - wanted:
            self._watcher.removePath(path)
        for path in wanted - watched:
            self._watcher.addPath(path)

    def _reload(self) -> None:
        now = {path: stamp_of(Path(path).resolve()) for path in self._stamps}
        saved = [path for path, stamp in now.items() if stamp and stamp != self._stamps[path]]
        self._stamps = now
        before = self._draft.definitions
        for path in saved:
            self._draft.read_again(path)
        self._watch()
        if not saved:
            return
        self._panel.form.show_draft()
        self._binding.check_again()
        name = Path(saved[0]).name
        if self._draft.settings is None:
            self._services.messages.show_status(f"{name} was saved, but cannot run yet.")
        elif self._draft.definitions != before:
            self._services.messages.banner.hide()  # it may tell of the fault that was just fixed
            self._binding.restart(playing=self._run.playing or self._code.has_failed)
            self._services.messages.show_status(f"{name} was saved, so the run starts again.")
