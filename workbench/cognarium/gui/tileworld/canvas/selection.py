"""A selected agent on the grid: its field of view, its trail and its pending action."""

import itertools
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from cognarium.core.charts import Numbers
from cognarium.experiments.tileworld.inspect.scene import TileworldInspection
from cognarium.gui.tileworld import glyphs, words
from cognarium.gui.tileworld.canvas.grid_camera import GridCamera
from cognarium.gui.tileworld.glyphs import SMALL
from cognarium.gui.tileworld.motion import squares_of
from cognarium.gui.widgets.canvas import CENTRE, text_width, write
from cognarium.gui.widgets.strokes import around, outline, pen, round_pen, solid
from cognarium.gui.widgets.theme import theme, tint
from cognarium_kernels.tileworld.codes import STAY, Fate, offset_of

LABEL_HEIGHT, WHOLE_LABELS_FROM = 18, 320  # in pixels at the usual size of type


def trail_of(seen: TileworldInspection, side: int) -> Numbers:
    """Where the agent stood at each recent decision, as offsets that do not wrap."""
    squares = squares_of(seen.notes[seen.notes["taken"]])
    here = [[seen.agent.east, seen.agent.north]]
    steps = (np.diff(squares, axis=0, append=here) + side / 2) % side - side / 2
    offsets: Numbers = -np.cumsum(steps[::-1], axis=0)[::-1]
    return offsets


class Selection:
    """Paints a selected agent's marks. Those under the agents are in squares, others in pixels."""

    def __init__(
        self, seen: TileworldInspection, lag: Numbers, camera: GridCamera, scale: float = 1
    ) -> None:
        """`scale` is how much larger than usual its type and its lines are."""
        self._seen, self._camera, self._scale = seen, camera, scale
        self._square = camera.centre_of(int(seen.agent.east), int(seen.agent.north))
        self._centre = self._square + QPointF(lag[0], -lag[1])
        self._field = around(self._centre, 2 * seen.settings.sight_radius + 1)

    def _shifts(self, box: QRectF) -> Iterator[QPointF]:
        """The grid wraps, so what hangs over one edge shows at the other."""
        side = self._camera.side
        laps = int(max(box.width(), box.height()) / side) + 1
        for across, down in itertools.product(range(-laps, laps + 1), repeat=2):
            shift = QPointF(across * side, down * side)
            if box.translated(shift).intersects(self._camera.sight):
                yield shift

    def draw_below(self, painter: QPainter) -> None:
        number, pixel = self._seen.number, self._scale / self._camera.cell
        painter.setPen(round_pen(theme().colour(number, 0.8), 1.2 * pixel))
        painter.setBrush(theme().colour(number, 0.13))
        for shift in self._shifts(self._field):
            painter.drawRect(self._field.translated(shift))
        offsets = trail_of(self._seen, self._camera.side)
        trail = [self._square + QPointF(east, -north) for east, north in offsets]
        for place, (start, end) in enumerate(itertools.pairwise(trail)):
            if start != end:
                line = QLineF(start, self._centre if end == self._square else end)
                recency = (place + 2) / len(trail)
                colour = theme().colour(number, 0.15 + 0.6 * recency)
                # Round ends would overlap, and show as beads.
                painter.setPen(pen(colour, max(0.14, 2 * pixel)))
                for shift in self._shifts(around(start, 3)):
                    painter.drawLine(line.translated(shift))

    def draw_above(self, painter: QPainter) -> None:
        seen, to_pixels, cell = self._seen, self._camera.to_pixels, self._camera.cell
        if (decision := seen.pending) is None:
            return
        colour, ink = theme().colour(seen.number), theme().ink
        outline(painter, round_pen(colour, 2 * self._scale))
        for east, north in map(offset_of, filter(None, (int(decision.tile), int(decision.hole)))):
            aim = around(self._square + QPointF(east, -north), 1.05)
            for shift in self._shifts(aim):
                painter.drawRoundedRect(to_pixels.mapRect(aim.translated(shift)), 2, 2)
        radius = max(0.76 * cell, 8 * self._scale)
        for shift in self._shifts(around(self._centre, 2 * (radius + 12) / cell)):
            centre = to_pixels.map(self._centre + shift)
            outline(painter, round_pen(ink, 2 * self._scale))
            left = round(360 * 16 * (1 - seen.waited))
            painter.drawArc(around(centre, 2 * radius), 90 * 16, left)
            if decision.action < STAY:
                step, length = glyphs.step_of(decision.action), max(0.5 * cell, 9)
                line = QLineF(centre + step * radius, centre + step * (radius + length))
                glyphs.arrow(painter, line, ink, length / 4)
            if seen.last_fate == Fate.DROPPED:
                badge, size = centre + QPointF(0.9, -0.9) * radius, max(0.3 * cell, 6)
                solid(painter, theme().paper)
                painter.drawEllipse(badge, size, size)
                glyphs.cross(painter, badge, 1.1 * size)

    @property
    def label(self) -> str:
        """On a small board, only the action."""
        seen = self._seen
        if seen.pending is None:
            return f"Agent {seen.number + 1}"
        action = words.action_words(seen.pending)
        whole = f"Agent {seen.number + 1} will {action} in {words.seconds(seen.left_s)}"
        has_room = self._camera.pixels >= WHOLE_LABELS_FROM * self._scale
        return whole if has_room else action.capitalize()

    def draw_label(self, painter: QPainter, taken: list[QRectF], labels: list[QRectF]) -> QRectF:
        """Clear of other labels, the field of view and what is taken, if it can be."""
        field, room = self._camera.to_pixels.mapRect(self._field), self._camera.pixels
        if not self._camera.sight.intersects(self._field):
            return QRectF()
        field = field.united(around(field.center(), 36))
        size, tall = round(SMALL * self._scale), LABEL_HEIGHT * self._scale
        width = text_width(self.label, size) + size
        left = max(min(field.center().x() - width / 2, room - width - 2), 2)
        tops = (field.top() - tall - 2, field.bottom() + 2, 2, tall + 4, room - tall - 2)
        boxes = [QRectF(left, top, width, tall) for top in tops]
        inside = [box for box in boxes if 0 <= box.top() <= room - tall] or boxes
        box = min(
            inside,
            key=lambda box: (sum(map(box.intersects, labels)), sum(map(box.intersects, taken))),
        )
        painter.setPen(round_pen(theme().colour(self._seen.number), self._scale))
        painter.setBrush(tint(theme().paper, 0.85))
        painter.drawRoundedRect(box, 4, 4)
        write(painter, box, self.label, CENTRE, size=size)
        return box
