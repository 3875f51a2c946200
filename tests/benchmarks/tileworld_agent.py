"""Tileworld steered from Python: the template agent, and steps of the Gymnasium environments."""

import os
import tempfile
import time
from importlib import import_module
from pathlib import Path
from unittest import mock

import cognarium
from cognarium.experiments.tileworld.own_agent import TEMPLATE

STEPS = 10_000


def seconds_for(settings):
    """By the wall clock, since the agent has a process of its own."""
    start = time.perf_counter()
    cognarium.simulation("tileworld", settings).run()
    return time.perf_counter() - start


def steps_per_s(name, **settings):
    env = import_module("gymnasium").make(f"cognarium.gym:cognarium/{name}-v0", **settings)
    env.reset(seed=1)
    env.step(0)
    start = time.thread_time()
    for step in range(STEPS):
        env.step(step % 3)
    return STEPS / (time.thread_time() - start)


def report():
    seconds_for({"duration_s": 1})  # imports and compiles
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "pusher.py")).write_text(TEMPLATE, "utf-8")
        with mock.patch.dict(os.environ, COGNARIUM_DATA=folder):
            usual, own = seconds_for({}), seconds_for({"own_agent": file})
    print(f"  An 8-hour game: {usual:.2f} s, and {own:.1f} s with the template agent added.")
    tileworld, rps = steps_per_s("Tileworld"), steps_per_s("RockPaperScissors", rounds=3 * STEPS)
    print(f"  Gymnasium steps a CPU second: Tileworld {tileworld:,.0f}, rps {rps:,.0f}.")
