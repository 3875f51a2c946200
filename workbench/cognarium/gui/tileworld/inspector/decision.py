"""The pending decision, from the view through both systems to the action."""

from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from cognarium.experiments.tileworld.inspect.scene import TileworldInspection
from cognarium.gui.tileworld import glyphs, words
from cognarium.gui.tileworld.glyphs import SMALL, arrow, system_colour
from cognarium.gui.tileworld.inspector.picture import InspectorPicture, explain, explain_page
from cognarium.gui.tileworld.inspector.wheel import draw_wheel
from cognarium.gui.widgets.canvas import CENTRE, RIGHT, block, write
from cognarium.gui.widgets.strokes import DASHED, outline, round_pen
from cognarium.gui.widgets.theme import theme, tint
from cognarium_kernels.tileworld.codes import (
    NO_NODE,
    NO_TARGET,
    PUSH_TILE,
    STAY,
    Fate,
    Rule,
    System,
)

HABIT, SOLVER = System.PATTERN_RECOGNITION, System.PROBLEM_SOLVING
SELECTIONS = ("roulette", "greedy", "softmax")
LINE, MARGIN = 20, 8

# What each of the solver's recorded rules says of the view.
TILE, HOLE, BESIDE = "Tile in view?", "Hole in view?", "Beside the tile?"
BEYOND, CLEAR = "Hole beyond?", "Way clear?"
ANSWERS: dict[int, dict[str, bool]] = {
    Rule.SURROUNDED: {"Any way open?": False},
    Rule.NO_TILE: {TILE: False},
    Rule.FAR_HOLE: {TILE: True, HOLE: True, "Hole far off?": True},
    Rule.APPROACH_FOR_HOLE: {TILE: True, HOLE: True, BESIDE: False},
    Rule.GO_AROUND: {TILE: True, HOLE: True, BESIDE: True, BEYOND: False},
    Rule.PUSH_BLOCKED: {TILE: True, HOLE: True, BESIDE: True, BEYOND: True, CLEAR: False},
    Rule.PUSH_TO_HOLE: {TILE: True, HOLE: True, BESIDE: True, BEYOND: True, CLEAR: True},
    Rule.FAR_TILE: {TILE: True, HOLE: False, "Tile far off?": True},
    Rule.APPROACH: {TILE: True, HOLE: False, BESIDE: False},
    Rule.TURN_ASIDE: {TILE: True, HOLE: False, BESIDE: True, CLEAR: False},
    Rule.PUSH: {TILE: True, HOLE: False, BESIDE: True, CLEAR: True},
}
MOST_ANSWERS = max(map(len, ANSWERS.values()))
IDLE_PUSH = "Not asked. It has no target tile, and without one a habitual push does nothing."
FAINT = "What it tests is solid, and the rest of its image is faint."


def pushes_idly(seen: TileworldInspection) -> bool:
    """The authors' quirk, which would otherwise look like a fault of the picture."""
    lacks_target = seen.settings.push_needs_target and seen.agent.target == NO_TARGET
    return bool(lacks_target and PUSH_TILE <= seen.decisions[-1].action < STAY)


def why_no_habit(seen: TileworldInspection) -> str:
    if seen.chunk == NO_NODE:
        return "A type 1 agent has no habits." if seen.view else "An empty view calls up no habit."
    if seen.chunk == 0:
        return "No chunk fits this view yet."
    if (seen.productions.chunks == seen.chunk).any():
        return "No production of this chunk is rated above 0 yet."
    return "This chunk has no production yet."


class DecisionPage(InspectorPicture):
    """The inspector's page of the pending decision. Its parts keep their places."""

    page = (340, 366)

    def __init__(self) -> None:
        super().__init__("The pending decision")

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        if self.scene.pending is None:
            text = "Once the run starts, this shows what the agent sees and how it chooses."
            explain_page(painter, width, height, text)
            return
        spare, top = height - 366, 4.0
        for part, tall in (
            (self._draw_sight, 128 + min(0.6 * spare, 12)),
            (self._draw_habit, 104 + min(0.4 * spare, 56)),
            (self._draw_solver, 76),
            (partial(draw_pending_action, self), 42),
        ):
            part(painter, QRectF(MARGIN, top, width - 2 * MARGIN, tall))
            top += tall + 4 + min(max(spare - 68, 0) / 4, 12)

    def _draw_sight(self, painter: QPainter, box: QRectF) -> None:
        seen, decision, muted = self.scene, self.scene.decisions[-1], theme().muted
        side, radius = box.height() - LINE, seen.settings.sight_radius
        inset = max((box.width() - 2 * side - 130) / 2, 0)
        view = QRectF(box.left() + inset, box.top() + LINE, side, side)
        chunk = view.translated(box.width() - side - 2 * inset, 0)
        write(painter, view.adjusted(0, -LINE, 60, -side), "It saw", bold=True)
        glyphs.draw_view(painter, view, radius, seen.view)
        self.hint(view, lambda: f"It saw {words.view_words(seen.view)}.")
        cell, colour = side / (2 * radius + 1), system_colour(decision.system)
        for aim in filter(None, (decision.tile, decision.hole)):
            outline(painter, round_pen(colour, 2))
            painter.drawRoundedRect(square := glyphs.square_of(aim, view, radius), 2, 2)
            self.hint(square, f"The solver's target: {words.item_words(aim)}.")
        glyphs.system_mark(painter, decision.system, view.center(), 0.6 * cell)
        if decision.action < STAY:
            tip = view.center() + glyphs.step_of(decision.action) * max(0.95 * cell, 12)
            arrow(painter, QLineF(view.center(), tip), colour, max(cell / 10, 2))

        gap = QRectF(view.right() + 4, view.top(), chunk.left() - view.right() - 8, side / 2)
        if decision.tile or decision.hole:
            key = QRectF(gap.left() + 4, view.bottom() - 15, 12, 12)
            outline(painter, round_pen(colour, 2))
            painter.drawRoundedRect(key, 2, 2)
            write(painter, key.adjusted(17, -4, 70, 4), "target", colour=muted, size=SMALL)
        name = f"Chunk {seen.chunk:,}" if seen.chunk > 0 else "No chunk"
        write(painter, chunk.adjusted(0, -LINE, MARGIN, -side), name, bold=True)
        if seen.chunk > 0:
            glyphs.draw_chunk(painter, chunk, seen, seen.chunk)
            self.hint(chunk, lambda: f"{words.chunk_words(seen, seen.chunk)}\n{FAINT}")
            whole = seen.tree.contents(seen.chunk) == seen.view
            verdict = "recognised" if whole else "partly recognised"
        else:
            outline(painter, round_pen(theme().line, 1, DASHED))
            painter.drawRect(chunk)
            verdict = "not looked up" if seen.chunk == NO_NODE else "not recognised"
        explain(painter, gap.adjusted(0, gap.height() - 38, 0, -4), verdict, SMALL)
        arrow(painter, QLineF(gap.bottomLeft(), gap.bottomRight()), muted, 2)

    def _heading(self, painter: QPainter, box: QRectF, system: int, text: str) -> QRectF:
        """The system that decided is lit. Returns the room below."""
        decided, colours = bool(self.scene.decisions[-1].system == system), theme()
        panel = box.adjusted(-4, 0, 4, 0)
        block(painter, panel, tint(system_colour(system), 0.1) if decided else colours.window, 5)
        line = QRectF(box.left(), box.top() + 1, box.width(), LINE)
        mark = QPointF(line.left() + 8, line.center().y())
        glyphs.system_mark(painter, system, mark, 11, None if decided else colours.muted)
        ink = colours.ink if decided else colours.muted
        write(painter, line.adjusted(20, 0, 0, 0), text, colour=ink, bold=decided)
        if decided:
            write(painter, line, "decided", RIGHT, size=SMALL)
        return box.adjusted(2, LINE + 2, -2, -4)

    def _draw_habit(self, painter: QPainter, box: QRectF) -> None:
        seen = self.scene
        drew, note = seen.decisions[-1].shares.any(), seen.notes[-1]
        name = "even draw" if note.unrated else SELECTIONS[note.selection]
        rule = f": {name}" if drew and note.taken else ""
        room = self._heading(painter, box, HABIT, f"Pattern recognition{rule}")
        if drew:
            draw_wheel(self, painter, room, seen)
        else:
            explain(painter, room, f"{why_no_habit(seen)}\nSo the problem solver decides.")

    def _draw_solver(self, painter: QPainter, box: QRectF) -> None:
        room = self._heading(painter, box, SOLVER, "Problem solver")
        answers = ANSWERS.get(self.scene.decisions[-1].rule, {})
        if not answers:
            explain(
                painter,
                room,
                IDLE_PUSH if pushes_idly(self.scene) else "Not needed: a habit answered.",
            )
        step = (room.width() + 6) / MOST_ANSWERS
        for place, (question, answer) in enumerate(answers.items()):
            card = QRectF(room.left() + place * step, room.top(), step - 6, room.height())
            block(painter, card, theme().paper)
            explain(painter, card.adjusted(0, 1, 0, -17), question, SMALL)
            below = card.adjusted(0, card.height() - 19, 0, -1)
            write(painter, below, "yes" if answer else "no", CENTRE, bold=True)
            if place:
                start = QPointF(card.left() - 9, below.center().y())
                arrow(painter, QLineF(start, start + QPointF(14, 0)), theme().muted, 1.7)


def draw_pending_action(page: InspectorPicture, painter: QPainter, box: QRectF) -> None:
    seen, decision = page.scene, page.scene.decisions[-1]
    bar, colour = QRectF(box.left() - 4, box.top(), box.width() + 8, 22), theme().window
    block(painter, bar, colour, 5)
    waited = QRectF(bar.left(), bar.top(), bar.width() * seen.waited, bar.height())
    block(painter, waited, tint(system_colour(decision.system), 0.35), 5)
    text = bar.adjusted(6, 0, -4, 0)
    write(painter, text, words.action_words(decision).capitalize(), bold=True)
    write(painter, text, f"in {words.seconds(seen.left_s)}", RIGHT)
    page.hint(bar, "It acts when the bar is full, unless its view has changed by then.")
    if seen.last_fate == Fate.DROPPED:
        line = QRectF(box.left() + 18, bar.bottom() + 1, box.width() - 14, 19)
        glyphs.cross(painter, QPointF(box.left() + 8, line.center().y()), 7)
        why = words.change_words(seen.notes[-2])
        write(painter, line, f"Last action dropped: {why}.", size=SMALL)
        page.hint(line, f"It had chosen to {words.action_words(seen.decisions[-2])}.")
