"""Every mistake in a typed lesson. It stays open while the file is put right in another program."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from cognarium.core.base.values import capitalised, count_of
from cognarium.core.definitions import Mistake
from cognarium.gui.widgets.parts import button, column, label, row

SIZE = (680, 360)


def mistake_words(mistake: Mistake) -> str:
    cause = mistake.cause if mistake.cause.endswith((".", "?")) else f"{mistake.cause}."
    return f"Line {mistake.line}: {cause}" if mistake.line else capitalised(cause)


class MistakesDialog(QDialog):
    """Lists the mistakes, and offers to read the file again."""

    def __init__(self, owner: QWidget, read_again: Callable[[], object]) -> None:
        super().__init__(owner)
        self.setWindowTitle("Mistakes in the lesson")
        self.heading, self.list = label(wrap=True, bold=True), QPlainTextEdit(readOnly=True)
        self.list.setAccessibleName("The mistakes")
        self.again = button("Read its file again", read_again)
        self.again.setDefault(True)
        buttons = row(1, button("Close", self.reject), self.again)
        self.setLayout(column(self.heading, self.list, buttons, margin=12))
        self.resize(*SIZE)

    def tell(self, file_name: str, mistakes: Sequence[Mistake]) -> None:
        advice = "Correct the file, save it, and read it again."
        self.heading.setText(f"{file_name} has {count_of(len(mistakes), 'mistake')}. {advice}")
        self.list.setPlainText("\n\n".join(map(mistake_words, mistakes)))
        self.show()
