"""Both players in the latest round, the chances behind the agent's move, and the rounds before."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from cognarium.experiments.rps.inspect.inspection import AGENT, BOT
from cognarium.experiments.rps.inspect.reasons import points_words
from cognarium.experiments.rps.inspect.scene import RpsScene
from cognarium.gui.rps.canvas.card import LEAST_BODY, LINE, PAD_DOWN, PlayerCard
from cognarium.gui.rps.hands import draw_hand, outcome_of, round_words
from cognarium.gui.rps.legible import LegibleDrawing
from cognarium.gui.widgets.canvas import CENTRE, LEFT, RIGHT, TEXT_SIZE, text_width, write
from cognarium.gui.widgets.theme import theme
from cognarium_kernels.rps.state import MISSING, OUTCOME_OF

WIDE, STACKED = (510, 322), (286, 310)  # the pages, with the cards side by side or one above
DESCRIBED_HEIGHT = 410
LEAST_WIDE = 0.96  # of the wide page's width, at the least size of text
MARGIN, GAP, LABELS, MIDDLE, OUTCOME = 6, 4, 52, 80, 24
LEAST_CARD, MOST_CARD, MOST_STACKED_CARD = 2 * PAD_DOWN + LINE + LEAST_BODY, 300, 170
LEAST_CELL, MOST_CELL = 22, 30


class Match(LegibleDrawing):
    """Draws both players above the latest rounds. `clicked` gives a player."""

    body, least_width = TEXT_SIZE, 200
    scene: RpsScene

    def __init__(self) -> None:
        super().__init__()
        self.inspected: set[int] = set()

    @property
    def _is_stacked(self) -> bool:
        is_narrow = self.width() < LEAST_WIDE * WIDE[0] * max(self.least_scale, 1)
        is_low = self.height() < 0.6 * self.width()
        return self.width() < 0.8 * self.height() or (
            is_narrow and (self.is_projected or not is_low)
        )

    @property
    def page(self) -> tuple[int, int]:  # type: ignore[override]
        if not self._is_stacked:
            return WIDE
        # It grows only once it has room for the players' descriptions.
        return STACKED[0], min(max(self.height(), STACKED[1]), DESCRIBED_HEIGHT)

    @property
    def _sides(self) -> tuple[str, str]:
        own = "Person" if self.scene.settings.replays else "Agent"
        return own, "Other" if self.scene.players[BOT].is_recorded else "Bot"

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        is_stacked = self._is_stacked
        count, between = (2, OUTCOME) if is_stacked else (1, 0)
        room = height - 2 * MARGIN - between - GAP - LINE
        cell = min(max(height / (17 if is_stacked else 13), LEAST_CELL), MOST_CELL)
        if room - 3 * cell < count * LEAST_CARD + LINE * (not is_stacked):
            cell = 0  # the latest round matters more than those before it
        card = min((room - 3 * cell) / count, MOST_STACKED_CARD if is_stacked else MOST_CARD)
        top = MARGIN + (room - 3 * cell - count * card) / 2
        whole = QRectF(MARGIN, top, width - 2 * MARGIN, count * card + between)
        if is_stacked:
            agent = QRectF(whole.left(), top, whole.width(), card)
            bot = agent.translated(0, card + between)
            self._draw_outcome(painter, QRectF(agent.bottomLeft(), bot.topRight()), 0)
        else:
            agent = QRectF(whole.left(), top, (whole.width() - MIDDLE) / 2, card)
            bot = agent.translated(agent.width() + MIDDLE, 0)
            middle = QRectF(agent.right(), whole.center().y() - OUTCOME / 2, MIDDLE, OUTCOME)
            self._draw_outcome(painter, middle, OUTCOME + 3)
        cards = [
            PlayerCard(self, painter, self.scene, who, box, is_stacked, who in self.inspected)
            for who, box in ((AGENT, agent), (BOT, bot))
        ]
        for each in cards:
            each.draw(min(it.spare_height for it in cards))
        heading = QRectF(whole.left(), whole.bottom() + GAP, whole.width(), LINE)
        self._draw_tally(painter, heading, is_titled=bool(cell) and not is_stacked)
        if cell and self.scene.played:
            self._draw_history(painter, heading, cell)

    def _draw_outcome(self, painter: QPainter, line: QRectF, down: float) -> None:
        """Between the round's number and its points, which lie so far above and below it."""
        before, after = (CENTRE, CENTRE) if down else (LEFT, RIGHT)
        number, above = f"Round {self.scene.played:,}", line.translated(0, -down)
        if down and text_width(number, TEXT_SIZE) > MIDDLE:
            number = f"{self.scene.played:,}"
        if not self.scene.played:
            write(painter, line, "against", CENTRE, colour=theme().muted)
            return
        write(painter, above, number, before, colour=theme().muted)
        this = self.scene.rounds[-1]
        word, _, colour = outcome_of(this.own, this.bot)
        size = 14 if OUTCOME_OF[this.own, this.bot] == MISSING else 20 if down else 16
        write(painter, line, word, CENTRE, colour=colour, size=size, bold=True)
        # An agent from a file has no use for the game's points.
        if min(this.own, this.bot) >= 0 and not self.scene.players[AGENT].is_from_file:
            points = ("+" if this.credit > 0 else "") + points_words(this.credit)
            write(painter, line.translated(0, down), points, after, colour=colour)

    def _draw_tally(self, painter: QPainter, line: QRectF, is_titled: bool) -> None:
        scene, tally = self.scene, "Press Run or Step to play."
        if scene.played:
            has = "would have won" if scene.settings.replays else "has won"
            tally = f"The agent {has} {scene.won / scene.played:.0%} of this game."
            if text_width(tally, TEXT_SIZE) > line.width():
                tally = f"The agent's win rate is {scene.won / scene.played:.0%}."
        is_titled = is_titled and scene.played > 0
        if is_titled:
            write(painter, line, "Latest rounds", bold=True)
        write(painter, line, tally, RIGHT if is_titled else CENTRE, colour=theme().muted)

    def _draw_history(self, painter: QPainter, heading: QRectF, cell: float) -> None:
        scene, (own, other) = self.scene, self._sides
        left, top, side = heading.left(), heading.bottom() + 3, cell - 4
        for line, text in enumerate((own, other, "Result")):
            name = QRectF(left, top + line * cell, LABELS, side)
            write(painter, name, text, colour=theme().muted)
        shown = scene.rounds[-int((heading.width() - LABELS) / cell) :]
        for place, each in enumerate(shown):
            box = QRectF(left + LABELS + place * cell, top, side, side)
            draw_hand(painter, box, each.own)
            draw_hand(painter, box.translated(0, cell), each.bot)
            _, mark, colour = outcome_of(each.own, each.bot)
            write(painter, box.translated(0, 2 * cell), mark, CENTRE, colour=colour, size=16)
            number = scene.played - len(shown) + place + 1
            words = partial(round_words, number, each, (own.lower(), other.lower()))
            self.hint(box.adjusted(0, 0, 4, 2 * cell), words)
