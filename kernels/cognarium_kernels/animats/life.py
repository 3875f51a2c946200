"""A life: guess the next digit, hear whether it was right, and learn by Hebb's rule."""

from cognarium_kernels.animats.lanes import (
    Lanes,
    fma,
    load,
    maximum,
    minimum,
    spread,
    store,
    where_at_least,
)
from cognarium_kernels.animats.state import LANES, Bench, Digits, Floats, Lives, Network, Trace
from cognarium_kernels.compiling import inlined, kernel, subroutine

INPUT = 0
CORRECT, ONES = 0, 1


@inlined
def clip(value: Lanes, limit: float) -> Lanes:
    return maximum(minimum(value, spread(limit)), spread(-limit))


@inlined
def tanh(x: Lanes) -> Lanes:
    """An odd rational function, fitted to tanh on [0, 5.2] and within 1e-4 of it everywhere."""
    x = clip(x, 6.0)
    square = x * x
    above = fma(fma(spread(0.00063558217), square, spread(0.10104402)), square, spread(0.99976564))
    below = fma(fma(spread(0.012439686), square, spread(0.43371406)), square, spread(1.0))
    return clip(x * above / below, 1.0)


@inlined
def think(bench: Bench, network: Network) -> Lanes:
    """Pass the input through the layers, and return the output.

    A synapse learns as soon as its node has fired, since nothing else reads it on this trial.
    """
    weights, rates, activity = bench.weights, bench.rates, bench.activity
    node, synapse, first_source, sources = 1, 0, INPUT, 1
    for layer in range(network.hidden_layers + 1):
        width = network.nodes_per_layer if layer < network.hidden_layers else 1
        for _ in range(width):
            total = load(bench.biases, node)
            for i in range(sources):
                total = fma(load(weights, synapse + i), load(activity, first_source + i), total)
            y = tanh(spread(network.gain) * total)
            store(activity, node, y)
            for i in range(sources):
                eta, x = load(rates, synapse + i), load(activity, first_source + i)
                learned = fma(eta * x, y, load(weights, synapse + i))
                store(weights, synapse + i, clip(learned, network.weight_limit))
            node += 1
            synapse += sources
        first_source, sources = first_source + sources, width
    return load(activity, node - 1)


@subroutine
def run_trials(bench: Bench, digits: Digits, network: Network) -> None:
    yes, no, threshold = spread(1.0), spread(0.0), spread(network.guess_threshold)
    for digit in digits:
        output = think(bench, network)
        guessed_one = where_at_least(output, threshold, yes, no)
        right = guessed_one if digit == 1 else where_at_least(output, threshold, no, yes)
        store(bench.counts, CORRECT, load(bench.counts, CORRECT) + right)
        store(bench.counts, ONES, load(bench.counts, ONES) + guessed_one)
        if_right, if_wrong = spread(network.input_if_right), spread(network.input_if_wrong)
        store(bench.activity, INPUT, where_at_least(right, yes, if_right, if_wrong))


@subroutine
def seat(
    bench: Bench, lane: int, genomes: Floats, lives: Lives, animat: int, learning: bool
) -> None:
    synapses = len(bench.weights)
    for synapse in range(synapses):
        bench.weights[synapse, lane] = lives.weights[animat, synapse]
        bench.rates[synapse, lane] = genomes[animat, synapses + synapse] if learning else 0
    for node in range(1, len(bench.biases)):
        bench.biases[node, lane] = genomes[animat, 2 * synapses + node - 1]
    tally = lives.tallies[animat]
    bench.activity[INPUT, lane] = tally.feedback
    bench.counts[CORRECT, lane], bench.counts[ONES, lane] = tally.correct, tally.ones


@subroutine
def unseat(bench: Bench, lane: int, lives: Lives, animat: int) -> None:
    for synapse in range(len(bench.weights)):
        lives.weights[animat, synapse] = bench.weights[synapse, lane]
    tally = lives.tallies[animat]
    tally.feedback = bench.activity[INPUT, lane]
    tally.correct, tally.ones = bench.counts[CORRECT, lane], bench.counts[ONES, lane]


@kernel
def live(genomes: Floats, lives: Lives, digits: Digits, network: Network, bench: Bench) -> None:
    """Carry every life on through `digits`. `genomes` is (animat, gene)."""
    for first in range(0, len(genomes), LANES):
        group = min(LANES, len(genomes) - first)
        for lane in range(group):
            seat(bench, lane, genomes, lives, first + lane, network.learning)
        run_trials(bench, digits, network)
        for lane in range(group):
            unseat(bench, lane, lives, first + lane)


@kernel
def retrace(
    genome: Floats, life: Lives, digits: Digits, network: Network, bench: Bench, trace: Trace
) -> None:
    """`live` for a population of one, which overwrites `trace` with every trial."""
    seat(bench, 0, genome, life, 0, network.learning)
    activity, weights, guesses = trace
    for synapse in range(len(bench.weights)):
        weights[0, synapse] = bench.weights[synapse, 0]
    for trial in range(len(digits)):
        activity[trial, INPUT], ones = bench.activity[INPUT, 0], bench.counts[ONES, 0]
        run_trials(bench, digits[trial : trial + 1], network)
        guesses[trial] = bench.counts[ONES, 0] > ones
        for node in range(1, len(bench.activity)):
            activity[trial, node] = bench.activity[node, 0]
        for synapse in range(len(bench.weights)):
            weights[trial + 1, synapse] = bench.weights[synapse, 0]
    unseat(bench, 0, life, 0)
