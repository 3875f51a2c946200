"""People's choices, in the one form that every layout is read into."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NO_CHOICE = -2  # where there is no record of one. A timeout is -1.
OWN, OTHER = range(2)
LONGEST_GAME = 100_000
LEFT_OUT, WARNING, REMARK = "Left out", "Warning", "Note"

Moves = NDArray[np.int8]


class RecordedGame(NamedTuple):
    """One person's rounds or trials, through which a model learns without starting afresh."""

    player: str
    moves: Moves  # (round, OWN or OTHER): their choice, and the opponent's or the outcome
    game: str = ""
    opponent: str = ""
    first_row: int = 0  # in the file

    @property
    def made(self) -> NDArray[np.bool_]:
        """(round): whether the person chose."""
        return self.moves[:, OWN] >= 0


Games = tuple[RecordedGame, ...]


class DataNotice(NamedTuple):
    """Who was left out and why, or something else that the user should know of the data."""

    kind: str
    who: str
    reason: str

    def words(self) -> str:
        return f"{self.kind}{f', {self.who}' * bool(self.who)}: {self.reason}"


class DataWarning(UserWarning):
    """Somebody was left out of a data set, or something in it is doubtful."""


@dataclass(frozen=True, eq=False)
class Choices:
    """A data set."""

    games: Games
    source: str = ""  # where it came from, in words that can follow "from"
    notices: tuple[DataNotice, ...] = ()

    @functools.cached_property
    def people(self) -> dict[str, Games]:
        """Each person's games, in order of first appearance."""
        found: dict[str, list[RecordedGame]] = {}
        for game in self.games:
            found.setdefault(game.player, []).append(game)
        return {player: tuple(games) for player, games in found.items()}

    def with_notices(self, notices: Iterable[DataNotice]) -> "Choices":
        return replace(self, notices=(*self.notices, *notices))


def end_to_end(games: Iterable[RecordedGame]) -> tuple[Moves, NDArray[np.int64]]:
    """All their rounds, and where each game starts among those. The last start is the end."""
    parts = [game.moves for game in games]
    return np.concatenate(parts), np.cumsum([0, *map(len, parts)], dtype=np.int64)


def count_choices(games: Iterable[RecordedGame]) -> int:
    return sum(int(game.made.sum()) for game in games)
