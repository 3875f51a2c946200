"""One frame of a CHREST tree. Chunks are grids where there is room, and dots where there is not."""

import itertools

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from cognarium.core.charts import Numbers
from cognarium.experiments.tileworld.inspect.scene import TileworldInspection
from cognarium.gui.tileworld import glyphs
from cognarium.gui.tileworld.inspector.tree_camera import TreeCamera
from cognarium.gui.tileworld.inspector.tree_layout import TreeLayout
from cognarium.gui.widgets.canvas import CENTRE, block, write
from cognarium.gui.widgets.strokes import DASHED, around, outline, round_pen, solid
from cognarium.gui.widgets.theme import theme, tint
from cognarium_kernels.tileworld.codes import LearningStep, System

HABIT = System.PATTERN_RECOGNITION
# In pixels.
ROOT_X, SMALLEST_GRID, USUAL_GRID, LIT_GRID = 20, 18, 26, 38


class TreePainter:
    """Paints one frame of a tree, and says which chunk lies at a point."""

    def __init__(
        self, seen: TileworldInspection, layout: TreeLayout, camera: TreeCamera, width: float
    ) -> None:
        self._seen, self._layout, self._camera = seen, layout, camera
        step = min((width - ROOT_X - 8) / max(len(layout.columns) - 0.6, 1), 150)
        self._xs = ROOT_X + step * layout.depths
        self._ys = camera.places(layout.firsts, layout.spans)
        self._in_sight = layout.is_shown & (
            abs(self._ys - camera.height / 2) < camera.height / 2 + 40
        )
        self._all_fit = camera.pitch >= SMALLEST_GRID + 3
        largest = max(0.7 * step, 6)
        self._size = int(min(camera.pitch - 3 if self._all_fit else USUAL_GRID, largest))
        self._lit_size = self._size if self._all_fit else min(LIT_GRID, largest)
        self._path = seen.tree.path_to(seen.chunk)
        self._has_habit = np.zeros(len(self._xs), bool)
        self._has_habit[seen.chunks_with_habits] = True
        self.grids: list[tuple[int, QRectF]] = []  # as drawn, the topmost last

    def _point(self, chunk: int) -> QPointF:
        return QPointF(self._xs[chunk], self._ys[chunk])

    def chunk_at(self, at: QPointF) -> int | None:
        for chunk, box in reversed(self.grids):
            if box.contains(at):
                return chunk
        distances = np.where(self._in_sight, np.hypot(self._xs - at.x(), self._ys - at.y()), np.inf)
        return int(distances.argmin()) if distances.min() < 10 else None

    def _thinned(self, column: Numbers, apart: float) -> Numbers:
        """Of the chunks in sight, the one with most below it in each stretch of the column."""
        column = column[self._in_sight[column]]
        heavy_first = column[np.argsort(-self._layout.descendants[column], kind="stable")]
        stretches = (self._layout.firsts + self._layout.spans / 2) * self._camera.pitch // apart
        _, chosen = np.unique(stretches[heavy_first], return_index=True)
        return heavy_first[np.sort(chosen)]

    def paint(self, painter: QPainter, pointed: int | None) -> None:
        colours, layout = theme(), self._layout
        dots = np.concatenate([[0], *(self._thinned(column, 1.5) for column in layout.columns[1:])])
        above = layout.parents[dots[1:]]
        ends = [self._xs[above], self._ys[above], self._xs[dots[1:]], self._ys[dots[1:]]]
        painter.setPen(round_pen(tint(colours.muted, 0.6 if self._all_fit else 0.45), 0))
        painter.drawLines([QLineF(*line) for line in np.transpose(ends).tolist()])
        for x, y in zip(self._xs[dots].tolist(), self._ys[dots].tolist(), strict=True):
            painter.fillRect(QRectF(x - 1.5, y - 1, 3, 2), colours.muted)
        lit = glyphs.agent_colour(self._seen)
        painter.setPen(round_pen(lit, 3))
        for parent, child in itertools.pairwise(self._path):
            painter.drawLine(self._point(parent), self._point(child))

        learning = [int(self._seen.lesson.node)] if self._is_learning_a_chunk else []
        for chunk in self._chunks_with_room([*self._path, *learning]):
            self._draw_chunk(painter, chunk, self._size)
        for chunk in learning:
            self._draw_chunk(painter, chunk, self._size)
            outline(painter, round_pen(colours.good, 2, DASHED))
            painter.drawRect(around(self._point(chunk), self._size + 4))
        for chunk in self._path[1:]:
            self._draw_chunk(painter, chunk, self._lit_size)
            outline(painter, round_pen(lit, 3 if chunk == self._path[-1] else 1.5))
            painter.drawRect(around(self._point(chunk), self._lit_size + 1))
        solid(painter, lit if self._path else colours.muted)
        painter.drawEllipse(self._point(0), 6, 6)
        label = around(self._point(0) - QPointF(2, 17), 36)
        block(painter, label.adjusted(4, 11, -4, -11), tint(colours.paper, 0.85))
        write(painter, label, "root", CENTRE, colour=colours.muted, size=glyphs.SMALL)
        if pointed is not None:
            size = max(self._size, LIT_GRID) if pointed else 12
            if pointed:
                self._draw_chunk(painter, pointed, size)
            outline(painter, round_pen(colours.ink, 1.5))
            painter.drawRect(around(self._point(pointed), size + 6))

    @property
    def _is_learning_a_chunk(self) -> bool:
        lesson = self._seen.lesson
        about_action = lesson.kind in (LearningStep.ACTION_MET, LearningStep.ACTION_LEARNED)
        return bool(self._seen.busy_ms and lesson.node and not about_action)

    def _chunks_with_room(self, marked: list[int]) -> list[int]:
        """The choice ignores the marked chunks until the end, so that it does not flicker."""
        chosen = []
        for depth, column in enumerate(self._layout.columns[1:], 1):
            if self._all_fit:
                chosen += column[self._in_sight[column]].tolist()
                continue
            taken: dict[int, float] = {}
            for chunk in self._thinned(column, self._size).tolist():
                if all(abs(self._ys[chunk] - y) >= 1.4 * self._size for y in taken.values()):
                    taken[chunk] = self._ys[chunk]
            covered = [self._ys[chunk] for chunk in marked if self._layout.depths[chunk] == depth]
            reach = (self._size + self._lit_size) / 2
            chosen += [c for c, y in taken.items() if all(abs(y - at) > reach for at in covered)]
        return chosen

    def _draw_chunk(self, painter: QPainter, chunk: int, size: float) -> None:
        box = around(self._point(chunk), size)
        glyphs.draw_chunk(painter, box, self._seen, chunk)
        self.grids.append((chunk, box))
        if self._has_habit[chunk]:
            own = glyphs.agent_colour(self._seen)
            glyphs.system_mark(painter, HABIT, box.topLeft() + QPointF(-6, 5), 8, own)
        if self._layout.is_folded[chunk] and (hidden := self._layout.descendants[chunk]):
            label = QRectF(box.right() + 4, box.center().y() - 17, 50, 18)
            label.translate(0, 0 if chunk in self._path else 8)
            if label.top() >= 0 and label.bottom() <= self._camera.height:
                write(painter, label, f"+{hidden}", size=glyphs.SMALL)
