"""What the lecturer can tell a room, and what it tells back. None of this travels by network."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from cognarium.core.base.values import Value
from cognarium.core.charts import Chart
from cognarium.core.rooms.prompts import Asking


class Phase(StrEnum):
    """How far a room's game has got."""

    WAITING = "waiting"
    PLAYING = "playing"
    PAUSED = "paused"
    ENDED = "ended"
    REVEALED = "revealed"


# The phases from which each can be reached.
REACHED_FROM = {
    Phase.PLAYING: (Phase.WAITING, Phase.PAUSED),
    Phase.PAUSED: (Phase.PLAYING,),
    Phase.ENDED: (Phase.PLAYING, Phase.PAUSED),
    Phase.REVEALED: (Phase.ENDED,),
}


class GameChoice(NamedTuple):
    """The next game. Any that is under way ends."""

    game: str
    settings: Mapping[str, Value]
    is_self_paced: bool = False  # if so, each player's debrief comes as soon as they finish


class Admission(NamedTuple):
    """Whether anyone else may join."""

    is_open: bool


RoomCommand = GameChoice | Phase | Asking | Admission


class GameStatus(NamedTuple):
    """A room's game, as the lecturer sees it."""

    choice: GameChoice
    phase: Phase
    folder: Path  # of its hand-in files
    is_ready: bool  # whether its kernels are compiled
    started: int
    finished: int
    moves: int
    share_done: float  # the mean over those who have started
    is_saved: bool  # whether every finished game has its file
    chart: Chart | None


class RoomStatus(NamedTuple):
    """All that the lecturer's screen shows of a room."""

    code: str
    port: int
    names: tuple[tuple[str, str], ...]  # each player's code name and typed name
    admits: bool
    game: GameStatus | None
    tallies: Mapping[str, tuple[int, ...]]  # by a poll's key: the votes for each choice
    answered: Mapping[str, int]  # by a poll's or a question's key
    problem: str
