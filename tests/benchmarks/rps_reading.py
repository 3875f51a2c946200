"""Reading and replaying 2,000 made-up games in one command, against release 1."""

import subprocess
import sys
import tempfile
import time

import numpy as np
import pandas as pd

import cognarium
from tests.benchmarks.animats import verdict
from tests.benchmarks.release import CHECKOUT, has_release, importing_from, released_source

TARGET, PAIRS, GAMES, ROUNDS = 5, 3, 2000, 300


def write_games(path):
    """In the authors' layout. The bot steps up in nine rounds of ten."""
    rng = np.random.default_rng(1)
    steps = rng.choice(3, (GAMES, ROUNDS), p=(0.05, 0.9, 0.05))
    moves = np.stack([rng.integers(3, size=steps.shape), steps.cumsum(axis=1) % 3], axis=2)
    game, now, is_bot = np.indices(moves.shape).reshape(3, -1)
    columns = {
        "game_id": game + 1,
        "round_index": now + 1,
        "player_id": 2 * game + 1 + is_bot,
        "is_bot": is_bot,
        "bot_strategy": "prev_move_positive",
        "player_move": np.take(["rock", "paper", "scissors"], moves.ravel()),
        "player_outcome": np.take(["tie", "win", "loss"], (moves - moves[..., ::-1]).ravel() % 3),
    }
    pd.DataFrame(columns).to_csv(path, index=False)


def replay(source, data):
    """The command's seconds, and its results."""
    settings = ("mode=replay", "bot=prev_move_positive", f"data={data}")
    with tempfile.TemporaryDirectory() as folder:
        line = ["cognarium", "run", "rps", "--out", folder, *(f"--set={it}" for it in settings)]
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", *line],
            env=importing_from(source),
            capture_output=True,
            check=True,
        )
        return time.perf_counter() - began, cognarium.table(folder)["win_rate"].tolist()


def report():
    if not has_release():
        return
    with released_source() as released:
        write_games(data := released / "games.csv")
        if replay(released, data)[1] != replay(CHECKOUT, data)[1]:  # this also compiles
            raise SystemExit("The replay no longer gives the results of release 1.")
        theirs, ours = np.transpose(
            [[replay(source, data)[0] for source in (released, CHECKOUT)] for _ in range(PAIRS)]
        )
    print(
        f"  {GAMES:,} games of {ROUNDS} rounds, by the clock with start-up; "
        f"medians of {PAIRS} pairs.\n"
        f"  Release 1 {np.median(theirs):.1f} s, now {np.median(ours):.1f} s, "
        f"{verdict(np.median(theirs / ours), TARGET)}"
    )
