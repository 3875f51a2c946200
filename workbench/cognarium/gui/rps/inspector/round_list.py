"""A game's rounds, with each move beside the chances that the agent gave."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from cognarium.core.people.surprises import is_surprise
from cognarium.experiments.rps.inspect.reasons import percent, sides_of, worded
from cognarium.gui.rps.hands import MOVES, draw_hand, outcome_of, round_words
from cognarium.gui.rps.sheet import BODY, SMALL, Sheet, heat, light, square
from cognarium.gui.widgets.canvas import CENTRE, write
from cognarium.gui.widgets.strokes import frame, pen
from cognarium.gui.widgets.theme import theme

HEADER, LINE, LEAST_ROUNDS = 32, 24, 6
# Where the round's number, both moves and the result lie, and how wide each is.
NUMBER, BOT, OWN, RESULT = (0, 40), (40, 36), (76, 44), (116, 16)


def part(line: QRectF, place: tuple[int, int]) -> QRectF:
    return QRectF(line.left() + place[0], line.top(), place[1], line.height())


class RoundList(Sheet):
    """Draws a game's rounds. `clicked` gives a round's number."""

    def __init__(self) -> None:
        super().__init__("The rounds of this game, with the agent's chance of each move")

    @property
    def _places(self) -> tuple[tuple[int, int], ...]:
        """Of the side that is inspected, and of the other. The bot's column stays where it is."""
        return (BOT, OWN) if self.scene.side else (OWN, BOT)

    def room(self) -> tuple[float, int]:
        return HEADER + LEAST_ROUNDS * LINE + 3, 0

    def write_out(self, painter: QPainter) -> None:
        self._draw_header(painter)
        played, rounds, to_come, _ = self.scene.excerpt
        room = int((self.height() / self.scale - HEADER - 2) / LINE)
        past = min(len(rounds), room - min(len(to_come), room // 4))
        for number, each in enumerate(rounds[len(rounds) - past :], played - past + 1):
            line = self.take(LINE)
            if number == played:
                light(painter, line)
            self._draw_moves(painter, line, number, each.own, each.bot)
            for move, cell in enumerate(self.cells(line)):
                chance, made = each.probabilities[move], move == each.own
                heat(painter, cell, chance)
                write(painter, cell, percent(chance), CENTRE, size=BODY, bold=bool(made))
                if made and self.scene.people and is_surprise(chance, len(MOVES)):
                    frame(painter, cell.adjusted(2, 2, -2, -2), pen(theme().bad, 2.5))
                    write(painter, cell.adjusted(7, 0, 0, 0), "!", colour=theme().bad, bold=True)
                elif made:
                    frame(painter, cell.adjusted(2, 2, -2, -2), pen(theme().ink, 1.5))
            self.hint(line, partial(round_words, number, each, sides_of(self.scene)))
        for number, (own, bot) in enumerate(to_come[: room - past], played + 1):
            line = self.take(LINE)
            painter.setOpacity(0.55)
            self._draw_moves(painter, line, number, own, bot)
            painter.setOpacity(1)
            if number == played + 1:
                rest = line.adjusted(self.names_width, 0, 0, 0)
                write(
                    painter,
                    rest,
                    "These rounds come next.",
                    CENTRE,
                    colour=theme().muted,
                    size=BODY,
                )
        if not played and not len(to_come):
            words = "Rounds will be listed here."
            write(painter, self.take(60), words, CENTRE, colour=theme().muted)

    def _draw_header(self, painter: QPainter) -> None:
        muted, upper, lower = theme().muted, self.take(HEADER / 2), self.take(HEADER / 2)
        chances, small = upper.adjusted(self.names_width, 0, 0, 0), self.sized(SMALL)
        words = worded(self.scene, "The {it}'s chance of")
        write(painter, chances, words, CENTRE, colour=muted, size=small)
        self.name_moves(painter, lower)
        own, other = (side.replace("opponent", "other").title() for side in sides_of(self.scene))
        for place, name in zip((NUMBER, *self._places), ("Round", own, other), strict=True):
            write(painter, part(lower, place), name, CENTRE, colour=muted, size=small)

    def _draw_moves(self, painter: QPainter, line: QRectF, number: int, own: int, bot: int) -> None:
        write(painter, part(line, NUMBER), str(number), CENTRE, size=BODY)
        for place, move in zip(self._places, (own, bot), strict=True):
            centre = part(line, place).center()
            draw_hand(painter, square(centre.x() - 9, centre.y(), 18), move)
        _, mark, colour = outcome_of(own, bot)
        write(painter, part(line, RESULT), mark, CENTRE, colour=colour)
        self.target(line, number)
