"""A ring around the control that a step points at."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from cognarium.gui.widgets.theme import theme

if TYPE_CHECKING:
    from cognarium.gui.shell.window import Window

GAP, FOLLOW_MS, ORANGE = 4, 100, 1
TABS = {"study tab": 1, "results tab": 2}


def control_named(window: "Window", name: str) -> QWidget:
    transport, slot = window.transport, window.inspectors.selected
    controls: dict[str, QWidget] = {
        "run": transport.run_button,
        "step": transport.step,
        "step back": transport.back,
        "reset": transport.reset,
        "speed": transport.speed,
        "seed": transport.seed_box,
        "timeline": transport.timeline,
        "experiment": window.setup.experiment,
        "preset": window.setup.preset,
        "canvas": window.watch_tab.panes[0],
        "curves": window.watch_tab.curves,
        "inspector": slot,
        "run until": slot.until,
        "pin": slot.pin,
        "library": window.library,
        **dict.fromkeys(TABS, window.tabs.tabBar()),
    }
    if name in ("experiment", "preset"):
        window.setup.scroll_to(controls[name])
    return controls.get(name) or window.setup.reveal(name)


class Pointer(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.owner, self.name = window, ""
        self.target: QWidget | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        # Any of a control's many ancestors can move it, so it is simply looked for again.
        self.timer = QTimer(self, interval=FOLLOW_MS)
        self.timer.timeout.connect(self.follow)
        self.hide()

    def point_at(self, name: str) -> None:
        self.name, self.target = name, control_named(self.owner, name) if name else None
        if name:
            self.timer.start()
        else:
            self.timer.stop()
        self.follow()

    def follow(self) -> None:
        target = self.target
        box = target.rect() if target and target.isVisible() else QRect()
        if self.name in TABS:
            box &= self.owner.tabs.tabBar().tabRect(TABS[self.name])
        while target and target is not self.owner and (above := target.parentWidget()):
            box, target = box.translated(target.pos()) & above.rect(), above
        self.setVisible(not box.isEmpty())
        self.setGeometry(box.adjusted(-GAP, -GAP, GAP, GAP) & self.owner.rect())
        self.raise_()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme().colour(ORANGE), 3))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 6, 6)
