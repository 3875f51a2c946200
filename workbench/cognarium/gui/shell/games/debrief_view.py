"""A debrief on screen: its conclusion with one picture, or its words, figures and tables."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QSizePolicy, QWidget

from cognarium.core.base.values import capitalised
from cognarium.core.charts import Figure
from cognarium.core.games.debrief import Debrief
from cognarium.core.games.game import Game
from cognarium.gui.shell.games.page import LargeLabel
from cognarium.gui.widgets.charts.chart_view import ChartView
from cognarium.gui.widgets.charts.figure_view import FigureView
from cognarium.gui.widgets.parts import (
    ALARM,
    Part,
    boxed,
    button,
    column,
    discard,
    label,
    note,
    on_paper,
    put_in_tab_order,
    row,
)
from cognarium.gui.widgets.saving import SAVE_DATA, ask_to_save
from cognarium.gui.widgets.table_view import TableView

if TYPE_CHECKING:
    import pandas as pd

TALL, SHORT = 270, 170
WIDEST_COLUMN = 2000
SPELLED = {"bic": "BIC", "se": "SE", "lik": "likelihood", "others": "others'"}


def show_table(view: TableView, table: "pd.DataFrame") -> None:
    names = (name.split("_") for name in table.columns)
    headings = [capitalised(" ".join(SPELLED.get(word, word) for word in name)) for name in names]
    view.widest_column = WIDEST_COLUMN
    whole = {heading: table[name] for heading, name in zip(headings, table, strict=True)}
    view.show_rows(headings, table.round(3).astype(object).to_numpy().tolist(), whole)


def titled(table: TableView) -> QWidget:
    def ask() -> None:
        for dataset in table.datasets():
            ask_to_save(table, dataset)

    save = button(SAVE_DATA, ask)
    return boxed(column(row(label(table.accessibleName(), bold=True), 1, save), table))


def cautions_of(debrief: Debrief) -> list[QWidget]:
    return [note(f"⚠ {debrief.caution}", ALARM)] if debrief.caution else []


class DebriefView(QScrollArea):
    """Lays a debrief out on a page that scrolls. If it `folds`, the details wait for a button."""

    def __init__(self, save: Callable[[Figure], object], folds: bool = True) -> None:
        super().__init__(widgetResizable=True)
        self._save, self._folds = save, folds
        self.debrief: Debrief | None = None
        self.fold: QPushButton | None = None
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Debrief")

    def _fill(self, parts: Sequence[Part]) -> None:
        pictures = [part for part in parts if isinstance(part, FigureView | ChartView)]
        layout = column(*parts, 0 if pictures else 1, margin=14)
        for picture in pictures:
            layout.setStretchFactor(picture, 1)
        content = boxed(layout)
        on_paper(content)
        if old := self.takeWidget():
            old.setParent(self)  # so that it outlives this call, which its button may have made
            discard(old)
        self.setWidget(content)
        put_in_tab_order(self, content)

    def show_words(self, words: str) -> None:
        self.debrief = self.fold = None
        self._fill([note(words)])

    def show_debrief(self, debrief: Debrief, game: Game) -> None:
        self.debrief = debrief
        self._show(debrief, game, has_details=not self._folds)

    def _show(self, debrief: Debrief, game: Game, has_details: bool) -> None:
        def on_fold() -> None:
            self._show(debrief, game, not has_details)
            assert self.fold
            self.fold.setFocus()

        heading = row(LargeLabel(debrief.headline, 1.5))
        heading.setStretch(0, 1)
        if self._folds:
            self.fold = button("Hide the details" if has_details else "Show the details", on_fold)
            self.fold.setAutoDefault(True)  # so that Enter presses it
            heading.addWidget(self.fold, alignment=Qt.AlignmentFlag.AlignTop)
        if has_details:
            self._show_details(heading, debrief, game)
        else:
            chart = ChartView(has_button=False)
            conclusion = LargeLabel(debrief.remarks[0], 1.25, bold=False)
            self._fill([heading, conclusion, chart, *cautions_of(debrief)])
            chart.show_chart(debrief.picture)

    def _show_details(self, heading: Part, debrief: Debrief, game: Game) -> None:
        parts = [heading, *(LargeLabel(remark, 1.08, bold=False) for remark in debrief.remarks)]
        figures = [
            FigureView(TALL if len(each.charts) <= each.columns else SHORT, self._save)
            for each in debrief.figures
        ]
        tables = {name: TableView(capitalised(name)) for name in debrief.tables}
        self._fill([*parts, *cautions_of(debrief), *figures, *map(titled, tables.values())])
        for view, figure in zip(figures, debrief.figures, strict=True):
            view.charts.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
            view.show_figure(figure)
        for name, table in tables.items():
            show_table(table, game.shown(debrief.tables[name]))
            table.fit_height()
