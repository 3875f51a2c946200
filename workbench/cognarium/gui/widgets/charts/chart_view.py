"""A `Chart` on screen. Its items are made once and fed new numbers, which keeps frames cheap."""

import html
import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from cognarium.core.charts import GREY, Chart, Numbers, Series, bar_places
from cognarium.core.readouts.chart_data import chart_columns
from cognarium.gui.widgets.charts.chart_items import DirectLabels, Flags, can_label_directly
from cognarium.gui.widgets.charts.chart_pointer import ChartPointer
from cognarium.gui.widgets.charts.legend import Legend, line_width, look_of, marker_of, pen_of
from cognarium.gui.widgets.parts import column, label, magnification, on_paper, row, say
from cognarium.gui.widgets.saving import Dataset, SaveDataButton
from cognarium.gui.widgets.theme import theme, tint

MOST_WIDE_POINTS = 200
BUTTON_SIDE = 20
LISTING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


def outline(chart: Chart) -> object:
    """All of a chart but its numbers."""
    looks = [(*look_of(series), series.error is series.x_error) for series in chart.series]
    marked = chart.marks and chart.marks.x and (chart.marks.label, chart.marks.height)
    words = (chart.title, chart.x_label, chart.y_label, chart.categories, chart.y_categories)
    return words, looks, chart.references, marked, bool(chart.interventions)


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """A pyqtgraph plot that asks for little room."""

    def sizeHint(self) -> QSize:
        """pyqtgraph would ask for so much that its neighbours got none."""
        least: QSize = self.minimumSize()
        return least


def is_same(series: Series, other: Series) -> bool:
    def numbers(of: Series) -> list[bytes]:
        return [each.tobytes() for each in (of.x, of.y, of.error, of.x_error) if each is not None]

    return numbers(series) == numbers(other)


def thinned(x: Numbers, y: Numbers) -> tuple[Numbers, Numbers]:
    """A wide line costs too much for each point to have them all. Both ends are kept."""
    if len(x) <= MOST_WIDE_POINTS:
        return x, y
    # A power of two, so that the points kept seldom change as a curve grows.
    stride = 2 ** math.ceil(math.log2(len(x) / MOST_WIDE_POINTS))
    kept = np.append(np.arange(0, len(x) - 1, stride), len(x) - 1)
    return x[kept], y[kept]


class ChartView(QWidget):
    """Draws one chart, with its title and legend."""

    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.title, self._legend = label(bold=True, wrap=True), Legend()
        self.plot = Plot(background=None, enableMenu=False)
        self.plot.setMouseEnabled(x=False, y=False)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.hideButtons()
        # Only now: on an axis with a label, this call itself rescales the ticks by 1,000 or more.
        for side in ("bottom", "left"):
            self.plot.getAxis(side).enableAutoSIPrefix(False)
        self.plot.getPlotItem().setContentsMargins(0, 6, 10, 0)
        self.plot.setMinimumSize(160, 110)
        self.drawn: list[tuple[Any, Any]] = []
        self._marks: Any = None
        self._flags: Any = None
        self.labels: DirectLabels | None = None
        self.wants_legend = True
        self.pointer = ChartPointer(self.plot)
        self.plot.getViewBox().sigResized.connect(self._on_resized)
        self.y_label = ""  # one that a neighbour shows for it
        self.save_data = SaveDataButton(self.datasets)
        # No taller than a line of the title, which would take room from the plot.
        self.save_data.setFixedSize(BUTTON_SIDE + 4, BUTTON_SIDE)
        heading = row(self.title, 0, self.save_data)
        heading.setStretch(0, 1)
        layout = column(heading, self._legend, self.plot, margin=6)
        layout.setSpacing(1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        on_paper(self)

    def datasets(self) -> list[Dataset]:
        if self.chart is None:
            return []
        chart = replace(self.chart, y_label=self.chart.y_label or self.y_label)
        title = chart.title or chart.y_label or chart.x_label
        return [Dataset(title, partial(chart_columns, [chart]))]

    def show_chart(self, chart: Chart) -> None:
        shown = self.chart if self.chart and outline(chart) == outline(self.chart) else None
        if shown is None:
            self._rebuild(chart)
        self.chart = self.pointer.chart = chart
        policy = Qt.FocusPolicy
        self.setFocusPolicy(policy.TabFocus if self.pointer.offers_runs else policy.NoFocus)
        places = bar_places(chart)
        for index, (series, (item, error_bars)) in enumerate(
            zip(chart.series, self.drawn, strict=True)
        ):
            if shown and is_same(series, shown.series[index]):
                continue
            x, y = thinned(series.x, series.y) if self._is_large else (series.x, series.y)
            if series.style == "bars":
                x, width = places[index]
                item.setOpts(x=x, height=np.nan_to_num(y), width=width)
            elif series.style == "steps":
                item.setData(np.repeat(x, 2)[1:], np.repeat(y, 2)[:-1])
            else:
                item.setData(x, y)
                # A line needs two points, so the first one shows as a dot.
                item.setSymbol(marker_of(series) or ("o" if len(x) == 1 else None))
            x, y = (x if series.style == "bars" else series.x), series.y
            if error_bars is not None and series.error is not None:
                known = np.isfinite(series.error + y)
                error_bars.setData(x=x[known], y=y[known], height=2 * series.error[known])
            elif error_bars is not None and series.x_error is not None:
                known = np.isfinite(series.x_error + x)
                error_bars.setData(x=x[known], y=y[known], width=2 * series.x_error[known])
        if self._marks is not None and chart.marks:
            self._marks.setXVals(list(chart.marks.x))
        if chart.interventions:
            self._flags.show_at([note.x for note in chart.interventions])
        if self.labels:
            self.labels.show_ends(chart)
        self._legend.setVisible(self.wants_legend and bool(self._legend.entries))
        if shown is None or (chart.x_range, chart.y_range) != (shown.x_range, shown.y_range):
            self._set_ranges(chart)

    @property
    def _is_large(self) -> bool:
        return magnification(self) > 1

    def _on_resized(self) -> None:
        if self.chart and self.labels:
            self._set_ranges(self.chart)

    def _set_ranges(self, chart: Chart) -> None:
        view = self.plot.getViewBox()
        x_range, y_range = chart.x_range, chart.y_range
        if chart.categories:
            # Bars leave no gap for the references' labels, so those get room on the right.
            spare = 0.6 * len(chart.categories) if chart.references and bar_places(chart) else 0
            x_range = (-0.5, len(chart.categories) - 0.5 + spare)
        if self.labels and x_range and chart.categories:
            # Labels stand past the last level, unless they would take half of the plot.
            share = min(self.labels.widest / max(view.width(), 1), 0.5)
            span = len(chart.categories) - 0.4
            x_range = (x_range[0], max(x_range[1], x_range[0] + span / (0.97 - share)))
        if chart.y_categories:
            y_range = (-0.5, len(chart.y_categories) - 0.5)
        if x_range:
            view.setXRange(*x_range, padding=0.02)
        else:
            view.enableAutoRange(x=True)
        if y_range:
            view.setYRange(*y_range, padding=0.04)
        else:
            view.enableAutoRange(y=True)

    def _rebuild(self, chart: Chart) -> None:
        colours = theme()
        say(self.title, chart.title)
        self.setAccessibleName(f"Chart: {chart.title}")
        self.save_data.setAccessibleName(f"Save data: {chart.title}")
        self.plot.clear()
        self.labels = None
        if self._is_large and self.wants_legend and can_label_directly(chart):
            self.labels = DirectLabels(self._small_font())
            self.plot.addItem(self.labels, ignoreBounds=True)
        self._legend.show_entries(chart, self.labels is not None)
        self.plot.setBackground(colours.paper)
        self.plot.invertY(bool(chart.y_categories))
        for side, text, names in (
            ("bottom", chart.x_label, chart.categories),
            ("left", chart.y_label, chart.y_categories),
        ):
            axis = self.plot.getAxis(side)
            axis.setPen(colours.line)
            axis.setTextPen(colours.muted)
            axis.setStyle(maxTickLevel=1, hideOverlappingLabels=False, tickFont=self._small_font())
            axis.label.setFont(self._small_font())
            axis.setLabel(html.escape(text), color=colours.muted)
            axis.setTicks([list(enumerate(names))] if names else None)
        left = self.plot.getAxis("left")
        left.setGrid(70 if chart.y_categories else False)
        # pyqtgraph drops a name that does not fit the axis, instead of widening it.
        widest = max(map(self.fontMetrics().horizontalAdvance, chart.y_categories), default=0)
        left.setWidth(widest + (34 if chart.y_label else 14) if widest else None)
        self.drawn = [self._add_series(series) for series in chart.series]
        self._marks = None
        if chart.marks and chart.marks.x:
            self._marks = pg.VTickGroup(yrange=[0, chart.marks.height], pen=pg.mkPen(colours.ink))
            self.plot.addItem(self._marks)
        if chart.interventions:
            self._flags = Flags()
            self.plot.addItem(self._flags, ignoreBounds=True)
        self._add_references(chart)

    def _small_font(self) -> QFont:
        """Within the plot, type grows less than around it, to leave the curves room."""
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * (0.85 if self._is_large else 1))
        return font

    def _add_references(self, chart: Chart) -> None:
        colours = theme()
        bottom, top = chart.y_range or (-np.inf, np.inf)
        for number, reference in enumerate(chart.references):
            line = pg.InfiniteLine(
                reference.y, 0, pen_of(GREY, 1 + number % 2, width=1 + self._is_large)
            )
            line.setZValue(1)
            self.plot.addItem(line)
            if self.labels and not reference.labelled_on_left:
                continue
            # A label goes on the side of its line that faces away from the other lines.
            is_lowest = reference.y == min(other.y for other in chart.references)
            is_at_top = reference.y > top - 0.08 * (top - bottom)
            end = 0 if reference.labelled_on_left else 1
            words = pg.InfLineLabel(
                line,
                reference.label.replace("{", "{{").replace("}", "}}"),
                position=end,
                anchors=[(end, 0 if is_lowest or is_at_top else 1)] * 2,
                color=colours.ink,
                fill=tint(colours.paper, 0.7),
            )
            words.textItem.document().setDocumentMargin(1)
            words.setFont(self._small_font())

    def _add_series(self, series: Series) -> tuple[Any, Any]:
        colour = theme().colour(series.colour)
        if series.style == "bars":
            item = pg.BarGraphItem(x=[], height=[], width=0, brush=colour, pen=pg.mkPen(None))
        else:
            width = line_width(self)
            if series.faint:
                width = max(width - 1, 1) if series.label else 1
            line = pen_of(series.colour, series.dash, series.faint, width)
            item = pg.PlotDataItem(
                pen=None if series.style == "points" else line,
                symbol=marker_of(series),
                symbolSize=round(7 * magnification(self)),
                symbolPen=None,
                symbolBrush=line.color(),
                connect="finite",
                antialias=True,
                dynamicRangeLimit=None,  # a guard for zooming, which costs time
            )
            # Qt draws wide lines far sooner as segments, but would start their dashes anew.
            item.curve.setSegmentedLineMode("on" if width > 1 and not series.dash else "off")
            # Above the references' labels, which must not hide a mean.
            item.setZValue(2 if marker_of(series) else 0)
        self.plot.addItem(item)
        if series.error is None and series.x_error is None:
            return item, None
        error_bars = pg.ErrorBarItem(
            pen=pg.mkPen(
                theme().ink if series.style == "bars" else colour, width=1 + self._is_large
            )
        )
        self.plot.addItem(error_bars)
        return item, error_bars

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in LISTING_KEYS:
            self.pointer.offer_points()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setPen(pg.mkPen(self.palette().highlight().color(), width=2))
                painter.drawRect(self.rect().adjusted(1, 1, -1, -1))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.chart:
            chart, self.chart = self.chart, None
            self.show_chart(chart)
