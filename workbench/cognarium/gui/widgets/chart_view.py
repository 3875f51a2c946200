"""A `Chart` on screen. Its items are made once and fed new numbers, which keeps frames cheap."""

import html
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QPointF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from cognarium.core.charts import GREY, Chart, Series, bar_places
from cognarium.gui.widgets.canvas import draw_flag
from cognarium.gui.widgets.chart_pointer import ChartPointer
from cognarium.gui.widgets.legend import Legend, look_of, marker_of, pen_of
from cognarium.gui.widgets.parts import column, label, on_paper, say
from cognarium.gui.widgets.theme import theme, tint


def outline(chart: Chart) -> object:
    """All of a chart but its numbers."""
    looks = [(*look_of(series), series.error is series.x_error) for series in chart.series]
    marked = chart.marks and chart.marks.x and (chart.marks.label, chart.marks.height)
    words = (chart.title, chart.x_label, chart.y_label, chart.categories, chart.y_categories)
    return words, looks, chart.references, marked, bool(chart.interventions)


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def sizeHint(self) -> QSize:
        """pyqtgraph would ask for so much that its neighbours got none."""
        least: QSize = self.minimumSize()
        return least


class Flags(pg.UIGraphicsItem):  # type: ignore[misc]
    """Interventions: a line down the chart from a mark at its top."""

    def __init__(self) -> None:
        super().__init__()
        self.places: list[float] = []

    def show_at(self, places: list[float]) -> None:
        self.places = places
        self.update()

    def paint(self, painter: QPainter, *_: Any) -> None:
        to_pixels = painter.transform()
        box = to_pixels.mapRect(self.boundingRect())
        painter.resetTransform()
        for x in {round(to_pixels.map(QPointF(place, 0)).x()) for place in self.places}:
            painter.setPen(tint(theme().ink, 0.35))
            painter.drawLine(QLineF(x, box.top(), x, box.bottom()))
            draw_flag(painter, x + 0.5, box.top())


class ChartView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.title, self.legend = label(bold=True, wrap=True), Legend()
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
        self.marks: Any = None
        self.flags: Any = None
        self.pointer = ChartPointer(self.plot)
        layout = column(self.title, self.legend, self.plot, margin=6)
        layout.setSpacing(1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        on_paper(self)

    def show_chart(self, chart: Chart) -> None:
        if self.chart is None or outline(chart) != outline(self.chart):
            self.rebuild(chart)
        self.chart = self.pointer.chart = chart
        places = bar_places(chart)
        for index, (series, (item, error_bars)) in enumerate(
            zip(chart.series, self.drawn, strict=True)
        ):
            x, y = series.x, series.y
            if series.style == "bars":
                x, width = places[index]
                item.setOpts(x=x, height=np.nan_to_num(y), width=width)
            elif series.style == "steps":
                item.setData(np.repeat(x, 2)[1:], np.repeat(y, 2)[:-1])
            else:
                # A line needs two points, so the first one shows as a dot.
                item.setData(x, y, symbol=marker_of(series) or ("o" if len(x) == 1 else None))
            if error_bars is not None and series.error is not None:
                known = np.isfinite(series.error + y)
                error_bars.setData(x=x[known], y=y[known], height=2 * series.error[known])
            elif error_bars is not None and series.x_error is not None:
                known = np.isfinite(series.x_error + x)
                error_bars.setData(x=x[known], y=y[known], width=2 * series.x_error[known])
        if self.marks is not None and chart.marks:
            self.marks.setXVals(list(chart.marks.x))
        if chart.interventions:
            self.flags.show_at([note.x for note in chart.interventions])
        self.set_ranges(chart)

    def set_ranges(self, chart: Chart) -> None:
        view = self.plot.getViewBox()
        x_range, y_range = chart.x_range, chart.y_range
        if chart.categories:
            # Bars leave no gap for the references' labels, so those get room on the right.
            spare = 0.6 * len(chart.categories) if chart.references and bar_places(chart) else 0
            x_range = (-0.5, len(chart.categories) - 0.5 + spare)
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

    def rebuild(self, chart: Chart) -> None:
        colours = theme()
        say(self.title, chart.title)
        self.setAccessibleName(f"Chart: {chart.title}")
        self.legend.show_entries(chart)
        self.plot.clear()
        self.plot.setBackground(colours.paper)
        self.plot.invertY(bool(chart.y_categories))
        for side, text, names in (
            ("bottom", chart.x_label, chart.categories),
            ("left", chart.y_label, chart.y_categories),
        ):
            axis = self.plot.getAxis(side)
            axis.setPen(colours.line)
            axis.setTextPen(colours.muted)
            axis.setStyle(maxTickLevel=1, hideOverlappingLabels=False)
            axis.setLabel(html.escape(text), color=colours.muted)
            axis.setTicks([list(enumerate(names))] if names else None)
        left = self.plot.getAxis("left")
        left.setGrid(70 if chart.y_categories else False)
        # pyqtgraph drops a name that does not fit the axis, instead of widening it.
        widest = max(map(self.fontMetrics().horizontalAdvance, chart.y_categories), default=0)
        left.setWidth(widest + (34 if chart.y_label else 14) if widest else None)
        self.drawn = [self.add_series(series) for series in chart.series]
        self.marks = None
        if chart.marks and chart.marks.x:
            self.marks = pg.VTickGroup(yrange=[0, chart.marks.height], pen=pg.mkPen(colours.ink))
            self.plot.addItem(self.marks)
        if chart.interventions:
            self.flags = Flags()
            self.plot.addItem(self.flags, ignoreBounds=True)
        self.add_references(chart)

    def add_references(self, chart: Chart) -> None:
        colours = theme()
        bottom, top = chart.y_range or (-np.inf, np.inf)
        for number, reference in enumerate(chart.references):
            line = pg.InfiniteLine(reference.y, 0, pen_of(GREY, dash=1 + number % 2))
            # A label goes on the side of its line that faces away from the other lines.
            is_lowest = reference.y == min(other.y for other in chart.references)
            is_at_top = reference.y > top - 0.08 * (top - bottom)
            end = 0 if reference.labelled_on_left else 1
            pg.InfLineLabel(
                line,
                reference.label.replace("{", "{{").replace("}", "}}"),
                position=end,
                anchors=[(end, 0 if is_lowest or is_at_top else 1)] * 2,
                color=colours.ink,
                fill=tint(colours.paper, 0.7),
            ).textItem.document().setDocumentMargin(1)
            line.setZValue(1)
            self.plot.addItem(line)

    def add_series(self, series: Series) -> tuple[Any, Any]:
        colour = theme().colour(series.colour)
        if series.style == "bars":
            item = pg.BarGraphItem(x=[], height=[], width=0, brush=colour, pen=pg.mkPen(None))
        else:
            line = pen_of(series.colour, series.dash, series.faint)
            item = pg.PlotDataItem(
                pen=None if series.style == "points" else line,
                symbol=marker_of(series),
                symbolSize=7,
                symbolPen=None,
                symbolBrush=line.color(),
                connect="finite",
                antialias=True,
            )
            # Above the references' labels, which must not hide a mean.
            item.setZValue(2 if marker_of(series) else 0)
        self.plot.addItem(item)
        if series.error is None and series.x_error is None:
            return item, None
        error_bars = pg.ErrorBarItem(
            pen=pg.mkPen(theme().ink if series.style == "bars" else colour)
        )
        self.plot.addItem(error_bars)
        return item, error_bars

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.chart:
            chart, self.chart = self.chart, None
            self.show_chart(chart)
