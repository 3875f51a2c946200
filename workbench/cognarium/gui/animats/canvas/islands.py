"""Each island as a grid of its animats, shaded by their accuracy in the life on show."""

from collections.abc import Collection

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter

from cognarium.core.base.values import count_of, uncapitalised
from cognarium.core.charts import Numbers
from cognarium.experiments.animats.inspect.scene import AnimatScene, animat_name
from cognarium.gui.animats.canvas.island_layout import NAME_HEIGHT, IslandLayout, lay_out
from cognarium.gui.animats.picture import SMALL, GrowingPicture, fitting
from cognarium.gui.widgets.canvas import (
    CENTRE,
    RIGHT,
    TEXT_SIZE,
    block,
    least_text,
    text_width,
    write,
)
from cognarium.gui.widgets.strokes import DOTTED, frame, pen
from cognarium.gui.widgets.theme import theme

MARGIN, LINE = 10, 20
# Blind guessing scores a half, so the shades start there.
PALEST = 0.5
KEY_WIDTH, ONE_LINE_FROM = 300, 640
SHADES_WIDTH, BADGE = 130, 8
MOST_BADGES = 200


def shades(accuracy: Numbers) -> QImage:
    """An image with a pixel for each value, which is clear where that is NaN."""
    low, high = (np.array(QColor(c).toTuple()) for c in (theme().window, theme().good))
    strength = np.clip((accuracy - PALEST) / (1 - PALEST), 0, 1)[..., None]
    pixels = np.nan_to_num(low + strength * (high - low)).astype(np.uint8)
    height, width = accuracy.shape
    return QImage(pixels.tobytes(), width, height, 4 * width, QImage.Format.Format_RGBA8888).copy()


def badge(painter: QPainter, at: QPointF, text: str, radius: float = BADGE) -> None:
    """A migrant's mark. Where cells are small it is a bare dot."""
    half = radius + 4.5 * (len(text) - 1) if radius == BADGE else radius
    box = QRectF(at.x() - half, at.y() - radius, 2 * half, 2 * radius)
    block(painter, box, theme().paper, radius)
    frame(painter, box, pen(theme().ink, 1.2), radius)
    if radius == BADGE:
        write(painter, box.adjusted(-9, 0, 9, 0), text, CENTRE, size=SMALL, bold=True)


def headings_of(scene: AnimatScene) -> list[str]:
    """What the shades show, from the longest wording to the shortest."""
    life, generation = scene.tapes[-1], f"Generation {scene.generation:,}"
    if not (trials := len(life.guesses)):
        return [f"{generation} is newborn", generation]
    mean = scene.accuracy.mean()
    score = f"{mean:.{1 if 0.99 < mean < 1 else 0}%} right"  # which must not round to perfect
    when = f" after {count_of(trials, 'trial')}" * (trials < len(life.digits))
    if len(scene.tapes) == 1:
        return [
            f"{generation} averages {score}{when}",
            f"{generation} averages {score}",
            f"{generation}: {score}",
        ]
    task = life.task.partition(" (")[0]
    average = f"On the {task.lower()} they average {score}"
    return [average + when, average, f"{task}: {score}"]


class Islands(GrowingPicture):
    """Draws the islands. `clicked` gives an animat."""

    page = (640, 200)
    scene: AnimatScene

    def __init__(self) -> None:
        super().__init__("Islands")
        self.selected: Collection[int] = ()
        self.focused: int | None = None  # where the arrow keys start from

    @property
    def places(self) -> IslandLayout:
        width, height = self.width() / self.scale, self.height() / self.scale
        top = LINE * (1 if width >= ONE_LINE_FROM else 2) + 2
        islands, size = self.scene.fitness.shape
        return lay_out(islands, size, (MARGIN, top, width - 2 * MARGIN, height - top - 3))

    def _animat_at(self, at: QPointF) -> int | None:
        return self.places.animat_at(at / self.scale) if self.scene else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        animat = self._animat_at(event.position())
        if animat is not None and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(animat)

    def hint_at(self, at: QPointF) -> str:
        animat, scene = self._animat_at(at), self.scene
        if animat is None:
            return super().hint_at(at)
        lines = [animat_name(animat, scene.settings.island_size)]
        scores = [(scene.tapes[0], scene.fitness), (scene.tapes[-1], scene.accuracy)]
        for life, shares in scores[: len(scene.tapes)]:
            if trials := len(life.guesses):
                share, task = shares.flat[animat], uncapitalised(life.task)
                count = f"{round(share * trials):,} of {trials:,}"
                lines.append(f"On the {task} it got {count} right ({share:.2%}).")
        if animat == scene.champion:
            lines.append("It is the champion, which was the fittest when fitness was last counted.")
        if scene.came_from[animat]:
            lines.append(f"It migrated here from island {scene.came_from[animat]}.")
        if scene.leaving_for[animat]:
            lines.append(f"It now migrates to island {scene.leaving_for[animat]}.")
        return "\n".join(lines)

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        scene, places = self.scene, self.places
        heading = QRectF(MARGIN, 0, width - 2 * MARGIN, LINE)
        if width >= ONE_LINE_FROM:
            key = heading.adjusted(heading.width() - KEY_WIDTH, 0, 0, 0)
            heading.setRight(key.left() - MARGIN)
        else:
            key = QRectF(MARGIN, LINE, min(KEY_WIDTH, heading.width()), LINE)
        titles = headings_of(scene)
        write(painter, heading, fitting(titles, heading.width(), TEXT_SIZE, True), bold=True)
        self.hint(heading, titles[0])
        names_migrants = self._draw_key(painter, key)
        for island in range(places.islands):
            self._draw_island(painter, places, island)
        # Nobody in a class can hover over a mark that the key leaves out.
        self._draw_marks(painter, places, names_migrants or not least_text(self))

    def _draw_key(self, painter: QPainter, box: QRectF) -> bool:
        """It names only the marks that are on show. True if it had room for the migrants'."""
        scene, muted = self.scene, theme().muted
        scale = QRectF(box.left(), box.top(), SHADES_WIDTH, LINE)
        write(painter, scale, f"{PALEST:.0%}", colour=muted, size=SMALL)
        painter.drawImage(scale.adjusted(31, 5, -39, -5), shades(np.linspace(PALEST, 1, 50)[None]))
        write(painter, scale, "100%", RIGHT, colour=muted, size=SMALL)
        self.hint(scale, "The greener an animat is, the more of its guesses have been right.")
        rest = box.adjusted(SHADES_WIDTH + 12, 0, 0, 0)
        if scene.champion is not None:
            write(painter, rest, "★ champion", colour=muted, size=SMALL)
        rest.adjust(text_width("★ champion", SMALL) + 10, 0, 0, 0)
        has_room = rest.width() >= 2 * BADGE + text_width(" migrant", SMALL)
        if scene.last_migration is not None and has_room:
            badge(painter, QPointF(rest.left() + BADGE, rest.center().y()), "2")
            write(painter, rest.adjusted(2 * BADGE, 0, 0, 0), " migrant", colour=muted, size=SMALL)
            self.hint(
                rest,
                "A migrant shows the island that it came from, or an arrow to the one that it "
                f"leaves for.\nThe last migration was in generation {scene.last_migration:,}.",
            )
        return has_room

    def _draw_island(self, painter: QPainter, places: IslandLayout, island: int) -> None:
        colours, area, cell = theme(), places.grid(island), places.cell
        if places.named:
            widest = text_width(f"Island {places.islands}", SMALL, bold=True)
            name = "Island " * (widest <= area.width()) + str(island + 1)
            above = QRectF(area.left(), area.top() - NAME_HEIGHT, 90, NAME_HEIGHT)
            write(painter, above, name, colour=colours.colour(island), size=SMALL, bold=True)
        grid = np.full((places.rows, places.columns), np.nan)
        grid.flat[: places.size] = self.scene.accuracy[island]
        painter.drawImage(area, shades(grid))
        self.target(area, island)  # for the pointer's shape
        if cell >= 6:
            left, top = (
                QLineF(area.topLeft(), end) for end in (area.bottomLeft(), area.topRight())
            )
            painter.setPen(pen(colours.paper, 2 if cell >= 14 else 1))
            painter.drawLines(
                [left.translated(line * cell, 0) for line in range(places.columns + 1)]
                + [top.translated(0, line * cell) for line in range(places.rows + 1)]
            )

    def _draw_marks(self, painter: QPainter, places: IslandLayout, of_migrants: bool) -> None:
        scene, colours, cell = self.scene, theme(), places.cell
        for animat in self.selected:
            box = places.box(animat).adjusted(-1, -1, 1, 1)
            frame(painter, box, pen(colours.paper, 4), 2)
            frame(painter, box, pen(colours.ink, 2), 2)
        if self.focused is not None:
            ring = places.box(self.focused).adjusted(-4, -4, 4, 4)
            frame(painter, ring, pen(colours.accent, 1.5, DOTTED))
        migrants = np.flatnonzero(scene.came_from | scene.leaving_for)[:MOST_BADGES].tolist()
        for animat in migrants if of_migrants else ():
            to, box = scene.leaving_for[animat], places.box(animat)
            text = f"→{to}" if to else str(scene.came_from[animat])
            is_champion, has_room = animat == scene.champion, cell >= 2 * BADGE
            # On a small cell's corner it could belong to any of four, but a star needs the centre.
            inset = 0 if is_champion else cell / 2
            at = box.bottomRight() - QPointF(inset, inset)
            badge(painter, at, text, BADGE if has_room and not (is_champion and cell < 20) else 3)
        if scene.champion is not None:
            star = QRectF(-20, -20, 40, 40).translated(places.box(scene.champion).center())
            on_strong = cell >= 10 and scene.accuracy.flat[scene.champion] > 0.8
            ink = colours.paper if on_strong else colours.ink
            write(painter, star, "★", CENTRE, colour=ink, size=min(max(0.75 * cell, SMALL), 30))
