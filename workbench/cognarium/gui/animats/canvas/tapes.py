"""The champion's latest guesses, under the digits that it had to guess."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from cognarium.experiments.animats.inspect.scene import AnimatScene, Tape
from cognarium.gui.animats.picture import GrowingPicture
from cognarium.gui.widgets.canvas import CENTRE, RIGHT, block, write
from cognarium.gui.widgets.theme import theme, tint
from cognarium_kernels.animats.state import Digits

MARGIN, LABELS, HEADING = 10, 66, 20
ONE_LINE_FROM = 560
AHEAD = 2
THREE_TAPES_FROM = 190


class Tapes(GrowingPicture):
    """Draws the champion's guesses under the digits."""

    page = (640, 130)
    scene: AnimatScene

    def __init__(self) -> None:
        super().__init__("The champion's guesses")

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        tapes = self.scene.tapes
        if len(tapes) > 2 and height < THREE_TAPES_FROM:
            tapes = (tapes[0], tapes[-1])  # the task and the test, without the shuffle
        each = (height - 6) / len(tapes)
        for place, tape in enumerate(tapes):
            box = QRectF(MARGIN, 4 + place * each, width - 2 * MARGIN, each)
            self._draw_tape(painter, tape, box, wide=width >= ONE_LINE_FROM)

    def _draw_tape(self, painter: QPainter, tape: Tape, box: QRectF, wide: bool) -> None:
        made, alone = len(tape.guesses), len(self.scene.tapes) == 1
        line = QRectF(box.left(), box.top(), box.width(), HEADING)
        who = "the champion" if self.scene.has_champion else "the first animat"
        title = f"{tape.task}: {who}'s guesses" if wide else f"{tape.task}: {who}"
        write(painter, line, title if wide or alone else tape.task, bold=True)
        right = (tape.guesses == tape.digits[:made]).mean() if made else 0
        tally = f"{right:.1%} right"
        if wide or alone:
            tally += f", {tape.guesses.sum() / max(made, 1):.1%} ones in {made:,}"
        if alone and not wide:
            line.translate(0, HEADING - 2)
        if made:
            side = [RIGHT] if wide or not alone else []
            write(painter, line, tally, *side, colour=theme().muted)
        # With two tapes there is no room for a row of ticks, and a wrong guess's shape must do.
        cell = min((box.bottom() - line.bottom() - 2) / (3 if alone else 2), 32 if wide else 22)
        rows = QRectF(box.left(), line.bottom() + 1, box.width(), cell)
        draw_guesses(self, painter, rows, tape.digits, {"Guess": tape.guesses}, made, ticked=alone)


def draw_guesses(
    picture: GrowingPicture,
    painter: QPainter,
    first_row: QRectF,
    digits: Digits,
    guessers: Mapping[str, Digits],
    made: int,
    ticked: bool = False,
) -> None:
    """The digits up to trial `made` and a few more, over a row for each guesser."""
    colours, cell = theme(), first_row.height()
    for line, text in enumerate(("Sequence", *guessers)):
        write(painter, first_row.translated(0, line * cell), text, colour=colours.muted, size=12)
    shown = min(int((first_row.width() - LABELS + 2) / max(cell, 1)), len(digits))
    first = min(max(made - shown + AHEAD, 0), len(digits) - shown)
    for place, trial in enumerate(range(first, first + shown)):
        square = QRectF(first_row.left() + LABELS + place * cell, first_row.top(), cell, cell)
        words = [f"Trial {trial + 1:,}", f"Sequence: {digits[trial]}"]
        column = square.adjusted(0, 0, 0, cell * len(guessers))
        square.adjust(0, 0, -2, -2)
        painter.setOpacity(1 if trial < made else 0.35)
        draw_digit(painter, square, digits[trial])
        for name, guesses in guessers.items() if trial < made else ():
            right = guesses[trial] == digits[trial]
            square.translate(0, cell)
            draw_digit(painter, square, guesses[trial], wrong=not right)
            words.append(f"{name}: {guesses[trial]}, {'right' if right else 'wrong'}")
            if ticked:
                mark, colour = ("✓", colours.good) if right else ("✗", colours.bad)
                below = square.translated(0, cell)
                write(painter, below, mark, CENTRE, colour=colour, size=0.6 * cell)
        picture.hint(column, "\n".join(words))
    painter.setOpacity(1)


def draw_digit(painter: QPainter, square: QRectF, digit: int, wrong: bool = False) -> None:
    colours = theme()
    if wrong:
        block(painter, square, colours.bad, 10)
    else:
        block(painter, square, colours.colour(0, 0.35) if digit else tint(colours.line, 0.45))
    ink, size = colours.paper if wrong else colours.ink, max(0.62 * square.height(), 11)
    write(painter, square, str(digit), CENTRE, colour=ink, size=size, bold=wrong)
