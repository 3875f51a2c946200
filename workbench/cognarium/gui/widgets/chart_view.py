"""A `Chart` on screen. Its items are made once and fed new numbers, which keeps frames cheap."""

import html
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from cognarium.core.charts import GREY, Chart, Series, bar_places
from cognarium.gui.widgets.legend import Legend, marker_of, pen_of
from cognarium.gui.widgets.parts import column, label, on_paper
from cognarium.gui.widgets.theme import theme, tint


def outline(chart: Chart) -> object:
    """All of a chart but its numbers."""
    looks = [(s.label, s.colour, s.style, s.dash, s.faint, s.error is None) for s in chart.series]
    marked = bool(chart.marks and chart.marks.x)
    words = (chart.title, chart.x_label, chart.y_label, chart.categories)
    return words, looks, chart.references, marked


class ChartView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.title, self.legend = label(bold=True, wrap=True), Legend()
        self.plot = pg.PlotWidget(background=None, enableMenu=False)
        self.plot.setMouseEnabled(x=False, y=False)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.hideButtons()
        self.plot.getPlotItem().setContentsMargins(0, 6, 10, 0)
        self.plot.setMinimumSize(160, 110)
        self.drawn: list[tuple[Any, Any]] = []
        self.marks: Any = None
        layout = column(self.title, self.legend, self.plot, margin=6)
        layout.setSpacing(1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        on_paper(self)

    def show_chart(self, chart: Chart) -> None:
        if self.chart is None or outline(chart) != outline(self.chart):
            self.rebuild(chart)
        self.chart = chart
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
                item.setData(x, y)
            if error_bars is not None and series.error is not None:
                known = np.isfinite(series.error + y)
                error_bars.setData(x=x[known], y=y[known], height=2 * series.error[known])
        if self.marks is not None and chart.marks:
            self.marks.setXVals(list(chart.marks.x))
        self.set_ranges(chart)

    def set_ranges(self, chart: Chart) -> None:
        view = self.plot.getViewBox()
        x_range = (-0.5, len(chart.categories) - 0.5) if chart.categories else chart.x_range
        if x_range:
            view.setXRange(*x_range, padding=0.02)
        else:
            view.enableAutoRange(x=True)
        if chart.y_range:
            view.setYRange(*chart.y_range, padding=0.04)
        else:
            view.enableAutoRange(y=True)

    def rebuild(self, chart: Chart) -> None:
        colours = theme()
        self.title.setText(chart.title)
        self.setAccessibleName(f"Chart: {chart.title}")
        self.legend.show_entries(chart)
        self.plot.clear()
        self.plot.setBackground(colours.paper)
        for side, text in (("bottom", chart.x_label), ("left", chart.y_label)):
            axis = self.plot.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(colours.line)
            axis.setTextPen(colours.muted)
            axis.setStyle(maxTickLevel=1, hideOverlappingLabels=False)
            axis.setLabel(html.escape(text), color=colours.muted)
        ticks = [list(enumerate(chart.categories))] if chart.categories else None
        self.plot.getAxis("bottom").setTicks(ticks)
        self.drawn = [self.add_series(series) for series in chart.series]
        self.marks = None
        if chart.marks and chart.marks.x:
            self.marks = pg.VTickGroup(yrange=[0, 0.07], pen=pg.mkPen(colours.ink))
            self.plot.addItem(self.marks)
        for number, reference in enumerate(chart.references):
            line = pg.InfiniteLine(reference.y, 0, pen_of(GREY, dash=1 + number % 2))
            # Neighbouring lines put their labels at opposite ends.
            at_right = number % 2 == 0
            pg.InfLineLabel(
                line,
                reference.label.replace("{", "{{").replace("}", "}}"),
                position=float(at_right),
                anchors=[(float(at_right), 0)] * 2,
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
        self.plot.addItem(item)
        if series.error is None:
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


class ChartGrid(QWidget):
    """Charts side by side, in rows of at most `columns`."""

    def __init__(self, columns: int = 2, least_height: int = 0) -> None:
        super().__init__()
        self.columns, self.least_height = columns, least_height
        self.views: list[ChartView] = []
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setSpacing(0)
        on_paper(self)

    def show_charts(self, charts: tuple[Chart, ...]) -> None:
        while len(self.views) < len(charts):
            view = ChartView()
            view.setMinimumHeight(self.least_height)
            self.grid.addWidget(view, *divmod(len(self.views), self.columns))
            self.views.append(view)
        for place in range(self.columns):
            self.grid.setColumnStretch(place, int(place < len(charts)))
        for index, view in enumerate(self.views):
            view.setVisible(index < len(charts))
            if index < len(charts):
                view.show_chart(charts[index])
