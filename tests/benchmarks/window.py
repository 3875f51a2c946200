"""The window's memory over long runs, and how soon Pause acts. It needs a display."""

import resource
import statistics
import sys
import time

from cognarium.core.study import Study
from cognarium.experiments import EXPERIMENTS
from tests.benchmarks._desktop import idle, open_window

# Each lasts longer than it is watched.
LONG_RUNS = {
    "tileworld": {"agents": 8, "agent_type": 3, "complexity": "high", "duration_s": 2_000_000},
    "animats": {"generations": 100_000},
    "rps": {"games": 100_000, "rounds": 3000, "block_rounds": 300},
}
PAUSES, BETWEEN_PAUSES_S, SETTLE_S = 20, 0.5, 0.3


def peak_mb():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def pause_delays_ms(window):
    """From each click on Pause to the last picture that still moved."""
    shown_at, delays = [0.0], []
    connection = window.watch.shown.connect(lambda _: shown_at.append(time.perf_counter()))
    for _ in range(PAUSES):
        window.transport.run.click()
        idle(BETWEEN_PAUSES_S)
        if not window.watch.playing:
            break
        clicked_at = time.perf_counter()
        window.transport.run.click()
        idle(SETTLE_S)
        delays.append(1000 * max(shown_at[-1] - clicked_at, 0))
    window.watch.disconnect(connection)
    return delays


def report():
    with open_window() as window:
        print("  Long runs flat out, one after another.")
        for name, settings in LONG_RUNS.items():
            window.show_study(Study.design(EXPERIMENTS[name], settings))
            window.transport.speed.setValue(window.transport.speed.maximum())
            while window.watch.waiting_for:
                idle(0.1)
            before_mb, delays = peak_mb(), pause_delays_ms(window)
            print(
                f"  {name}: Pause acts in {statistics.median(delays):.0f} ms, at worst "
                f"{max(delays):.0f} ms, over {len(delays)} clicks; peak memory "
                f"{before_mb:.0f} MB at the start, {peak_mb():.0f} MB at "
                f"{window.watch.snapshot.clock}"
            )
