"""Saving the run on show with the window's layout, and restoring both."""

import functools
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from cognarium.core.base.errors import InputError
from cognarium.core.base.files import write_whole
from cognarium.core.playback.run_pair import RunPair
from cognarium.core.playback.setup_file import WindowLayout, with_layout
from cognarium.gui.services.services import Services
from cognarium.gui.shell.presenting.view_binding import ViewBinding
from cognarium.gui.shell.watch.choices import NotOnScreenError
from cognarium.gui.shell.watch.form_binding import FormBinding
from cognarium.gui.shell.watch.run_controller import RunController
from cognarium.gui.widgets.saving import ask_where


class Setups(QObject):
    """Saves the watched run with the window's layout, and restores a layout that was opened."""

    packed = Signal(object, object)  # a Path and a run file's bytes, from the run's worker

    def __init__(
        self,
        run: RunController,
        binding: FormBinding,
        view: ViewBinding,
        services: Services,
        owner: QWidget,
    ) -> None:
        super().__init__(owner)
        self._run, self._binding, self._view, self._owner = run, binding, view, owner
        self._messages, self._exporter = services.messages, services.exporter
        self._due: WindowLayout | None = None
        self.packed.connect(self._on_packed)
        run.shown.connect(self._on_shown)

    def save(self) -> None:
        try:
            self._binding.check_applied()
        except InputError as error:
            self._messages.show_error(error)
            return
        self._run.set_playing(False)
        if not (path := ask_where(self._owner, "set-up", {".h5": "Set-up"})):
            return
        layout = self._view.layout()

        def pack(pair: RunPair) -> None:
            run = pair.run
            whole = layout.model_copy(update={"title": run.title, "time": run.model.time})
            self.packed.emit(path, with_layout(run.encoded().content, whole))

        self._run.command(lambda player: player.task(pack))

    def _on_packed(self, path: Path, content: bytes) -> None:
        self._exporter.write(path, functools.partial(write_whole, path, content))

    def restore(self, layout: WindowLayout) -> None:
        """Its run has just been loaded."""
        self._due = layout
        self._view.show_layout(layout)
        self._run.seek(layout.time)

    def _on_shown(self) -> None:
        layout, self._due = self._due, None
        if layout:
            try:
                self._view.show_agents(layout.view)
            except NotOnScreenError as error:
                self._messages.show_error(error)
