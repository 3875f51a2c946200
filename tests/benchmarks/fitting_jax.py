"""The likelihood and gradient of habit_and_reward on people's games, against the same in JAX."""

import numpy as np

from cognarium.core.base.lazy import load
from cognarium.core.people.choices import RecordedGame
from cognarium.experiments.rps.definitions.parameters import parameter_name
from cognarium.experiments.rps.people.built_model import BuiltModel, agent_of
from cognarium.experiments.rps.people.task import TASK
from tests.benchmarks._with_jax import keep_to_one_core, process_seconds, run_beside_jax
from tests.benchmarks.animats import verdict
from tests.benchmarks.rps import NO_GAMES, cpu_seconds, fetched_moves

TARGET, PAIRS, TOLERANCE = 10, 21, 1e-9
KEYS = ("tie", "win", "loss", "forgetting")  # in the order that the JAX side takes them


def measure():
    if (moves := fetched_moves()) is None:
        print(NO_GAMES)
        return
    keep_to_one_core()
    entry = TASK.shipped()["habit_and_reward"]
    agent, names = agent_of(entry), [number.name for number in entry.free]
    places = [
        [names.index(parameter_name(at, key)) for key in KEYS] for at in range(len(agent.tables))
    ]
    values, counted = np.array(entry.values), moves[..., 0].ravel() >= 0
    ours = BuiltModel(entry).on(tuple(RecordedGame("", game) for game in moves)).log_likelihood
    theirs = load("tests.benchmarks._likelihood_in_jax:likelihood_and_gradient")(agent, moves)

    (total, slopes), (their_total, their_slopes) = ours(values, counted), theirs(values[places])
    gap = max(abs(total / their_total - 1), np.abs(slopes[places] / their_slopes - 1).max())
    if not gap < TOLERANCE:
        raise SystemExit(f"The two sides disagree, by {gap:.1e} of a value.")
    jax_s, kernel_s = np.transpose(
        [
            (process_seconds(theirs, values[places]), cpu_seconds(ours, values, counted))
            for _ in range(PAIRS)
        ]
    )
    print(
        f"  {len(names)} parameters and {len(moves)} games, in float64 and CPU time on one core; "
        f"medians of {PAIRS} pairs.\n"
        f"  JAX {load('jax:__version__')} {1000 * np.median(jax_s):.0f} ms, "
        f"kernel {1000 * np.median(kernel_s):.1f} ms, "
        f"{verdict(np.median(jax_s / kernel_s), TARGET)}\n"
        f"    The likelihood and every slope agree, within {gap:.0e} of their size."
    )


def report():
    run_beside_jax(__name__)


if __name__ == "__main__":
    measure()
