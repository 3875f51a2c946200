"""A step's words. They are formatted, but hold no markup, picture or link that could act."""

from PySide6.QtGui import QFont, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QApplication, QFrame, QTextBrowser

FEATURES = QTextDocument.MarkdownFeature
SHRINK = 0.95


class Prose(QTextBrowser):
    """Enlarged type shrinks until the text fits, but never below the usual size."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("This step of the lesson")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumHeight(60)
        self.document().setDocumentMargin(0)

    def show_words(self, markdown: str) -> None:
        plain = FEATURES.MarkdownDialectCommonMark | FEATURES.MarkdownNoHTML
        self.document().setMarkdown(markdown, plain)
        self.fit()

    def fit(self) -> None:
        document, font = self.document(), QFont(self.font())
        least = QApplication.font().pointSizeF()
        document.setDefaultFont(font)
        while document.size().height() > self.height() and font.pointSizeF() > least:
            font.setPointSizeF(max(font.pointSizeF() * SHRINK, least))
            document.setDefaultFont(font)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()
