"""People's recorded games: what the importer needs to know of them, and a file that is replayed."""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from cognarium.core.base.columns import Table
from cognarium.core.base.errors import InputError
from cognarium.core.base.table_reading import read_table
from cognarium.core.base.values import count_of
from cognarium.core.charts import Numbers
from cognarium.core.people.cells import game_key
from cognarium.core.people.choices import LEFT_OUT, DataNotice, Moves, RecordedGame, end_to_end
from cognarium.core.people.importing import choices_in
from cognarium.core.people.layout import Layout, plain_layout
from cognarium.core.people.proposal import header_score
from cognarium.core.people.roles import BLANKS, code_of
from cognarium.core.people.task import OpenedTable, Rate, TaskData
from cognarium.experiments.rps.data.columns import COLUMNS
from cognarium.experiments.rps.data.dropped import Exclusions, in_comment
from cognarium.experiments.rps.data.exclusions import numbers_for, without_identifiers
from cognarium.experiments.rps.players import NAMES, bot_named
from cognarium_kernels.rps.state import MISSING, OUTCOME_OF, WIN

# Brockbank and Vul's layout has two rows a round. By role:
AUTHORS_COLUMNS = {
    "game": "game_id",
    "round": "round_index",
    "is_bot": "is_bot",
    "opponent": "bot_strategy",
    "move": "player_move",
}


@functools.lru_cache(1024)
def bot_of(opponent: str) -> str | None:
    return bot_named(opponent)


def names_people(table: Table) -> bool:
    """Whether player_id says more than game_id. In the public games it is 2 × game_id − 1."""
    if (players := table.find("player_id")) is None:
        return False
    is_person = table.column("is_bot").mapped(lambda it: code_of(it) in ("0", "false", "no"), bool)
    games = table.column("game_id")
    pairs = np.unique(
        (games.places.astype(np.int64) * len(players.cells) + players.places)[is_person]
    )
    ids = [
        (game_key(games.cells[game]), game_key(players.cells[player]))
        for game, player in zip(*np.divmod(pairs, len(players.cells)), strict=True)
    ]
    named = {player for _, player in ids}
    is_serial = all(
        player == str(2 * int(game[:18]) - 1) if game.isdecimal() else player.isdecimal()
        for game, player in ids
    ) and len(named) == len(ids)
    is_seat = len(named) == 1 and min(named).isdecimal()
    return not (is_serial or is_seat or named & set(BLANKS))


def authors_layout(table: Table) -> Layout | None:
    if not all(map(table.find, AUTHORS_COLUMNS.values())):
        return None
    optional = {"outcome": "player_outcome" * bool(table.find("player_outcome"))}
    optional["player"] = "player_id" * names_people(table)
    return Layout(dict.fromkeys(COLUMNS.roles, "") | AUTHORS_COLUMNS | optional, keep={})


def dropped_notices(dropped: Exclusions | None) -> tuple[DataNotice, ...]:
    if dropped is None or not (lost := dropped.unfinished + dropped.repeated):
        return ()
    return (DataNotice(LEFT_OUT, count_of(lost, "game"), dropped.words()),)


class RpsData(TaskData):
    """Games of rock-paper-scissors."""

    name, title, game_noun, options, columns = "rps", "Rock-paper-scissors", "game", 3, COLUMNS
    rates: ClassVar = {"win_rate": Rate("Win rate", 1 / 3)}

    def opened(self, table: Table) -> OpenedTable:
        if (found := without_identifiers(table)) is None:
            return OpenedTable(table)
        return OpenedTable(found[0], "", dropped_notices(found[1]), is_confidential=True)

    def known_layout(self, table: Table) -> Layout:
        return authors_layout(table) or Layout()

    def by_round(self, moves: Moves) -> dict[str, Numbers]:
        """A timeout counts as a loss, and a void round is left out."""
        outcomes = OUTCOME_OF[moves[:, 0], moves[:, 1]]
        return {"win_rate": np.where(outcomes == MISSING, np.nan, outcomes == WIN)}

    def tally(self, games: Iterable[RecordedGame]) -> str:
        wins = self.by_round(end_to_end(games)[0])["win_rate"]
        rounds = count_of(int(np.isfinite(wins).sum()), "round")
        return f"They won {np.nansum(wins):,.0f} of {rounds}."

    def handed_in(self, model: Any) -> RecordedGame:
        return RecordedGame("", model.moves(), opponent=model.bot)

    def opponent_words(self, opponent: str) -> str:
        return NAMES[bot] if (bot := bot_of(opponent)) else opponent


class NumberedGame(NamedTuple):
    """One person's whole game, as a replay takes it."""

    number: int
    player: str
    moves: Moves  # (round, person or bot)
    game: str
    opponent: str
    first_row: int

    @property
    def bot(self) -> str | None:
        """If its opponent is named as one of ours."""
        return bot_of(self.opponent)

    def check_against_a_bot(self) -> None:
        where = f"the game on row {self.first_row}"
        if self.bot is None:
            raise InputError(f"{where} is against none of the fifteen bots")
        if (missed := self.moves[:, 1] < 0).any():
            cause = f"the bot has no move in round {missed.argmax() + 1}, but a bot always moves"
            raise InputError(f"in {where}, {cause}")


class GameFile(NamedTuple):
    """A file's games, and what the exclusions did to leave those, if that is known."""

    games: list[NumberedGame]
    exclusions: Exclusions | None


def read_file(path: Path, on_rows: Callable[[int], None] = lambda _: None) -> GameFile:
    """In the authors' layout, whose games go in order of id, or in the plain one."""
    table = read_table(path, functools.partial(header_score, COLUMNS), on_rows)
    table, exclusions = (private := without_identifiers(table)) or (table, in_comment(path))
    theirs = authors_layout(table)
    if (layout := theirs or plain_layout({it.key for it in table.columns}, COLUMNS)) is None:
        lacking = " or ".join(name for name in AUTHORS_COLUMNS.values() if not table.find(name))
        advice = "For another layout, open it in the People tab, or use cognarium import"
        raise InputError(f"it has no column named {lacking}. {advice}")
    games = choices_in(table, COLUMNS, layout, bool(private)).games
    numbers = list(range(1, len(games) + 1))
    if theirs:
        by_id = numbers_for([game_key(game.game) for game in games])
        numbers = (
            [by_id[game_key(game.game)] for game in games] if len(by_id) == len(games) else numbers
        )
    numbered = (NumberedGame(number, *game) for number, game in zip(numbers, games, strict=True))
    return GameFile(sorted(numbered, key=lambda game: game.number), exclusions)
