"""Rock-paper-scissors for a person: the last round, the few before it, and the score."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from cognarium.experiments.rps.game.game import GAME, ROUNDS_SHOWN, MatchScene
from cognarium.gui.rps.hands import MOVES, draw_hand, outcome_of
from cognarium.gui.widgets.canvas import CENTRE, RIGHT, Drawing, block, write
from cognarium.gui.widgets.game_view import GameView
from cognarium.gui.widgets.theme import theme

PLAYERS = ("You", "Bot")
CARD, CELL = 150, 44


class MatchPicture(Drawing):
    """Draws a person's last rounds and score."""

    page = (640, 380)

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        scene: MatchScene = self.scene
        painter.translate(width / 2, (height - self.page[1]) / 2)
        ties, wins, losses = scene.tally
        points = f"{scene.points:g}".replace("-", "−")
        score = f"Points {points}   ·   Won {wins}   Tied {ties}   Lost {losses}"
        write(painter, QRectF(-320, 0, 640, 28), score, CENTRE, size=18)
        last = scene.recent[-1] if scene.recent else None
        for side, who in enumerate(PLAYERS):
            card = QRectF((2 * side - 1) * 165 - CARD / 2, 42, CARD, CARD + 40)
            self._draw_card(painter, card, who, last[side] if last else None)
        if last:
            word, mark, colour = outcome_of(*last)
            write(painter, QRectF(-80, 85, 160, 56), mark, CENTRE, colour=colour, size=48)
            write(
                painter, QRectF(-80, 141, 160, 36), word, CENTRE, colour=colour, size=26, bold=True
            )
            self._draw_recent(painter, scene, 250)

    def _draw_card(self, painter: QPainter, card: QRectF, who: str, move: int | None) -> None:
        block(painter, card, theme().window, 10)
        write(painter, QRectF(card.x(), card.y() + 6, CARD, 26), who, CENTRE, size=18, bold=True)
        hand = card.adjusted(20, 40, -20, -40)
        if move is None:
            write(painter, hand, "?", CENTRE, colour=theme().muted, size=64)
            return
        draw_hand(painter, hand, move)
        write(painter, QRectF(card.x(), card.bottom() - 34, CARD, 26), MOVES[move], CENTRE, size=18)

    def _draw_recent(self, painter: QPainter, scene: MatchScene, top: float) -> None:
        left, muted = -ROUNDS_SHOWN * CELL / 2 + 20, theme().muted
        for line, name in enumerate(("Round", *PLAYERS)):
            box = QRectF(left - 70, top + (0, 20, 58)[line], 62, 36 if line else 18)
            write(painter, box, name, RIGHT, colour=muted, size=15)
        first = sum(scene.tally) - len(scene.recent) + 1
        for place, moves in enumerate(scene.recent):
            x = left + place * CELL
            write(
                painter, QRectF(x, top, CELL, 18), str(first + place), CENTRE, colour=muted, size=15
            )
            for side, move in enumerate(moves):
                draw_hand(painter, QRectF(x + 7, top + 23 + 38 * side, 30, 30), move)
            _, mark, colour = outcome_of(*moves)
            write(painter, QRectF(x, top + 98, CELL, 22), mark, CENTRE, colour=colour, size=18)


class MatchView(GameView):
    """Rock-paper-scissors on screen, for a person to play."""

    def __init__(self) -> None:
        super().__init__(GAME, MatchPicture())
