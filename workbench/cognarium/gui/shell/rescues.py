"""Work that could not be saved. Its banner is its own, so that no other message can replace it."""

from collections.abc import Callable

from PySide6.QtWidgets import QMessageBox

from cognarium.gui.widgets.banner import Banner

BUTTONS = QMessageBox.StandardButton


class Rescues(Banner):
    def __init__(self) -> None:
        super().__init__()
        self.waiting: list[tuple[str, Callable[[], object]]] = []
        self.dismiss.setText("Discard")

    def add(self, words: str, save_elsewhere: Callable[[], object]) -> None:
        """If `save_elsewhere` does not save, it adds the work again."""
        self.waiting.append((words, save_elsewhere))
        self.show_first()

    def show_first(self) -> None:
        if self.waiting:
            self.tell(self.waiting[0][0], ("Save elsewhere…", self.on_save), on_dismissed=self.drop)

    def on_save(self) -> None:
        _, save_elsewhere = self.waiting[0]
        self.drop()
        save_elsewhere()

    def drop(self) -> None:
        del self.waiting[0]
        self.show_first()

    def allows_closing(self) -> bool:
        if self.waiting:
            question = "Some work could not be saved, and would be lost. Close anyway?"
            answers = BUTTONS.Discard | BUTTONS.Cancel
            answer = QMessageBox.warning(self, "Close", question, answers, BUTTONS.Cancel)
            if answer != BUTTONS.Discard:
                return False
            self.waiting.clear()
        return True
