"""The champion's latest guesses, under the digits that it had to guess."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from cognarium.experiments.animats.scene import AnimatScene, Tape
from cognarium.gui.widgets.canvas import CENTRE, RIGHT, Drawing, block, write
from cognarium.gui.widgets.theme import theme, tint

MARGIN, LABELS, HEADING = 10, 72, 22


class Tapes(Drawing):
    page = (720, 140)
    scene: AnimatScene

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        tapes = self.scene.tapes
        each = (height - 6) / len(tapes)
        for place, tape in enumerate(tapes):
            self.draw_tape(
                painter, tape, QRectF(MARGIN, 4 + place * each, width - 2 * MARGIN, each)
            )

    def draw_tape(self, painter: QPainter, tape: Tape, box: QRectF) -> None:
        colours, made = theme(), len(tape.guesses)
        right = tape.guesses == tape.digits[:made]
        heading = QRectF(box.left(), box.top(), box.width(), HEADING)
        who = "the champion" if self.scene.generation >= 0 else "the first animat"
        write(painter, heading, f"{tape.task}: {who}'s guesses", bold=True)
        if made:
            tally = f"{right.mean():.1%} right, {tape.guesses.mean():.1%} ones in {made:,}"
            write(painter, heading, tally, RIGHT, colour=colours.muted)

        # With two tapes there is no room for a row of ticks, and a wrong guess's frame must do.
        ticked = len(self.scene.tapes) == 1
        cell = min((box.height() - HEADING - 2) / (3 if ticked else 2), 32)
        shown = min(int((box.width() - LABELS) / cell), len(tape.digits))
        first = min(max(made - shown + 3, 0), len(tape.digits) - shown)
        top = box.top() + HEADING
        for line, text in enumerate(("Sequence", "Guess")):
            write(
                painter,
                QRectF(box.left(), top + line * cell, LABELS, cell),
                text,
                colour=colours.muted,
            )
        for place, trial in enumerate(range(first, first + shown)):
            square = QRectF(box.left() + LABELS + place * cell, top, cell - 2, cell - 2)
            painter.setOpacity(1 if trial < made else 0.35)
            draw_digit(painter, square, tape.digits[trial])
            if trial >= made:
                continue
            square.translate(0, cell)
            draw_digit(painter, square, tape.guesses[trial], wrong=not right[trial])
            if ticked:
                mark, colour = ("✓", colours.good) if right[trial] else ("✗", colours.bad)
                write(
                    painter,
                    square.translated(0, cell),
                    mark,
                    CENTRE,
                    colour=colour,
                    size=0.6 * cell,
                )
        painter.setOpacity(1)


def draw_digit(painter: QPainter, square: QRectF, digit: int, wrong: bool = False) -> None:
    colours = theme()
    if wrong:
        block(painter, square, colours.bad, 10)
    else:
        block(painter, square, colours.colour(0, 0.35) if digit else tint(colours.line, 0.45))
    ink = colours.paper if wrong else colours.ink
    write(painter, square, str(digit), CENTRE, colour=ink, size=0.62 * square.height(), bold=wrong)
