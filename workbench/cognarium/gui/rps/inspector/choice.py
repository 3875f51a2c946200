"""The agent's way to its move: tables, values, softmax, the draw, and what it then learned."""

from PySide6.QtGui import QPainter

from cognarium.experiments.rps.inspect.contexts import MOVES, OTHER, OWN
from cognarium.experiments.rps.inspect.inspection import Reading
from cognarium.experiments.rps.inspect.reasons import amount, chance_words, lesson, percent, worded
from cognarium.gui.rps.inspector.heat_map import counted_title, draw_table, header_height
from cognarium.gui.rps.sheet import HEADING, ROULETTE, TEXT_LINE, Sheet
from cognarium.gui.widgets.theme import theme
from cognarium_kernels.rps.state import Learning, Origin

LESSON = 2 * TEXT_LINE + 1
# With more rows than this, the tables would push the choice out of sight, so they follow it.
MOST_ROWS_FIRST = 15
MEANINGS = {
    True: "These are the points that each move is expected to earn.",
    False: "These numbers come from the lit row.",
}
NO_WORKINGS = "This file kept no workings. Step back or forward to work a round out."
SOFTMAX = (
    "Softmax turns values into chances. The higher beta is, the more it favours the best move."
)


def weight_words(weight: float) -> str:
    return "<0.01" if weight < 0.005 else f"{weight:.2f}"


class AgentChoice(Sheet):
    """Draws how the agent came to its move, and what it learned."""

    def __init__(self) -> None:
        super().__init__("The agent's tables, values, chances and draw")

    @property
    def _forecasts(self) -> bool:
        """With several tables, the line for each one's points stands in for its forecast."""
        return self.scene.model_based and len(self.scene.tables) == 1

    @property
    def _lapses(self) -> bool:
        return bool(self.scene.workings.lapse > 0)

    @property
    def _rows(self) -> int:
        return sum(table.context.rows for table in self.scene.tables)

    @property
    def _source_words(self) -> str:
        player = self.scene.player
        return f"{player.about}\nIt is the code in {player.source}, and has no tables to show."

    @property
    def _lesson_height(self) -> float:
        """It is the same in every round, if it can be, so that the page does not jump."""
        seen = self.scene
        is_long = seen.player.is_from_file or seen.settings.forgetting or seen.settings.lookahead
        usual = LESSON + TEXT_LINE * bool(is_long and not self.is_brief)
        return max(self.height_of(lesson(seen)), usual) if seen.has_workings else usual

    @property
    def _draw_height(self) -> float:
        """A brief page has neither the draw nor a heading for what was learned."""
        return 0 if self.is_brief else ROULETTE + HEADING

    def room(self) -> tuple[float, int]:
        readings = self.scene.readings
        fixed = HEADING + self._draw_height + self._lesson_height
        if not readings:
            return fixed + HEADING + self.height_of(self._source_words), 1
        fixed += self.height_of(SOFTMAX) + sum(HEADING + header_height(each) for each in readings)
        lines = 2 + (not self.is_brief) + self._forecasts + self._lapses
        return fixed, self._rows + lines + (len(readings) if len(readings) > 1 else 0)

    def _title_of(self, index: int, reading: Reading) -> str:
        seen, counts = self.scene, self.scene.tables[index].counts
        held = "credit so far" if seen.player.is_from_file else "points earned so far"
        if seen.tables[index].is_fixed:
            held = "a fixed bias"
        elif seen.tables[index].learning == Learning.AVERAGES:
            held = (
                f"average credit for {'moves' if reading.table.origin == Origin.ROCK else 'steps'}"
            )
        elif counts or reading.table.origin != Origin.ROCK:
            held = counted_title(reading, OTHER if counts else OWN)
            held = (
                held
                if counts
                else held.removeprefix("the ").replace("{own}'s steps", "credit for steps")
            )
        if len(seen.tables) > 1:
            return worded(seen, f"table {index + 1}: {held}")
        return worded(seen, f"counts of {held}" if counts else held)

    def write_out(self, painter: QPainter) -> None:
        parts = [self._draw_tables, self._draw_choice]
        for draw in reversed(parts) if self._rows > MOST_ROWS_FIRST else parts:
            draw(painter)

    def _draw_tables(self, painter: QPainter) -> None:
        seen = self.scene
        if seen.player.is_python:
            self.heading(painter, "Python code")
            self.paragraph(painter, self._source_words, self.height_of(self._source_words))
        for index, reading in enumerate(seen.readings):
            self.heading(painter, self._title_of(index, reading))
            draw_table(self, painter, reading, read_after=seen.workings.lookahead)

    def _waiting_words(self) -> str:
        seen = self.scene
        if seen.player.is_python:
            return "Its chances and its draw will show here."
        start = "Counts start at 1" if seen.model_based else "Sums start at 0"
        start = "The tables start afresh" if seen.player.is_from_file else start
        return f"{start} in each game. Each round will light up the row that it reads. {SOFTMAX}"

    def _draw_choice(self, painter: QPainter) -> None:
        seen = self.scene
        if not seen.has_workings:
            self.take(10)
            self.paragraph(
                painter, NO_WORKINGS if seen.excerpt.played else self._waiting_words(), 70
            )
            return
        self.name_moves(painter, self.heading(painter, "Choosing"))
        if seen.player.is_python:
            chances, about = seen.latest.probabilities, "Its probabilities() returned these."
            self.numbers(painter, "Its chance", chances, percent, about, bars=True)
        else:
            self._draw_values(painter)
            self._draw_softmax(painter)
        if not self.is_brief:
            self._draw_move(painter)
        if not seen.player.is_python:
            self.paragraph(painter, SOFTMAX, self.height_of(SOFTMAX), theme().muted)
        if not self.is_brief:
            self.heading(painter, "Learning")
        self.paragraph(painter, lesson(seen), self._lesson_height)

    def _draw_values(self, painter: QPainter) -> None:
        seen, (first, *others) = self.scene, self.scene.readings
        if self._forecasts:
            about = worded(
                seen, "The lit row's counts give the chance of each move by the {other}."
            )
            name = "Forecast for agent" if seen.side else "Forecast for the bot"
            shares = first.forecast.tolist()
            self.numbers(painter, name, shares, percent, about, bars=True)
        meaning = MEANINGS[seen.model_based]
        unit = "Value" if seen.player.is_from_file else "Points"
        for index, table in enumerate(seen.tables if others else ()):
            about = f"{MEANINGS[table.counts]} They are those of table {index + 1}."
            part = seen.workings.parts[index]
            self.numbers(painter, f"{unit} in table {index + 1}", part, amount, about)
        name = "Expected value" if seen.model_based else "Value in the lit row"
        name, meaning = (
            ("Total value", "The tables are added together.") if others else (name, meaning)
        )
        self.numbers(painter, name, seen.latest["values"], amount, meaning)

    def _draw_softmax(self, painter: QPainter) -> None:
        seen, this, beta = self.scene, self.scene.latest, self.scene.workings.beta
        formula = f"A move's weight is exp({beta:g} × (its value − the highest value))."
        name = f"Weight at beta {beta:.3g}"
        if not self.is_brief:
            self.numbers(painter, name, seen.workings.weights, weight_words, formula)
        about = f"Softmax divides each weight by the sum of the three. {formula}"
        weights = seen.workings.weights
        shares = weights / weights.sum() if self._lapses else this.probabilities
        name = f"Softmax chance at beta {beta:.3g}" if self.is_brief else "Softmax chance"
        self.numbers(painter, name, shares, percent, about, bars=True)
        if self._lapses:
            lapse = seen.workings.lapse
            name = f"With {100 * lapse:.3g}% lapses"
            about = f"A lapse is a random move, so this is {1 - lapse:g} × softmax + {lapse:g} / 3."
            self.numbers(painter, name, this.probabilities, percent, about, bars=True)

    def _draw_move(self, painter: QPainter) -> None:
        seen, this = self.scene, self.scene.latest
        if seen.settings.replays:
            words = "In replay the agent makes no move. Its score is its chance of winning, which"
            self.take(3)
            self.paragraph(painter, f"{words} was {chance_words(this.score)}.", ROULETTE - 3)
        else:
            result = f"It drew {MOVES[this.own]}"
            self.roulette(painter, list(enumerate(this.probabilities)), this.draw, result)
