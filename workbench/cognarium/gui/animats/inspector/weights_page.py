"""Each synapse's weight over the life, in a small chart of its own."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from cognarium.core.charts import Numbers
from cognarium.experiments.animats.inspect.anatomy import Anatomy
from cognarium.experiments.animats.inspect.explanation import Moment, signed
from cognarium.experiments.animats.inspect.inspection import RECENT_TRIALS
from cognarium.experiments.animats.inspect.names import SPANS, WHOLE_LIFE, groups_of
from cognarium.gui.animats.picture import LINE, SMALL, GrowingPicture, polygon, wrapped, write_lines
from cognarium.gui.widgets.canvas import RIGHT, block, write
from cognarium.gui.widgets.parts import Picker, column, on_paper, row
from cognarium.gui.widgets.strokes import pen
from cognarium.gui.widgets.theme import theme

LANDSCAPE_FROM, LANDSCAPE_LEAST = 1.6, 420  # width over height, and a width


class WeightCharts(GrowingPicture):
    """Draws a small chart for each of some synapses."""

    page = (340, 260)
    scene: Moment

    def __init__(self) -> None:
        super().__init__("The weights over the life")
        self.synapses: list[int] = []
        self.whole_life = True
        self.plots: dict[int, QRectF] = {}

    @property
    def _recent(self) -> range:
        """Trials, whose weights once they had learned are drawn."""
        return range(max(self.scene.trial - RECENT_TRIALS, 0), self.scene.trial + 1)

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        now, colours, life = self.scene, theme(), self.scene.seen.life
        key = wrapped(self._key(), int(width - 12))
        height -= LINE * len(key) + 3
        # The synapses into one node make a row, or on a wide page a column.
        abreast = 4 if len(self.synapses) > 8 else min(2, len(self.synapses))
        lines, is_wide = (
            math.ceil(len(self.synapses) / abreast),
            width > max(LANDSCAPE_FROM * height, LANDSCAPE_LEAST),
        )
        columns, rows = (lines, abreast) if is_wide else (abreast, lines)
        across, down = (width - 6) / columns, min(height / rows, 110)
        recent = np.array([now.seen.stretch.weights_after(trial) for trial in self._recent])
        self.plots = {}
        for place, synapse in enumerate(self.synapses):
            line, at = divmod(place, abreast)[:: -1 if is_wide else 1]
            name = QRectF(6 + at * across, line * down, across - 6, LINE)
            plot = self.plots[synapse] = QRectF(
                name.left(), name.bottom(), across - 6, down - LINE - 2
            )
            words = now.seen.anatomy.synapse_name(synapse).replace("put", "").replace(" ", "")
            write(painter, name, words, size=SMALL, colour=colours.muted)
            if across > 130:
                write(painter, name, signed(now.learned[synapse]), RIGHT, size=SMALL)
            block(painter, plot, colours.window, 2)
            painter.setPen(pen(colours.line))
            painter.drawLine(
                QLineF(plot.left(), plot.center().y(), plot.right(), plot.center().y())
            )
            height_of = partial(self._heights, plot)
            if self.whole_life:
                self._draw_band(painter, plot, life.lowest[:, synapse], life.highest[:, synapse])
                x = plot.left() + plot.width() * now.trial / len(life.digits)
                painter.setPen(pen(colours.muted))
                painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()))
            else:
                xs = plot.left() + plot.width() * np.arange(len(recent)) / RECENT_TRIALS
                painter.setPen(pen(colours.colour(0)))
                painter.drawPolyline(polygon(xs, height_of(recent[:, synapse])))
                x = xs[-1]
            dot = QRectF(-2.5, -2.5, 5, 5).translated(x, float(height_of(recent[-1, synapse])))
            block(painter, dot, colours.ink)
        write_lines(painter, QPointF(6, height), key)

    def _heights(self, plot: QRectF, weights: Numbers) -> Numbers:
        reach = (plot.height() / 2 - 2) / self.scene.seen.life.largest_weight
        return plot.center().y() - reach * weights

    def _draw_band(
        self, painter: QPainter, plot: QRectF, lowest: Numbers, highest: Numbers
    ) -> None:
        """Smoothing so ragged an outline would take most of a frame."""
        if len(lowest) == 1:
            lowest, highest = np.repeat(lowest, 2), np.repeat(highest, 2)
        x = plot.left() + (plot.width() - 1) / (len(lowest) - 1) * np.arange(len(lowest))
        y = self._heights(plot, np.concatenate([highest, lowest[::-1]]))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(pen(theme().colour(0), 0 if self.scale < 1.5 else 1))
        painter.setBrush(theme().colour(0, 0.35))
        painter.drawPolygon(polygon(np.concatenate([x, x[::-1]]), y), Qt.FillRule.WindingFill)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _key(self) -> str:
        life = self.scene.seen.life
        first, last = (
            (1, len(life.digits)) if self.whole_life else (self._recent[0], self._recent[-1])
        )
        limit = f"{life.largest_weight:,.{0 if life.largest_weight >= 100 else 2}f}"
        trials = f"trials {first:,} to {last:,}"
        axes = f"Each chart shows a weight from −{limit} to +{limit}, over {trials}."
        return f"{axes} The dot is now." + " A band means that it keeps swinging." * self.whole_life

    def hint_at(self, at: QPointF) -> str:
        at = at / self.scale
        for synapse, plot in self.plots.items():
            if plot.adjusted(0, -LINE, 0, 0).contains(at):
                there = self._words_at(synapse, (at.x() - plot.left()) / plot.width())
                return f"{self.scene.synapse_words(synapse)}\n{there}"
        return ""

    def _words_at(self, synapse: int, share: float) -> str:
        life = self.scene.seen.life
        if not self.whole_life:
            trial = self._recent[min(round(share * RECENT_TRIALS), len(self._recent) - 1)]
            weight = self.scene.seen.stretch.weights_after(trial)[synapse]
            return f"After trial {trial:,} it was {signed(weight, 4)}."
        at = round(share * (len(life.lowest) - 1))
        trials = f"{at * life.span + 1:,} to {min((at + 1) * life.span, len(life.digits)):,}"
        low, high = (signed(bound[at, synapse], 4) for bound in (life.lowest, life.highest))
        return f"In trials {trials} it ranged from {low} to {high}."


class WeightsPage(QWidget):
    """The inspector's page of weights over a life."""

    def __init__(self) -> None:
        super().__init__()
        self._groups: dict[str, tuple[str, list[int]]] = {}
        self.charts, self._span, self._group = WeightCharts(), Picker("Trials"), Picker("Synapses")
        self._span.offer(SPANS)
        layout = column(row(self._span, self._group, margin=3), self.charts)
        layout.setSpacing(0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        on_paper(self)
        for picker in (self._span, self._group):
            picker.currentIndexChanged.connect(lambda: self._on_chosen())

    def offer(self, anatomy: Anatomy) -> None:
        self._groups = groups_of(anatomy)
        names = {key: name for key, (name, _) in self._groups.items()}
        self._group.offer(names, self._group.currentData())
        self._group.setVisible(len(names) > 1)

    def show_scene(self, now: Moment) -> None:
        self.charts.show_scene(now)

    def _on_chosen(self) -> None:
        self.charts.synapses = self._groups.get(self._group.currentData(), ("", []))[1]
        self.charts.whole_life = self._span.currentData() == WHOLE_LIFE
        self.charts.update()
