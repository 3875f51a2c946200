"""Several charts together."""

import functools
from dataclasses import replace

from PySide6.QtCore import QMetaMethod, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from cognarium.core.charts import Chart
from cognarium.gui.widgets.charts.chart_view import ChartView
from cognarium.gui.widgets.paint_queue import PaintQueue
from cognarium.gui.widgets.parts import on_paper, put_in_tab_order


class ChartGrid(QWidget):
    """Charts side by side, in rows of at most `columns`."""

    runs_chosen = Signal(object, object)  # their files, and where on the screen
    sought = Signal(object)  # a time, if `seeks`

    def __init__(self, columns: int = 2, least_height: int = 0, seeks: bool = False) -> None:
        super().__init__()
        self._columns, self._least_height, self._seeks = columns, least_height, seeks
        self.paint_queue = PaintQueue(self)
        self.views: list[ChartView] = []
        self.has_buttons = True  # false where one Save data serves them all
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        on_paper(self)

    def set_columns(self, columns: int) -> None:
        if columns != self._columns:
            self._columns = columns
            for index, view in enumerate(self.views):
                self._grid.addWidget(view, *divmod(index, columns))

    def show_charts(self, charts: tuple[Chart, ...], legends: bool = True) -> None:
        while len(self.views) < len(charts):
            view = ChartView()
            if not self.has_buttons:
                view.save_data.hide()
            view.pointer.seeks = self._seeks
            view.pointer.lists = self.isSignalConnected(QMetaMethod.fromSignal(self.runs_chosen))
            view.pointer.sought.connect(self.sought)
            view.pointer.runs_chosen.connect(self.runs_chosen)
            self._grid.addWidget(view, *divmod(len(self.views), self._columns))
            self.views.append(view)
            if self.has_buttons:
                put_in_tab_order(self.views[-2].save_data if self.views[1:] else self, view)
        for place in range(self._grid.columnCount()):
            self._grid.setColumnStretch(place, int(place < min(len(charts), self._columns)))
        for index, view in enumerate(self.views):
            view.setVisible(index < len(charts))
            if index < len(charts):
                chart = charts[index]
                view.y_label = chart.y_label
                if index % self._columns and chart.y_label == charts[index - 1].y_label:
                    chart = replace(chart, y_label="")
                view.plot.setMinimumHeight(self._height_for(chart))
                view.wants_legend = legends
                self.paint_queue.draw(view, functools.partial(view.show_chart, chart))

    def _height_for(self, chart: Chart) -> int:
        metrics = self.fontMetrics()
        if chart.y_categories:
            return max(len(chart.y_categories) * (metrics.height() + 8) + 60, 130)
        label = metrics.horizontalAdvance(chart.y_label) + 56 if self._least_height else 0
        return max(self._least_height, label, 110)
