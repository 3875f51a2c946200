"""One animat's latest guesses, under the digits that it had to guess."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from cognarium.experiments.animats.inspect.scene import Tape
from cognarium.gui.animats.picture import SMALL, GrowingPicture, fitting
from cognarium.gui.widgets.canvas import CENTRE, RIGHT, TEXT_SIZE, block, text_width, write
from cognarium.gui.widgets.theme import theme, tint
from cognarium_kernels.animats.state import Digits

MARGIN, LABELS, HEADING = 10, 66, 20
AHEAD = 2
GUESSED = {"Guess": "It guessed", "Intact": "The intact animat guessed", "Copy": "The copy guessed"}
SMALLEST_CELL, LARGEST_CELL = 18, 34
LEAST_TAPE = HEADING + 2 * SMALLEST_CELL + 3


class Guesser(NamedTuple):
    """An animat's lives so far."""

    name: str  # as it reads within a sentence
    tapes: tuple[Tape, ...]


def tallies_of(tape: Tape) -> list[str]:
    """Its score so far, from the longest wording to the shortest."""
    made = len(tape.guesses)
    right, ones = f"{(tape.guesses == tape.digits[:made]).mean():.1%}", f"{tape.guesses.mean():.1%}"
    both = f"{right} were right and {ones} were 1."
    return [f"Of its {made:,} guesses, {both}"] * (made > 1) + [both, f"{right} right"]


class Tapes(GrowingPicture):
    """Draws an animat's guesses under the digits."""

    page = (640, 130)
    scene: Guesser

    def __init__(self) -> None:
        super().__init__("An animat's guesses")

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        tapes = self.scene.tapes
        if len(tapes) * LEAST_TAPE > height - 4:  # the shuffle before a test goes first
            tapes = (
                (tapes[0], tapes[-1]) if len(tapes) > 2 and height > 2 * LEAST_TAPE else tapes[-1:]
            )
        each = (height - 4) / len(tapes)
        for place, tape in enumerate(tapes):
            self._draw_tape(
                painter, tape, QRectF(MARGIN, 4 + place * each, width - 2 * MARGIN, each)
            )

    def _draw_tape(self, painter: QPainter, tape: Tape, box: QRectF) -> None:
        made, who, task = len(tape.guesses), self.scene.name, tape.task
        line = QRectF(box.left(), box.top(), box.width(), HEADING)
        tallies = tallies_of(tape) if made else [""]
        has_second_line = box.height() >= LEAST_TAPE + HEADING
        room = box.width() - (0 if has_second_line else text_width(tallies[-1], SMALL) + MARGIN)
        titles = (f"{task}: the guesses of {who}", f"{task}: {who}", task)
        title = fitting(titles, room, TEXT_SIZE, bold=True) or task.partition(" ")[0]
        write(painter, line, title, bold=True)
        self.hint(QRectF(line), f"{titles[0]}\n{tallies[0]}")
        if has_second_line:
            line.translate(0, HEADING - 2)
            write(painter, line, fitting(tallies, box.width()), colour=theme().muted, size=SMALL)
        else:
            beside = box.width() - text_width(title, TEXT_SIZE, bold=True) - MARGIN
            write(painter, line, fitting(tallies, beside), RIGHT, colour=theme().muted, size=SMALL)
        # Where there is no room for a row of ticks, a wrong guess's shape must do.
        below, usual = (
            box.bottom() - line.bottom() - 2,
            min(max(box.width() / 17, 22), LARGEST_CELL),
        )
        ticked = below >= 3 * (SMALLEST_CELL + 2) and len(self.scene.tapes) == 1
        rows = QRectF(box.left(), line.bottom() + 1, box.width(), min(below / (2 + ticked), usual))
        draw_guesses(self, painter, rows, tape.digits, {"Guess": tape.guesses}, made, ticked)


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
        write(painter, first_row.translated(0, line * cell), text, colour=colours.muted, size=SMALL)
    shown = min(int((first_row.width() - LABELS + 2) / max(cell, 1)), len(digits))
    first = min(max(made - shown + AHEAD, 0), len(digits) - shown)
    for place, trial in enumerate(range(first, first + shown)):
        square = QRectF(first_row.left() + LABELS + place * cell, first_row.top(), cell, cell)
        words = [f"Trial {trial + 1:,}", f"The digit is {digits[trial]}."]
        column = square.adjusted(0, 0, 0, cell * len(guessers))
        square.adjust(0, 0, -2, -2)
        painter.setOpacity(1 if trial < made else 0.35)
        draw_digit(painter, square, digits[trial])
        for name, guesses in guessers.items() if trial < made else ():
            right = guesses[trial] == digits[trial]
            square.translate(0, cell)
            draw_digit(painter, square, guesses[trial], wrong=not right)
            words.append(
                f"{GUESSED[name]} {guesses[trial]}, which was {'right' if right else 'wrong'}."
            )
            if ticked:
                mark, colour = ("✓", colours.good) if right else ("✗", colours.bad)
                below = square.translated(0, cell)
                write(painter, below, mark, CENTRE, colour=colour, size=max(0.6 * cell, SMALL))
        picture.hint(column, "\n".join(words))
    painter.setOpacity(1)


def draw_digit(painter: QPainter, square: QRectF, digit: int, wrong: bool = False) -> None:
    colours = theme()
    if wrong:
        block(painter, square, colours.bad, 10)
    else:
        block(painter, square, colours.colour(0, 0.35) if digit else tint(colours.line, 0.45))
    ink, size = colours.paper if wrong else colours.ink, max(0.62 * square.height(), SMALL)
    write(painter, square, str(digit), CENTRE, colour=ink, size=size, bold=wrong)
