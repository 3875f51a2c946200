"""What the inspector shows of the agent or the bot: copies of what the kernel recorded."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cognarium.core.base.errors import InputError
from cognarium.core.charts import Numbers
from cognarium.core.model import Arrays, Snapshot
from cognarium.experiments.rps.data.player_ids import players_in
from cognarium.experiments.rps.data.win_rates import human_rates
from cognarium.experiments.rps.inspect.comparison import Comparison
from cognarium.experiments.rps.inspect.contestant import AGENT as AGENT
from cognarium.experiments.rps.inspect.contestant import BOT as BOT
from cognarium.experiments.rps.inspect.contestant import Contestant
from cognarium.experiments.rps.inspect.scene import RpsScene
from cognarium.experiments.rps.settings import RpsSettings
from cognarium_kernels.records import Record, Records
from cognarium_kernels.rps.state import COLUMN, MISSING, ORIGIN, ROW, TableKind, TableRule

# More than a tall window can list.
ROUNDS_LISTED = 60


class Person(NamedTuple):
    """One recorded player, as the inspector lists them."""

    player: str  # their id in the data
    win_rate: float


People = tuple[Person, ...]


def people_of(moves: Numbers, inputs: Arrays) -> People:
    if (numbers := inputs.get("game_numbers")) is None:
        numbers = np.arange(len(moves)) + 1
    if numbers.shape != (len(moves),) or numbers.dtype.kind != "i":
        raise InputError("its games' numbers do not fit its recorded moves")
    rates = human_rates(moves, moves.shape[1])[:, 0].tolist()
    return tuple(map(Person, players_in(inputs, numbers), rates))


class Excerpt(NamedTuple):
    """The game on show, around its latest round."""

    played: int
    rounds: Records  # the latest, oldest first
    to_come: Numbers  # (round, person or bot): the next moves of a recorded game
    mean_chance: float  # the agent's probability of the moves that its side made, or NaN


def excerpt_of(rounds: Records, recorded: Numbers | None) -> Excerpt:
    made = np.flatnonzero(rounds["own"] >= 0)
    chances = rounds["probabilities"][made, rounds["own"][made]]
    to_come = np.zeros((0, 2)) if recorded is None else recorded[len(rounds) :][:ROUNDS_LISTED]
    mean = float(chances.mean()) if len(made) else np.nan
    return Excerpt(len(rounds), rounds[-ROUNDS_LISTED:].copy(), to_come.copy(), mean)


class Reading(NamedTuple):
    """One table, and what the latest round did with it. Any index may be MISSING."""

    table: TableKind
    before: Numbers  # (row, column)
    after: Numbers
    row: int = MISSING
    origin: int = MISSING
    column: int = MISSING  # of the cell that learned

    def move_in(self, column: int) -> int:
        """The move that a column stands for in this round."""
        return (self.origin + column) % 3

    @property
    def change(self) -> tuple[float, float]:
        """The cell that learned, before and after."""
        return self.before[self.row, self.column], self.after[self.row, self.column]

    @property
    def forecast(self) -> Numbers:
        """The row that was read, as each move's share of the counts."""
        if self.row == MISSING or not self.before[self.row].any():
            return np.full(3, 1 / 3)
        counts = np.roll(self.before[self.row], self.origin)
        shares: Numbers = counts / counts.sum()
        return shares


@dataclass(frozen=True)
class RpsInspection:
    """The agent or the bot in the latest round, as the inspector draws it.

    All is seen from `side`, which is the agent's unless an agent in the bot's seat is inspected.
    Then "own" and "agent" mean that one, and "bot" means its opponent.
    """

    who: int
    side: int
    player: Contestant  # on that side
    opponent: Contestant
    settings: RpsSettings  # those in force; `workings` has those of the latest round
    game: int
    games: int
    people: People  # in replay, one for each game
    excerpt: Excerpt
    workings: Record
    learned: Numbers  # (table, row, column), after the latest round
    bot_counts: Numbers
    comparison: Comparison

    @property
    def tables(self) -> tuple[TableRule, ...]:
        return self.player.rule.tables if self.player.rule else ()

    @property
    def model_based(self) -> bool:
        return all(table.counts for table in self.tables)

    @property
    def is_of_a_bot(self) -> bool:
        """Whether the one inspected is a bot proper, and no agent."""
        return self.who != self.side

    @property
    def bot_adapts(self) -> bool:
        return self.comparison.bot_table is not None

    @property
    def has_workings(self) -> bool:
        """False before the first round, and for a state from a file that kept none."""
        return bool(self.excerpt.played and (self.workings.weights.any() or not self.tables))

    @property
    def latest(self) -> Record:
        return self.excerpt.rounds[-1]

    @property
    def readings(self) -> list[Reading]:
        """The agent's tables."""
        if not self.has_workings:
            held = zip(self.tables, self.learned, strict=True)
            return [Reading(table.kind, now, now) for table, now in held]
        this, workings = self.latest, self.workings
        cells = np.column_stack([this.rows, this.origins, workings.columns]).tolist()
        before = workings.tables_before[:, : self.learned.shape[1]]
        return [
            Reading(table.kind, before[index], self.learned[index], *cells[index])
            for index, table in enumerate(self.tables)
        ]

    @property
    def bot_reading(self) -> Reading:
        """An adaptive bot's table."""
        table, before = self.comparison.bot_table, self.bot_counts.copy()
        assert table
        if not self.has_workings:
            return Reading(table, before, self.bot_counts)
        row, origin, column = self.workings.bot_cell[[ROW, ORIGIN, COLUMN]].tolist()
        if MISSING not in (row, origin):
            # The kernel noted the row as it read it, by move.
            before[row] = np.roll(self.latest.bot_counts, -origin)
        return Reading(table, before, self.bot_counts, row, origin, column)


RpsSnapshot = Snapshot[RpsSettings, RpsScene, RpsInspection]
