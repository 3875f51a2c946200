"""A step's words. They are formatted, but hold no markup, picture or link that could act."""

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFont, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QApplication, QFrame, QTextBrowser

FEATURES = QTextDocument.MarkdownFeature
GROWTH, SHRINK = 1.15, 0.96


class Prose(QTextBrowser):
    """Its type is a little larger than its neighbours', but shrinks so that the text fits."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("This step of the lesson")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumHeight(1)
        self.document().setDocumentMargin(0)

    def show_words(self, markdown: str) -> None:
        plain = FEATURES.MarkdownDialectCommonMark | FEATURES.MarkdownNoHTML
        self.document().setMarkdown(markdown, plain)
        # Its height comes from the layout, and its type from its height.
        self.fit()
        QTimer.singleShot(0, self, self.fit)

    def fit(self) -> None:
        document, font = self.document(), QFont(self.font())
        least = QApplication.font().pointSizeF()
        font.setPointSizeF(font.pointSizeF() * GROWTH)
        document.setDefaultFont(font)
        self.setMaximumHeight(round(document.size().height()) + 6)
        while document.size().height() > self.height() and font.pointSizeF() > least:
            font.setPointSizeF(max(font.pointSizeF() * SHRINK, least))
            document.setDefaultFont(font)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()
