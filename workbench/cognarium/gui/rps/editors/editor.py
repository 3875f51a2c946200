"""The panel in which a player is built. Each change is saved, and plays at once."""

import copy
import dataclasses
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, cast

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from cognarium.core.base.errors import explain
from cognarium.core.storage.working_file import WorkingFile
from cognarium.core.studies.toml_entries import LONGEST_NAME, checked_name
from cognarium.experiments.rps.definitions.built import BuiltPlayer
from cognarium.experiments.rps.definitions.writing import toml_of
from cognarium.gui.rps.editors.fields import labelled
from cognarium.gui.rps.editors.starts import (
    PRESENT_FILE,
    EditorStart,
    first_start,
)
from cognarium.gui.services.copies import offer_rescue, save_copy
from cognarium.gui.services.editing import Editing
from cognarium.gui.widgets.controls import Edited
from cognarium.gui.widgets.parts import (
    Picker,
    button,
    column,
    enable,
    note,
    remark,
    row,
    tool_button,
    tooltip,
)

WAIT_MS = 300  # so that a number is typed whole before the match starts again


class PlayerForm(Protocol):
    """The controls of an agent or of a bot."""

    def put(self, player: Any) -> None: ...

    def read_back(self, name: str) -> BuiltPlayer: ...


class PlayerEditor(QWidget):
    """Where to start from, a name, a form, and the file that they make."""

    def __init__(
        self,
        editing: Editing,
        noun: str,
        starts: dict[str, EditorStart],
        make_form: Callable[[Edited], PlayerForm],
    ) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._editing, self._noun, self._starts = editing, noun, starts
        self.file = WorkingFile(editing.folder, "player", toml_of)
        self._versions: list[BuiltPlayer] = []  # since the start, and last of all the one on show
        self._is_filling = self._is_named = self._is_unsaved = False
        self._timer = QTimer(self, singleShot=True, interval=WAIT_MS)
        self._timer.timeout.connect(self._on_paused)
        self.start = Picker("Start from")
        self.start.offer(
            {key: it.words for key, it in starts.items()}, first_start(editing, starts)
        )
        self.name = QLineEdit(maxLength=LONGEST_NAME)
        self.name.setAccessibleName("Name")
        self.undo = tool_button("undo", "Undo the last change", self._on_undo)
        self.undo.setShortcut(QKeySequence.StandardKey.Undo)
        self.form = make_form(self._on_edited)
        self.remarks = note()
        self.play = button("Play", self._on_play, "play")
        self.play.setToolTip(tooltip(f"Save this {noun}, and play it from the first round."))
        self.replace = button("Replace the original", self._on_replace)
        self.save_as = button("Save as…", self._on_save_as)
        self.save_as.setToolTip(tooltip("Save a copy somewhere else, such as to hand in."))
        self.finish = button("Close", self.close)
        self.setFocusProxy(self.start)
        self._lay_out()
        self.start.activated.connect(self._on_start_chosen)
        self.name.editingFinished.connect(self._on_named)
        editing.parent.window().installEventFilter(self)
        self._begin()
        self._take_up_earlier_file()

    def _take_up_earlier_file(self) -> None:
        """Someone who comes back to what they built in this window is not given a copy of it."""
        window, key = self._editing.parent.window(), f"working file of the {self._noun}"
        earlier, given = window.property(key), self._editing.definition
        is_present = self.start.currentData() == PRESENT_FILE
        if is_present and earlier and given and earlier.path == Path(given.path):
            self.file, self._is_named = copy.copy(earlier), True
            self.replace.hide()
            self._read()
        window.setProperty(key, self.file)

    def _lay_out(self) -> None:
        form = cast(QWidget, self.form)
        form.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        top = labelled({"Start from": self.start, "Name": row(self.name, self.undo)})
        buttons = row(self.play, self.save_as, 1, self.finish)
        self.setLayout(column(top, form, self.remarks, self.replace, buttons, margin=4))

    def _begin(self) -> None:
        key = self.start.currentData()
        player = self._starts[key].player
        self._is_named = False
        name = player.name if key == PRESENT_FILE else self.file.unused_name(f"My {self._noun}")
        self._versions = [dataclasses.replace(player, name=name)]
        self.replace.setVisible(key == PRESENT_FILE)
        self.replace.setToolTip(
            tooltip(f"Save into {self._starts[key].words} itself from now on, and keep no copy.")
        )
        self._show_latest()

    def _show_latest(self) -> None:
        self._timer.stop()
        self._is_filling = True
        self.name.setText(self._versions[-1].name)
        self.form.put(self._versions[-1])
        self._is_filling = False
        self._read()

    def _read(self) -> BuiltPlayer | None:
        """The player that the controls make. If one of them is faulty, say so instead."""
        try:
            player = self.form.read_back(self._versions[-1].name)
        except ValueError as error:
            player = None
            remark(self.remarks, f"{error}.")
        else:
            remark(self.remarks, "", self._where_saved())
        has_changed = len(self._versions) > 1 or player != self._versions[-1]
        enable(self.undo, "" if has_changed else "There is no change to undo.")
        for each in (self.play, self.save_as, self.replace):
            enable(each, "" if player else "Correct the mistake that is shown above first.")
        return player

    def _where_saved(self) -> str:
        if path := self.file.path:
            self.remarks.setToolTip(tooltip(str(path)))
            is_own = path.parent == self._editing.folder
            return f"Saved as {path.name}{' in your library' * is_own}."
        is_copy = self.start.currentData() == PRESENT_FILE
        return f"Each change plays at once, and is saved{' in a copy' * is_copy}."

    def _take_changes(self) -> bool:
        """Whether there were any."""
        self._timer.stop()
        player = self._read()
        if player is None or player == self._versions[-1]:
            return False
        self._versions.append(player)
        return True

    def _save(self, over: Path | None = None, plays: bool = True) -> None:
        player = self._versions[-1]
        self._is_named |= over is not None
        try:
            path = self.file.save_over(over, player) if over else self.file.save(player)
        except OSError as error:
            self._is_unsaved = True
            remark(self.remarks, f"It could not be saved, so try Save as. {explain(error)}")
            return
        self._is_unsaved = False
        self._read()
        if plays:
            self._editing.use(path)

    def _on_edited(self) -> None:
        if not self._is_filling:
            self._read()
            self._timer.start()

    def _on_paused(self) -> None:
        if self._take_changes():
            self._save()

    def _on_play(self) -> None:
        self._take_changes()
        self._save()

    def _on_undo(self) -> None:
        if self._form_is_unchanged() and len(self._versions) > 1:
            name = self._versions.pop().name
            self._versions[-1] = dataclasses.replace(self._versions[-1], name=name)
        self._show_latest()
        self._save()

    def _form_is_unchanged(self) -> bool:
        return self._read() == self._versions[-1]

    def _on_start_chosen(self) -> None:
        """What was built so far stays in its file."""
        if self._take_changes():
            self._save(plays=False)
        self._rescue()
        if len(self._versions) > 1 or self._is_named:
            self.file.let_go()
        self._begin()
        self._save()

    def _on_named(self) -> None:
        try:
            name = checked_name(self.name.text())
        except ValueError as error:
            self.name.setText(self._versions[-1].name)
            remark(self.remarks, f"the name {error}.")
            return
        if name != self._versions[-1].name:
            if self._is_named:  # a new name for a named player makes a second player
                self.file.let_go()
            self._is_named = True
            self._versions[-1] = dataclasses.replace(self._versions[-1], name=name)
            self._on_play()

    def _on_replace(self) -> None:
        assert self._editing.definition
        self._take_changes()
        self._save(over=Path(self._editing.definition.path))
        self.replace.setVisible(self._is_unsaved)

    def _on_save_as(self) -> None:
        self._on_paused()
        player = self._versions[-1]
        path = save_copy(self, self._editing, player.name, toml_of(player))
        if path and self._is_unsaved:
            self._save(over=path)

    def _rescue(self) -> None:
        if self._is_unsaved:
            self._is_unsaved = False
            offer_rescue(self._editing, self._versions[-1].name, toml_of(self._versions[-1]))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            self.close()
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        """However it is closed, a name or a change that is still waiting is saved."""
        if self.name.text().strip():
            self._on_named()
        self._on_paused()
        self._rescue()
