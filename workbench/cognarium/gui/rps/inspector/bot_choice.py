"""The bot's way to its move: a stable bot's rule and lapses, or an adaptive bot's counts."""

from PySide6.QtGui import QPainter

from cognarium.core.charts import GREY
from cognarium.experiments.rps.inspect.contexts import MOVES, OWN
from cognarium.experiments.rps.inspect.reasons import amount, lesson, worded
from cognarium.gui.rps.inspector.choice import LESSON, NO_WORKINGS
from cognarium.gui.rps.inspector.grids import RULE_SIDE, TITLE, Axes, Grids
from cognarium.gui.rps.inspector.heat_map import counted_title, draw_table, header_height
from cognarium.gui.rps.sheet import HEADING, ROULETTE, Sheet
from cognarium_kernels.rps.state import MISSING

GRID, ENDING = 210, 50


class BotChoice(Sheet):
    """Draws how the bot came to its move."""

    def __init__(self) -> None:
        super().__init__("The bot's rule or counts, and its move")

    @property
    def _axes(self) -> Axes:
        return Axes.showing(self.scene.comparison.capacity.bot_needs)

    @property
    def _rule_height(self) -> float:
        return self.height_of(self.scene.opponent.about)

    @property
    def _grid_height(self) -> float:
        least = self._axes.least_height - TITLE
        return least if self.is_brief else max(least, GRID)

    @property
    def _ending_height(self) -> float:
        return LESSON if self.is_brief else ENDING

    @property
    def _shows_draw(self) -> bool:
        return not self.is_brief or self._axes.blocks is None

    def room(self) -> tuple[float, int]:
        if not self.scene.bot_adapts:
            choosing = (HEADING + ROULETTE) * self._shows_draw + self._ending_height
            return HEADING + self._rule_height + self._grid_height + choosing, 0
        reading = self.scene.bot_reading
        fixed = 3 * HEADING + header_height(reading) + self._ending_height + LESSON
        return fixed, reading.table.context.rows + 1

    def write_out(self, painter: QPainter) -> None:
        if self.scene.bot_adapts:
            self._draw_counts(painter)
        else:
            self._draw_rule(painter)

    def _is_waiting(self, painter: QPainter) -> bool:
        if not self.scene.has_workings:
            self.take(10)
            waiting = "The bot's choice will show here."
            self.paragraph(painter, NO_WORKINGS if self.scene.excerpt.played else waiting, LESSON)
        return not self.scene.has_workings

    def _draw_counts(self, painter: QPainter) -> None:
        seen, reading = self.scene, self.scene.bot_reading
        self.heading(painter, worded(seen, f"counts of {counted_title(reading, OWN)}"))
        draw_table(self, painter, reading)
        if self._is_waiting(painter):
            return
        self.name_moves(painter, self.heading(painter, "Choosing"))
        about = worded(seen, "the lit row has a count for each move that the {own} might play.")
        self.numbers(painter, "Count for each move", seen.latest.bot_counts, amount, about)
        words = "It plays what beats the most counted move, and draws lots if the counts are tied."
        self.paragraph(painter, f"{words} It played {MOVES[seen.latest.bot]}.", self._ending_height)
        self.heading(painter, "Learning")
        self.paragraph(painter, lesson(seen), LESSON)

    def _draw_rule(self, painter: QPainter) -> None:
        seen = self.scene
        self.heading(painter, "Its rule")
        self.paragraph(painter, seen.opponent.about, self._rule_height)
        if seen.opponent.is_recorded:
            return
        Grids(self, painter, seen, self._axes, (RULE_SIDE,), False).draw(
            self.take(self._grid_height)
        )
        if self._is_waiting(painter):
            return
        this, reliability = seen.latest, seen.workings.favoured_probability
        if self._shows_draw:
            self.heading(painter, "Choosing")
        if seen.settings.replays:
            words = f"Its move, {MOVES[this.bot]}, was recorded in the person's game."
        elif this.favoured == MISSING:
            words = "With nothing to go on, it gives each move the same chance."
            words = "Its rule leaves this round to chance." if seen.opponent.grid else words
        else:
            shares = [(this.favoured, reliability), (GREY, 1 - reliability)]
            if self._shows_draw:
                self.roulette(painter, shares, seen.workings.bot_draw, f"It drew {MOVES[this.bot]}")
            words = f"It follows its rule {100 * reliability:.4g}% of the time, and otherwise "
            words += "lapses into one of the other two moves. It learns nothing."
        self.paragraph(painter, words, self._ending_height)
