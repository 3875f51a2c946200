"""A file's preview, with the mapping that the user confirms or corrects."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from cognarium.core.base.errors import explain
from cognarium.core.base.files import write_whole
from cognarium.core.base.lazy import importing
from cognarium.core.people.layout import Layout, layout_text, read_layout
from cognarium.core.people.task import OpenedTable, TaskData
from cognarium.gui.services.jobs import Job, Latest
from cognarium.gui.services.services import Services
from cognarium.gui.shell.people.mapping_form import MappingForm
from cognarium.gui.shell.people.notices import NoticeList
from cognarium.gui.widgets.parts import button, column, enable, label, note, remark, row
from cognarium.gui.widgets.saving import ExportControls, ask_where
from cognarium.gui.widgets.table_view import TableView

if TYPE_CHECKING:
    from cognarium.core.people.preview import Preview

MAPPINGS = {".toml": "Mapping"}


class ImportPage(QWidget):
    """Reads the file anew, in a worker, after each change of the mapping."""

    confirmed = Signal(object)  # Choices
    left = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self.worker = services, Latest(services.jobs)
        self.preview: Preview | None = None
        self._title, self.form = label(bold=True, wrap=True), MappingForm()
        self.table = TableView("The file's first rows", offers_data=False)
        self.table.setMinimumHeight(70)
        self.status, self.notices = note(), NoticeList(most_lines=5)
        self.use = button("Use these data", self._on_use, "check")
        self.save = button("Save the mapping…", self._on_save)
        self.load = button("Load a mapping…", self._on_load)
        buttons = row(
            self.load, ExportControls(self.save), 1, button("Cancel", self.left.emit), self.use
        )
        layout = column(
            self._title, self.form, self.table, self.status, self.notices, buttons, margin=8
        )
        layout.setStretchFactor(self.table, 1)
        self.setLayout(layout)
        self.form.edited.connect(lambda: self._read(self.form.mapping()))

    def show_table(self, opened: OpenedTable, task: TaskData) -> None:
        self._opened, self._task, self.preview = opened, task, None
        self._title.setText(f"Check how {opened.name} is read, and correct whatever is wrong.")
        self.table.show_rows((), ())
        self.form.hide()
        self.form.filter.clear()
        self._read(Layout())

    def _read(self, given: Layout | Path) -> None:
        opened, task = self._opened, self._task

        def work() -> "Preview":
            with importing():
                from cognarium.core.people.preview import preview_of
            layout = (
                read_layout(given, task.name, task.columns) if isinstance(given, Path) else given
            )
            return preview_of(opened, task, layout)

        self._enable_buttons("The file has not been read yet.")
        remark(self.status, "", "Reading…")
        self.worker.start(Job(work, self._on_preview, self._on_refused))

    def _on_preview(self, preview: "Preview") -> None:
        self.preview, choices = preview, preview.choices
        self.form.show_preview(preview, self._task.columns)
        self.form.show()
        roles, parts = self._task.columns.roles, preview.layout.columns.items()
        by_column = {name: roles[role].label for role, name in parts}
        headings = [
            f"{it}\n({by_column[it]})" if it in by_column else f"{it}\n" for it in preview.headings
        ]
        self.table.show_rows(headings, preview.rows)
        problem = preview.problem and preview.problem.removesuffix(".") + "."
        remark(self.status, problem, self._task.summary(choices) if choices else "")
        self.notices.show_notices(choices.notices if choices else ())
        self._enable_buttons("" if choices else "First correct the mistake that is shown above.")

    def _enable_buttons(self, why_not: str) -> None:
        for each in (self.use, self.save):
            enable(each, why_not)

    def _on_refused(self, error: Exception) -> None:
        """A mapping that cannot be loaded leaves the one that was there."""
        if self.preview:
            self._on_preview(self.preview)
            self._services.messages.show_error(error)
        else:
            remark(self.status, explain(error))

    def _on_use(self) -> None:
        assert self.preview
        self.confirmed.emit(self.preview.choices)

    def _on_save(self) -> None:
        if self.preview and (path := ask_where(self, "mapping", MAPPINGS)):
            content = layout_text(self.preview.layout, self._task.name).encode()
            self._services.exporter.write(path, lambda: write_whole(path, content))

    def _on_load(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "Load a mapping", "", "Mappings (*.toml)")[0]:
            self._read(Path(path))
