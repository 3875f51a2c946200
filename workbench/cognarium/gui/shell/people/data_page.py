"""The data in use, and the ways to bring others."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from cognarium.core.base.errors import SettingsError, explain
from cognarium.core.base.files import write_whole
from cognarium.core.base.lazy import importing
from cognarium.core.base.values import capitalised
from cognarium.core.experiment import Download
from cognarium.core.people.choices import Choices
from cognarium.core.people.task import TaskData
from cognarium.gui.services.exporter import CSV
from cognarium.gui.services.fetching import DataOffer
from cognarium.gui.services.services import Services
from cognarium.gui.shell.people.notices import NoticeList
from cognarium.gui.widgets.parts import boxed, button, column, label, note, remark, row, say
from cognarium.gui.widgets.saving import ExportControls, ask_where

TABLES = "Tables (*.csv *.tsv *.txt *.xlsx *.gz *.zip)"
INVITATION = (
    "Which model explains these people, and can you trust that? Drop a CSV or xlsx file of their "
    "choices on this window, in any layout. You will see how it is read before anything is fitted."
)


def save_plain(choices: Choices, task: TaskData, path: Path) -> None:
    with importing():
        from cognarium.core.people.plain import plain_bytes
    write_whole(path, plain_bytes(choices, task.columns))


class DataPage(QWidget):
    """Says what the data hold, or why there are none."""

    table_chosen = Signal(object)  # a Path
    class_chosen = Signal(object)  # a list of Paths
    usual_asked = Signal()
    fit_asked = Signal()

    def __init__(self, services: Services, download: Download | None) -> None:
        super().__init__()
        self._exporter, self._download = services.exporter, download
        self.open = button("Open a file…", self._on_open, "file-table-outline")
        self.hand_ins = button("Open a class's folder…", self._on_class, "account-group-outline")
        self.usual = button(
            "Use the public data",
            self.usual_asked.emit,
        )
        self.usual.hide()
        self.message, self.offer = note("Loading…"), DataOffer(services.fetcher)
        self._source, self.summary = label(bold=True, wrap=True), label(wrap=True)
        self.notices = NoticeList(most_lines=14)
        self.go_on = button("Choose models to fit", self.fit_asked.emit, "arrow-right")
        self.save = button("Save in the plain layout…", self._on_save)
        self._held = boxed(
            column(
                self._source,
                self.summary,
                self.notices,
                row(self.go_on, ExportControls(self.save), 1),
            )
        )
        self._held.hide()
        bringing = row(self.open, self.hand_ins, self.usual, 1)
        layout = column(
            note(INVITATION), bringing, self.message, self.offer, self._held, 1, margin=10
        )
        layout.setSpacing(12)
        self.setLayout(layout)

    def show_choices(
        self, choices: Choices | None, task: TaskData, summary: str, is_usual: bool
    ) -> None:
        self._choices, self._task = choices, task
        self.usual.setVisible(self._download is not None and not is_usual)
        say(self.message, "")
        self.offer.hide()
        self._held.setVisible(choices is not None)
        if choices:
            self._source.setText(capitalised(f"the data come from {choices.source}."))
            self.summary.setText(summary)
            self.notices.show_notices(choices.notices)

    def show_lack(self, error: Exception, is_public: bool) -> None:
        """Fetching would not mend a file of the user's own."""
        problems = error.problems if isinstance(error, SettingsError) else {}
        cause = "; ".join(problems.values()) or explain(error)
        if is_public and self._download and self._download.setting in problems:
            remark(self.message, "", "Or start with the public data, which you can download here.")
            self.message.setToolTip(cause)
        else:
            remark(self.message, cause)
        self.offer.consider(self._download if is_public else None, problems)
        self._held.hide()
        self.usual.hide()

    def _on_open(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "Open people's choices", "", TABLES)[0]:
            self.table_chosen.emit(Path(path))

    def _on_class(self) -> None:
        if path := QFileDialog.getExistingDirectory(self, "The folder of exported games"):
            self.class_chosen.emit([Path(path)])

    def _on_save(self) -> None:
        choices, task = self._choices, self._task
        if choices and (path := ask_where(self, "choices", CSV)):
            self._exporter.write(path, lambda: save_plain(choices, task, path))
