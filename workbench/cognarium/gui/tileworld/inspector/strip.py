"""An agent's recent decisions, in a lane for each system. Choosing one goes back to it."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from cognarium.experiments.tileworld.inspect.scene import TileworldInspection
from cognarium.experiments.tileworld.model.curves import clock_words
from cognarium.gui.tileworld.glyphs import SMALL, agent_colour, cross, system_mark
from cognarium.gui.tileworld.inspector.picture import InspectorBand
from cognarium.gui.tileworld.words import SYSTEMS, action_words, fate_words
from cognarium.gui.widgets.canvas import block, write
from cognarium.gui.widgets.strokes import outline, round_pen
from cognarium.gui.widgets.theme import theme
from cognarium_kernels.tileworld.codes import RECENT_DECISIONS, Fate, System

LANES: dict[int, str] = {System.PATTERN_RECOGNITION: "Habit", System.PROBLEM_SOLVING: "Solver"}
OWN_LANES: dict[int, str] = {System.OWN_AGENT: "Python"}
CAPTION, LANE, LABELS = 19, 16, 50


def ring(painter: QPainter, centre: QPointF, radius: float) -> None:
    outline(painter, round_pen(theme().good, 2))
    painter.drawEllipse(centre, radius, radius)


class Strip(InspectorBand):
    """Draws an agent's recent decisions. `clicked` gives a time."""

    def __init__(self) -> None:
        super().__init__("Recent decisions", CAPTION + 2 * LANE + 5)
        self.setAccessibleDescription("Left and Right go to the decision before and after.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        seen = self.scene
        if seen and event.key() == Qt.Key.Key_Left:
            ticks = seen.decisions["tick"]
            self.clicked.emit(int(ticks[ticks < seen.tick].max(initial=-1)) + 1)
        elif seen and event.key() == Qt.Key.Key_Right:
            last_tick = seen.settings.ticks(seen.settings.duration_s)
            self.clicked.emit(min(int(seen.agent.due_tick), last_tick) + 1)
        else:
            super().keyPressEvent(event)

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        muted, own, decisions = theme().muted, agent_colour(self.scene), self.scene.decisions
        write(
            painter, QRectF(6, 0, width - 160, CAPTION), "Recent decisions", size=SMALL, bold=True
        )
        cross(painter, QPointF(width - 140, CAPTION / 2), 6)
        write(painter, QRectF(width - 132, 0, 60, CAPTION), "dropped", colour=muted, size=SMALL)
        ring(painter, QPointF(width - 62, CAPTION / 2), 4.5)
        write(painter, QRectF(width - 53, 0, 50, CAPTION), "scored", colour=muted, size=SMALL)
        middles = {}
        for lane, (system, name) in enumerate((OWN_LANES if self.scene.own else LANES).items()):
            box = QRectF(6, CAPTION + lane * (LANE + 1), width - 10, LANE)
            write(painter, box, name, colour=muted, size=SMALL)
            block(painter, box.adjusted(LABELS - 6, 0, 0, 0), theme().window)
            middles[system] = box.center().y()

        step = (width - LABELS - 12) / RECENT_DECISIONS
        rows = zip(*(decisions[name].tolist() for name in ("tick", "system", "fate")), strict=True)
        for index, (tick, system, fate) in enumerate(rows):
            left = width - 8 - (len(decisions) - index) * step
            centre, size = QPointF(left + step / 2, middles[system]), min(0.85 * step, 11)
            if fate == Fate.DROPPED:
                cross(painter, centre, 0.7 * size)
            else:
                # At full size, a row of plus signs would run together.
                system_mark(painter, system, centre, 0.75 * size if self.scene.own else size, own)
            if fate == Fate.SCORED:
                ring(painter, centre, 7)
            box = QRectF(left, CAPTION, step, 2 * LANE)
            self.hint(box, partial(self._decision_words, self.scene, index))
            self.target(box, tick + 1)
        self.draw_focus(painter, width, height)

    @staticmethod
    def _decision_words(seen: TileworldInspection, index: int) -> str:
        decision, tick_ms = seen.decisions[index], round(1000 * seen.settings.tick_s)
        when = clock_words(int(decision.tick) * tick_ms, tick_ms)
        action, fate = action_words(decision), fate_words(decision, seen.notes[index])
        chose = f"At {when} it chose by {SYSTEMS[decision.system]} to {action}."
        return f"{chose} {fate}\nClick to go there."
