"""Showing Python code as plain text, so that the user can decide whether it may run."""

from collections.abc import Sequence

from PySide6.QtGui import QFont, QFontDatabase, QTextCharFormat, QTextCursor, QTextOption
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from cognarium.core.definitions import Definition
from cognarium.core.user_code.consent import agree_to, heading_of
from cognarium.core.user_code.errors import visible
from cognarium.gui.widgets.parts import column, label

WARNING = (
    "Python code can do all that you can do on this computer, such as read, change or send your "
    "files. Cognarium does not confine it. Agree only if you understand this code or trust its "
    "author. You will not be asked again unless its text changes."
)
DIALOG_SIZE = (760, 520)


def code_box(name: str) -> QPlainTextEdit:
    """Long lines wrap, so that nothing can hide past the edge."""
    box = QPlainTextEdit()
    box.setAccessibleName(name)
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPointSizeF(box.font().pointSizeF())
    box.setFont(font)
    box.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    box.setTabStopDistance(4 * box.fontMetrics().horizontalAdvance(" "))
    return box


class AgreementDialog(QDialog):
    """Shows some files' text. If it is accepted, the user has agreed to run that text."""

    def __init__(self, parent: QWidget, definitions: Sequence[Definition]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Run this Python code?")
        self.code = code_box("The code")
        self.code.setReadOnly(True)
        cursor, bold = QTextCursor(self.code.document()), QTextCharFormat()
        bold.setFontWeight(QFont.Weight.Bold)
        for definition in definitions:
            cursor.insertText(f"{heading_of(definition)}\n\n", bold)
            cursor.insertText(f"{visible(definition.text)}\n", QTextCharFormat())
        self.code.moveCursor(QTextCursor.MoveOperation.Start)
        buttons, role = QDialogButtonBox(), QDialogButtonBox.ButtonRole
        self.agree = buttons.addButton("Agree to run it", role.AcceptRole)
        self.refuse = buttons.addButton("Do not run it", role.RejectRole)
        self.agree.setAutoDefault(False)  # so that a stray Enter never agrees
        self.refuse.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(lambda: agree_to(definitions))
        self.finished.connect(self.deleteLater)
        self.setLayout(column(label(WARNING, wrap=True), self.code, buttons, margin=12))
        self.resize(*DIALOG_SIZE)
