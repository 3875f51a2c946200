"""A ring around the control that a step points at."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QTabBar, QWidget

from cognarium.gui.widgets.theme import theme

GAP, FOLLOW_MS, ORANGE = 4, 100, 1
TABS = {"study_tab": 1, "results_tab": 2, "people_tab": 3}


class Pointer(QWidget):
    """Draws the ring over `owner`. `find` gives a control from its id."""

    def __init__(self, find: Callable[[str], QWidget], owner: QWidget) -> None:
        super().__init__(owner)
        self._find_control, self._owner, self._name = find, owner, ""
        self.target: QWidget | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        # Any of a control's many ancestors can move it, so it is simply looked for again.
        self._timer = QTimer(self, interval=FOLLOW_MS)
        self._timer.timeout.connect(self.follow)
        self.hide()

    def point_at(self, name: str) -> None:
        self._name, self.target = name, self._find_control(name) if name else None
        if name:
            self._timer.start()
        else:
            self._timer.stop()
        self.follow()

    def follow(self) -> None:
        target = self.target
        box = target.rect() if target and target.isVisible() else QRect()
        if isinstance(target, QTabBar):
            box &= target.tabRect(TABS[self._name])
        while target and target is not self._owner and (above := target.parentWidget()):
            box, target = box.translated(target.pos()) & above.rect(), above
        self.setVisible(not box.isEmpty())
        self.setGeometry(box.adjusted(-GAP, -GAP, GAP, GAP) & self._owner.rect())
        self.raise_()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme().colour(ORANGE), 3))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 6, 6)
