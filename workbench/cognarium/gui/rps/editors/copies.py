"""Saving a player outside the library: to hand it in, or because the library cannot be written."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from cognarium.core.base.files import write_whole
from cognarium.experiments.rps.definitions.built import BuiltPlayer
from cognarium.experiments.rps.definitions.working_file import SUFFIX, stem_for
from cognarium.experiments.rps.definitions.writing import toml_of
from cognarium.gui.services.editing import Editing
from cognarium.gui.widgets.saving import ask_where


def save_copy(parent: QWidget, editing: Editing, player: BuiltPlayer) -> Path | None:
    path = ask_where(parent, stem_for(player.name) + SUFFIX, {SUFFIX: "Built agent or bot"})
    if path:
        try:
            write_whole(path, toml_of(player).encode())
        except OSError as error:
            editing.services.messages.show_error(error)
            return None
        editing.services.messages.show_saved(path)
    return path


def offer_rescue(editing: Editing, player: BuiltPlayer) -> None:
    def save_elsewhere() -> None:
        if not save_copy(editing.parent, editing, player):
            offer_rescue(editing, player)

    editing.services.messages.unsaved.add(f"{player.name} could not be saved.", save_elsewhere)
