"""People's recorded games: two rows a round, in the columns of Brockbank and Vul's data.

Messages name rows and never a game's id, which in the raw public file can identify a student.
"""

import contextlib
import functools
import re
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cognarium.core.errors import InputError, SettingsError, explain, suggestion
from cognarium.core.model import Arrays
from cognarium.core.sheets import read_columns
from cognarium.core.values import (
    check_range,
    parse_number,
    parse_switch,
    parse_whole_number,
    quoted,
)
from cognarium.experiments.rps.players import BOTS
from cognarium.experiments.rps.settings import MOST_ROUNDS, RpsSettings
from cognarium_kernels.rps.state import (
    LOSS,
    MISSING,
    PAPER,
    ROCK,
    SCISSORS,
    TIE,
    TIMEOUT,
    VOID,
    WIN,
)

COLUMNS = ("game_id", "round_index", "is_bot", "bot_strategy", "player_move")
BLANKS = ("", "na", "n/a", "#n/a", "nan", "null")
MOVES = {"rock": ROCK, "paper": PAPER, "scissors": SCISSORS, "none": TIMEOUT}
OUTCOMES = {"tie": TIE, "win": WIN, "loss": LOSS}

READING = threading.Lock()


class Turn(NamedTuple):
    row: int
    move: int
    outcome: int | None  # None if the file has no such column


@dataclass
class Draft:
    """A game whose rows are still being gathered, in any order."""

    bot: str
    first_row: int
    turns: dict[tuple[int, bool], Turn] = field(default_factory=dict)


class Game(NamedTuple):
    bot: str
    first_row: int
    moves: NDArray[np.int8]  # (round, person or bot)


@functools.lru_cache(maxsize=4096)
def parse_cell(column: str, text: str) -> int:
    try:
        if column == "round_index":
            check_range(number := parse_whole_number(text), 1, MOST_ROUNDS)
            return number
        if column == "is_bot":
            with contextlib.suppress(ValueError):
                text = f"{parse_number(text):g}"  # 1.0 and 1e+00 are 1
            return parse_switch(text)
        words, blank = (MOVES, VOID) if column == "player_move" else (OUTCOMES, MISSING)
        if text not in words and text not in BLANKS:
            raise ValueError(f"cannot be {quoted(text)}. {suggestion(text, words)}")
        return words.get(text, blank)
    except ValueError as error:
        raise InputError(f"{column} {error}") from None


def add_row(drafts: dict[str, Draft], row: int, cells: dict[str, str]) -> None:
    game_id, bot = re.sub(r"^(\d+)[.,]0+$", r"\1", cells["game_id"]), cells["bot_strategy"]
    if not game_id:
        raise InputError("game_id is empty")
    if bot not in BOTS:
        raise InputError(f"bot_strategy {quoted(bot)} is not a known bot. {suggestion(bot, BOTS)}")
    draft = drafts.setdefault(game_id, Draft(bot, row))
    if draft.bot != bot:
        raise InputError(f"its game has the bot {draft.bot} on row {draft.first_row}")
    number, is_bot, move = (
        parse_cell(column, cells[column]) for column in ("round_index", "is_bot", "player_move")
    )
    if is_bot and move < 0:
        raise InputError("the bot has no move, but a bot always moves")
    if earlier := draft.turns.get((number, bool(is_bot))):
        raise InputError(f"it repeats the game, round and player of row {earlier.row}")
    stated = cells.get("player_outcome")
    outcome = None if stated is None else parse_cell("player_outcome", stated)
    draft.turns[number, bool(is_bot)] = Turn(row, move, outcome)


def outcomes_of(person: int, bot: int) -> tuple[int, int]:
    if person == VOID:
        return MISSING, MISSING
    return (LOSS, WIN) if person == TIMEOUT else ((person - bot) % 3, (bot - person) % 3)


def finish(draft: Draft) -> Game:
    moves = []
    for number in range(1, max(number for number, _ in draft.turns) + 1):
        # The adaptive bots' file leaves out the person's row of a void round.
        person, bot = draft.turns.get((number, False)), draft.turns.get((number, True))
        if bot is None:
            raise InputError(f"the game on row {draft.first_row} has no bot in round {number}")
        moves.append((person.move if person else VOID, bot.move))
        for turn, outcome in zip((person, bot), outcomes_of(*moves[-1]), strict=True):
            if turn and turn.outcome not in (None, outcome):
                cause = "does not follow from the moves" if person else "has no person's row"
                raise InputError(f"row {turn.row}: the outcome of round {number} {cause}")
    return Game(draft.bot, draft.first_row, np.array(moves, np.int8))


def gather(rows: Iterable[tuple[int, dict[str, str]]]) -> list[Game]:
    """The games in order of id, so that the order of the rows does not matter."""
    drafts: dict[str, Draft] = {}
    for row, cells in rows:
        try:
            add_row(drafts, row, cells)
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
    if not drafts:
        raise InputError("it holds no games")
    return [finish(drafts[name]) for name in sorted(drafts, key=lambda name: (len(name), name))]


@functools.lru_cache(maxsize=4)
def read_version(path: Path, _modified_ns: int, _size: int) -> list[Game]:
    return gather(read_columns(path, COLUMNS, ["player_outcome"]))


def read_games(path: Path) -> list[Game]:
    """A study reads its file once, however many runs and workers it has."""
    try:
        status = path.stat()
        with READING:
            return read_version(path, status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise SettingsError({"data": explain(error)}) from error
    except InputError as error:
        raise SettingsError({"data": f"{path.name}: {error}"}) from error


def recorded_moves(settings: RpsSettings) -> Arrays:
    """A replay's input: (game, round, person or bot) for every game against its bot."""
    if not settings.replays:
        return {}
    if settings.data is None:
        raise SettingsError({"data": "replay needs a file of recorded games"})
    every = read_games(Path(settings.data))
    games = [game for game in every if game.bot == settings.bot]
    if not games:
        held = ", ".join(dict.fromkeys(game.bot for game in every))
        raise SettingsError({"bot": f"the data have no game against {settings.bot}, only {held}"})
    shortest = min(games, key=lambda game: len(game.moves))
    if len(shortest.moves) < settings.rounds:
        game = f"the game on row {shortest.first_row} of the data has only {len(shortest.moves)}"
        raise SettingsError({"rounds": f"is {settings.rounds}, but {game}"})
    return {"moves": np.stack([game.moves[: settings.rounds] for game in games])}
