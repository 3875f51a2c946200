"""Users' own games: the clean file's result however they are saved, and faults named by row."""

import io
import random

import pandas as pd
import pytest

from cognarium.core.base.errors import SettingsError
from cognarium.experiments.rps.data.recorded import read_file
from tests.core.games import BOT, HEADER, OTHER_BOT, ROUNDS, games_text, made_up_moves
from tests.experiments.runs import build

LINES = games_text().splitlines()
BARE = [line.rpartition(",")[0] for line in LINES]  # with no outcomes


def table():
    return pd.read_csv(io.StringIO(games_text()))


def untidy():
    """Every way to differ from the clean file, all at once."""
    rows = random.Random(1).sample(LINES[1:], len(LINES) - 1)
    lines = [" ; ".join(reversed(line.upper().split(","))) for line in [HEADER, *rows]]
    return "\ufeffOur class, week 3\r\n\r\n" + "\r\n;;;\r\n".join(lines)


WRITERS = {
    "clean.csv": lambda path: path.write_text(games_text()),
    "untidy.csv": lambda path: path.write_bytes(untidy().encode()),
    "tabs.tsv": lambda path: table().to_csv(path, sep="\t"),
    "packed.csv.gz": lambda path: table().to_csv(path),
    "packed.csv.zip": lambda path: table().to_csv(path),
    "book.xlsx": lambda path: table().astype({"is_bot": bool}).to_excel(path, startrow=2),
    "decimals.csv": lambda path: (
        table()
        .astype(dict.fromkeys(["game_id", "round_index", "is_bot"], float))
        .to_csv(path, sep=";", decimal=",")
    ),
    "words.csv": lambda path: path.write_text(games_text().replace("_", " ").title()),
    "fewest.csv": lambda path: table().drop(columns=["player_id", "player_outcome"]).to_csv(path),
    "void-left-out.csv": lambda path: table().dropna(subset="player_move").to_csv(path),
    "zeros.csv": lambda path: path.write_text(games_text().replace("\n2,", "\n002,", 3)),
}


@pytest.mark.parametrize("name", WRITERS)
def test_however_they_are_saved_the_games_are_the_same(name, tmp_path):
    WRITERS[name](tmp_path / name)
    games = read_file(tmp_path / name).games
    assert [(game.number, game.bot) for game in games] == [(1, BOT), (2, BOT), (3, OTHER_BOT)]
    assert [game.moves.tolist() for game in games] == made_up_moves().tolist()


@pytest.mark.parametrize(("ids", "numbers"), [((70, 8, 9), [8, 70]), (("bo", "al", "cy"), [1, 2])])
def test_games_keep_ids_that_are_numbers_and_otherwise_get_serial_ones(ids, numbers, tmp_path):
    games = table()
    games.assign(game_id=[ids[old - 1] for old in games["game_id"]]).to_csv(tmp_path / "games.csv")
    model = build("rps", mode="replay", data=tmp_path / "games.csv", rounds=ROUNDS)
    assert model.inputs["game_numbers"].tolist() == numbers
    assert model.recorded.tolist() == made_up_moves()[[1, 0]].tolist()


def refusal(folder, lines, **settings):
    (folder / "games.csv").write_text("\n".join(lines))
    with pytest.raises(SettingsError) as raised:
        build("rps", mode="replay", data=folder / "games.csv", **{"rounds": ROUNDS} | settings)
    return str(raised.value)


@pytest.mark.parametrize(
    ("row", "column", "cell", "cause"),
    [
        (2, "player_move", "rok", "player_move cannot be 'rok'. Did you mean rock?"),
        (2, "player_outcome", "winn", "player_outcome cannot be 'winn'. Did you mean win?"),
        (2, "player_outcome", "win", "the outcome of round 1 does not follow from the moves"),
        (2, "round_index", "-1", "round_index must be from 0 to"),
        (2, "round_index", "1.5", "round_index must be a whole number"),
        (4, "round_index", "1", "it repeats the game, round and player of row 2"),
        (2, "is_bot", "2", "is_bot must be true or false"),
        (3, "bot_strategy", "", "bot_strategy is empty"),
        (2, "game_id", "NA", "game_id is empty"),
        (5, "bot_strategy", OTHER_BOT, f"its game has the bot {BOT} on row 2"),
    ],
)
def test_a_faulty_cell_is_refused_with_its_row_and_cause(row, column, cell, cause, tmp_path):
    lines = [line.split(",") for line in LINES]
    lines[row - 1][lines[0].index(column)] = cell
    message = refusal(tmp_path, map(",".join, lines))
    assert message.startswith(f"data: games.csv: row {row}: {cause}")


@pytest.mark.parametrize(
    ("lines", "settings", "cause"),
    [
        (LINES[:1], {}, "data: games.csv: it holds no games"),
        (BARE[::2], {}, "the game on row 2 has no row for the person"),
        (BARE[:2] + BARE[3:], {}, "in the game on row 2, the bot has no move in round 1"),
        (LINES[:2] + LINES[3:], {}, "row 2: the outcome of round 1 has no bot's row"),
        ([it.replace(BOT, "prev_move_pos") for it in LINES], {}, "choose “Any recorded opponent”"),
        (LINES[:1] + LINES[2:], {}, "row 2: the outcome of round 1 has no person's row"),
        (LINES, {"rounds": 7}, "rounds: is 7, but the game on row 2 of the data has only 6"),
        (LINES, {"bot": "bot_prev_move"}, "bot: the data have no game against “Bot 11"),
    ],
)
def test_what_the_file_lacks_is_named(lines, settings, cause, tmp_path):
    assert cause in refusal(tmp_path, lines, **settings)
