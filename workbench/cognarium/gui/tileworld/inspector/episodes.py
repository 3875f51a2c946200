"""An agent's episodes, and the credit that ran back through them at its last score."""

from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, QVariantAnimation
from PySide6.QtGui import QHideEvent, QPainter

from cognarium.experiments.tileworld.inspect.scene import Items, TileworldInspection
from cognarium.gui.tileworld import glyphs, words
from cognarium.gui.tileworld.glyphs import SMALL
from cognarium.gui.tileworld.inspector.picture import (
    NO_MEMORY,
    InspectorPicture,
    explain,
    explain_page,
    never_learned,
)
from cognarium.gui.tileworld.motion import is_news
from cognarium.gui.widgets.canvas import CENTRE, RIGHT, block, wrapped_height, write
from cognarium.gui.widgets.strokes import outline, round_pen
from cognarium.gui.widgets.theme import theme
from cognarium_kernels.records import Record
from cognarium_kernels.tileworld.codes import NO_PRODUCTION, Q_LEARNING, Coin, Fate, System

RUN_BACK_MS = 900
MARGIN, LINE, SLOT, EPISODE = 6, 20, 32, 68
KEPT_OR_LOST = (
    "A production links a learned pattern to an action. Credit raises its rating, and is lost if "
    "the agent has no production for that view and action."
)


def slots(count: int, box: QRectF) -> list[QRectF]:
    """Newest on the right. Old ones that do not fit shrink to slivers."""
    room = int(box.width() / SLOT)
    step = min(box.width() / max(count, 1), 1.7 * SLOT) if count <= room else box.width() / room
    whole = count if count <= room else room - 2
    widths = [step] * whole + [2 * step / max(count - whole, 1)] * (count - whole)
    boxes, right = [], box.right()
    for width in widths:
        right -= width
        boxes.append(QRectF(right, box.top(), width, box.height()))
    return boxes[::-1]


def age_words(age_s: float) -> str:
    if age_s >= 100:
        return f"{age_s / 60:.0f}m" if age_s < 6000 else f"{age_s / 3600:.0f}h"
    return f"{age_s:.0f}s" if age_s >= 10 else f"{round(age_s, 1):g}s"


def episode_words(episode: Record, view: Items, when: str) -> str:
    who = "The solver" if episode.from_solver else "A habit"
    done = f"{who} chose to {words.ACTIONS[episode.action]}, and the agent acted {when}."
    return f"{done}\nIt saw {words.view_words(view)}."


def outcome_words(credit: Record) -> str:
    """Where a credit went."""
    to_solver = credit.coin == Coin.SOLVER
    action = "“use the solver”" if to_solver else "this action"
    change = credit.solver_kept if to_solver else credit.credit_kept
    outcome = f"The rating changed by {change:+.6g}, to {credit.rating:.6g}."
    if credit.rating == NO_PRODUCTION:
        source = "this view's chunk" if credit.loose else "exactly this view"
        outcome = f"It was lost: no production linked {source} to {action}."
    if credit.coin != Coin.NOT_TOSSED:
        return f"The coin picked {action}. {outcome}"
    if credit.solver_kept:
        outcome += f" The rating of “use the solver” changed by {credit.solver_kept:+.6g}."
    return outcome


def credit_words(credit: Record, view: Items, when: str) -> str:
    name = "target" if credit.reinforcement == Q_LEARNING else "credit"
    amount = f"The {name} was {credit.credit:.6g}."
    return f"{episode_words(credit, view, when)}\n{amount} {outcome_words(credit)}"


class EpisodesPage(InspectorPicture):
    """The inspector's page of an agent's episodes and their credit."""

    pages = ((340, 336),)

    def __init__(self) -> None:
        super().__init__("Episodes and their credit")
        self._before: TileworldInspection | None = None
        self._run_back = QVariantAnimation(self)
        self._run_back.setDuration(RUN_BACK_MS)
        self._run_back.setStartValue(0.0)
        self._run_back.setEndValue(1.0)
        self._run_back.valueChanged.connect(lambda: self.update())

    def start_over(self) -> None:
        self._run_back.stop()
        self._before = None

    def show_scene(self, scene: TileworldInspection) -> None:
        old, self._before = self._before, scene
        if old and scene.agent.holes_filled != old.agent.holes_filled:
            self._run_back.stop()
            is_now = scene.last_fate == Fate.SCORED and scene.decisions[-1].tick == scene.tick
            if is_news((scene.tick - old.tick) * scene.settings.tick_s, is_now):
                self._run_back.start()
        super().show_scene(scene)

    def hideEvent(self, event: QHideEvent) -> None:
        self.start_over()

    @property
    def reached(self) -> float:
        """How much of the way back the credit has run."""
        running = self._run_back.state() == QVariantAnimation.State.Running
        return float(self._run_back.currentValue()) if running else 1

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        seen = self.scene
        if never_learned(seen):
            explain_page(painter, width, height, NO_MEMORY)
            return
        lower = QRectF(
            MARGIN, height - EPISODE - LINE - 18, width - 2 * MARGIN, EPISODE + LINE + 14
        )
        self._draw_credits(painter, QRectF(MARGIN, 4, lower.width(), lower.top() - 12))
        painter.fillRect(QRectF(0, lower.top() - 4, width, 1), theme().line)
        if seen.settings.reinforcement == "q_learning":
            text = "Q-learning keeps no episodes. Each action moves its production's rating "
            explain(painter, lower, f"{text}toward a target: the reward plus the next view's best.")
            return
        line = QRectF(lower.left(), lower.top(), lower.width(), LINE)
        write(painter, line, "Episodes waiting for a score", bold=True)
        held = f"{len(seen.episodes)} of {seen.settings.episodic_memory}"
        write(painter, line, held, RIGHT, colour=theme().muted, size=SMALL)
        room = lower.adjusted(0, lower.height() - EPISODE - 6, 0, -6)
        if not len(seen.episodes):
            explain(
                painter,
                room,
                "An episode is a view and the action taken in it. None is waiting now.",
            )
        for box, episode, view in zip(
            slots(len(seen.episodes), room), seen.episodes, seen.episode_views, strict=True
        ):
            age_s = (seen.tick - episode.tick) * seen.settings.tick_s
            self._draw_episode(painter, box, episode, view, age_s)
            self.hint(box, partial(episode_words, episode, view, f"{words.seconds(age_s)} ago"))

    def _draw_episode(
        self, painter: QPainter, box: QRectF, episode: Record, view: Items, age_s: float
    ) -> None:
        """Its view, its system and action, and its age."""
        system = System.PROBLEM_SOLVING if episode.from_solver else System.PATTERN_RECOGNITION
        x, top, side = box.center().x(), box.bottom() - EPISODE, SLOT - 2
        if box.width() < SLOT:
            painter.fillRect(QRectF(box.left(), top, 0.7 * box.width(), side), theme().line)
            return
        grid, own = QRectF(x - side / 2, top, side, side), glyphs.agent_colour(self.scene)
        glyphs.draw_view(painter, grid, self.scene.settings.sight_radius, view)
        glyphs.system_mark(painter, system, QPointF(x - 8, top + side + 11), 8, own)
        glyphs.action_mark(painter, episode.action, QRectF(x, top + side + 4, 14, 14), theme().ink)
        age = QRectF(box.left() - 4, box.bottom() - 17, box.width() + 8, 17)
        write(painter, age, age_words(age_s), CENTRE, colour=theme().muted, size=SMALL)

    def _draw_credits(self, painter: QPainter, box: QRectF) -> None:
        seen, colours, credits = self.scene, theme(), self.scene.credits
        line = QRectF(box.left(), box.top(), box.width(), LINE)
        if not len(credits):
            write(painter, line, "Credit", bold=True)
            explain(
                painter,
                box,
                "There is none yet. When the agent scores, credit runs back through its episodes.",
            )
            return
        is_q, tick_s = credits[-1].reinforcement == Q_LEARNING, seen.settings.tick_s
        write(
            painter,
            line,
            "Latest Q-learning targets" if is_q else "Credit from the last score",
            bold=True,
        )
        now = seen.tick if is_q else credits[-1].given_tick
        if not is_q:
            ago = f"{age_words((seen.tick - now) * tick_s)} ago" if seen.tick > now else "just now"
            write(painter, line, ago, RIGHT, colour=colours.muted, size=SMALL)
        for place, text in enumerate(("went to a production", "was lost")):
            key = QRectF(box.left() + 1 + 166 * place, line.bottom() + 4, 11, 11)
            self._draw_bar(painter, key, kept=not place)
            self.hint(key.adjusted(0, -4, 150, 4), KEPT_OR_LOST)
            write(painter, key.adjusted(16, -4, 150, 4), text, colour=colours.muted, size=SMALL)

        when = "ago" if is_q else "before the score"
        caption = f"Below each bar is a view, an action, and how long {when}."
        tall = wrapped_height(caption, box.width(), SMALL)
        explain(painter, box.adjusted(0, box.height() - tall, 0, 0), caption, SMALL)
        boxes = slots(len(credits), box.adjusted(0, 2 * LINE + 14, 0, -tall))
        front = box.right() - (box.right() - boxes[0].left()) * (1 if is_q else self.reached)
        if not is_q and box.right() - front > 12:
            y = boxes[0].top() - 5
            glyphs.arrow(painter, QLineF(box.right() - 8, y, front, y), colours.good, 2.5)
        highest = credits["credit"].max() or 1
        for slot, credit, view in zip(boxes, credits, seen.credit_views, strict=True):
            age_s = (now - credit.tick) * tick_s
            self._draw_episode(painter, slot, credit, view, age_s)
            self.hint(slot, partial(credit_words, credit, view, f"{words.seconds(age_s)} {when}"))
            if (grown := min((slot.right() - front) / slot.width(), 1)) <= 0:
                continue
            floor = slot.bottom() - EPISODE - 3
            tall = max((floor - slot.top() - 18) * grown * credit.credit / highest, 2)
            bar = QRectF(slot.left() + 0.2 * slot.width(), floor - tall, 0.6 * slot.width(), tall)
            self._draw_bar(painter, bar, credit.rating != NO_PRODUCTION or credit.solver_kept)
            if slot.width() >= SLOT:
                above = QRectF(slot.left() - 4, bar.top() - 17, slot.width() + 8, 16)
                write(
                    painter,
                    above,
                    words.amount(credit.credit).replace("<0", "<"),
                    CENTRE,
                    size=SMALL,
                )

    @staticmethod
    def _draw_bar(painter: QPainter, bar: QRectF, kept: bool) -> None:
        if kept:
            block(painter, bar, theme().good, 1)
        else:
            outline(painter, round_pen(theme().muted))
            painter.drawRect(bar)
