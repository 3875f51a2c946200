"""The picture of the grid and what stands on it, with north up."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from cognarium.core.charts import Numbers
from cognarium.experiments.tileworld.inspect.scene import (
    TileworldInspection,
    TileworldScene,
    systems_in,
)
from cognarium.gui.tileworld.canvas.floor import Floor, Placed
from cognarium.gui.tileworld.canvas.selection import Selection
from cognarium.gui.tileworld.canvas.tool_use import square_of
from cognarium.gui.tileworld.glyphs import type_scale
from cognarium.gui.tileworld.motion import Motion, squares_of
from cognarium.gui.widgets.strokes import around
from cognarium.gui.widgets.theme import theme, tint

FLASH_RADIUS = 0.9  # in squares, at its widest


def both_sides(position: float, size: int) -> tuple[float, ...]:
    return (position, position - size) if position > size - 1 else (position,)


class Board(Floor):
    """Draws the grid and what stands on it."""

    scene: TileworldScene

    def __init__(self) -> None:
        super().__init__()
        self.motion: Motion | None = None
        self.selected: list[TileworldInspection] = []

    def show_scene(self, scene: TileworldScene) -> None:
        if scene.side != self.side:
            self.motion = None
        self.show_walls(scene.walls)
        if self.motion and len(scene.agents) == len(self.scene.agents):
            self.motion.follow(scene)
        else:
            self.motion = Motion(scene)
        # Walls would leap about with the grid, and may hide that it wraps at all.
        if self.selected and not self._wall_boxes:
            reach = scene.settings.sight_radius + 1
            self.camera.keep_whole(square_of(self.selected[0].agent), reach)
        else:
            self.camera.shift = (0, 0)
        super().show_scene(scene)

    def places(self, records: Numbers, lag: Numbers) -> Iterator[Placed]:
        """Each one's number and centre. One that is crossing an edge shows on both sides."""
        size, drawn = self.side, squares_of(records) + lag + self.camera.shift
        for number, (east, north) in enumerate(drawn.tolist()):
            for x in both_sides(east % size, size):
                for y in both_sides(north % size, size):
                    yield number, x + 0.5, size - 0.5 - y

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        motion, camera = self.motion or Motion(self.scene), self.camera
        scale = type_scale(self)
        lights = [
            Selection(seen, motion.agent_lag[seen.number], camera, scale) for seen in self.selected
        ]
        agents = list(self.places(self.scene.agents, motion.agent_lag))
        painter.save()
        painter.setTransform(camera.to_pixels, combine=True)
        self.draw_floor(painter)
        for light in lights:
            light.draw_below(painter)
        self._draw_things(painter, motion)
        self._draw_flashes(painter, motion)
        self._draw_agents(painter, agents)
        painter.restore()
        centres = (camera.to_pixels.map(QPointF(x, y)) for _, x, y in agents if lights)
        taken = [*self.kept_clear(), *(around(centre, camera.cell / 2) for centre in centres)]
        for light in lights:
            light.draw_above(painter)
        labels: list[QRectF] = []
        for light in lights:
            labels.append(light.draw_label(painter, taken, labels))
        self.draw_numbers(painter, agents, labels)
        self.draw_rim(painter, width, height)

    def kept_clear(self) -> list[QRectF]:
        """What no label should cover."""
        return []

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
            radius = 0.5 + (FLASH_RADIUS - 0.5) * flash.spent
            painter.drawEllipse(self.centre_of(flash.east, flash.north), radius, radius)

    def _draw_agents(self, painter: QPainter, agents: list[Placed]) -> None:
        systems = systems_in(self.scene)
        if (grown := self.agent_size / self.camera.cell) > 1:
            painter.scale(grown, grown)
        for number, x, y in agents:
            self.shapes.draw_agent(painter, number, systems[number], x / grown, y / grown)
