"""The latest round, the probabilities behind the agent's move, and the rounds before."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from cognarium.experiments.rps.players import AGENTS, BOTS
from cognarium.experiments.rps.scene import RpsScene
from cognarium.gui.rps.hands import MOVES, draw_hand, move_words, outcome_of
from cognarium.gui.widgets.canvas import CENTRE, RIGHT, WRAPPED, Drawing, block, write
from cognarium.gui.widgets.theme import theme, tint

MARGIN, LINE, HAND, CELL, LABELS = 12, 22, 84, 27, 60


class Match(Drawing):
    page = (720, 345)
    scene: RpsScene

    @property
    def player(self) -> str:
        return "Person" if self.scene.settings.replays else "Agent"

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        painter.translate(MARGIN, 8 + (height - self.page[1]) / 2)
        width -= 2 * MARGIN
        settings, half = self.scene.settings, width / 2
        for left, title, description in (
            (0, f"Agent: {settings.agent}", AGENTS[settings.agent].description),
            (half + 8, f"Bot: {self.scene.bot}", BOTS[self.scene.bot]),
        ):
            write(painter, QRectF(left, 0, half - 8, LINE), title, bold=True)
            write(
                painter,
                QRectF(left, LINE, half - 16, 36),
                description,
                WRAPPED,
                colour=theme().muted,
            )
        self.draw_probabilities(painter, QRectF(0, 72, half - 30, 140))
        self.draw_round(painter, QRectF(half + 8, 72, half - 8, 140))
        self.draw_history(painter, QRectF(0, 224, width, 110))

    def draw_probabilities(self, painter: QPainter, box: QRectF) -> None:
        rounds, colours = self.scene.rounds, theme()
        heading = QRectF(box.left(), box.top(), box.width(), LINE)
        write(painter, heading, "The agent's chance of each move", bold=True)
        for move, name in enumerate(MOVES):
            line = QRectF(box.left(), box.top() + LINE + 8 + move * 35, box.width(), 26)
            draw_hand(painter, QRectF(line.left(), line.top(), 26, 26), move)
            write(painter, line.adjusted(34, 0, 0, 0), name)
            track = line.adjusted(98, 3, -46, -3)
            block(painter, track, tint(colours.line, 0.45))
            if len(rounds):
                probability = rounds[-1]["probabilities"][move]
                track.setWidth(track.width() * probability)
                block(painter, track, colours.hues[move])
                write(painter, line, f"{probability:.0%}", RIGHT)

    def draw_round(self, painter: QPainter, box: QRectF) -> None:
        rounds, third = self.scene.rounds, box.width() / 3
        if not len(rounds):
            write(painter, box, "Press Run or Step to play.", CENTRE, colour=theme().muted)
            return
        last = rounds[-1]
        for place, who, move in ((0, self.player, last["own"]), (2, "Bot", last["bot"])):
            line = QRectF(box.left() + place * third, box.top(), third, LINE)
            write(painter, line, who, CENTRE, bold=True)
            draw_hand(
                painter, QRectF(line.center().x() - HAND / 2, line.bottom() + 4, HAND, HAND), move
            )
            write(painter, line.translated(0, LINE + HAND + 8), move_words(move), CENTRE, size=15)
        outcome = outcome_of(last["own"], last["bot"])
        middle = QRectF(box.left() + third, box.top(), third, LINE)
        write(painter, middle, f"Round {self.scene.played:,}", CENTRE, colour=theme().muted)
        middle.setRect(middle.left() - 10, box.top() + 44, third + 20, 30)
        write(painter, middle, outcome.word, CENTRE, colour=outcome.colour, size=22, bold=True)
        points = f"{last['credit']:+g}".replace("-", "−") if last["credit"] else "0"
        write(painter, middle.translated(0, 26), points, CENTRE, colour=outcome.colour, size=15)

    def draw_history(self, painter: QPainter, box: QRectF) -> None:
        rounds, muted = self.scene.rounds, theme().muted
        heading = QRectF(box.left(), box.top(), box.width(), LINE)
        write(painter, heading, "Latest rounds", bold=True)
        if len(rounds):
            whose = (
                "The agent would have won" if self.scene.settings.replays else "The agent has won"
            )
            tally = f"{whose} {self.scene.won / self.scene.played:.0%} of this game"
            write(painter, heading, tally, RIGHT, colour=muted)
        top = heading.bottom() + 2
        for line, text in enumerate((self.player, "Bot", "Result")):
            write(painter, QRectF(box.left(), top + line * CELL, LABELS, CELL), text, colour=muted)
        for place, each in enumerate(rounds[-int((box.width() - LABELS) / CELL) :]):
            square = QRectF(box.left() + LABELS + place * CELL, top, CELL - 5, CELL - 5)
            draw_hand(painter, square, each["own"])
            draw_hand(painter, square.translated(0, CELL), each["bot"])
            _, mark, colour = outcome_of(each["own"], each["bot"])
            write(painter, square.translated(0, 2 * CELL), mark, CENTRE, colour=colour, size=16)
