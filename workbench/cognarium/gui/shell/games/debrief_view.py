"""A debrief on screen: its words, then its figures and tables."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QWidget

from cognarium.core.base.values import capitalised
from cognarium.core.charts import Figure
from cognarium.core.games.debrief import Debrief
from cognarium.core.games.game import Game
from cognarium.gui.shell.games.page import LargeLabel
from cognarium.gui.widgets.charts.figure_view import FigureView
from cognarium.gui.widgets.parts import (
    ALARM,
    boxed,
    button,
    column,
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
    view.horizontalHeader().setMaximumSectionSize(WIDEST_COLUMN)
    whole = {heading: table[name] for heading, name in zip(headings, table, strict=True)}
    view.show_rows(headings, table.round(3).astype(object).to_numpy().tolist(), whole)


def titled(table: TableView) -> QWidget:
    def ask() -> None:
        for dataset in table.datasets():
            ask_to_save(table, dataset)

    save = button(SAVE_DATA, ask)
    return boxed(column(row(label(table.accessibleName(), bold=True), 1, save), table))


class DebriefView(QScrollArea):
    """Lays a debrief out on a page that scrolls."""

    def __init__(self, save: Callable[[Figure], object]) -> None:
        super().__init__(widgetResizable=True)
        self._save = save
        self.debrief: Debrief | None = None
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Debrief")

    def _fill(self, parts: Sequence[QWidget]) -> None:
        figures = [part for part in parts if isinstance(part, FigureView)]
        layout = column(*parts, 0 if figures else 1, margin=14)
        for figure in figures:
            layout.setStretchFactor(figure, 1)
            figure.charts.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        content = boxed(layout)
        on_paper(content)
        self.setWidget(content)
        put_in_tab_order(self, content)

    def show_words(self, words: str) -> None:
        self.debrief = None
        self._fill([note(words)])

    def show_debrief(self, debrief: Debrief, game: Game) -> None:
        self.debrief = debrief
        parts: list[QWidget] = [LargeLabel(debrief.headline, 1.35)]
        parts += [LargeLabel(remark, 1.08, bold=False) for remark in debrief.remarks]
        if debrief.caution:
            parts.append(note(f"⚠ {debrief.caution}", ALARM))
        figures = [
            FigureView(TALL if len(each.charts) <= each.columns else SHORT, self._save)
            for each in debrief.figures
        ]
        tables = {name: TableView(capitalised(name)) for name in debrief.tables}
        self._fill([*parts, *figures, *map(titled, tables.values())])
        for view, figure in zip(figures, debrief.figures, strict=True):
            view.show_figure(figure)
        for name, table in tables.items():
            show_table(table, game.shown(debrief.tables[name]))
            table.fit_height()
