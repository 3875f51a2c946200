"""Animat lives in vector lanes, against the same lives in JAX on the CPU."""

import numpy as np

from cognarium.core.base.lazy import load
from cognarium_kernels.animats import state
from cognarium_kernels.animats.life import live
from tests.benchmarks._with_jax import keep_to_one_core, process_seconds, run_beside_jax
from tests.benchmarks.animats import LENGTHS, ROUNDS, check_agreement, vectors, verdict
from tests.experiments.runs import build

TARGET = 4


def race(model, jax):
    """The CPU seconds of JAX, of the lanes, and of the lanes on every step, through a run."""
    digits, network = model.sequence, model.network
    for _ in range(ROUNDS):
        genomes = model.genomes
        born = state.newborn(genomes, network)
        arrays = jax.on_device(genomes, born.weights, born.tallies["feedback"], digits)
        seconds = [process_seconds(jax.run, arrays, network)]
        for period in (len(model.pattern), None):
            born = state.newborn(genomes, network)
            seconds.append(
                process_seconds(live, genomes, born, digits, network, model.buffers, period)
            )
        yield seconds
        model.advance(model.time + model.settings.generations // ROUNDS * len(digits))


def measure():
    keep_to_one_core()
    jax = load("tests.benchmarks._animats_in_jax")
    print(
        f"  All 100 lives of a generation with 8 hidden nodes, in float32 and CPU time on one "
        f"core.\n  Medians over {ROUNDS} evenly spread generations of a run; "
        f"JAX {load('jax:__version__')}, and {vectors()} lanes."
    )
    for length in LENGTHS:
        model = build("animats", pattern_length=length)
        agreement = check_agreement(model, jax.live_in_jax)  # this also compiles both sides
        theirs, ours, unskipped = np.transpose(list(race(model, jax)))
        print(
            f"  Length {length}: JAX {1000 * np.median(theirs):.2f} ms, "
            f"lanes {1000 * np.median(ours):.2f} ms, {verdict(np.median(theirs / ours), TARGET)}\n"
            f"    With each life run straight through, {np.median(theirs / unskipped):.1f} times. "
            f"Both agree: {agreement}."
        )


def report():
    run_beside_jax(__name__)


if __name__ == "__main__":
    measure()
