"""The agent's way to its move: tables, values, softmax, the draw, and what it then learned."""

from PySide6.QtGui import QPainter

from cognarium.experiments.rps.inspect.contexts import MOVES, OTHER, OWN, counted_words
from cognarium.experiments.rps.inspect.inspection import Reading
from cognarium.experiments.rps.inspect.reasons import amount, lesson, percent, worded
from cognarium.gui.rps.inspector.heat_map import draw_table, header_height
from cognarium.gui.rps.sheet import HEADING, ROULETTE, Sheet
from cognarium_kernels.rps.state import Learning, Origin

LESSON = 33
# With more rows than this, the tables would push the choice out of sight, so they follow it.
MOST_ROWS_FIRST = 15
MEANINGS = {True: "The points that each move should earn", False: "The lit row"}
NO_WORKINGS = "This file kept no workings. Step back or forward to work a round out."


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
        is_long = self.scene.has_workings and self.scene.player.is_from_file
        return max(self.height_of(lesson(self.scene)), LESSON + 16) if is_long else LESSON

    def room(self) -> tuple[float, int]:
        readings = self.scene.readings
        fixed = 2 * HEADING + ROULETTE + self._lesson_height
        if not readings:
            return fixed + HEADING + self.height_of(self._source_words), 1
        fixed += sum(HEADING + header_height(each) for each in readings)
        lines = 3 + self._forecasts + self._lapses + (len(readings) if len(readings) > 1 else 0)
        return fixed, self._rows + lines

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
            held = counted_words(reading.table, OTHER if counts else OWN).replace("the ", "")
            held = held if counts else held.replace("{own}'s steps", "credit for steps")
        if len(seen.tables) > 1:
            return worded(seen, f"table {index + 1}: {held}")
        return worded(seen, f"{held}, counted" if counts else held)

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
        return (
            f"{start} in each game. The row that a round reads will light up, and its way through "
            "softmax to a move will show here."
        )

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
            chances, about = seen.latest.probabilities, "What its probabilities() returned"
            self.numbers(painter, "Its chance", chances, percent, about, bars=True)
        else:
            self._draw_values(painter)
            self._draw_softmax(painter)
        self._draw_move(painter)
        self.heading(painter, "Learning")
        self.paragraph(painter, lesson(seen), max(self._lesson_height, LESSON + 16))

    def _draw_values(self, painter: QPainter) -> None:
        seen, (first, *others) = self.scene, self.scene.readings
        if self._forecasts:
            about = worded(seen, "The lit row's counts, as shares of the {other}'s next move")
            name = "Forecast for agent" if seen.side else "Forecast for the bot"
            shares = first.forecast.tolist()
            self.numbers(painter, name, shares, percent, about, bars=True)
        meaning = MEANINGS[seen.model_based]
        unit = "Value" if seen.player.is_from_file else "Points"
        for index, table in enumerate(seen.tables if others else ()):
            about = f"{MEANINGS[table.counts]}, by table {index + 1}"
            part = seen.workings.parts[index]
            self.numbers(painter, f"{unit} by table {index + 1}", part, amount, about)
        name = "Expected value" if seen.model_based else "Value: the lit row"
        name, meaning = ("Value: their sum", "The tables' sum") if others else (name, meaning)
        self.numbers(painter, name, seen.latest["values"], amount, meaning)

    def _draw_softmax(self, painter: QPainter) -> None:
        seen, this, beta = self.scene, self.scene.latest, self.scene.workings.beta
        about = f"Softmax's weight: exp({beta:g} × (value − highest value))"
        name = f"Weight at beta {beta:.3g}"
        self.numbers(painter, name, seen.workings.weights, weight_words, about)
        about = "Softmax: each weight over the sum of the three"
        weights = seen.workings.weights
        shares = weights / weights.sum() if self._lapses else this.probabilities
        self.numbers(painter, "Softmax chance", shares, percent, about, bars=True)
        if self._lapses:
            lapse = seen.workings.lapse
            name, about = f"With {100 * lapse:.3g}% lapses", f"{1 - lapse:g} × that + {lapse:g} / 3"
            self.numbers(painter, name, this.probabilities, percent, about, bars=True)

    def _draw_move(self, painter: QPainter) -> None:
        seen, this = self.scene, self.scene.latest
        if seen.settings.replays:
            made = f"The person played {MOVES[this.own]}" if this.own >= 0 else "The person missed"
            words = f"No draw in replay. {made}.\nThe agent scores its chance of a win: "
            self.take(3)
            self.paragraph(painter, words + f"{percent(this.score)}.", ROULETTE - 3)
        else:
            result = f"Draw {this.draw:.3f}: {MOVES[this.own]}"
            self.roulette(painter, list(enumerate(this.probabilities)), this.draw, result)
