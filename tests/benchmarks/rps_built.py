"""Each built-in agent, against the same agent written as a built one and read from its file."""

import tempfile
from pathlib import Path

import numpy as np

from cognarium.experiments.rps.definitions.originals import built_agent, built_bot
from cognarium.experiments.rps.players import AGENTS
from tests.benchmarks.rps import cpu_seconds
from tests.experiments.rps.own_players import saved
from tests.experiments.runs import build, finish

TARGET = 1.5
PAIRS = 15
BOT = "outcome_transition_dual_dependency"


def whole_run(settings):
    """A run of the default size, from reading its files to its results."""
    return finish(build("rps", **settings)).results()


def ratio(built_in, built):
    if whole_run(built_in) != whole_run(built):  # this also compiles
        raise SystemExit(f"{built} does not play as {built_in} does.")
    times = [[cpu_seconds(whole_run, each) for each in (built_in, built)] for _ in range(PAIRS)]
    return np.median([ours / theirs for theirs, ours in times])


def report():
    with tempfile.TemporaryDirectory() as name:
        folder, plain = Path(name), {"bot": BOT}
        ratios = {
            agent: ratio(
                plain | {"agent": agent}, plain | {"agent": saved(built_agent(agent), folder)}
            )
            for agent in AGENTS
        }
        for_bot = ratio(plain, {"bot": saved(built_bot(BOT), folder)})
    worst = max(ratios, key=ratios.get)
    print(
        f"  100 games of 300 rounds against bot 7, with the reading of the file, in CPU time; "
        f"medians of {PAIRS} pairs.\n"
        f"  A built agent takes {min(ratios.values()):.2f} to {ratios[worst]:.2f} ({worst}) times "
        f"as long as the built-in one; the target of {TARGET} is "
        f"{'met' if ratios[worst] <= TARGET else 'missed'}\n"
        f"    A built bot takes {for_bot:.2f} times as long as bot 7."
    )
