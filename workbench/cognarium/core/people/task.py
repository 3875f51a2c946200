"""What a task in which people choose tells the importer about its data."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple

from cognarium.core.base.columns import Table
from cognarium.core.base.values import count_of
from cognarium.core.charts import Numbers
from cognarium.core.people.choices import Choices, DataNotice, Moves, RecordedGame, count_choices
from cognarium.core.people.layout import Layout
from cognarium.core.people.roles import TaskColumns


class OpenedTable(NamedTuple):
    """A file's table, as it may be shown."""

    table: Table
    name: str = ""
    notices: tuple[DataNotice, ...] = ()
    is_confidential: bool = False  # whether it came with columns that can identify someone


class Rate(NamedTuple):
    """A measure of behaviour, which is a mean over rounds."""

    label: str
    chance: float


class TaskData(ABC):
    """The columns of a task's files, and what its games show without any model."""

    name: ClassVar[str]
    title: ClassVar[str]
    columns: ClassVar[TaskColumns]
    rates: ClassVar[Mapping[str, Rate]]
    options: ClassVar[int]  # among which a person chooses
    game_noun: ClassVar[str]

    def opened(self, table: Table) -> OpenedTable:
        """Without whatever must never be shown or stored."""
        return OpenedTable(table)

    def known_layout(self, table: Table) -> Layout:
        """Whatever is known of a file that would be proposed wrongly."""
        return Layout()

    def reviewed(self, choices: Choices) -> Choices:
        """With any warnings that only this task can give."""
        return choices

    @abstractmethod
    def by_round(self, moves: Moves) -> dict[str, Numbers]:
        """For each of `rates`, 1 or 0 in each round of a game, or NaN where it does not count."""

    @abstractmethod
    def tally(self, games: Iterable[RecordedGame]) -> str:
        """How these games went, in a sentence."""

    @abstractmethod
    def handed_in(self, model: Any) -> RecordedGame | str:
        """The game of a `GameModel`, with no player yet. Or else why it is no use."""

    def opponent_words(self, opponent: str) -> str:
        return opponent

    def summary(self, choices: Choices) -> str:
        people, games = count_of(len(choices.people), "person"), len(choices.games)
        made = f"{count_choices(choices.games):,} choices"
        played = count_of(games, self.game_noun)
        return f"{people} made {made} in {played}. {self.tally(choices.games)}"
