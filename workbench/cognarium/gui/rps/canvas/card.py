"""One player's card: who it is, the move that it made, and what lay behind that move."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from cognarium.experiments.rps.inspect.inspection import AGENT
from cognarium.experiments.rps.inspect.reasons import percent
from cognarium.experiments.rps.inspect.scene import RpsScene
from cognarium.gui.rps.hands import MOVES, draw_hand, move_words
from cognarium.gui.rps.sheet import square
from cognarium.gui.widgets.canvas import (
    CENTRE,
    RIGHT,
    TEXT_SIZE,
    WRAPPED,
    Drawing,
    block,
    text_width,
    wrapped_height,
    write,
)
from cognarium.gui.widgets.strokes import frame, pen
from cognarium.gui.widgets.theme import theme, tint
from cognarium_kernels.rps.state import MISSING

LINE, PAD_ACROSS, PAD_DOWN = 18, 6, 5
# Heights of the move with its reasons: side by side without titles, with them, and one above.
LEAST_BODY, TITLED_BODY, TALL_BODY = 3 * LINE, 4 * LINE, 9 * LINE
LEAST_DETAILS, MOST_HAND, PERCENT = 100, 110, 44
ROLES = ("Agent", "Bot")


@dataclass
class PlayerCard:
    """Paints one frame of a player. Its description is left out if there is no room for it."""

    drawing: Drawing
    painter: QPainter
    scene: RpsScene
    who: int
    box: QRectF
    is_stacked: bool  # with the other card, so that lines are scarce and both hands are in line
    is_inspected: bool

    @property
    def _inside(self) -> QRectF:
        return self.box.adjusted(PAD_ACROSS, PAD_DOWN, -PAD_ACROSS, -PAD_DOWN)

    @property
    def _role(self) -> str:
        """Empty where it would stand beside a name that says it already."""
        player = self.scene.players[self.who]
        role = "Other" if player.is_recorded else ROLES[self.who]
        return "" if self.is_stacked and player.name.startswith(role) else role

    @property
    def _name_box(self) -> QRectF:
        """Beside the role if it must be and can be, and otherwise below it."""
        inside, wanted = self._inside, text_width(self.scene.players[self.who].name, TEXT_SIZE)
        line = QRectF(inside.left(), inside.top(), inside.width() + PAD_ACROSS - 1, LINE)
        if not self._role:
            return line
        beside = line.adjusted(text_width(self._role, TEXT_SIZE, bold=True) + PAD_ACROSS, 0, 0, 0)
        return beside if self.is_stacked and wanted <= beside.width() else line.translated(0, LINE)

    @property
    def _about_height(self) -> float:
        about, inside = self.scene.players[self.who].about, self._inside
        height = wrapped_height(about, inside.width(), TEXT_SIZE) + 2
        return height if self._name_box.bottom() + height + LEAST_BODY <= inside.bottom() else 0

    @property
    def spare_height(self) -> float:
        """What its words leave for the move."""
        return self._inside.bottom() - self._name_box.bottom() - self._about_height

    def draw(self, body_height: float) -> None:
        self._draw_words()
        body = self._inside
        body.setTop(body.bottom() - body_height)
        hand, details = QRectF(body), QRectF(body)
        side = min(body.width() - LEAST_DETAILS - PAD_ACROSS, MOST_HAND)
        if body_height >= TALL_BODY and not self.is_stacked:
            details.setTop(body.bottom() - TITLED_BODY)
            hand.setBottom(details.top())
        elif self.who == AGENT and not self.is_stacked:
            hand.setLeft(body.right() - side)
            details.setRight(hand.left() - PAD_ACROSS)
        else:
            hand.setWidth(side)
            details.setLeft(hand.right() + PAD_ACROSS)
        self._draw_move(hand)
        spare = max(details.height() - 1.4 * TITLED_BODY, 0) / 2
        details.adjust(0, spare, 0, -spare)
        player = self.scene.players[self.who]
        if player.rule:
            self._draw_chances(details)
        elif self.scene.played and not player.is_recorded:
            self._draw_favoured(details)

    def _draw_words(self) -> None:
        painter, colours, player = self.painter, theme(), self.scene.players[self.who]
        block(painter, self.box, tint(colours.line, 0.18))
        self.drawing.target(self.box, self.who)
        hint = f"{player.name} ({player.source})\n{player.about}\nClick to inspect it."
        self.drawing.hint(self.box, hint)
        line, name = self._inside, self._name_box
        line.setHeight(LINE)
        write(painter, line, self._role, bold=True)
        is_title = not self._role and text_width(player.name, TEXT_SIZE, True) <= name.width()
        write(painter, name, player.name, bold=is_title)
        if self.is_inspected:
            frame(painter, self.box, pen(colours.accent, 3 if self.drawing.hasFocus() else 1.5))
            if name.top() > line.top():
                write(painter, line, "inspected", RIGHT, colour=colours.accent)
        if height := self._about_height:
            about = QRectF(line.left(), name.bottom(), line.width(), height)
            write(painter, about, player.about, WRAPPED, colour=colours.muted)

    def _draw_move(self, box: QRectF) -> None:
        side = min(box.height() - LINE - 4, box.width(), MOST_HAND)
        hand = square(box.center().x() - side / 2, box.center().y() - LINE / 2, side)
        if not self.scene.played:
            write(self.painter, hand, "?", CENTRE, colour=theme().muted, size=side * 0.7)
            return
        move = self.scene.rounds[-1]["own" if self.who == AGENT else "bot"]
        draw_hand(self.painter, hand, move)
        caption, words = QRectF(box.left(), hand.bottom() + 2, box.width(), LINE), move_words(move)
        if self.who == AGENT and self.scene.settings.replays:
            words = f"Person: {words.lower()}"
            words = words if text_width(words, TEXT_SIZE) <= box.width() else "Person"
        write(self.painter, caption, words, CENTRE)

    def _draw_chances(self, box: QRectF) -> None:
        painter, colours, is_titled = self.painter, theme(), box.height() >= TITLED_BODY - 4
        height = box.height() / (3 + is_titled)
        line = QRectF(box.left(), box.top(), box.width(), height)
        if is_titled:
            write(painter, line, "Its chances", colour=colours.muted)
        for move, name in enumerate(MOVES):
            line.moveTop(box.top() + (move + is_titled) * height)
            draw_hand(painter, square(line.left(), line.center().y(), height - 3), move)
            track = line.adjusted(height, 3, -PERCENT, -3)
            block(painter, track, tint(colours.line, 0.55))
            if self.scene.played:
                chance = self.scene.chances[self.who][move]
                track.setWidth(track.width() * chance)
                block(painter, track, colours.hues[move])
                write(painter, line, percent(chance), RIGHT)
                words = f"The {ROLES[self.who].lower()}'s chance of {name.lower()}: {chance:.10g}"
                self.drawing.hint(QRectF(line), words)

    def _draw_favoured(self, box: QRectF) -> None:
        painter, this = self.painter, self.scene.rounds[-1]
        height = max(box.height() / 4, LINE)
        line = QRectF(box.left(), box.top(), box.width(), height)
        write(painter, line, "Its rule said", colour=theme().muted)
        line.translate(0, height)
        if this.favoured == MISSING:
            write(painter, line, "any move")
            return
        draw_hand(painter, square(line.left(), line.center().y(), height - 3), this.favoured)
        write(painter, line.adjusted(height, 0, 0, 0), MOVES[this.favoured].lower())
        if this.bot != this.favoured:
            write(painter, line.translated(0, height), "but it lapsed", bold=True)
