"""Timing against JAX, in a process of its own, so that its threads stay out of other benchmarks."""

import importlib.util
import os
import subprocess
import sys
import time
from pathlib import Path


def process_seconds(function, *arguments):
    """JAX works in threads of its own, which this thread's clock would miss."""
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def keep_to_one_core():
    """Call this before JAX counts the cores."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ["JAX_PLATFORMS"] = "cpu"


def run_beside_jax(module):
    if importlib.util.find_spec("jax") is None:
        print(
            "  Skipped, because JAX is missing. To install it and measure, run:\n"
            f"    python3 packaging/launch.py benchmark --baselines {module.rpartition('.')[2]}"
        )
    elif status := subprocess.call([sys.executable, "-m", module], cwd=Path(__file__).parents[2]):
        raise SystemExit(status)
