"""Saving an editor's work outside the library: to hand it in, or as the library is read-only."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from cognarium.core.base.files import write_whole
from cognarium.core.storage.working_file import SUFFIX, stem_for
from cognarium.gui.services.editing import Editing
from cognarium.gui.widgets.saving import ask_where


def save_copy(parent: QWidget, editing: Editing, name: str, text: str) -> Path | None:
    kind = editing.settings.declared()[editing.setting].label
    path = ask_where(parent, stem_for(name, editing.setting) + SUFFIX, {SUFFIX: kind})
    if path:
        try:
            write_whole(path, text.encode())
        except OSError as error:
            editing.services.messages.show_error(error)
            return None
        editing.services.messages.show_saved(path)
    return path


def offer_rescue(editing: Editing, name: str, text: str) -> None:
    def save_elsewhere() -> None:
        if not save_copy(editing.parent, editing, name, text):
            offer_rescue(editing, name, text)

    editing.services.messages.unsaved.add(f"{name} could not be saved.", save_elsewhere)
