"""Finding text that the back row cannot read: too small, cut off, or on top of other text.

Each widget is painted on a device that only notes its text, so it makes no difference whether
Qt, pyqtgraph or our own code drew it.
"""

import itertools
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRectF, QTimer
from PySide6.QtGui import QFontInfo, QFontMetricsF, QImage, QPaintDevice, QPaintEngine, QRegion
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QComboBox,
    QLabel,
    QTextEdit,
    QWidget,
)

LEAST_PIXELS = 20
# Letters may touch an edge or each other by this much, as rounding and accents make them.
SLACK = 1.5


class Text(NamedTuple):
    words: str
    pixels: float
    ink: QRectF  # in the widget that drew it
    clip: QRectF | None


class NotingEngine(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.texts = []

    def drawTextItem(self, at, item):
        painter, words = self.painter(), item.text()
        if not words.strip() or not painter.pen().color().alpha():
            return
        font, transform = item.font(), painter.deviceTransform()
        ink = QFontMetricsF(font).tightBoundingRect(words.rstrip()).translated(at)
        pixels = QFontInfo(font).pixelSize() * abs(transform.determinant()) ** 0.5
        clip = transform.mapRect(painter.clipBoundingRect()) if painter.hasClipping() else None
        self.texts.append(Text(words.strip(), pixels, transform.mapRect(ink), clip))

    def type(self):
        return QPaintEngine.Type.User

    def _ignore(self, *_):
        return True

    begin = end = _ignore

    def _draw_nothing(self, *_):
        pass

    updateState = drawPixmap = drawImage = drawTiledPixmap = drawPath = _draw_nothing
    drawPolygon = drawRects = drawLines = drawEllipse = drawPoints = _draw_nothing


class NotingDevice(QPaintDevice):
    def __init__(self, widget):
        super().__init__()
        self.engine, self._size = NotingEngine(), widget.size()
        self._dpi = widget.logicalDpiY()

    def paintEngine(self):
        return self.engine

    def metric(self, metric):
        kinds = QPaintDevice.PaintDeviceMetric
        return {
            kinds.PdmWidth: self._size.width(),
            kinds.PdmHeight: self._size.height(),
            kinds.PdmDepth: 32,
            kinds.PdmDevicePixelRatio: 1,
            kinds.PdmDevicePixelRatioScaled: int(QImage.devicePixelRatioFScale()),
            **dict.fromkeys((kinds.PdmDpiX, kinds.PdmDpiY), self._dpi),
            **dict.fromkeys((kinds.PdmPhysicalDpiX, kinds.PdmPhysicalDpiY), self._dpi),
        }.get(metric, 0)


def texts_of(widget):
    device = NotingDevice(widget)
    QWidget.render(widget, device, QPoint(), QRegion(), QWidget.RenderFlag(0))
    # An icon is a glyph of a private font.
    return [text for text in device.engine.texts if text.words.isprintable()]


def in_sight(widget, window):
    """The part of a widget that its ancestors leave to be seen, in its own coordinates."""
    box, above = widget.rect(), widget
    while above is not window:
        above = above.parentWidget()
        box &= above.rect().translated(widget.mapFrom(above, QPoint()))
    return QRectF(box)


def scrolls(widget):
    """Whether a scroll bar brings the rest into sight. A step's own words must not need one."""
    while widget := widget.parentWidget():
        if isinstance(widget, QAbstractScrollArea) and widget.verticalScrollBar().isVisible():
            return not (isinstance(widget, QTextEdit) and widget.isReadOnly())
    return False


def is_elided(text, widget):
    own = widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""
    own = widget.currentText() if isinstance(widget, QComboBox) else own
    if isinstance(widget.parentWidget(), QTextEdit):  # which wraps instead
        return False
    return "…" in text.words and text.words not in own.replace("&", "")


def faults_of(text, widget, seen):
    if text.pixels < LEAST_PIXELS - 0.5:
        yield f"small ({text.pixels:.0f} px)"
    room = (seen if text.clip is None else seen & text.clip).adjusted(-SLACK, -SLACK, SLACK, SLACK)
    if scrolls(widget):
        room.setTop(text.ink.top() - 1)
        room.setBottom(text.ink.bottom() + 1)
    if not room.contains(text.ink) or is_elided(text, widget):
        yield "clipped"


def needs_more_height(widget):
    """Lines that do not fit at all are not drawn, so no text would tell of them."""
    if isinstance(widget, QLabel) and widget.wordWrap() and widget.text():
        return widget.heightForWidth(widget.width()) > widget.height() + 2 * SLACK
    if isinstance(widget, QTextEdit) and widget.isReadOnly():
        return widget.document().size().height() > widget.viewport().height() + 2 * SLACK
    return False


def faults(window):
    """Each is a line that names the fault, the text and the widget that drew it."""
    found, placed = [], []
    for widget in window.findChildren(QWidget):
        if not widget.isVisible() or widget.window() is not window:
            continue
        if (seen := in_sight(widget, window)).isEmpty():
            continue
        owner = widget.parentWidget() if widget.objectName().endswith("viewport") else widget
        name = type(owner).__name__
        if needs_more_height(widget):
            found.append(f"clipped: the last lines of {name}")
        for text in texts_of(widget):
            shown = text.ink & seen & (seen if text.clip is None else text.clip)
            if shown.isEmpty() and scrolls(widget):
                continue
            found += [
                f"{fault}: “{text.words}” in {name}" for fault in faults_of(text, widget, seen)
            ]
            box = shown.translated(widget.mapTo(window, QPoint()))
            placed.append((text.words, box, name))
    for (first, box, name), (second, other, _) in itertools.combinations(placed, 2):
        shared = box & other
        # The same words in the same place are an outline or a progress bar's two colours.
        if min(shared.width(), shared.height()) > 2 * SLACK and first != second:
            found.append(f"overlapping: “{first}” and “{second}” in {name}")
    return list(dict.fromkeys(found))


def main_share(user):
    """The share of the window that its largest picture has, or a step's words if they are alone."""
    tab, tabs = user.watch_tab, user.tabs
    pictures = [tab.canvases, tab.curves, user.inspectors, user.lesson_panel]
    pictures += [tabs.currentWidget()] * (tabs.current != "watch")
    boxes = [in_sight(each, user.window) for each in pictures if each.isVisible()]
    whole = user.window.size()
    return max(box.width() * box.height() for box in boxes) / (whole.width() * whole.height())


def wait_until_still(user):
    """Until nothing waits for a timer to be laid out or drawn, and no widget has just moved."""
    window, last = user.window, None

    def is_still():
        nonlocal last
        before, last = (
            last,
            [it.geometry() for it in window.findChildren(QWidget) if it.isVisible()],
        )
        timers = window.findChildren(QTimer)
        is_due = (it.isActive() and it.isSingleShot() and it.interval() < 200 for it in timers)
        return before == last and not any(is_due)

    user.wait(is_still)
