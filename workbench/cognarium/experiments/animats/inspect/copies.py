"""Lives replayed on a copy of one animat, by the kernels that ran its population.

A watched run asks for the same life on frame after frame, so the last few are remembered.
"""

import functools
import math
from typing import NamedTuple, Self

import numpy as np

from cognarium.experiments.animats.inspect.anatomy import Anatomy, anatomy_of
from cognarium.experiments.animats.inspect.inspection import (
    RECENT_TRIALS,
    AnimatInspection,
    Lesion,
    Life,
    Question,
    Score,
    Stretch,
)
from cognarium_kernels.animats import state
from cognarium_kernels.animats.life import live, retrace

ROWS_IN_AN_OUTLINE = 64
SHORTEST_STRETCH = 3000
# Enough for two runs side by side, with two inspectors, their lesions and their animats' tapes.
LIVES_KEPT, STRETCHES_KEPT = 16, 6


class Copy(NamedTuple):
    """All that decides a life. Arrays are held as bytes, which compare by value."""

    genes: bytes
    sequence: bytes
    network: state.Network

    @classmethod
    def of(cls, genome: state.Floats, digits: state.Digits, network: state.Network) -> Self:
        return cls(genome.tobytes(), digits.tobytes(), network)

    @property
    def genome(self) -> state.Floats:
        return np.frombuffer(self.genes, np.float32).copy()

    @property
    def digits(self) -> state.Digits:
        return np.frombuffer(self.sequence, np.int8).copy()

    @property
    def anatomy(self) -> Anatomy:
        return anatomy_of(self.network.hidden_layers, self.network.nodes_per_layer)

    def with_lesion(self, lesion: Lesion) -> "Copy":
        """A silenced node loses its bias and its synapses, so that nothing passes through it."""
        genome, anatomy, network = self.genome, self.anatomy, self.network
        for node in lesion.silenced & set(range(anatomy.output)):
            touching = (anatomy.sources == node) | (anatomy.targets == node)
            for synapse in np.flatnonzero(touching).tolist():
                genome[[synapse, anatomy.rate_gene(synapse)]] = 0
            if node:
                genome[anatomy.bias_gene(node)] = 0
        if lesion.no_learning:
            network = network._replace(learning=False, weight_limit=math.inf)
        return Copy(genome.tobytes(), self.sequence, network)


def span_and_stride(trials: int) -> tuple[int, int]:
    """The trials in a row of an outline, and in a stretch, which is a whole number of rows."""
    span = math.ceil(trials / ROWS_IN_AN_OUTLINE)
    return span, span * math.ceil(SHORTEST_STRETCH / span)


def traced(copy: Copy, life: state.Lives, digits: state.Digits) -> state.Trace:
    """Carry `life` on through `digits`."""
    network = copy.network
    trace = state.trace_for(len(digits), network)
    retrace(copy.genome[None], life, digits, network, state.buffers_for(network), trace)
    return trace


def duplicate(life: state.Lives) -> state.Lives:
    return state.Lives(life.weights.copy(), life.tallies.copy())


@functools.lru_cache(LIVES_KEPT)
def replay(copy: Copy) -> tuple[Life, list[state.Lives]]:
    """A life's outline, and its state at the start of each stretch."""
    digits, life = copy.digits, state.newborn(copy.genome[None], copy.network)
    span, stride = span_and_stride(len(digits))
    starts, guesses, lowest, highest = [], [], [], []
    for first in range(0, len(digits), stride):
        starts.append(duplicate(life))
        trace = traced(copy, life, digits[first : first + stride])
        guesses.append(trace.guesses)
        used = trace.weights[:-1]
        if short := -len(used) % span:
            used = np.concatenate([used, used[[-1] * short]])
        rows = used.reshape(-1, span, used.shape[1])
        lowest.append(rows.min(axis=1))
        highest.append(rows.max(axis=1))
    # The weights that the last trial left were never used, but they are drawn.
    lowest[-1][-1] = np.minimum(lowest[-1][-1], life.weights[0])
    highest[-1][-1] = np.maximum(highest[-1][-1], life.weights[0])
    return Life(
        digits, np.concatenate(guesses), span, np.vstack(lowest), np.vstack(highest)
    ), starts


def life_of(copy: Copy) -> Life:
    return replay(copy)[0]


@functools.lru_cache(STRETCHES_KEPT)
def numbered_stretch(copy: Copy, number: int) -> Stretch:
    digits, stride = copy.digits, span_and_stride(len(copy.sequence))[1]
    before = max(number - 1, 0)
    life, start = duplicate(replay(copy)[1][before]), max(number * stride - RECENT_TRIALS, 0)
    network = copy.network
    live(
        copy.genome[None],
        life,
        digits[before * stride : start],
        network,
        state.buffers_for(network),
    )
    return Stretch(start, traced(copy, life, digits[start : (number + 1) * stride]))


def stretch_with(copy: Copy, trial: int) -> Stretch:
    trials = len(copy.sequence)
    return numbered_stretch(copy, max(min(trial, trials) - 1, 0) // span_and_stride(trials)[1])


@functools.lru_cache(LIVES_KEPT)
def survey(copy: Copy) -> dict[Lesion, Score]:
    """The score with each lesion alone. The silenced copies live together, one in each lane."""
    silencings = [Lesion(silenced=frozenset({node})) for node in range(copy.anatomy.output)]
    scores = {}
    for lesions in ([Lesion(no_learning=True)], silencings):
        copies = [copy.with_lesion(lesion) for lesion in lesions]
        genomes, network = np.array([each.genome for each in copies]), copies[0].network
        lives, trials = state.newborn(genomes, network), len(copy.sequence)
        live(genomes, lives, copy.digits, network, state.buffers_for(network))
        for lesion, tally in zip(lesions, lives.tallies, strict=True):
            scores[lesion] = Score(int(tally.correct) / trials, int(tally.ones) / trials)
    return scores


def inspection_of(intact: Copy, question: Question, trial: int) -> AnimatInspection:
    """All that the life itself tells. The model adds whose it is."""
    copy, trial = intact.with_lesion(question.lesion), min(trial, len(intact.sequence))
    return AnimatInspection(
        question,
        copy.anatomy,
        intact.genome,
        intact.network,
        life_of(intact),
        copy.genome,
        copy.network,
        life_of(copy),
        stretch_with(copy, trial if question.near is None else question.near),
        survey(intact) if question.survey else {},
        trial,
    )


def guesses_of(genome: state.Floats, digits: state.Digits, network: state.Network) -> state.Digits:
    return life_of(Copy.of(genome, digits, network)).guesses
