"""An animat in float64 with library tanh, written for reading and not for speed."""

import itertools

import numpy as np


def plain_trial(genome, weights, feedback, network):
    """One trial. Returns every node's activity, and the weights after learning."""
    widths = [1, *[network.nodes_per_layer] * network.hidden_layers, 1]
    genome, weights = np.asarray(genome, float), np.asarray(weights, float)
    rates, biases = genome[len(weights) : 2 * len(weights)], genome[2 * len(weights) :]
    layers, learned = [np.array([feedback], float)], []
    for sources, nodes in itertools.pairwise(widths):
        w, weights = np.split(weights, [nodes * sources])
        eta, rates = np.split(rates, [nodes * sources])
        b, biases = np.split(biases, [nodes])
        x = layers[-1]
        y = np.tanh(network.gain * (b + w.reshape(nodes, sources) @ x))
        learned.append(w + eta * np.outer(y, x).ravel())
        layers.append(y)
    limit = network.weight_limit
    return np.concatenate(layers), np.concatenate(learned).clip(-limit, limit)


def plain_life(genome, synapses, digits, network):
    """The output on each trial, and the weights at the end."""
    weights, feedback, outputs = genome[:synapses], network.first_input, []
    for digit in digits:
        activity, weights = plain_trial(genome, weights, feedback, network)
        outputs.append(activity[-1])
        right = (activity[-1] >= network.guess_threshold) == digit
        feedback = network.input_if_right if right else network.input_if_wrong
    return np.array(outputs), weights
