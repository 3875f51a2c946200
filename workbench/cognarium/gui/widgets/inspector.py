"""What the window needs from an experiment's inspector."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QLabel, QSizePolicy, QTabWidget, QWidget

from cognarium.core.model import Snapshot
from cognarium.gui.widgets.canvas import Canvas
from cognarium.gui.widgets.saving import Dataset


class Sentence(QLabel):
    """Why an agent chose. It keeps room for some lines, so that what lies below does not jump."""

    def __init__(self, lines: int) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self._lines = lines
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAccessibleDescription("Why the agent chose")
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(self._lines * self.fontMetrics().lineSpacing() + 4)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()


def add_page(pages: QTabWidget, page_id: str, title: str, page: QWidget) -> None:
    pages.tabBar().setTabData(pages.addTab(page, title), page_id)


class Inspector(QWidget):
    """Shows why one agent chose. The window adds the choice of agent, Pin and "Run until".

    Lessons and set-ups choose among its pages, the entries of its lists and its switches. Their ids
    are given to `add_page`, are a `Picker`'s keys, and are a switch's object name.
    """

    asked = Signal()  # `question` has changed
    seek_asked = Signal(object)  # a time

    @property
    def question(self) -> Hashable:
        """What `Model.inspect` needs besides the agent. It must compare by value."""
        return None

    def agents(self, snapshot: Snapshot) -> Mapping[int, str]:
        """Whom this run offers, with their names. The first is selected unless the user picks."""
        raise NotImplementedError

    def agent_id(self, agent: int, snapshot: Snapshot) -> str:
        return f"agent_{agent + 1}"

    def start_over(self) -> None:
        """The next inspection is of another agent or another run."""

    def show_inspection(self, inspection: Any, snapshot: Snapshot) -> None:
        """`inspection` is what `Model.inspect` returned. Time may have jumped either way."""
        raise NotImplementedError

    def datasets(self) -> list[Dataset]:
        """For Save data: every table and grid of the latest inspection, on whichever page."""
        return []


class Views(NamedTuple):
    """An experiment's part of the window."""

    canvas: Callable[[], Canvas]
    inspector: Callable[[], Inspector]
    # By setting, the commands that make or change its file. Each takes an `Editing`.
    editors: Mapping[str, Mapping[str, Callable[[Any], object]]] = {}
