"""Deleting from the library, which only ever moves a study to the system's trash."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QFile, QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut

from cognarium.core.values import count_of
from cognarium.gui.widgets.parts import tool_button

if TYPE_CHECKING:
    from cognarium.gui.shell.window import Window


class Trash(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.window, self.library = window, window.library
        self.button = tool_button("delete-outline", "Move to the trash", self.on_delete)
        self.button.setEnabled(False)
        self.library.buttons.addWidget(self.button)
        entries = self.library.list
        entries.itemSelectionChanged.connect(self.on_selected)
        key = QShortcut(QKeySequence(QKeySequence.StandardKey.Delete), entries)
        key.setContext(Qt.ShortcutContext.WidgetShortcut)
        key.activated.connect(self.button.click)

    def on_selected(self) -> None:
        self.button.setEnabled(bool(self.library.chosen))

    def on_delete(self) -> None:
        window, execution = self.window, self.window.running.execution
        moved, problems = 0, []
        for path in self.library.chosen_paths:
            if execution and execution.folder.path == path:
                problems.append(f"{path.name} is running. Cancel it first.")
            elif (file := QFile(str(path))).moveToTrash():
                moved += 1
            else:
                problems.append(f"{path} stays, since the trash refused it: {file.errorString()}.")
        if problems:
            window.banner.tell(" ".join(problems))
        if moved:
            window.statusBar().showMessage(f"Moved {count_of(moved, 'folder')} to the trash.")
        self.library.refresh()
