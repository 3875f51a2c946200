"""A step's words. They are formatted, but hold no markup, picture or link that could act."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontInfo, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat
from PySide6.QtWidgets import QFrame, QTextBrowser

from cognarium.core.base.prose import with_quotations_parted

FEATURES = QTextDocument.MarkdownFeature
BARS = Qt.ScrollBarPolicy
SHRINK, PARAGRAPH_GAP = 0.96, 0.4
SLACK, QUOTATION_INDENT = 6, 24
PLAIN = FEATURES.MarkdownDialectCommonMark | FEATURES.MarkdownNoHTML


def slant_quotations(document: QTextDocument) -> None:
    block, slanted = document.begin(), QTextCharFormat()
    slanted.setFontItalic(True)
    while block.isValid():
        layout = block.blockFormat()
        if layout.hasProperty(QTextFormat.Property.BlockQuoteLevel):
            cursor = QTextCursor(block)
            layout.setLeftMargin(QUOTATION_INDENT)
            layout.setRightMargin(0)
            cursor.setBlockFormat(layout)
            cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
            if not block.text().startswith("—"):
                cursor.mergeCharFormat(slanted)
        block = block.next()


def set_type(document: QTextDocument, font: QFont) -> None:
    """The gaps between paragraphs grow with it."""
    document.setDefaultFont(font)
    block, gap = document.begin(), PARAGRAPH_GAP * QFontInfo(font).pixelSize()
    while (block := block.next()).isValid():
        layout = block.blockFormat()
        layout.setTopMargin(gap)
        QTextCursor(block).setBlockFormat(layout)


class Prose(QTextBrowser):
    """A step's words, in type that is larger than usual but shrinks until they fit."""

    def __init__(self, name: str = "This step of the lesson") -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumHeight(1)
        self.setHorizontalScrollBarPolicy(BARS.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)

    def show_words(self, markdown: str) -> None:
        self.document().setMarkdown(with_quotations_parted(markdown), PLAIN)
        slant_quotations(self.document())

    def height_in(self, width: int, font: QFont) -> int:
        # The document on show is laid out lazily, so a copy is measured.
        trial = self.document().clone()
        set_type(trial, font)
        trial.setTextWidth(width)
        return round(trial.size().height()) + SLACK

    def fit(self, width: int, room: int, growth: float) -> None:
        least, font = self.font(), QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * growth)
        while (
            height := self.height_in(width, font)
        ) > room and font.pointSizeF() > least.pointSizeF():
            font.setPointSizeF(max(font.pointSizeF() * SHRINK, least.pointSizeF()))
        self.setVerticalScrollBarPolicy(
            BARS.ScrollBarAlwaysOff if height <= room else BARS.ScrollBarAsNeeded
        )
        set_type(self.document(), font)
        self.setMaximumHeight(height)
