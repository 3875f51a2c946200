"""Any of a study's tables."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QModelIndex, Signal

from cognarium.core.output.terms import terms_in
from cognarium.gui.services.jobs import Jobs
from cognarium.gui.shell.results.page import ResultsPage
from cognarium.gui.widgets.parts import Picker, button, column, enable, row, say
from cognarium.gui.widgets.saving import ExportControls
from cognarium.gui.widgets.table_view import TableView

if TYPE_CHECKING:
    import pandas as pd

    from cognarium.core.analysis.results import Analysis

RUNS_HINT = "Double-click a run to watch it. Settings that do not vary are shown only in the file."


class TablesPage(ResultsPage):
    """Shows whichever table the user picks."""

    run_chosen = Signal(object)  # a StoredRun
    save_asked = Signal(str)  # a table's name

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self.name = Picker("Table", 10)
        self.name.activated.connect(self.refresh)
        self._save = button("Save table…", lambda: self.save_asked.emit(self.name.currentData()))
        self.table = TableView("Table", offers_data=False)
        self.table.details = ("seed",)
        self.table.activated.connect(self._on_activated)
        self.content.setLayout(column(self.table))
        layout = column(
            row(self.name, 1, ExportControls(self._save)), self.remark, self.content, 0, margin=10
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def offer(self, analysis: "Analysis") -> None:
        self.table.cells.names = analysis.experiment.names
        self.name.offer({name: name for name in analysis.table_names}, self.name.currentData())

    def work_for(self, analysis: "Analysis") -> Callable[[], Any]:
        name = self.name.currentData()
        return lambda: (name, analysis, analysis.table(name))

    def present(self, result: tuple[str, "Analysis", "pd.DataFrame | str"]) -> None:
        name, analysis, table = result
        self._runs = analysis.data.runs if name == "runs" else []
        enable(self._save, "These runs cannot fill this table." * isinstance(table, str))
        self.table.setVisible(not isinstance(table, str))
        if isinstance(table, str):
            say(self.remark, table)
            return
        words = RUNS_HINT if name == "runs" else table.attrs.get("note", "")
        if name == "runs":
            fixed = set(analysis.data.settings) - set(analysis.data.factors)
            table = table.drop(columns=list(fixed))
        if "published_F" in table:
            names = list(table.columns.drop("published_F"))
            if table["published_F"].notna().any():
                names.insert(names.index("F") + 1, "published_F")
            table = table[names]
        say(self.remark, f"{words} {terms_in(words, *map(str, table.columns))}".strip())
        self.table.show_frame(table)

    def _on_activated(self, index: QModelIndex) -> None:
        if self._runs:
            self.run_chosen.emit(self._runs[index.row()])
