"""Asking where to save a file."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget


def ask_where(parent: QWidget, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` names each suffix on offer. A name typed without one gets the chosen kind's."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    chosen, kind = QFileDialog.getSaveFileName(parent, "Save", stem, ";;".join(filters))
    if not chosen:
        return None
    path = Path(chosen)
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
