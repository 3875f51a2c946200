"""Markov pattern learning, a model of people's binary choices, with the slopes that a fit needs.

Feher da Silva, Victorino, Caticha and Baldo (2017), Scientific Reports 7, 15326. It keeps a number
for each history of the last k outcomes. `decay` is the paper's A, `recency` its rho and `beta` its
theta. The bias is our addition, for a rival that learns nothing.
"""

import math

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.compiling import kernel

DECAY, RECENCY, BETA, BIAS = range(4)
LONGEST_HISTORY = 5
# A history's number, and its slopes in the decay and in the recency.
NUMBER, BY_DECAY, BY_RECENCY = range(3)


def new_memory() -> NDArray[np.float64]:
    return np.zeros((2**LONGEST_HISTORY, 3))


@kernel
def follow_sequences(
    moves: NDArray[np.int8],
    starts: NDArray[np.int64],
    counted: NDArray[np.bool_],
    k: int,
    numbers: NDArray[np.float64],
    slopes: NDArray[np.float64],
    log_odds: NDArray[np.float64],
    memory: NDArray[np.float64],
) -> float:
    """The log-likelihood of the counted guesses. `moves` is (trial, guess or outcome).

    Overwrites `slopes`, each trial's `log_odds` of a guess of 1, and `memory`, which is working
    space. A trial whose outcome is missing teaches nothing, and leaves the history as it is.
    """
    decay, recency, beta, total = numbers[DECAY], numbers[RECENCY], numbers[BETA], 0.0
    for place in range(len(slopes)):
        slopes[place] = 0.0
    for sequence in range(len(starts) - 1):
        for cell in range(memory.size):
            memory.flat[cell] = 0.0
        history = seen = 0
        for trial in range(starts[sequence], starts[sequence + 1]):
            guess, outcome, current = moves[trial, 0], moves[trial, 1], memory[history]
            log_odds[trial] = odds = beta * current[NUMBER] + numbers[BIAS]
            if guess >= 0 and counted[trial]:
                sign, lesser = 2 * guess - 1, math.exp(-abs(odds))
                total += min(sign * odds, 0.0) - math.log(1 + lesser)
                surprise = guess - (1 if odds > 0 else lesser) / (1 + lesser)
                slopes[DECAY] += surprise * beta * current[BY_DECAY]
                slopes[RECENCY] += surprise * beta * current[BY_RECENCY]
                slopes[BETA] += surprise * current[NUMBER]
                slopes[BIAS] += surprise
            if outcome < 0:
                continue
            # In the first k trials it learns nothing, so every number is still 0.
            if seen >= k:
                for each in range(2**k):
                    memory[each, BY_DECAY] = decay * memory[each, BY_DECAY] + memory[each, NUMBER]
                    memory[each, BY_RECENCY] *= decay
                    memory[each, NUMBER] *= decay
                current[BY_RECENCY] = recency * current[BY_RECENCY] + current[NUMBER]
                current[BY_DECAY] *= recency
                current[NUMBER] = recency * current[NUMBER] + (2 * outcome - 1)
            history, seen = (2 * history + outcome) % 2**k, seen + 1
    return total
