"""The picture of the grid and what stands on it, with north up."""

from collections.abc import Iterator

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPen, QResizeEvent

from cognarium.core.charts import Numbers
from cognarium.experiments.tileworld.inspect.scene import (
    TileworldInspection,
    TileworldScene,
    systems_in,
)
from cognarium.gui.tileworld.canvas.grid_camera import GridCamera
from cognarium.gui.tileworld.canvas.selection import Selection
from cognarium.gui.tileworld.motion import Motion, squares_of
from cognarium.gui.tileworld.shapes import Shapes
from cognarium.gui.widgets.canvas import CENTRE, Drawing, write
from cognarium.gui.widgets.strokes import around, outline, round_pen
from cognarium.gui.widgets.theme import theme, tint

# In pixels to a square.
LINES_FROM, NUMBERS_FROM, SMALLEST_AGENT = 6, 15, 7


def both_sides(position: float, size: int) -> tuple[float, ...]:
    return (position, position - size) if position > size - 1 else (position,)


class Board(Drawing):
    """Draws the grid and what stands on it."""

    page = None
    scene: TileworldScene

    def __init__(self) -> None:
        super().__init__()
        self.motion: Motion | None = None
        self.selected: list[TileworldInspection] = []
        self.side, self.camera = 1, GridCamera()
        self._lines: list[QLineF] = []
        self.shapes = Shapes(theme())

    def show_scene(self, scene: TileworldScene) -> None:
        if (side := scene.settings.grid_size) != self.side:
            self.side, self.motion = side, None
            self.camera.fit(side)
            self._lines = [QLineF(at, 0, at, side) for at in range(1, side)]
            self._lines += [QLineF(0, at, side, at) for at in range(1, side)]
        if self.motion and len(scene.agents) == len(self.scene.agents):
            self.motion.follow(scene)
        else:
            self.motion = Motion(scene)
        super().show_scene(scene)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.camera.pixels = max(self.width(), 1)

    def centre_of(self, east: float, north: float) -> QPointF:
        return QPointF(east + 0.5, self.side - 0.5 - north)

    def places(self, records: Numbers, lag: Numbers) -> Iterator[tuple[int, float, float]]:
        """Each one's number and centre. One that is crossing an edge shows on both sides."""
        size = self.side
        for number, (east, north) in enumerate((squares_of(records) + lag).tolist()):
            for x in both_sides(east % size, size):
                for y in both_sides(north % size, size):
                    yield number, x + 0.5, size - 0.5 - y

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        if self.shapes.theme is not theme():
            self.shapes = Shapes(theme())
        motion, camera = self.motion or Motion(self.scene), self.camera
        lights = [Selection(seen, motion.agent_lag[seen.number], camera) for seen in self.selected]
        agents = list(self.places(self.scene.agents, motion.agent_lag))
        painter.save()
        painter.setTransform(camera.to_pixels, combine=True)
        self._draw_floor(painter)
        for light in lights:
            light.draw_below(painter)
        self._draw_things(painter, motion)
        self._draw_flashes(painter, motion)
        self._draw_agents(painter, agents)
        painter.restore()
        if camera.cell >= NUMBERS_FROM:
            self._draw_numbers(painter, agents)
        centres = (camera.to_pixels.map(QPointF(x, y)) for _, x, y in agents if lights)
        taken = [*self.kept_clear(), *(around(centre, camera.cell / 2) for centre in centres)]
        for light in lights:
            light.draw_above(painter)
        for light in lights:
            taken.append(light.draw_label(painter, taken))
        outline(painter, round_pen(theme().accent if self.hasFocus() else theme().line))
        painter.drawRect(QRectF(0.5, 0.5, width - 1, height - 1))

    def kept_clear(self) -> list[QRectF]:
        """What no label should cover."""
        return []

    def _draw_floor(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(self.camera.sight, tint(theme().window, 0.6))
        if self.camera.cell >= LINES_FROM:
            painter.setPen(QPen(tint(theme().line, 0.5), 0))
            painter.drawLines(self._lines)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _draw_things(self, painter: QPainter, motion: Motion) -> None:
        things = self.scene.things
        lifespans = things["expiry_tick"] - things["born_tick"]
        # What the user has just placed is born at the next tick.
        lives = ((things["expiry_tick"] - self.scene.tick) / lifespans).clip(max=1).tolist()
        kinds, sight = things["kind"].tolist(), self.camera.sight.adjusted(-1, -1, 1, 1)
        for number, x, y in self.places(things, motion.thing_lag):
            if sight.contains(x, y):
                self.shapes.draw_thing(painter, kinds[number], x, y, lives[number])

    def _draw_flashes(self, painter: QPainter, motion: Motion) -> None:
        for number, flash in motion.flashes.items():
            painter.setPen(QPen(theme().colour(number, 1 - flash.spent), 0.12))
            painter.setBrush(tint("#ffd21f", 0.9 * (1 - flash.spent)))
            radius = 0.5 + 1.1 * flash.spent
            painter.drawEllipse(self.centre_of(flash.east, flash.north), radius, radius)

    def _draw_agents(self, painter: QPainter, agents: list[tuple[int, float, float]]) -> None:
        """On a large grid they outgrow their squares, so that they can still be found."""
        systems, grown = systems_in(self.scene), SMALLEST_AGENT / self.camera.cell
        if (grown := max(grown, 1)) > 1:
            painter.scale(grown, grown)
        for number, x, y in agents:
            self.shapes.draw_agent(painter, number, systems[number], x / grown, y / grown)

    def _draw_numbers(self, painter: QPainter, agents: list[tuple[int, float, float]]) -> None:
        to_pixels, cell = self.camera.to_pixels, self.camera.cell
        for number, x, y in agents:
            box, text = around(to_pixels.map(QPointF(x, y)), 2 * cell), str(number + 1)
            size = cell * (0.56 if len(text) == 1 else 0.4)
            write(painter, box, text, CENTRE, colour=theme().paper, size=size, bold=True)
