"""A `Figure` on screen, or the reason that there is none."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from cognarium.core.charts import Figure
from cognarium.core.readouts.chart_data import chart_columns
from cognarium.gui.widgets.charts.chart_grid import ChartGrid
from cognarium.gui.widgets.charts.legend import Legend, series_entries
from cognarium.gui.widgets.parts import button, column, label, note, row, say
from cognarium.gui.widgets.saving import SAVE_DATA, Dataset, ExportControls, ask_to_save


class FigureView(QWidget):
    """Shows a figure's charts and caption, or the reason that there is none."""

    def __init__(
        self, least_height: int = 200, save: Callable[[Figure], object] | None = None
    ) -> None:
        super().__init__()
        self.figure: Figure | None = None
        self._title, self._caption = label(bold=True, wrap=True), note()
        self._legend, self.charts = Legend(), ChartGrid(least_height=least_height)
        self.charts.has_buttons = False
        self.save_data = button(SAVE_DATA, lambda: ask_to_save(self, *self.datasets()))
        self.save = button("Save figure…", lambda: save and self.figure and save(self.figure))
        self._can_save = save is not None
        heading = row(self._title, ExportControls(self.save_data, self.save))
        heading.setStretch(0, 1)
        layout = column(heading, self._legend, self.charts, self._caption)
        layout.setSpacing(2)
        self.setLayout(layout)
        self._show_buttons()

    def datasets(self) -> list[Dataset]:
        if not (self.figure and self.figure.charts):
            return []
        return [Dataset(self.figure.title, partial(chart_columns, self.figure.charts))]

    def show_figure(self, figure: Figure | str) -> None:
        self.figure = None if isinstance(figure, str) else figure
        self._show_buttons()
        say(self._title, self.figure.title if self.figure else "")
        say(self._caption, figure if isinstance(figure, str) else figure.caption)
        alignment = Qt.AlignmentFlag
        self._caption.setAlignment(alignment.AlignLeft if self.figure else alignment.AlignCenter)
        charts = self.figure.charts if self.figure else ()
        self.charts.setVisible(bool(charts))
        keys = [series_entries(chart) for chart in charts]
        fullest = max(keys, key=len, default=[])
        shared = len(charts) > 1 and all(entry in fullest for key in keys for entry in key)
        self._legend.show_entries(fullest * shared)
        self.charts.set_columns(self.figure.columns if self.figure else 1)
        self.charts.show_charts(charts, legends=not shared)

    def _show_buttons(self) -> None:
        self.save_data.setVisible(bool(self.datasets()))
        self.save.setVisible(self._can_save and bool(self.datasets()))
