"""Animat lives in JAX: one life is a `scan`, a population a `vmap`, and the whole is `jit`ted.

This was the fastest of twelve ways to write it: products as `@`, as a broadcast sum or term by
term; the animats as the first or the last axis; and the scan unrolled or not.
"""

import functools
import itertools

import jax
import jax.numpy as jnp
import numpy as np


def life(genome, weights, feedback, digits, network):
    widths = [1, *[network.nodes_per_layer] * network.hidden_layers, 1]
    shapes = [(nodes, sources) for sources, nodes in itertools.pairwise(widths)]
    ends = np.cumsum([nodes * sources for nodes, sources in shapes])

    def matrices(flat):
        return list(map(jnp.reshape, jnp.split(flat, ends[:-1]), shapes))

    rates = matrices(genome[ends[-1] : 2 * ends[-1]])
    biases = jnp.split(genome[2 * ends[-1] :], np.cumsum(widths[1:-1]))

    def trial(carried, digit):
        weights, feedback, correct = carried
        x, learned, limit = feedback[None], [], network.weight_limit
        for w, eta, b in zip(weights, rates, biases, strict=True):
            y = jnp.tanh(network.gain * (b + w @ x))
            learned.append(jnp.clip(w + eta * jnp.outer(y, x), -limit, limit))
            x = y
        right = (x[0] >= network.guess_threshold) == digit
        feedback = jnp.where(right, network.input_if_right, network.input_if_wrong)
        return (learned, feedback, correct + right), None

    (learned, feedback, correct), _ = jax.lax.scan(trial, (matrices(weights), feedback, 0), digits)
    return jnp.concatenate([w.ravel() for w in learned]), feedback, correct


@functools.partial(jax.jit, static_argnames="network")
def lives(genomes, weights, feedback, digits, network):
    one = functools.partial(life, digits=digits, network=network)
    return jax.vmap(one, in_axes=-1)(genomes, weights, feedback)


def on_device(genomes, weights, feedback, digits):
    floats = (jnp.asarray(part.T, jnp.float32) for part in (genomes, weights, feedback))
    return jax.block_until_ready([*floats, jnp.asarray(digits == 1)])


def run(arrays, network):
    return jax.block_until_ready(lives(*arrays, network))


def live_in_jax(genomes, weights, feedback, correct, digits, network):
    """Overwrites `weights`, `feedback` and `correct`, as `live_scalar` does."""
    weights[:], feedback[:], earned = run(on_device(genomes, weights, feedback, digits), network)
    correct += np.asarray(earned)
