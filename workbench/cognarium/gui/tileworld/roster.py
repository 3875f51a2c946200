"""Beside the grid: a key to its shapes, and what each agent is doing."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from cognarium.experiments.tileworld.scene import TileworldScene
from cognarium.gui.tileworld.shapes import Shapes
from cognarium.gui.widgets.canvas import CENTRE, RIGHT, Drawing, write
from cognarium.gui.widgets.theme import theme
from cognarium_kernels.tileworld.codes import HOLE, STAY, SURROUNDED, TILE, Rule, System

HEADINGS = ("north", "east", "south", "west")
VERBS = ("Wander {}", "Go {} to a tile", "Go {} around a tile", "Push {}")
LINE, SYMBOL = 24, 17


def action_words(action: int, rule: int) -> str:
    if action == STAY:
        return "Stall" if rule in (Rule.FAR_HOLE, Rule.FAR_TILE) else "Stay"
    return "Surrounded" if action == SURROUNDED else VERBS[action // 4].format(HEADINGS[action % 4])


class Roster(Drawing):
    page = (320, 300)
    scene: TileworldScene

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        shapes, muted = Shapes(theme()), theme().muted
        key_top = height - 3 * LINE - 4
        write(painter, QRectF(4, 4, 200, LINE), "Agent and its next action", bold=True)
        write(painter, QRectF(0, 4, width - 12, LINE), "Score", RIGHT, bold=True)
        count, room = len(self.scene.agents), int(key_top / LINE) - 1
        listed = count if count <= room else room - 1
        for number in range(listed):
            self.draw_agent(
                painter, shapes, number, QRectF(4, 4 + LINE * (number + 1), width - 16, LINE)
            )
        if listed < count:
            box = QRectF(34, 4 + LINE * (listed + 1), width, LINE)
            write(painter, box, f"and {count - listed} more", colour=muted)

        for place, (text, kind, system) in enumerate(
            (
                ("Problem solving", 0, System.PROBLEM_SOLVING),
                ("Pattern recognition", 0, System.PATTERN_RECOGNITION),
                ("Tile", TILE, 0),
                ("Hole", HOLE, 0),
            )
        ):
            x, y = 4 + 190 * (place // 2), key_top + LINE * (place % 2)
            painter.save()
            painter.translate(x + 12, y + LINE / 2)
            painter.scale(SYMBOL, SYMBOL)
            if kind:
                shapes.draw_thing(painter, kind, 0, 0, 0.75)
            else:
                shapes.draw_agent(painter, 0, system, 0, 0)
            painter.restore()
            write(painter, QRectF(x + 30, y, 160, LINE), text, colour=muted)
        box = QRectF(4, key_top + 2 * LINE, width, LINE)
        write(painter, box, "Tiles and holes drain as they age.", colour=muted)

    def draw_agent(self, painter: QPainter, shapes: Shapes, number: int, box: QRectF) -> None:
        pending, agent = self.scene.pending[number], self.scene.agents[number]
        painter.save()
        painter.translate(box.left() + 12, box.center().y())
        painter.scale(SYMBOL, SYMBOL)
        shapes.draw_agent(painter, number, pending["system"], 0, 0)
        painter.restore()
        badge = QRectF(box.left(), box.top(), 24, box.height())
        write(painter, badge, str(number + 1), CENTRE, colour=theme().paper, size=10, bold=True)
        words = "Waiting to start"
        if pending["system"] != System.UNDECIDED:
            words = action_words(pending["action"], pending["rule"])
        habit = pending["system"] == System.PATTERN_RECOGNITION
        if self.scene.settings.is_mixed:
            words = f"Type {agent['agent_type']}: {words}"
        write(painter, box.adjusted(30, 0, -44, 0), words + (" (habit)" if habit else ""))
        write(painter, box, f"{agent['holes_filled'] * self.scene.settings.reward:g}", RIGHT)
