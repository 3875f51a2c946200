"""What the inspector's pictures have in common."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QPainter

from cognarium.experiments.tileworld.inspect.scene import TileworldInspection
from cognarium.gui.tileworld.glyphs import type_scale
from cognarium.gui.widgets.canvas import Drawing, write
from cognarium.gui.widgets.parts import on_paper
from cognarium.gui.widgets.strokes import outline, round_pen
from cognarium.gui.widgets.theme import theme
from cognarium_kernels.tileworld.codes import SOLVER_ONLY

MIDDLE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
NO_MEMORY = "A type 1 agent always uses the problem solver, and learns nothing."


def never_learned(seen: TileworldInspection) -> bool:
    """An agent that has been turned into type 1 keeps what it knew."""
    return bool(seen.agent.agent_type == SOLVER_ONLY and len(seen.tree.parents) == 1)


def explain(painter: QPainter, box: QRectF, text: str, size: int = 13) -> None:
    """Wrapped and centred, in place of a picture."""
    write(painter, box, text, MIDDLE, colour=theme().muted, size=size)


def explain_page(painter: QPainter, width: float, height: float, text: str) -> None:
    explain(painter, QRectF(24, 0, width - 48, height), text)


class InspectorPicture(Drawing):
    """The base of the pictures that draw an agent's inspection."""

    scene: TileworldInspection
    # The sizes for which it has a layout. With none, only a projector enlarges it.
    pages: tuple[tuple[int, int], ...] = ()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        on_paper(self)

    def _scale_for(self, page: tuple[int, int]) -> float:
        return min(self.width() / page[0], self.height() / page[1])

    @property
    def scale(self) -> float:
        return max(map(self._scale_for, self.pages), default=type_scale(self))

    @property
    def is_landscape(self) -> bool:
        """Whether the layout that comes out largest is wider than it is tall."""
        width, height = max(self.pages, key=self._scale_for)
        return width > height

    def start_over(self) -> None:
        """The next inspection is of another agent or another run."""

    def draw_focus(self, painter: QPainter, width: float, height: float) -> None:
        if self.hasFocus():
            outline(painter, round_pen(theme().accent))
            painter.drawRect(QRectF(0.5, 0.5, width - 1, height - 1))


class InspectorBand(InspectorPicture):
    """A picture as wide as the inspector, whose height follows the size of its type."""

    def __init__(self, name: str, height: int) -> None:
        super().__init__(name)
        self._usual_height = height
        self.setFixedHeight(height)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.setFixedHeight(round(self._usual_height * self.scale))
