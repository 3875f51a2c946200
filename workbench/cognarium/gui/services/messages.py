"""Telling the user things: errors, work that could not be saved, and the status line."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QMessageBox, QStatusBar, QWidget

from cognarium.core.base.error_log import details_of, is_unexpected, log_error
from cognarium.core.base.errors import explain
from cognarium.core.base.values import capitalised
from cognarium.core.user_code.errors import UnagreedCodeError
from cognarium.gui.services.code_dialog import AgreementDialog
from cognarium.gui.widgets.banner import Banner
from cognarium.gui.widgets.parts import column

BUTTONS = QMessageBox.StandardButton


def agreement_words(refusal: UnagreedCodeError) -> str:
    return (
        f"The Python code in {refusal.file_names} will not run until you have read it and agreed. "
        "Stored results can be read without it."
    )


class UnsavedWork(Banner):
    """Offers to save work elsewhere. It is a banner of its own, so no message can replace it."""

    def __init__(self) -> None:
        super().__init__()
        self.waiting: list[tuple[str, Callable[[], object]]] = []
        self.dismiss.setText("Discard")

    def add(self, words: str, save_elsewhere: Callable[[], object]) -> None:
        """If `save_elsewhere` does not save, it adds the work again."""
        self.waiting.append((words, save_elsewhere))
        self._show_first()

    def _show_first(self) -> None:
        if self.waiting:
            self.tell(
                self.waiting[0][0], ("Save elsewhere…", self._on_save), on_dismissed=self._drop
            )

    def _on_save(self) -> None:
        _, save_elsewhere = self.waiting[0]
        self._drop()
        save_elsewhere()

    def _drop(self) -> None:
        del self.waiting[0]
        self._show_first()

    def allows_closing(self) -> bool:
        if self.waiting:
            question = "Some work could not be saved, and would be lost. Close anyway?"
            answers = BUTTONS.Discard | BUTTONS.Cancel
            answer = QMessageBox.warning(self, "Close", question, answers, BUTTONS.Cancel)
            if answer != BUTTONS.Discard:
                return False
            self.waiting.clear()
        return True


class Messages(QWidget):
    """The banners, and the status bar, which the window places."""

    code_agreed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.unsaved, self.banner = UnsavedWork(), Banner()
        self.progress = Banner()  # of a long save
        self.progress.dismiss.setText("Cancel")
        self.status_bar = QStatusBar(sizeGripEnabled=False)
        self.latest_fault: BaseException | None = None
        self.setLayout(layout := column(self.unsaved, self.banner, self.progress))
        layout.setSpacing(0)

    def show_status(self, words: str = "") -> None:
        self.status_bar.showMessage(words)

    def show_saved(self, path: Path) -> None:
        self.show_status(f"Saved to {path}")

    def show_error(self, error: BaseException) -> None:
        self.show_status()
        if isinstance(error, UnagreedCodeError):
            self.ask_about(error)
        elif not is_unexpected(error):
            self.banner.tell(capitalised(explain(error)))
        elif error is not self.latest_fault:
            self.latest_fault, details, log = error, details_of(error), log_error(error)
            where = f" The details are in {log}." if log else ""
            copy = ("Copy the details", lambda: QApplication.clipboard().setText(details))
            self.banner.tell(f"This is a fault in Cognarium: {explain(error)}.{where}", copy)

    def ask_about(self, refusal: UnagreedCodeError) -> None:
        def show_code() -> None:
            dialog = AgreementDialog(self.window(), refusal.definitions)
            dialog.accepted.connect(self.code_agreed)
            dialog.rejected.connect(lambda: self.ask_about(refusal))
            dialog.open()

        self.banner.tell(agreement_words(refusal), ("Read the code…", show_code), is_error=False)
