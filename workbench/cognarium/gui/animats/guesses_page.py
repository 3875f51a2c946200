"""Guesses against the sequence, with running accuracy and response beside the strategies'."""

import functools

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from cognarium.core.charts import Numbers
from cognarium.experiments.animats.explanation import Moment
from cognarium.experiments.animats.inspection import Life
from cognarium.experiments.animats.strategies import strategy_levels
from cognarium.gui.animats.picture import SMALL, Picture, pen, polygon
from cognarium.gui.animats.tapes import draw_guesses
from cognarium.gui.widgets.canvas import CENTRE, RIGHT, block, write
from cognarium.gui.widgets.theme import theme

CELL, TITLE, AXIS, TICKS, NAMES, LINE = 20, 20, 18, 38, 84, 12
POINTS = 120
MEASURES = {"accuracy": "Share right", "response": "Share guessing 1"}
MARKS = ("●", "■")


@functools.lru_cache(16)
def running(life: Life, measure: str) -> Numbers:
    """The share so far after each trial."""
    counted = life.guesses == (life.digits if measure == "accuracy" else 1)
    return np.asarray(np.cumsum(counted) / np.arange(1, len(counted) + 1))


def spaced(wanted: list[float], top: float, bottom: float) -> list[float]:
    """Heights for labels that are given from the top down, moved so that none overlap."""
    heights: list[float] = []
    for height in wanted:
        heights.append(max(height, heights[-1] + LINE if heights else top))
    return [min(y, bottom - LINE * (len(heights) - 1 - n)) for n, y in enumerate(heights)]


class GuessesPage(Picture):
    scene: Moment

    def __init__(self) -> None:
        super().__init__("Guesses, accuracy and response")
        self.plots: dict[str, QRectF] = {}

    @property
    def lives(self) -> dict[str, Life]:
        seen = self.scene.seen
        return {"Intact": seen.intact, "Copy": seen.life} if seen.lesioned else {"Guess": seen.life}

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        now, muted = self.scene, theme().muted
        guessers = {name: life.guesses for name, life in self.lives.items()}
        digits = now.seen.life.digits
        draw_guesses(self, painter, QRectF(6, 6, width - 12, CELL), digits, guessers, now.trial)
        top = 8 + CELL * (1 + len(guessers))
        each = (height - top - AXIS) / len(MEASURES)
        for place, measure in enumerate(MEASURES):
            self.draw_measure(painter, measure, QRectF(0, top + place * each, width, each))
        axis = QRectF(TICKS, height - AXIS, width - TICKS - NAMES, AXIS - 2)
        write(painter, axis, "1", colour=muted, size=SMALL)
        write(painter, axis, "Trial", CENTRE, colour=muted, size=SMALL)
        write(painter, axis, f"{len(digits):,}", RIGHT, colour=muted, size=SMALL)

    def draw_measure(self, painter: QPainter, measure: str, box: QRectF) -> None:
        now, colours, trials = self.scene, theme(), len(self.scene.seen.life.digits)
        curves = {name: running(life, measure) for name, life in self.lives.items()}
        levels = strategy_levels(measure, float(now.seen.life.digits.mean()))
        # The first few guesses swing from 0 to 1, and would squash the rest.
        lowest = min(*levels.values(), *(curve[trials // 20 :].min() for curve in curves.values()))
        floor = 0.5 if lowest >= 0.52 else 0.25 if lowest >= 0.27 else 0
        plot = self.plots[measure] = box.adjusted(TICKS, TITLE + 5, -NAMES, -3)

        def height_of(share: Numbers | float) -> Numbers:
            return np.asarray(
                plot.bottom() - plot.height() * np.clip((share - floor) / (1 - floor), 0, 1)
            )

        title = QRectF(6, box.top() + 2, box.width() - 12, TITLE - 4)
        write(
            painter, title, MEASURES[measure] + " so far" * (len(curves) == 1), size=12, bold=True
        )
        block(painter, plot, colours.window, 0)
        for share in (floor, 1):
            tick = QRectF(0, float(height_of(share)) - 7, TICKS - 3, 14)
            write(painter, tick, f"{share:.0%}", RIGHT, colour=colours.muted, size=SMALL)
        heights = [float(height_of(level)) for level in sorted(levels.values(), reverse=True)]
        names = sorted(levels, key=lambda name: -levels[name])
        for name, level, at in zip(
            names, heights, spaced(heights, plot.top(), plot.bottom()), strict=True
        ):
            painter.setPen(pen(colours.muted, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(plot.left(), level, plot.right(), level))
            painter.setPen(pen(colours.muted))
            painter.drawLine(QLineF(plot.right(), level, plot.right() + 6, at))
            label = QRectF(plot.right() + 7, at - 7, NAMES, 14)
            write(painter, label, name, colour=colours.muted, size=SMALL)
            self.hint(label, f"{name}: {levels[name]:.2%}")

        shown = np.unique(np.append(np.linspace(1, trials, POINTS, dtype=int), max(now.trial, 1)))
        x, lived = plot.left() + plot.width() * (shown - 1) / max(trials - 1, 1), shown <= now.trial
        for number, (name, curve) in enumerate(curves.items()):
            y, colour = height_of(curve[shown - 1]), colours.colour(number)
            painter.setPen(pen(colours.colour(number, 0.45)))
            painter.drawPolyline(polygon(x, y))
            if not now.trial:
                continue
            painter.setPen(pen(colour, 2))
            painter.drawPolyline(polygon(x[lived], y[lived]))
            head = QRectF(-4, -4, 8, 8).translated(x[lived][-1], y[lived][-1])
            block(painter, head, colour, 0 if number else 4)
            words = (
                f"{MARKS[number]} {name + ' ' if len(curves) > 1 else ''}{curve[now.trial - 1]:.0%}"
            )
            if len(curves) == 1:
                words = f"{MARKS[number]} {curve[now.trial - 1]:.1%}"
            beside = title.adjusted(0, 0, -92 * (len(curves) - 1 - number), 0)
            write(painter, beside, words, RIGHT, colour=colour, size=12)

    def hint_at(self, at: QPointF) -> str:
        for measure, plot in self.plots.items():
            if plot.contains(at / self.scale):
                share = (at.x() / self.scale - plot.left()) / plot.width()
                trial = 1 + round(share * (len(self.scene.seen.life.digits) - 1))
                lines = [f"{MEASURES[measure]} by trial {trial:,}"]
                for name, life in self.lives.items():
                    who = f"{name}: " if self.scene.seen.lesioned else ""
                    lines.append(f"{who}{running(life, measure)[trial - 1]:.2%}")
                return "\n".join(lines)
        return super().hint_at(at)
