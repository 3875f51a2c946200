"""The bot's move in each situation, and the agent's answer in a grid of the same shape."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from cognarium.experiments.rps.inspect.comparison import Situation
from cognarium.experiments.rps.inspect.contexts import MOVES, SITUATION_CUES
from cognarium.experiments.rps.inspect.inspection import RpsInspection
from cognarium.experiments.rps.inspect.reasons import worded
from cognarium.experiments.rps.inspect.verdict import letters_of
from cognarium.gui.rps.hands import draw_hand, outcome_of
from cognarium.gui.rps.legible import LegibleDrawing
from cognarium.gui.rps.sheet import BODY, SMALL, square
from cognarium.gui.widgets.canvas import CENTRE, block, write
from cognarium.gui.widgets.strokes import frame, pen
from cognarium.gui.widgets.theme import theme, tint
from cognarium_kernels.rps.state import BOT_BEFORE, BOT_LAST, MISSING, OWN_BEFORE, OWN_LAST, ROCK

CAPTION, ICON, GAP, TITLE = 15, 18, 8, 18
LEAST_CELL, TALL_CELL, MOST_CELL = 16, 38, 64
RULE_SIDE, ANSWER_SIDE = range(2)


class Axes(NamedTuple):
    """Which of a situation's moves go where. Any other is rock."""

    across: int | None  # blocks side by side, when all four moves matter
    blocks: int | None
    rows: int
    columns: int

    @classmethod
    def showing(cls, moves: frozenset[int]) -> Self:
        shown = set(moves)
        for padding in (OWN_LAST, BOT_LAST):
            if len(shown) < 2:
                shown.add(padding)
        if len(shown) > 3:
            return cls(BOT_BEFORE, OWN_BEFORE, OWN_LAST, BOT_LAST)
        *blocks, rows, columns = sorted(shown)
        if (rows, columns) == (BOT_BEFORE, OWN_LAST):
            rows, columns = columns, rows
        return cls(None, blocks[0] if blocks else None, rows, columns)

    @property
    def block_count(self) -> int:
        return 1 if self.blocks is None else 3

    @property
    def across_count(self) -> int:
        return 1 if self.across is None else 3

    @property
    def headings(self) -> int:
        return (CAPTION + ICON) * (1 if self.across is None else 2)

    @property
    def least_height(self) -> int:
        cells = 3 * TALL_CELL if self.blocks is None else 9 * LEAST_CELL + GAP
        return TITLE + self.headings + cells

    def situations(self) -> Iterator[tuple[tuple[int, ...], Situation]]:
        """Each place, as block across, block down, row and column, with its situation."""
        for place in itertools.product(*map(range, (self.across_count, self.block_count, 3, 3))):
            moves = dict(zip(self, place, strict=True))
            yield place, tuple(moves.get(axis, ROCK) for axis in range(len(SITUATION_CUES)))


def situation_words(seen: RpsInspection, axes: Axes, situation: Situation) -> str:
    this = seen.comparison.rounds[situation]
    shown = sorted(axis for axis in axes if axis is not None)
    given = " and ".join(f"{SITUATION_CUES[a].name} is {MOVES[situation[a]]}" for a in shown)
    rule = MOVES[this.favoured] if this.favoured != MISSING else "no move in particular"
    lines = [
        f"{name.title()} has a value of {value:.6g} and a chance of {chance:.6g}."
        for name, value, chance in zip(MOVES, this["values"], this.probabilities, strict=True)
    ]
    has_rule = not (seen.opponent.is_python or seen.opponent.is_recorded)
    opening = f"when {given}" + f", the {{other}} favours {rule}" * has_rule
    if seen.player.is_python:
        return worded(seen, f"{opening}.")
    opening += ". For the {it}:"
    return worded(seen, "\n".join([opening, *lines]))


@dataclass
class Grids:
    """Paints one frame of the bot's rule, and perhaps the agent's answers beside it."""

    drawing: LegibleDrawing
    painter: QPainter
    seen: RpsInspection
    axes: Axes
    sides: tuple[int, ...] = (RULE_SIDE, ANSWER_SIDE)
    with_agent: bool = True  # whether the page is about the agent too, and so has titles

    def draw(self, box: QRectF) -> None:
        axes, count = self.axes, self.axes.block_count
        margin = (CAPTION + ICON + 2) * (1 if count == 1 else 2)
        title = TITLE if self.with_agent else 0
        area = box.adjusted(margin, title + axes.headings, -1, -2)
        groups = len(self.sides) * axes.across_count
        width = min((area.width() - GAP * (groups - 1)) / (3 * groups), 76)
        height = min((area.height() - GAP / 2 * (count - 1)) / (3 * count), MOST_CELL)
        stride = 3 * height + GAP / 2
        area.setHeight(count * stride - GAP / 2)
        self._name_down(area, area.left() - CAPTION - ICON - 2, axes.rows)
        for place, row in itertools.product(range(count), range(3)):
            middle = area.top() + place * stride + (row + 0.5) * height
            draw_hand(self.painter, square(area.left() - ICON - 1, middle, ICON - 3), row)
            if axes.blocks is not None and row == 1:
                draw_hand(self.painter, square(box.left() + CAPTION, middle, ICON), place)
        if axes.blocks is not None:
            self._name_down(area, box.left(), axes.blocks)
        group = 3 * width + GAP
        for order, side in enumerate(self.sides):
            left = area.left() + order * axes.across_count * group
            span = axes.across_count * group - GAP
            self._name_across(QRectF(left, box.top(), span, title), side)
            for (across, place, row, column), situation in axes.situations():
                x, y = left + across * group + column * width, place * stride + row * height
                self._draw_cell(QRectF(x, area.top() + y, width, height), situation, side)

    def _caption(self, box: QRectF, axis: int) -> None:
        words = worded(self.seen, SITUATION_CUES[axis].name.removeprefix("the "))
        write(
            self.painter, box, words, CENTRE, colour=theme().muted, size=self.drawing.sized(SMALL)
        )

    def _name_down(self, area: QRectF, left: float, axis: int) -> None:
        self.painter.save()
        self.painter.translate(left, area.center().y())
        self.painter.rotate(-90)
        self._caption(QRectF(-100, 0, 200, CAPTION), axis)
        self.painter.restore()

    def _name_across(self, title: QRectF, side: int) -> None:
        if self.with_agent:
            rule = "Bot's rule for now" if self.seen.bot_adapts else "Bot's true rule"
            rule = "{other}'s favourite" if self.seen.opponent.rule else rule
            words = worded(self.seen, "{it}'s answer" if side == ANSWER_SIDE else rule)
            write(self.painter, title, words, CENTRE, size=BODY, bold=True)
        line, count = QRectF(title.left(), title.bottom(), title.width(), CAPTION), 1
        if self.axes.across is not None:
            self._caption(line, self.axes.across)
            self._draw_hands(line.adjusted(-GAP / 2, 0, GAP / 2, 0))
            line, count = line.translated(0, CAPTION + ICON), 3
        self._caption(line.adjusted(-4, 0, 4, 0), self.axes.columns)
        step = (line.width() + GAP) / count
        for group in range(count):
            self._draw_hands(QRectF(line.left() + group * step, line.top(), step - GAP, CAPTION))

    def _draw_hands(self, above: QRectF) -> None:
        for move in range(3):
            left = above.left() + (move + 0.5) * above.width() / 3 - (ICON - 3) / 2
            draw_hand(self.painter, square(left, above.bottom() + ICON / 2 - 1, ICON - 3), move)

    def _draw_cell(self, cell: QRectF, situation: Situation, of_agent: int) -> None:
        painter, comparison, colours = self.painter, self.seen.comparison, theme()
        this, inner = comparison.rounds[situation], cell.adjusted(1, 1, -1, -1)
        move = int(comparison.answers[situation] if of_agent else this.favoured)
        shade = tint(colours.line, 0.3) if move == MISSING else colours.colour(move, 0.16)
        block(painter, inner, shade)
        tall = cell.height() >= TALL_CELL - 2
        tall = tall and self.axes.across is None
        side = min(cell.height() - 20, 26) if tall else min(cell.height() - 4, 18)
        side = min(side, cell.width() - 12) if of_agent else side
        shift = -min(6, cell.width() / 5) if of_agent and not tall and move != MISSING else 0
        hand = square(cell.center().x() - side / 2 + shift, cell.center().y() - 7 * tall, side)
        if move == MISSING:
            write(painter, cell, "?", CENTRE, colour=colours.muted)
        else:
            draw_hand(painter, hand, move)
            words = QRectF(cell.left(), hand.bottom() + 1, cell.width(), 14)
            if of_agent and this.favoured != MISSING:
                _, mark, colour = outcome_of(move, this.favoured)
                beside = QRectF(
                    hand.right(), cell.top(), min(15, cell.width() - side - 2), cell.height()
                )
                write(painter, words if tall else beside, mark, CENTRE, colour=colour, bold=True)
            elif tall:
                size = self.drawing.sized(SMALL - 1)
                write(painter, words.adjusted(-3, 0, 3, 0), MOVES[move], CENTRE, size=size)
        if self._is_current(situation):
            frame(painter, inner, pen(colours.accent, 2.5))
        if self.with_agent and (letter := letters_of(comparison.capacity).get(situation)):
            size = self.drawing.sized(10)
            corner = cell.topLeft() - (QPointF(1, 1) if tall else QPointF(5, 3))
            badge = QRectF(corner, QSizeF(size + 2, size + 2))
            block(painter, badge, colours.ink, 4)
            write(painter, badge, letter, CENTRE, colour=colours.paper, size=size, bold=True)
        self.drawing.hint(cell, partial(situation_words, self.seen, self.axes, situation))

    def _is_current(self, situation: Situation) -> bool:
        comparison = self.seen.comparison
        matter = comparison.capacity.bot_needs | {axis for axis in self.axes if axis is not None}
        matter |= comparison.capacity.agent_sees if self.with_agent else set()
        return all(comparison.current[axis] == situation[axis] for axis in matter)
