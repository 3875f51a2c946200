"""A table as a heat map, with the row that was read lit and the cell that learned outlined."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from cognarium.experiments.rps.definitions.cues import MOVES, PLAYED, STEPPED, STEPS
from cognarium.experiments.rps.inspect.contexts import (
    column_names,
    counted_words,
    cues_of,
    levels_of,
    row_words,
)
from cognarium.experiments.rps.inspect.inspection import Reading
from cognarium.experiments.rps.inspect.reasons import amount, cell_words, worded
from cognarium.gui.rps.hands import draw_hand
from cognarium.gui.rps.sheet import BODY, SMALL, Sheet, heat, light, square
from cognarium.gui.widgets.canvas import CENTRE, write
from cognarium.gui.widgets.strokes import frame, pen
from cognarium.gui.widgets.theme import theme
from cognarium_kernels.rps.state import MISSING, Origin

HEADER_LINE = 14
# More characters than this do not fit a cell.
LONGEST_CHANGE = 9


def counted_title(reading: Reading, whose: str) -> str:
    """A long one loses its articles, to fit on a line."""
    words = counted_words(reading.table, whose)
    return words.replace("the ", "") if " from " in words else words


def names_height(reading: Reading) -> int:
    return HEADER_LINE * (1 + (len(reading.table.context) > 1)) + 3


def row_note_height(reading: Reading) -> int:
    """A long table says which row was read, since that may lie out of sight."""
    cues = len(reading.table.context)
    return 16 * (cues - 1) if cues > 2 else 0


def header_height(reading: Reading) -> int:
    return row_note_height(reading) + names_height(reading)


def row_note(reading: Reading) -> str:
    if reading.row == MISSING:
        return "It has no row for this round."
    return f"It read row {reading.row + 1}, since {row_words(reading.table.context, reading.row)}."


def draw_header(sheet: Sheet, painter: QPainter, reading: Reading) -> None:
    if height := row_note_height(reading):
        sheet.paragraph(painter, worded(sheet.scene, row_note(reading)), height)
    box, cues = sheet.take(names_height(reading)), cues_of(reading.table.context)
    muted, small = theme().muted, sheet.sized(SMALL)
    last = QRectF(box.left(), box.bottom() - HEADER_LINE - 2, box.width(), HEADER_LINE)
    for place, cue in enumerate(cues):
        width = sheet.names_width / len(cues)
        name = QRectF(box.left() + 4 + place * width, last.top(), width - 2, HEADER_LINE)
        whose = worded(sheet.scene, f"{cue.who}'s")
        if len(cues) == 1:
            write(painter, name, f"{whose} {cue.noun}", colour=muted, size=small)
        else:
            noun, size = cue.noun.removeprefix("move "), small
            if len(cues) > 2:
                whose, noun = whose.removesuffix("'s"), noun.removeprefix("last ")
                size = sheet.sized(SMALL - 1)
            write(painter, name.translated(0, 1 - HEADER_LINE), whose, colour=muted, size=size)
            write(painter, name, noun, colour=muted, size=size)
        sheet.hint(name, worded(sheet.scene, cue.name))
    means_moves = reading.table.origin != Origin.ROCK and reading.origin != MISSING
    for column, cell in enumerate(sheet.cells(last)):
        heading = column_names(reading.table)[column]
        if means_moves:
            move = reading.move_in(column)
            draw_hand(painter, square(cell.right() - 22, cell.center().y(), 14), move)
            start = MOVES[reading.origin]
            sheet.hint(cell, f"From {start}, “{heading}” means {MOVES[move]} in this round.")
            cell.adjust(0, 0, -18, 0)
        write(painter, cell, heading, CENTRE, colour=muted, size=small)


def draw_row_name(
    sheet: Sheet, painter: QPainter, line: QRectF, reading: Reading, row: int
) -> None:
    levels, lit = levels_of(reading.table.context, row), row == reading.row
    if not levels:
        write(painter, line.adjusted(4, 0, 0, 0), "every round", size=BODY)
    for place, (cue, level) in enumerate(levels):
        width = sheet.names_width / max(len(levels), 2)
        name = QRectF(line.left() + 4 + place * width, line.top(), width, line.height())
        if cue.levels == PLAYED:
            draw_hand(painter, square(name.left(), name.center().y(), 13), level)
            if len(levels) > 2:  # there is room for the hand alone, and a tooltip has the words
                continue
            name.adjust(15, 0, 0, 0)
        words = {PLAYED: MOVES, STEPPED: STEPS}.get(cue.levels, cue.levels)
        colour = None if lit else theme().muted
        write(painter, name, words[level], size=sheet.sized(SMALL), colour=colour)


def change_in_cell(reading: Reading) -> str:
    """Empty if there was no change, or no room to show it."""
    old, new = map(amount, reading.change)
    return f"{old}→{new}" if old != new and len(old + new) < LONGEST_CHANGE else ""


def draw_table(sheet: Sheet, painter: QPainter, reading: Reading, read_after: bool = False) -> None:
    """Cells show the table as it was read for the choice, which look-ahead does after learning."""
    draw_header(sheet, painter, reading)
    shown = reading.after if read_after else reading.before
    rows = reading.table.context.rows
    deepest = np.abs(shown[:rows]).max() or 1
    for row in range(rows):
        line, lit = sheet.take(), row == reading.row
        if not sheet.is_in_view(line):
            continue
        if lit:
            light(painter, line)
        draw_row_name(sheet, painter, line, reading, row)
        for column, cell in enumerate(sheet.cells(line)):
            heat(painter, cell, shown[row, column] / deepest)
            text = amount(shown[row, column])
            if lit and column == reading.column:
                frame(painter, cell.adjusted(1, 1, -1, -1), pen(theme().ink, 2))
                text = change_in_cell(reading) or text
            size, bold = BODY - (len(text) > 6) - (len(text) > 8), lit and len(text) < 8
            write(painter, cell, text, CENTRE, size=sheet.sized(size), bold=bold)
            sheet.hint(cell, partial(cell_words, sheet.scene, reading, row, column))
