"""Whole fits through the command line, on people's games, and with ten times the people."""

import sys
import tempfile
from pathlib import Path

import pandas as pd

import cognarium
from cognarium.experiments.rps.data.fetching import fetched_path
from tests.benchmarks._memory import seconds_and_peak_mb
from tests.benchmarks.rps import NO_GAMES

FITS = (
    "--model habit_and_reward --pooled",
    "--model rivals --pooled",
    "--model rivals",
    "--model all",
)
GROWN = ("--model habit_and_reward --pooled", "--model delta --model habit")


def fit(data, options):
    with tempfile.TemporaryDirectory() as folder:
        line = ["cognarium", "fit", str(data), "--out", folder, *options.split()]
        return seconds_and_peak_mb([sys.executable, "-m", *line])


def report():
    if not fetched_path().exists():
        print(NO_GAMES)
        return
    with tempfile.TemporaryDirectory() as folder:
        once, ten_times = Path(folder, "once.csv"), Path(folder, "ten times.csv")
        cognarium.import_data(fetched_path(), once)
        games = pd.read_csv(once, dtype=str, keep_default_na=False)
        copies = (games.assign(player=games["player"] + f"-{copy}") for copy in range(10))
        pd.concat(copies).to_csv(ten_times, index=False)
        fit(once, "--model delta --pooled")  # compiles
        print(f"  {games['player'].nunique()} people, by the clock on every core, with start-up:")
        for options in FITS:
            print("    {}: {:.1f} s, {:.0f} MB".format(options, *fit(once, options)), flush=True)
        print("  Ten times the people. The target is at most ten times the time.")
        for options in GROWN:
            (small, small_mb), (large, large_mb) = fit(once, options), fit(ten_times, options)
            print(
                f"    {options}: {small:.1f} to {large:.1f} s, {large / small:.1f} times; "
                f"{small_mb:.0f} to {large_mb:.0f} MB",
                flush=True,
            )
