"""The command that lists every decision, for a Tileworld game and for one ten times as long."""

import sys
import tempfile
from pathlib import Path

import cognarium
from tests.benchmarks._memory import seconds_and_peak_mb

HOURS = (8, 80)
SETTINGS = {"agents": 8, "agent_type": 3}


def report():
    cognarium.simulation("tileworld", {"duration_s": 1}).run().events()  # compiles
    for hours in HOURS:
        with tempfile.TemporaryDirectory() as name:
            settings, out = SETTINGS | {"duration_s": hours * 3600}, Path(name, "events.csv")
            study = cognarium.run("tileworld", Path(name, "study"), settings=settings)
            command = [sys.executable, "-m", "cognarium", "table", study, "events", "--out", out]
            took, peak = seconds_and_peak_mb(command)
            with out.open("rb") as file:
                rows = sum(1 for _ in file) - 1
            size = out.stat().st_size / 2**20
        print(f"  {hours} hours: {rows:,} rows, {size:.0f} MB, {took:.1f} s, peak {peak:.0f} MB")
