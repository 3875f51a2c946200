"""A read-only table of values."""

import csv
import io
import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    QTimer,
)
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QTableView

from cognarium.core.base.names import with_names
from cognarium.core.base.values import as_text
from cognarium.gui.widgets.parts import magnification, tooltip
from cognarium.gui.widgets.saving import Dataset
from cognarium.gui.widgets.theme import theme, tint

if TYPE_CHECKING:
    import pandas as pd

Index = QModelIndex | QPersistentModelIndex
Rows = Sequence[Sequence[object]]
TOP = QModelIndex()
MOST_DECIMALS = 4
ROWS_MEASURED = 300
PADDING, WIDEST_COLUMN = 10, 460
DEEPEST_SHADE = 0.5


def decimals_for(column: Iterable[object]) -> int:
    """As many as the column's finest number needs, so that its points line up."""
    numbers = [cell for cell in column if isinstance(cell, float)]
    needs = (len(f"{cell:.4g}".partition(".")[2]) for cell in numbers if abs(cell) < 1000)
    has_large_fractions = any(abs(cell) >= 1000 and cell % 1 for cell in numbers)
    return min(max(needs, default=0), MOST_DECIMALS) or int(has_large_fractions)


def cell_words(cell: object, decimals: int) -> str:
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return "–"
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        # A p-value, or a row past those measured, may need more than the column's decimals.
        fits = math.isclose(round(cell, decimals), cell, rel_tol=0.005)
        return f"{cell:,.{decimals}f}" if fits else f"{cell:.4g}"
    return str(cell)


class Cells(QAbstractTableModel):
    """A table's values, in the form in which Qt asks for them."""

    def __init__(self) -> None:
        super().__init__()
        self.names: Mapping[str, str] = {}  # shown in place of ids, which tooltips and copies keep
        self.meanings: Mapping[str, str] = {}  # of the headings
        self.shades: Sequence[Sequence[float]] = ()  # from 0 to 1, for each cell or for none
        self.put((), ())

    def put(self, headings: Sequence[str], rows: Rows) -> None:
        self.beginResetModel()
        self.headings, self.rows = headings, rows
        measured = rows[:: len(rows) // ROWS_MEASURED + 1]
        self._decimals = [decimals_for(column) for column in zip(*measured, strict=True)]
        self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        cell = self.rows[index.row()][index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            return with_names(cell_words(cell, self._decimals[index.column()]), self.names)
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(str(cell))
        if role == Qt.ItemDataRole.BackgroundRole and self.shades:
            return tint(theme().accent, DEEPEST_SHADE * self.shades[index.row()][index.column()])
        if role == Qt.ItemDataRole.TextAlignmentRole and not isinstance(cell, str | bool):
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.meanings.get(self.headings[section], "").replace("`", ""))
        return self.headings[section] if role == Qt.ItemDataRole.DisplayRole else None


class TableView(QTableView):
    """Shows a table, whose rows can be copied, and saved unless its page sees to that."""

    def __init__(self, name: str, offers_data: bool = True) -> None:
        super().__init__()
        self._offers_data, self._shows_every_row = offers_data, False
        self.widest_column = WIDEST_COLUMN  # in pixels, at the usual size of type
        self.details: Collection[str] = ()  # the headings of columns that a projector leaves out
        self._whole: Mapping[str, Any] | None = None
        self.setAccessibleName(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setResizeContentsPrecision(40)
        self.horizontalHeader().setHighlightSections(False)
        self.cells = Cells()
        self.setModel(self.cells)
        self._fit_cells()

    def datasets(self) -> list[Dataset]:
        headings, rows, whole = self.cells.headings, self.cells.rows, self._whole

        def columns() -> Mapping[str, Any]:
            return whole or dict(zip(headings, zip(*rows, strict=True), strict=True))

        return [Dataset(self.accessibleName(), columns)] if rows and self._offers_data else []

    def show_rows(
        self, headings: Sequence[str], rows: Rows, whole: Mapping[str, Any] | None = None
    ) -> None:
        """`whole` is what is saved, by column, if the rows are rounded."""
        self._whole = whole
        self.cells.put(headings, rows)
        self._fit_cells()

    def wrap_last_column(self) -> None:
        """It takes the width that the others leave, and as many lines as its words need."""
        self.setWordWrap(True)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().sectionResized.connect(self._fit_rows)

    def _fit_cells(self) -> None:
        scale, header = magnification(self), self.horizontalHeader()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header.setMaximumSectionSize(round(self.widest_column * scale))
        for column, heading in enumerate(self.cells.headings):
            self.setColumnHidden(column, scale > 1 and heading in self.details)
        self.resizeColumnsToContents()
        self._fit_rows()

    def _fit_rows(self) -> None:
        if self.wordWrap():
            self.resizeRowsToContents()
        if self._shows_every_row:
            self.fit_height()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            # Its headers get their new font only after this.
            QTimer.singleShot(0, self, self._fit_cells)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_rows()

    def sizeHintForColumn(self, column: int) -> int:
        wraps = self.wordWrap() and column == self.cells.columnCount() - 1
        return 0 if wraps else super().sizeHintForColumn(column) + PADDING

    def show_frame(self, frame: "pd.DataFrame") -> None:
        cells = frame.astype(object).to_numpy(na_value=math.nan)
        self.show_rows(list(frame.columns), cells.tolist())

    def fit_height(self) -> None:
        """Be tall enough for every row, from now on."""
        self._shows_every_row = True
        rows = self.verticalHeader().length() + self.horizontalHeader().sizeHint().height()
        scrolls = self.horizontalHeader().length() > self.width()
        bar = self.horizontalScrollBar().sizeHint().height() if scrolls else 0
        self.setFixedHeight(rows + bar + 2 * self.frameWidth())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
            return
        chosen = sorted(index.row() for index in self.selectionModel().selectedRows())
        lines = [self.cells.headings, *(self.cells.rows[number] for number in chosen)]
        text = io.StringIO()
        csv.writer(text, "excel-tab").writerows(map(as_text, line) for line in lines)
        QApplication.clipboard().setText(text.getvalue())
