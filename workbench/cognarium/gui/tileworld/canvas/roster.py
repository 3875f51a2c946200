"""Beside the grid: what each agent is doing, and a key. Below a small grid: only the scores."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from cognarium.experiments.tileworld.inspect.scene import TileworldScene, systems_in
from cognarium.gui.tileworld import glyphs, words
from cognarium.gui.tileworld.glyphs import SMALL
from cognarium.gui.tileworld.shapes import Shapes
from cognarium.gui.widgets.canvas import CENTRE, RIGHT, WRAPPED, Drawing, block, write
from cognarium.gui.widgets.parts import magnification
from cognarium.gui.widgets.strokes import around
from cognarium.gui.widgets.theme import theme
from cognarium_kernels.tileworld.codes import HOLE, TILE, System

LINE, SYMBOL, KEY_LINE, ADVICE = 21, 15, 18, 34
LEAST_WIDTH = 210  # four scores in a row


class Roster(Drawing):
    """Draws what each agent is doing. `clicked` gives an agent."""

    page = None
    scene: TileworldScene

    def __init__(self) -> None:
        super().__init__()
        self.selected: list[int] = []
        self.advice, self.is_brief = "", False
        self._shapes = Shapes(theme())
        self.setAccessibleName("The agents")

    @property
    def scale(self) -> float:
        return min(magnification(self), max(self.width() / LEAST_WIDTH, 1))

    def _listed(self, room: int) -> list[int]:
        """If some must be left out, a place is kept to say so. The selected always show."""
        count = len(self.scene.agents)
        if count <= room:
            return list(range(count))
        own = [count - 1] * self.scene.settings.has_own_agent
        return sorted(list(dict.fromkeys([*self.selected, *own, *range(room)]))[: max(room - 1, 0)])

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        if self._shapes.theme is not theme():
            self._shapes = Shapes(theme())
        if self.is_brief:
            self._draw_scores(painter, QRectF(0, 0, width, height))
            return
        muted, key_top = theme().muted, height - 3 * KEY_LINE
        write(
            painter, QRectF(2, 2, width - 2, ADVICE), self.advice, WRAPPED, colour=muted, size=SMALL
        )
        line = QRectF(2, ADVICE * bool(self.advice) + 2, width - 4, LINE)
        write(painter, line, "Next action", bold=True)
        write(painter, line.adjusted(0, 0, -50, 0), "Due in", RIGHT, bold=True)
        write(painter, line, "Score", RIGHT, bold=True)
        # The key gives way to the agents.
        has_key = key_top - line.bottom() >= LINE * min(len(self.scene.agents), 8)
        listed = self._listed(int(((key_top if has_key else height) - line.bottom()) / LINE))
        for place, number in enumerate(listed, 1):
            self._draw_row(painter, number, line.translated(0, LINE * place))
        if more := len(self.scene.agents) - len(listed):
            box = line.translated(26, LINE * (len(listed) + 1))
            write(painter, box, f"and {more} more", colour=muted)
        if has_key:
            self._draw_key(painter, QRectF(2, key_top, width - 2, KEY_LINE))

    def _draw_symbol(
        self, painter: QPainter, box: QRectF, kind: int, system: int, number: int = 0
    ) -> None:
        painter.save()
        painter.translate(box.left() + 11, box.center().y())
        painter.scale(SYMBOL, SYMBOL)
        if kind:
            self._shapes.draw_thing(painter, kind, 0, 0, 0.75)
        else:
            self._shapes.draw_agent(painter, number, system, 0, 0)
        painter.restore()

    def _draw_badge(self, painter: QPainter, number: int, box: QRectF) -> None:
        """An agent's symbol, at the start of a box that can be clicked."""
        if number in self.selected:
            block(painter, box.adjusted(-2, 0, 2, 0), theme().colour(number, 0.18))
        self._draw_symbol(painter, box, 0, systems_in(self.scene)[number], number)
        badge = around(QPointF(box.left() + 11, box.center().y()), 30)
        size = 12 - 2 * len(text := str(number + 1))
        write(painter, badge, text, CENTRE, colour=theme().paper, size=size, bold=True)
        self.hint(box, partial(words.agent_words, self.scene, number))
        self.target(box, number)

    def _draw_row(self, painter: QPainter, number: int, box: QRectF) -> None:
        scene, pending, agent = self.scene, self.scene.pending[number], self.scene.agents[number]
        self._draw_badge(painter, number, box)
        action = "Waiting to start"
        if pending["system"] != System.UNDECIDED:
            action, left = words.action_words(pending).capitalize(), agent["due_tick"]
            write(
                painter,
                box.adjusted(0, 0, -50, 0),
                words.left_words(scene, left),
                RIGHT,
                size=SMALL,
            )
        if number == scene.settings.own_number:
            action = f"Python: {action}"
        elif scene.settings.is_mixed:
            action = f"Type {agent['agent_type']}: {action}"
        write(painter, box.adjusted(26, 0, -84, 0), action, size=SMALL)
        write(painter, box, words.score_words(scene, number), RIGHT)

    def _draw_key(self, painter: QPainter, line: QRectF) -> None:
        muted, second = theme().muted, line.width() - 90
        for left, row, text, kind, system in (
            (0, 0, "Problem solving", 0, System.PROBLEM_SOLVING),
            (0, 1, "Pattern recognition", 0, System.PATTERN_RECOGNITION),
            (second, 0, "Tile", TILE, 0),
            (second, 1, "Hole", HOLE, 0),
        ):
            box = line.translated(left, row * KEY_LINE)
            self._draw_symbol(painter, box, kind, system)
            write(painter, box.adjusted(26, 0, 0, 0), text, colour=muted, size=SMALL)
        last = line.translated(0, 2 * KEY_LINE)
        glyphs.cross(painter, QPointF(last.left() + 11, last.center().y()), 8)
        write(painter, last.adjusted(26, 0, 0, 0), "Action dropped", colour=muted, size=SMALL)
        write(
            painter, last.adjusted(second + 4, 0, 0, 0), "Fill: life left", colour=muted, size=SMALL
        )

    def _draw_scores(self, painter: QPainter, box: QRectF) -> None:
        scene, count = self.scene, len(self.scene.agents)
        scores = [words.score_words(scene, number) for number in range(count)]
        step = 30 + glyphs.text_width(max(scores, key=len), SMALL)
        if heading := 54 * (box.width() >= 54 + min(count, 4) * step):
            write(painter, box, "Scores", size=SMALL, bold=True)
        across = max(int((box.width() - heading + 5) / step), 1)
        down = max(int(box.height() / LINE), 1)
        listed = self._listed(across * down)
        top = (box.height() - LINE * min(-(-count // across), down)) / 2
        chips = [
            QRectF(
                heading + step * (place % across), top + LINE * (place // across), step - 5, LINE
            )
            for place in range(len(listed) + 1)
        ]
        for number, chip in zip(listed, chips, strict=False):
            self._draw_badge(painter, number, chip)
            write(painter, chip.adjusted(23, 0, 4, 0), scores[number], size=SMALL)
        if more := count - len(listed):
            write(painter, chips[-1], f"+{more}", colour=theme().muted, size=SMALL)
