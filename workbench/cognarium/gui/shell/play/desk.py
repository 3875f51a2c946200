"""The Class menu, and the pages that it gives the window to."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from cognarium.core.opening import Opened

if TYPE_CHECKING:
    from cognarium.gui.shell.window import Window


class Desk(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.window = window
        self.menu = QMenu("&Class", window)
        self.catalogue = window.catalogue  # all that a file may hold: experiments and games

    def takes_paths(self, paths: Sequence[Path], dropped: bool = False) -> bool:
        """Merge these if they are a class's files, and say whether they were."""
        return False

    def takes_opened(self, opened: Opened) -> bool:
        """Show this if it is a game, and say whether it was."""
        return False
