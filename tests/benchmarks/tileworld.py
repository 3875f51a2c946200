"""An 8-hour game of Tileworld with 8 agents, in each of the paper's conditions."""

import itertools
import statistics
import time

from cognarium.experiments import EXPERIMENTS
from tests.experiments.runs import build, finish

GAME = {"agents": 8, "duration_s": 8 * 3600}
SEEDS = range(3)


def game_seconds(seed, **settings):
    start = time.thread_time()
    finish(build("tileworld", seed, **GAME, **settings))
    return time.thread_time() - start


def report():
    EXPERIMENTS["tileworld"].compile()
    print("  An 8-hour game of 8 agents, built and played, in CPU time on one core.")
    for agent_type in (1, 2, 3):
        times = [
            game_seconds(seed, agent_type=agent_type, complexity=complexity)
            for complexity, seed in itertools.product(("low", "moderate", "high"), SEEDS)
        ]
        print(
            f"  Agent type {agent_type}: mean {statistics.mean(times):.3f} s, "
            f"slowest {max(times):.3f} s, over {len(times)} games at three complexities"
        )
