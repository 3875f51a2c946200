"""Animat lives in vector lanes, against scalar compiled float64 code with library tanh."""

import math
import statistics
import time

import numba
import numpy as np

from cognarium_kernels.animats import state
from cognarium_kernels.animats.life import live
from tests.experiments.runs import build

TARGET = 15
ROUNDS = 15
CHECKED_TRIALS = 200
# The model's own allowances: for one trial from the same state, and between two means.
TOLERANCE = 0.01
MOST_ERRORS_APART = 5


@numba.njit(error_model="numpy")
def live_scalar(genomes, weights, feedback, correct, digits, network):
    """One animat after another. Overwrites `weights`, `feedback` and `correct`."""
    synapses = weights.shape[1]
    activity = np.zeros(network.hidden_layers * network.nodes_per_layer + 2)
    for animat in range(len(genomes)):
        w, eta = weights[animat], genomes[animat, synapses:]
        biases = genomes[animat, 2 * synapses - 1 :]
        for digit in digits:
            activity[0] = feedback[animat]
            # Unsigned, which spares each index numba's test for counting from the end.
            node, synapse, first, sources = np.uint32(1), np.uint32(0), np.uint32(0), np.uint32(1)
            for layer in range(network.hidden_layers + 1):
                width = np.uint32(network.nodes_per_layer if layer < network.hidden_layers else 1)
                for _ in range(width):
                    total = biases[node]
                    for i in range(sources):
                        total += w[synapse + i] * activity[first + i]
                    y = activity[node] = math.tanh(network.gain * total)
                    for i in range(sources):
                        learned = w[synapse + i] + eta[synapse + i] * activity[first + i] * y
                        w[synapse + i] = min(
                            max(learned, -network.weight_limit), network.weight_limit
                        )
                    node += np.uint32(1)
                    synapse += sources
                first, sources = first + sources, width
            right = (activity[-1] >= network.guess_threshold) == digit
            correct[animat] += right
            feedback[animat] = network.input_if_right if right else network.input_if_wrong


def in_float64(model, lives):
    """A copy of the state, as `live_scalar` takes it."""
    parts = model.genomes, lives.weights, lives.tallies["feedback"], lives.tallies["correct"]
    return [part.astype(float) for part in parts]


def cpu_seconds(function, *arguments):
    start = time.thread_time()
    function(*arguments)
    return time.thread_time() - start


def race(model):
    """Each side's CPU seconds for one generation's lives, and each side's fitness."""
    lives = state.newborn(model.genomes, model.network)
    copy = in_float64(model, lives)
    scalar = cpu_seconds(live_scalar, *copy, model.sequence, model.network)
    lanes = cpu_seconds(live, model.genomes, lives, model.sequence, model.network, model.bench)
    return scalar, lanes, copy[-1], lives.tallies["correct"]


def check_agreement(model):
    """Lives are chaotic, so single trials are compared exactly and whole lives statistically."""
    lives, gap = state.newborn(model.genomes, model.network), 0.0
    for trial in range(CHECKED_TRIALS):
        digits, copy = model.sequence[trial : trial + 1], in_float64(model, lives)
        live_scalar(*copy, digits, model.network)
        live(model.genomes, lives, digits, model.network, model.bench)
        gap = max(gap, np.abs(copy[1] - lives.weights).max())
    *_, scalar, lanes = race(model)
    differences = lanes - scalar
    error = differences.std(ddof=1) / math.sqrt(len(differences))
    words = (
        f"weights within {gap:.4f} after each trial, mean fitness {lanes.mean():.1f} "
        f"against {scalar.mean():.1f}"
    )
    if not (gap < TOLERANCE and abs(differences.mean()) <= MOST_ERRORS_APART * error):
        raise SystemExit(f"The lanes and the scalar code disagree: {words}.")
    return words


def report():
    print(f"  One generation's lives, in CPU time on one core; medians of {ROUNDS} paired rounds.")
    full = {"islands": 4, "island_size": state.LANES}
    for settings in ({"hidden_layers": 2}, {"hidden_layers": 1}, {"hidden_layers": 2, **full}):
        model = build("animats", **settings)
        agreement = check_agreement(model)  # this also compiles both sides
        scalar, lanes, *_ = zip(*(race(model) for _ in range(ROUNDS)), strict=True)
        ratios = np.divide(scalar, lanes)
        ratio, (low, high) = np.median(ratios), np.percentile(ratios, [25, 75])
        nodes = model.settings.hidden_layers * model.settings.nodes_per_layer
        print(
            f"  {nodes} hidden nodes, {len(model.genomes)} animats: "
            f"scalar {1000 * statistics.median(scalar):.1f} ms, "
            f"lanes {1000 * statistics.median(lanes):.2f} ms, "
            f"{ratio:.1f} times as fast (quartiles {low:.1f} to {high:.1f}); "
            f"the target of {TARGET} is {'met' if ratio >= TARGET else 'missed'}\n"
            f"    Both agree: {agreement}."
        )
