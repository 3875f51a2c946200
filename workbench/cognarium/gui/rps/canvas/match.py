"""Both players in the latest round, the chances behind the agent's move, and the rounds before."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QResizeEvent

from cognarium.experiments.rps.inspect.inspection import AGENT, BOT
from cognarium.experiments.rps.inspect.reasons import percent, points_words
from cognarium.experiments.rps.inspect.scene import RpsScene
from cognarium.gui.rps.hands import MOVES, draw_hand, move_words, outcome_of, round_words
from cognarium.gui.rps.sheet import fitted, square
from cognarium.gui.widgets.canvas import CENTRE, RIGHT, WRAPPED, Drawing, block, write
from cognarium.gui.widgets.strokes import frame, pen
from cognarium.gui.widgets.theme import theme, tint
from cognarium_kernels.rps.state import MISSING, OUTCOME_OF

WIDE, NARROW = (600, 322), (290, 310)
MARGIN, LINE, LABELS, MIDDLE = 8, 20, 52, 78
LONG_NAME = 19  # characters, on a narrow page
ABOUT_LINES = 2.6  # of the three that there is room for, since wrapping wastes some
ROLES = ("Agent", "Bot")


class Match(Drawing):
    """Draws both players, without their descriptions if narrow. `clicked` gives a player."""

    page = WIDE
    scene: RpsScene

    def __init__(self) -> None:
        super().__init__()
        self.inspected: set[int] = set()

    @property
    def _player(self) -> str:
        return "Person" if self.scene.settings.replays else "Agent"

    @property
    def _other(self) -> str:
        return "Other" if self.scene.players[BOT].is_recorded else "Bot"

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < min(0.88 * WIDE[0], 1.6 * self.height())
        self.page = NARROW if is_narrow else WIDE

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        wide = self.page == WIDE
        box = QRectF(MARGIN, MARGIN + (height - self.page[1]) / 2, width - 2 * MARGIN, 0)
        box.setHeight(200 if wide else 178)
        half = (box.width() - (MIDDLE if wide else 6)) / 2
        agent = box.adjusted(0, 0, half - box.width(), 0)
        bot = box.adjusted(box.width() - half, 0, 0, 0)
        for who, card in ((AGENT, agent), (BOT, bot)):
            inside = self._draw_card(painter, card, who)
            hand, rest = QRectF(inside), QRectF(inside)
            if not wide:
                hand.setHeight(66)
                rest.setTop(hand.bottom() + 2)
            elif who == AGENT:
                hand.setLeft(inside.right() - 96)
                rest.setRight(hand.left() - 6)
            else:
                hand.setWidth(96)
                rest.setLeft(hand.right() + 6)
            self._draw_move(painter, hand, who)
            if self.scene.players[who].rule:
                self._draw_chances(painter, rest, who)
            elif not self.scene.players[who].is_recorded:
                self._draw_favoured(painter, rest)
        below = QRectF(box.left(), box.bottom() + 6, box.width(), LINE)
        if wide:
            self._draw_outcome(painter, QRectF(agent.right(), box.top() + 84, MIDDLE, LINE), 0, 27)
        else:
            below.setWidth(box.width() / 3)
            self._draw_outcome(painter, below, below.width(), 0)
            below = QRectF(box.left(), below.bottom() + 4, box.width(), LINE)
        self._draw_history(painter, below, 27 if wide else 23)

    def _draw_card(self, painter: QPainter, card: QRectF, who: int) -> QRectF:
        """Returns the room that is left below the player's name."""
        colours, wide = theme(), self.page == WIDE
        player = self.scene.players[who]
        name, about = player.name, player.about
        block(painter, card, tint(colours.line, 0.18))
        self.target(card, who)
        self.hint(card, f"{name} ({player.source})\n{about}\nClick to inspect.")
        inside = card.adjusted(8, 5, -8, -5)
        line = QRectF(inside.left(), inside.top(), inside.width(), LINE)
        write(painter, line, self._other if who == BOT else ROLES[who], bold=True)
        if who in self.inspected:
            frame(painter, card, pen(colours.accent, 3 if self.hasFocus() else 1.5))
            write(painter, line, "inspected", RIGHT, colour=colours.accent, size=11)
        line.translate(0, LINE - 2)
        size = 13 if wide or len(name) < LONG_NAME else 10
        write(painter, line, name, size=size)
        inside.setTop(line.bottom() + 1)
        if wide:
            about = fitted(about, ABOUT_LINES * inside.width(), 12)
            write(painter, inside, about, WRAPPED, colour=colours.muted, size=12)
            inside.setTop(inside.top() + 46)
        return inside

    def _draw_move(self, painter: QPainter, box: QRectF, who: int) -> None:
        side = box.height() - LINE - 4
        hand = QRectF(box.center().x() - side / 2, box.top() + 2, side, side)
        caption = QRectF(box.left() - 8, box.bottom() - LINE, box.width() + 16, LINE)
        if not self.scene.played:
            write(painter, hand, "?", CENTRE, colour=theme().muted, size=side / 2)
            return
        move = self.scene.rounds[-1]["own" if who == AGENT else "bot"]
        draw_hand(painter, hand, move)
        if who == AGENT and self.scene.settings.replays:
            write(painter, caption, f"Person: {move_words(move).lower()}", CENTRE, size=12)
        else:
            write(painter, caption, move_words(move), CENTRE)

    def _draw_chances(self, painter: QPainter, box: QRectF, who: int) -> None:
        colours, titled, role = theme(), self.page == WIDE, ROLES[who]
        height = box.height() / (3 + titled)
        line = QRectF(box.left(), box.top(), box.width(), height)
        if titled:
            write(painter, line, f"{role}'s chance of", colour=colours.muted, size=12)
        for move, name in enumerate(MOVES):
            line.moveTop(box.top() + (move + titled) * height)
            draw_hand(painter, square(line.left(), line.center().y(), height - 5), move)
            track = line.adjusted(height, 4, -40, -4)
            block(painter, track, tint(colours.line, 0.55))
            if self.scene.played:
                chance = self.scene.chances[who][move]
                track.setWidth(track.width() * chance)
                block(painter, track, colours.hues[move])
                write(painter, line, percent(chance), RIGHT, size=12)
                words = f"The {role.lower()}'s chance of {name.lower()}: {chance:.10g}"
                self.hint(QRectF(line), words)

    def _draw_favoured(self, painter: QPainter, box: QRectF) -> None:
        if not self.scene.played:
            return
        this, muted = self.scene.rounds[-1], theme().muted
        line = QRectF(box.left(), box.top(), box.width(), box.height() / (3 + (self.page == WIDE)))
        write(painter, line, "Its rule asked for", colour=muted, size=12)
        line.translate(0, line.height())
        if this.favoured == MISSING:
            write(painter, line, "no one move")
            return
        draw_hand(painter, square(line.left(), line.center().y(), line.height() - 5), this.favoured)
        write(painter, line.adjusted(line.height(), 0, 0, 0), MOVES[this.favoured])
        if this.bot != this.favoured:
            write(painter, line.translated(0, line.height()), "It lapsed", bold=True)

    def _draw_outcome(self, painter: QPainter, line: QRectF, across: float, down: float) -> None:
        """Three parts, each a step across or down from the one before."""
        write(painter, line, f"Round {self.scene.played:,}", CENTRE, colour=theme().muted, size=12)
        if not self.scene.played:
            return
        this = self.scene.rounds[-1]
        word, _, colour = outcome_of(this.own, this.bot)
        size = 14 if OUTCOME_OF[this.own, this.bot] == MISSING else 20 if down else 16
        line = line.translated(across, down)
        tall = line.adjusted(0, -4, 0, 4)
        write(painter, tall, word, CENTRE, colour=colour, size=size, bold=True)
        # An agent from a file has no use for the game's points.
        if min(this.own, this.bot) >= 0 and not self.scene.players[AGENT].is_from_file:
            points = ("+" if this.credit > 0 else "") + points_words(this.credit)
            write(painter, line.translated(across, down), points, CENTRE, colour=colour, size=12)

    def _draw_history(self, painter: QPainter, heading: QRectF, cell: int) -> None:
        scene, muted, wide = self.scene, theme().muted, self.page == WIDE
        if wide:
            write(painter, heading, "Latest rounds", bold=True)
        tally = "Press Run or Step to play."
        if scene.played:
            has = "would have won" if scene.settings.replays else "has won"
            tally = f"The agent {has} {scene.won / scene.played:.0%} of this game"
        write(painter, heading, tally, RIGHT if wide else CENTRE, colour=muted, size=12)
        left, top = heading.left(), heading.bottom() + 3
        for line, text in enumerate((self._player, self._other, "Result")):
            write(painter, QRectF(left, top + line * cell, LABELS, cell - 5), text, colour=muted)
        shown = scene.rounds[-int((heading.width() - LABELS) / cell) :]
        for place, each in enumerate(shown):
            box = QRectF(left + LABELS + place * cell, top, cell - 5, cell - 5)
            draw_hand(painter, box, each.own)
            draw_hand(painter, box.translated(0, cell), each.bot)
            _, mark, colour = outcome_of(each.own, each.bot)
            write(painter, box.translated(0, 2 * cell), mark, CENTRE, colour=colour, size=16)
            number = scene.played - len(shown) + place + 1
            words = partial(round_words, number, each, (self._player.lower(), self._other.lower()))
            self.hint(box.adjusted(0, 0, 5, 2 * cell), words)
