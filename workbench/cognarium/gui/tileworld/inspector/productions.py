"""An agent's productions, highest rated first."""

import math
from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from cognarium.core.base.values import count_of
from cognarium.experiments.tileworld.inspect.scene import TileworldInspection
from cognarium.gui.tileworld import glyphs, words
from cognarium.gui.tileworld.glyphs import SMALL
from cognarium.gui.tileworld.inspector.picture import (
    NO_MEMORY,
    InspectorPicture,
    explain_page,
    never_learned,
)
from cognarium.gui.widgets.canvas import RIGHT, block, write
from cognarium.gui.widgets.parts import column, label, note, on_paper, scrolled, tooltip
from cognarium.gui.widgets.theme import theme, tint
from cognarium_kernels.tileworld.codes import USE_PROBLEM_SOLVER, System

ROW, GRID = 42, 36
MOST_ROWS = 50_000  # Qt limits a widget's height
PRODUCTION = (
    "A production links a learned pattern, called a chunk, to an action. Scores raise its rating."
)


def none_yet(seen: TileworldInspection) -> str:
    if never_learned(seen):
        return NO_MEMORY
    is_strict = seen.settings.strict_productions
    needed = (
        "knows a view and an action in full" if is_strict else "acts on a view that it recognises"
    )
    return f"The agent has no productions yet. It makes one when it {needed}."


def drawing_rule(seen: TileworldInspection) -> str:
    if seen.settings.rated_habits_only:
        return "Only a production rated above 0 can be drawn."
    return "A production rated 0 can be drawn only if its chunk has none rated higher."


def production_words(seen: TileworldInspection, rank: int) -> str:
    chunk, action, rating = (column[rank] for column in seen.productions)
    first = f"Production {rank + 1:,} is “{words.ACTIONS[action]}”, and is rated {rating:.6g}."
    return f"{first}\n{words.chunk_words(seen, chunk)}"


class ProductionList(InspectorPicture):
    """Draws a row for each production."""

    def show_scene(self, scene: TileworldInspection) -> None:
        super().show_scene(scene)
        self._make_room()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.scene:
            self._make_room()

    def _make_room(self) -> None:
        count = min(len(self.scene.productions.ratings), MOST_ROWS)
        self.setMinimumHeight(math.ceil(ROW * self.scale * count))

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        count = len(self.scene.productions.ratings)
        if not count:
            explain_page(painter, width, height, none_yet(self.scene))
        shown, row = self.visibleRegion().boundingRect(), ROW * self.scale
        for rank in range(int(shown.top() / row), min(int(shown.bottom() / row) + 1, count)):
            self._draw_row(painter, QRectF(0, rank * ROW, width, ROW), rank)

    def _draw_row(self, painter: QPainter, box: QRectF, rank: int) -> None:
        seen, colours, lit = self.scene, theme(), glyphs.agent_colour(self.scene)
        chunk, action, rating = (column[rank] for column in seen.productions)
        ink, middle = colours.ink if rating > 0 else colours.muted, box.center().y()
        remark, drawn = f"chunk {chunk:,}", False
        if chunk == seen.chunk:
            block(painter, box.adjusted(2, 1, -2, -1), tint(lit, 0.14))
            decision = seen.decisions[-1]
            by_habit = decision.system == System.PATTERN_RECOGNITION
            chosen = decision.action if by_habit else USE_PROBLEM_SOLVER
            drawn = bool(action == chosen and decision.shares[action])
            remark = "chosen now" if drawn else "in view now"
        glyphs.draw_chunk(painter, QRectF(8, middle - GRID / 2, GRID, GRID), seen, chunk)
        mark = QRectF(GRID + 15, middle - 8, 16, 16)
        if action == USE_PROBLEM_SOLVER:
            glyphs.system_mark(painter, System.PROBLEM_SOLVING, mark.center(), 11, ink)
        else:
            glyphs.action_mark(painter, action, mark, ink)
        text = QRectF(mark.right() + 8, box.top() + 3, box.width() - mark.right() - 16, 20)
        name = words.ACTIONS[action].capitalize()
        write(painter, text.adjusted(0, 0, -44, 0), name, colour=ink, bold=drawn)
        write(painter, text, words.amount(rating) if rating else "0", RIGHT, colour=ink, bold=True)
        below = QRectF(text.left(), text.bottom(), text.width(), 16)
        write(painter, below, remark, colour=colours.muted, size=SMALL)
        bar = below.adjusted(84, 4, 0, -5)
        block(painter, bar, tint(colours.muted, 0.15))
        if rating > 0:
            bar.setWidth(max(bar.width() * rating / seen.productions.ratings[0], 2))
            block(painter, bar, lit)
        self.hint(box, partial(production_words, seen, rank))


class ProductionsPage(QWidget):
    """The inspector's page of an agent's productions."""

    def __init__(self) -> None:
        super().__init__()
        self._summary, self.rows = label(bold=True), ProductionList("Productions by rating")
        self._summary.setContentsMargins(8, 6, 8, 0)
        self._area = scrolled(self.rows)
        self._area.setAccessibleName("Productions by rating")
        self._area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # Only the rows in sight are drawn, and only they have hints.
        self._area.verticalScrollBar().valueChanged.connect(lambda: self.rows.update())
        meaning = note(PRODUCTION)
        meaning.setContentsMargins(8, 0, 8, 0)
        self.setLayout(column(self._summary, meaning, self._area))
        on_paper(self)

    def start_over(self) -> None:
        self._area.verticalScrollBar().setValue(0)

    def show_scene(self, seen: TileworldInspection) -> None:
        ratings = seen.productions.ratings
        rated = f"{(ratings > 0).sum():,} rated above 0"
        self._summary.setText(
            f"{count_of(len(ratings), 'production')}, {rated}" * bool(len(ratings))
        )
        self._summary.setToolTip(tooltip(drawing_rule(seen)))
        self.rows.show_scene(seen)
