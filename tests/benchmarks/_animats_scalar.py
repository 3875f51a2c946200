"""Animat lives as scalar compiled float64 code with library tanh."""

import math
import time

import numba
import numpy as np

from cognarium_kernels.animats import state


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


def scalar_generation(model):
    """The CPU seconds that the model's present generation takes, and each animat's fitness."""
    copy = in_float64(model, state.newborn(model.genomes, model.network))
    return cpu_seconds(live_scalar, *copy, model.sequence, model.network), copy[-1]
