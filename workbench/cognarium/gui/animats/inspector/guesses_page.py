"""Guesses against the sequence, with running accuracy and response beside the strategies'."""

import functools
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from cognarium.core.base.values import count_of, listed
from cognarium.core.charts import Numbers
from cognarium.experiments.animats.inspect.explanation import Moment
from cognarium.experiments.animats.inspect.inspection import Life
from cognarium.experiments.animats.model.strategies import strategy_levels
from cognarium.gui.animats.canvas.tapes import draw_guesses
from cognarium.gui.animats.picture import (
    LINE,
    SMALL,
    GrowingPicture,
    fitting,
    polygon,
    wrapped,
    write_lines,
)
from cognarium.gui.widgets.canvas import RIGHT, block, text_width, write
from cognarium.gui.widgets.charts.chart_items import spread
from cognarium.gui.widgets.strokes import DASHED, pen
from cognarium.gui.widgets.theme import theme

CELL, TITLE, AXIS, TICKS, NAMES = 22, 20, 18, 42, 94
SIDE_BY_SIDE_FROM, LEAST_PLOT = 440, 50
POINTS = 120
MEASURES = {"accuracy": "right", "response": "1"}  # and what each counts
SPANS = (30, 100, 300, 1000)
WHOSE = {"Guess": "its", "Intact": "the intact animat's", "Copy": "the copy's"}
MARKS = ("●", "■")


@functools.lru_cache(16)
def running(life: Life, measure: str) -> Numbers:
    """The share so far after each trial."""
    counted = life.guesses == (life.digits if measure == "accuracy" else 1)
    return np.asarray(np.cumsum(counted) / np.arange(1, len(counted) + 1))


def remark_on(measure: str, life: Life, trials: int) -> str:
    """What lies behind the curve, over so many trials."""
    guesses, digits = life.guesses[:trials], life.digits[:trials]
    if measure == "response":
        return f"It guessed 1 on {guesses.sum():,} of {count_of(trials, 'trial')}."
    shares = [
        f"{np.mean(digits[guesses == digit] == digit):.0%} of its {digit}s"
        for digit in (0, 1)
        if digit in guesses
    ]
    return f"It was right with {listed(shares)}."


class PlotArea(NamedTuple):
    """The box of one of the page's two plots, and the lowest share that it shows."""

    box: QRectF
    floor: float  # the share at its foot

    def height_of(self, shares: Numbers) -> Numbers:
        above = np.clip((shares - self.floor) / (1 - self.floor), 0, 1)
        return np.asarray(self.box.bottom() - self.box.height() * above)


class GuessesPage(GrowingPicture):
    """The inspector's page of an animat's guesses and running scores."""

    scene: Moment

    def __init__(self) -> None:
        super().__init__("Guesses, accuracy and response")
        self.plots: dict[str, PlotArea] = {}

    @property
    def _lives(self) -> dict[str, Life]:
        seen = self.scene.seen
        return {"Intact": seen.intact, "Copy": seen.life} if seen.lesioned else {"Guess": seen.life}

    @property
    def _span(self) -> int:
        """The trials on the axis. It widens in steps, so that the first few can be told apart."""
        now, trials = self.scene.trial, len(self.scene.seen.life.digits)
        return min([trials, *(span for span in SPANS if 0 < now <= span)])

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        now = self.scene
        guessers = {name: life.guesses for name, life in self._lives.items()}
        digits = now.seen.life.digits
        draw_guesses(self, painter, QRectF(6, 6, width - 12, CELL), digits, guessers, now.trial)
        top = 8 + CELL * (1 + len(guessers))
        rest, is_wide = QRectF(0, top, width, height - top - AXIS), width >= SIDE_BY_SIDE_FROM
        size = (width / 2, rest.height()) if is_wide else (width, rest.height() / 2)
        for place, measure in enumerate(MEASURES):
            box = QRectF(place * size[0] * is_wide, top + place * size[1] * (not is_wide), *size)
            self._draw_measure(painter, measure, box, remark_lines=2 if is_wide else 1)
            if is_wide or place:
                self._draw_axis(painter, self.plots[measure].box)

    def _draw_axis(self, painter: QPainter, plot: QRectF) -> None:
        axis, muted = QRectF(plot.left(), plot.bottom() + 5, plot.width(), LINE), theme().muted
        write(painter, axis, "Trial 1", colour=muted, size=SMALL)
        write(painter, axis, f"{self._span:,}", RIGHT, colour=muted, size=SMALL)

    def _draw_measure(
        self, painter: QPainter, measure: str, box: QRectF, remark_lines: int
    ) -> None:
        now, span = self.scene, self._span
        curves = {name: running(life, measure) for name, life in self._lives.items()}
        levels = strategy_levels(measure, now.seen.life.digits, now.seen.has_pattern)
        # The first few guesses swing from 0 to 1, and would squash the rest of a long life.
        first = min(span // 20, now.trial - 1) if now.trial else span // 20
        lowest = min(*levels.values(), *(curve[first:span].min() for curve in curves.values()))
        floor = 0.5 if lowest >= 0.52 else 0.25 if lowest >= 0.27 else 0
        area = box.adjusted(TICKS, TITLE + 7, -NAMES, -7)
        if now.seen.lesioned:
            area.adjust(0, LINE, 0, 0)  # for the two lives' scores
        elif area.height() >= LEAST_PLOT + remark_lines * LINE:
            area.adjust(0, remark_lines * LINE, 0, 0)
            remark = remark_on(measure, now.seen.life, now.trial) if now.trial else ""
            if len(lines := wrapped(remark, int(box.width() - 12))) <= remark_lines:
                write_lines(painter, box.topLeft() + QPointF(6, TITLE - 2), lines)
        plot = self.plots[measure] = PlotArea(area, floor)
        self._draw_title(
            painter, measure, curves, QRectF(box.left() + 6, box.top() + 2, box.width() - 14, 16)
        )
        self._draw_levels(painter, plot, levels)
        shown = np.unique(np.append(np.linspace(1, span, POINTS, dtype=int), max(now.trial, 1)))
        x = plot.box.left() + plot.box.width() * (shown - 1) / max(span - 1, 1)
        lived = shown <= now.trial
        for number, curve in enumerate(curves.values()):
            y, colour = plot.height_of(curve[shown - 1]), theme().colour(number)
            painter.setPen(pen(theme().colour(number, 0.45)))
            painter.drawPolyline(polygon(x, y))
            if now.trial:
                painter.setPen(pen(colour, 2))
                painter.drawPolyline(polygon(x[lived], y[lived]))
                head = QRectF(-4, -4, 8, 8).translated(x[lived][-1], y[lived][-1])
                block(painter, head, colour, 0 if number else 4)

    def _draw_title(
        self, painter: QPainter, measure: str, curves: dict[str, Numbers], line: QRectF
    ) -> None:
        trial, title = self.scene.trial, measure.capitalize()
        write(painter, line, title, size=SMALL, bold=True)
        self.hint(line, lambda: self._words(measure, trial or len(self.scene.seen.life.digits)))
        rest = line.adjusted(text_width(title, SMALL, bold=True) + 8, 0, 0, 0)
        if len(curves) > 1:
            rest = line.translated(0, LINE)
        for number, (name, curve) in enumerate(curves.items()):
            share = f"{curve[trial - 1]:.1%}"
            wordings = [f"{name} {share}", share] if len(curves) > 1 else [f"{share} in all"]
            if len(curves) == 1 and 0 < trial < len(curve):
                wordings = [f"{share} so far, and {curve[-1]:.1%} in all", f"{share} so far"]
            words = fitting([f"{MARKS[number]} {each}" for each in wordings], rest.width())
            write(painter, rest, words, colour=theme().colour(number), size=SMALL)
            rest.adjust(text_width(words, SMALL) + 6, 0, 0, 0)

    def _draw_levels(self, painter: QPainter, plot: PlotArea, levels: dict[str, float]) -> None:
        box, muted = plot.box, theme().muted
        block(painter, box, theme().window, 0)
        for share, y in ((plot.floor, box.bottom()), (1, box.top())):
            tick = QRectF(box.left() - TICKS, y - 7, TICKS - 4, 14)
            write(painter, tick, f"{share:.0%}", RIGHT, colour=muted, size=SMALL)
        names = sorted(levels, key=lambda name: -levels[name])
        heights = plot.height_of(np.array([levels[name] for name in names])).tolist()
        places = spread(heights, SMALL + 1, box.top(), box.bottom())
        for name, y, at in zip(names, heights, places, strict=True):
            painter.setPen(pen(muted, 1, DASHED))
            painter.drawLine(QLineF(box.left(), y, box.right(), y))
            painter.setPen(pen(muted))
            painter.drawLine(QLineF(box.right(), y, box.right() + 6, at))
            label = QRectF(box.right() + 7, at - 7, NAMES, 14)
            write(painter, label, name, colour=muted, size=SMALL)
            self.hint(label, f"{name} gives {levels[name]:.2%}.")

    def _words(self, measure: str, trial: int) -> str:
        lines = [f"{measure.capitalize()} by trial {trial:,}"]
        for name, life in self._lives.items():
            whose = WHOSE[name]
            share = running(life, measure)[trial - 1]
            count = f"{round(share * trial):,} of {whose} guesses"
            lines.append(f"{count} had been {MEASURES[measure]} ({share:.2%}).")
        return "\n".join(lines)

    def hint_at(self, at: QPointF) -> str:
        for measure, (box, _) in self.plots.items():
            if box.contains(at / self.scale):
                share = (at.x() / self.scale - box.left()) / box.width()
                return self._words(measure, 1 + round(share * (self._span - 1)))
        return super().hint_at(at)
