"""Asking where to save a file."""

from collections.abc import Mapping
from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

LAST_FOLDER = "last_folder_saved_in"


def starting_folder(window: QWidget) -> Path:
    """Not the working folder, which for a launch from the desktop may be hidden or read-only."""
    folders = (window.property(LAST_FOLDER), platformdirs.user_documents_path())
    return next((Path(each) for each in folders if each and Path(each).is_dir()), Path.home())


def ask_where(parent: QWidget, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` names each suffix on offer. A name typed without one gets the chosen kind's."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    start = str(starting_folder(parent.window()) / stem)
    chosen, kind = QFileDialog.getSaveFileName(parent, "Save", start, ";;".join(filters))
    if not chosen:
        return None
    path = Path(chosen)
    parent.window().setProperty(LAST_FOLDER, str(path.parent))
    if path.suffix.lower() in kinds:
        return path
    path = path.with_name(path.name + filters.get(kind, next(iter(kinds))))
    # The dialog has asked only about the name as it was typed.
    question = "A file of that name is already there. Replace it?"
    if (
        path.exists()
        and QMessageBox.question(parent, "Save", question) != QMessageBox.StandardButton.Yes
    ):
        return None
    return path
