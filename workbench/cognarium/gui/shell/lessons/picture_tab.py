"""The picture of a lesson's step, as large as it fits, above its caption."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from cognarium.core.lessons.lesson import Picture
from cognarium.gui.widgets.parts import column, note, on_paper, say

DAMAGED = "This picture is damaged."


class FittedImage(QWidget):
    """Keeps its shape."""

    image = QImage()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = QSizeF(self.image.size()).scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        if size.isEmpty():
            return
        box = QRectF(0, 0, size.width(), size.height())
        box.moveCenter(self.rect().toRectF().center())
        # Drawing it to size would drop thin lines.
        pixels = (size * self.devicePixelRatioF()).toSize()
        scaled = self.image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
        with QPainter(self) as painter:
            painter.drawImage(box, scaled)


class PictureTab(QWidget):
    """Shows a picture that travelled inside the lesson."""

    def __init__(self) -> None:
        super().__init__()
        self.view, self.caption = FittedImage(), note()
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(layout := column(self.view, self.caption, margin=10))
        layout.setStretch(0, 1)
        on_paper(self)

    def show_picture(self, picture: Picture) -> None:
        self.view.image = QImage.fromData(picture.content)
        self.view.setAccessibleName(picture.words or "Picture")
        self.view.update()
        say(self.caption, DAMAGED if self.view.image.isNull() else picture.words)
