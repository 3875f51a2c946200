"""The tables `events` and `series`, of which only the first rows are ever held."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from cognarium.core.base.errors import explain
from cognarium.core.base.lazy import importing
from cognarium.core.base.values import capitalised, count_of
from cognarium.core.experiment import Experiment
from cognarium.core.readouts.readout import EVENTS, SERIES
from cognarium.core.user_code.consent import require_agreed
from cognarium.core.user_code.errors import UnagreedCodeError
from cognarium.gui.services.jobs import Job, Latest
from cognarium.gui.services.services import Services
from cognarium.gui.widgets.parts import (
    Picker,
    button,
    column,
    enable,
    note,
    on_paper,
    remark,
    row,
    tooltip,
)
from cognarium.gui.widgets.saving import ExportControls
from cognarium.gui.widgets.table_view import TableView

if TYPE_CHECKING:
    import pandas as pd

    from cognarium.core.readouts.run_table import ListedRun, RunTable

TAB_TITLE = "Events and series"
ROWS_SHOWN = 1000
REST_MS = 1000
TITLES = {EVENTS: "Events: every decision", SERIES: "Series: the curves"}


class RowsSource(NamedTuple):
    """The runs whose rows the page shows."""

    experiment: Experiment
    planned: int  # how many runs there are to choose among
    # Called in the GUI thread, it gives a function that lists the runs in a worker.
    lister: Callable[[], Callable[[], Sequence["ListedRun"]]]


def number_box(name: str) -> QSpinBox:
    """0 stands for no choice."""
    box = QSpinBox(prefix=f"{name} ")
    box.setKeyboardTracking(False)
    box.setAccessibleName(name)
    box.hide()
    return box


class RowsPage(QWidget):
    """Shows how a table begins, and saves all of it."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self.worker = services, Latest(services.jobs)
        self._source: RowsSource | None = None
        self._shown: pd.DataFrame | None = None
        self._is_stale = False
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._catch_up)
        self.name = Picker("Table", 16)
        self.name.offer(TITLES)
        self.run, self.agent = number_box("Run"), number_box("Agent")
        self.run.setSpecialValueText("All runs")
        self.run.setToolTip(
            tooltip("Runs are numbered as in the table “runs”, on the Tables page.")
        )
        for changed in (self.name.activated, self.run.valueChanged, self.agent.valueChanged):
            changed.connect(self._on_chosen)
        services.messages.code_agreed.connect(self._on_chosen)
        self.save = button("Save all rows…", self._on_save)
        self.remark, self.table = note(), TableView("First rows", offers_data=False)
        choices = row(self.name, self.run, self.agent, 1, ExportControls(self.save))
        layout = column(choices, self.remark, self.table, 0, margin=10)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        on_paper(self)
        self.start_over()

    def start_over(self) -> None:
        self._source = None
        for box in (self.run, self.agent):
            with QSignalBlocker(box):
                box.setValue(0)
            box.hide()
        self._on_chosen()

    def show_source(self, source: RowsSource) -> None:
        """Given again as its runs grow, it is looked at once a second at most."""
        self._source, self._is_stale = source, True
        self.run.setMaximum(source.planned)
        self.run.setVisible(source.planned > 1)
        self.table.cells.names = source.experiment.names
        if not self._rest.isActive():
            self._catch_up()

    def _on_chosen(self) -> None:
        self.worker.cancel()
        self._rest.stop()
        self._shown, self._is_stale = None, True
        self.table.hide()
        enable(self.save, "There are no rows to save yet.")
        remark(self.remark, "", "Working…")
        self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def hideEvent(self, event: QHideEvent) -> None:
        self._is_stale |= self.worker.busy
        self.worker.cancel()
        self._rest.stop()

    def _opener(self, source: RowsSource) -> Callable[[], "RunTable"]:
        """For a worker, with the choices as they are now."""
        name, run, agent = self.name.currentData(), self.run.value(), self.agent.value()
        list_runs = source.lister()

        def open_table() -> "RunTable":
            with importing():
                from cognarium.core.readouts.run_table import RunTable, only_run
            runs = [only_run(list_runs(), run, source.planned)] if run else list_runs()
            table = RunTable(name, source.experiment, runs, agent or None)
            require_agreed(table.code())
            return table

        return open_table

    def _catch_up(self) -> None:
        if not (self._source and self._is_stale and self.isVisible()):
            return
        self._rest.start()
        if self.worker.busy:
            return
        self._is_stale, open_table = False, self._opener(self._source)

        def work() -> tuple["RunTable", "pd.DataFrame", bool]:
            table = open_table()
            return table, *table.first(ROWS_SHOWN, lambda: not job.cancelled)

        job = Job(work, self._on_rows, self._on_error)
        self.worker.start(job)

    def _on_rows(self, result: tuple["RunTable", "pd.DataFrame", bool]) -> None:
        table, rows, has_more = result
        if table.agents:
            noun = capitalised(table.readout.agent_noun)
            with QSignalBlocker(self.agent):
                self.agent.setMaximum(max(table.agents[-1], self.agent.value()))
            self.agent.setPrefix(f"{noun} ")
            self.agent.setAccessibleName(noun)
            self.agent.setSpecialValueText(table.readout.default_agent)
            self.agent.show()
        words = f"The first {ROWS_SHOWN:,} rows." if has_more else f"{count_of(len(rows), 'row')}."
        remark(self.remark, "", f"{words} Point at a heading to read what its column holds.")
        enable(self.save, "")
        if self._shown is None or not rows.equals(self._shown):  # which keeps the reader's place
            self._shown, self.table.cells.meanings = rows, table.meanings
            is_alone = self._source and self._source.planned == 1
            self.table.show_frame(rows[list(table.own_columns)] if is_alone else rows)
            self.table.show()

    def _on_error(self, error: Exception) -> None:
        self._shown = None
        self.table.hide()
        if isinstance(error, UnagreedCodeError):
            remark(self.remark, "", "Events come by replay, which needs the run's Python code.")
            self._services.messages.show_error(error)
        else:
            remark(self.remark, explain(error))

    def _on_save(self) -> None:
        if self._source:
            self._services.exporter.save_rows(self.name.currentData(), self._opener(self._source))
