"""A step's words. They are formatted, but hold no markup, picture or link that could act."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser

FEATURES = QTextDocument.MarkdownFeature
BARS = Qt.ScrollBarPolicy
GROWTH, SHRINK = 1.15, 0.96
SLACK = 6


class Prose(QTextBrowser):
    """A step's words, in type that is a little larger than usual but shrinks until they fit."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("This step of the lesson")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumHeight(1)
        self.setHorizontalScrollBarPolicy(BARS.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)

    def show_words(self, markdown: str) -> None:
        plain = FEATURES.MarkdownDialectCommonMark | FEATURES.MarkdownNoHTML
        self.document().setMarkdown(markdown, plain)

    def height_in(self, width: int, font: QFont) -> int:
        # The document on show is laid out lazily, so a copy is measured.
        trial = self.document().clone()
        trial.setDefaultFont(font)
        trial.setTextWidth(width)
        return round(trial.size().height()) + SLACK

    def fit(self, width: int, room: int, least: QFont) -> None:
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * GROWTH)
        while (
            height := self.height_in(width, font)
        ) > room and font.pointSizeF() > least.pointSizeF():
            font.setPointSizeF(max(font.pointSizeF() * SHRINK, least.pointSizeF()))
        self.setVerticalScrollBarPolicy(
            BARS.ScrollBarAlwaysOff if height <= room else BARS.ScrollBarAsNeeded
        )
        self.document().setDefaultFont(font)
        self.setMaximumHeight(height)
