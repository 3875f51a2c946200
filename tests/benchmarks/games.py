"""How long a class takes to merge."""

import tempfile
import time
from pathlib import Path

from cognarium.core.games.debrief import debrief_of
from cognarium.core.games.merging import merge_class
from cognarium.experiments import GAMES
from tests.core.players import hand_in, play

CLASS_SIZE = 40


def report():
    for name, game in GAMES.items():
        debrief_of(game, [play(name)], alone=True)  # compiles
        with tempfile.TemporaryDirectory() as folder:
            for seed in range(CLASS_SIZE):
                hand_in(Path(folder, f"{seed}.json"), f"player {seed}", name, play(name, seed))
            began = time.perf_counter()
            headline = merge_class([Path(folder)], GAMES).groups[0].debrief.headline
            print(f"{name}: merged in {time.perf_counter() - began:.1f} s. {headline}")
