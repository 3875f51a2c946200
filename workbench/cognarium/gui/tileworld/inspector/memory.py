"""The page for CHREST: the tree with its controls and key, and the learning clock."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from cognarium.core.base.values import count_of
from cognarium.experiments.tileworld.inspect.scene import TileworldInspection
from cognarium.experiments.tileworld.lesson_names import FOLLOW, FOLLOW_ID
from cognarium.gui.tileworld import glyphs, words
from cognarium.gui.tileworld.glyphs import SMALL
from cognarium.gui.tileworld.inspector.picture import InspectorBand, never_learned
from cognarium.gui.tileworld.inspector.tree import TreeView
from cognarium.gui.tileworld.keys import ZOOM
from cognarium.gui.widgets.canvas import WRAPPED, write
from cognarium.gui.widgets.parts import column, label, note, on_paper, row, tool_button, tooltip
from cognarium.gui.widgets.strokes import DASHED, outline, round_pen
from cognarium.gui.widgets.theme import theme
from cognarium_kernels.tileworld.codes import LearningStep, System

KEY, DIAL = 20, 38
CHUNK = "A chunk is a pattern that the agent has learned to recognise."


class LearningClock(InspectorBand):
    """Draws how long memory stays busy, under the key to the tree."""

    def __init__(self) -> None:
        super().__init__("The learning clock", KEY + 56)

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        seen, lesson, colours = self.scene, self.scene.lesson, theme()
        if never_learned(seen):
            return
        self._draw_key(painter, width)
        painter.fillRect(QRectF(0, KEY, width, height), colours.window)
        dial = QRectF(8, KEY + 9, DIAL, DIAL)
        outline(painter, round_pen(colours.line, 5))
        painter.drawEllipse(dial.adjusted(3, 3, -3, -3))
        if seen.busy_ms:
            left = seen.busy_ms / max(seen.clock_ms - lesson.begun_ms, seen.busy_ms)
            outline(painter, round_pen(colours.good, 5))
            painter.drawArc(dial.adjusted(3, 3, -3, -3), 90 * 16, round(360 * 16 * left))
        busy = f"busy for {words.seconds(seen.busy_ms / 1000)}" if seen.busy_ms else "free to learn"
        text = QRectF(dial.right() + 8, KEY + 3, width - 2 * DIAL - 28, 18)
        write(painter, text, f"Its memory is {busy}.", size=SMALL, bold=True)
        write(painter, text.adjusted(0, 18, 0, 36), words.lesson_words(seen), WRAPPED, size=SMALL)
        self.hint(
            QRectF(0, KEY, width, height),
            "Each step of learning keeps memory busy, and whatever is offered meanwhile is lost.\n"
            f"It has lost {count_of(int(lesson.missed), 'offer')} since this step began.",
        )
        box = QRectF(width - DIAL - 8, dial.top(), DIAL, DIAL)
        if lesson.kind in (LearningStep.ACTION_MET, LearningStep.ACTION_LEARNED):
            glyphs.action_mark(painter, lesson.action, box.adjusted(8, 8, -8, -8), colours.ink)
        elif lesson.node:
            glyphs.draw_chunk(painter, box, seen, lesson.node)
            self.hint(box, lambda: words.chunk_words(seen, lesson.node))

    def _draw_key(self, painter: QPainter, width: float) -> None:
        own, y = glyphs.agent_colour(self.scene), KEY / 2
        lefts = [8 + (min(width, 400) - 8) * share for share in (0, 0.32, 0.66)]
        outline(painter, round_pen(own, 3))
        painter.drawLine(QPointF(lefts[0], y), QPointF(lefts[0] + 11, y))
        glyphs.system_mark(painter, System.PATTERN_RECOGNITION, QPointF(lefts[1] + 7, y), 9, own)
        outline(painter, round_pen(theme().good, 1.5, DASHED))
        painter.drawRect(QRectF(lefts[2], y - 6, 12, 12))
        for left, text in zip(lefts, ("recognised", "has a habit", "being learned"), strict=True):
            write(painter, QRectF(left + 17, 0, 100, KEY), text, colour=theme().muted, size=SMALL)


class MemoryPage(QWidget):
    """The inspector's page of an agent's CHREST tree."""

    def __init__(self) -> None:
        super().__init__()
        self.tree, self.clock, self.count = TreeView(), LearningClock(), label(bold=True)
        self._follows = QCheckBox(FOLLOW)
        self._follows.setObjectName(FOLLOW_ID)
        self._follows.setAccessibleName("Follow the recognised chunk")
        self._follows.setToolTip(tooltip("Keep the recognised chunk in sight when zoomed in."))
        self._follows.toggled.connect(self.tree.follow)
        tree = self.tree
        self._zoom_in = tool_button("magnify-plus-outline", "Zoom in", lambda: tree.zoom(ZOOM**2))
        self._zoom_out = tool_button(
            "magnify-minus-outline", "Zoom out", lambda: tree.zoom(ZOOM**-2)
        )
        self.fit = tool_button("fit-to-page-outline", "Show the whole tree", tree.fit)
        self.fold = tool_button("file-tree-outline", "Fold or unfold all", lambda: tree.toggle(0))
        tools = row(
            self.count, 1, self._follows, self._zoom_in, self._zoom_out, self.fit, self.fold
        )
        tools.setContentsMargins(8, 2, 2, 0)
        tools.setSpacing(2)
        meaning = note(CHUNK)
        meaning.setContentsMargins(8, 0, 8, 0)
        layout = column(tools, meaning, self.tree, self.clock)
        layout.setSpacing(0)
        layout.setStretchFactor(self.tree, 1)
        self.setLayout(layout)
        on_paper(self)

    def start_over(self) -> None:
        self.tree.start_over()

    def show_scene(self, seen: TileworldInspection) -> None:
        self.count.setText(count_of(len(seen.tree.parents) - 1, "chunk"))
        self.tree.show_scene(seen)
        self.clock.show_scene(seen)
