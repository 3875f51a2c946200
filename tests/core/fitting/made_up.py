"""Made-up people, whose choices follow rules that are written out here a second time."""

import numpy as np
import pandas as pd

WORDS = ("rock", "paper", "scissors")
DELTA_CLASS = """\
import math


class Delta:
    def __init__(self, beta=1, rate=0.2, depth=2):
        self.beta, self.rate, self.values = beta, rate, [0.0] * 3
        self.unused = list(range(depth))

    def probabilities(self):
        return [math.exp(self.beta * value) for value in self.values]

    def learn(self, move, opponent_move):
        reward = (0, 1, -1)[(move - opponent_move) % 3]
        self.values[move] += self.rate * (reward - self.values[move])
"""


def delta_players(people=4, rounds=100, beta=3.0, rate=0.3, seed=0):
    """Delta-rule learners against an opponent that mostly plays rock, in the plain layout."""
    rng, rows = np.random.default_rng(seed), []
    for person in range(people):
        values = np.zeros(3)
        for number in range(1, rounds + 1):
            weights = np.exp(beta * values)
            move, other = rng.choice(3, p=weights / weights.sum()), rng.choice(3, p=(0.5, 0.3, 0.2))
            values[move] += rate * ((0, 1, -1)[(move - other) % 3] - values[move])
            rows.append((f"P{13 + 3 * person}", number, WORDS[move], WORDS[other]))
    return pd.DataFrame(rows, columns=["player", "round", "move", "opponent_move"])


def delta_log_chances(game, beta, rate):
    values, logs = np.zeros(3), []
    for move, other in game[["move", "opponent_move"]].map(WORDS.index).to_numpy():
        logs.append(beta * values[move] - np.log(np.exp(beta * values).sum()))
        values[move] += rate * ((0, 1, -1)[(move - other) % 3] - values[move])
    return np.array(logs)


def guessers(people=3, trials=100, ones=0.8, seed=0):
    """People who guess 1 with a fixed chance, whatever happens."""
    rng, size = np.random.default_rng(seed), people * trials
    return pd.DataFrame(
        {
            "player": np.repeat([f"g{number}" for number in range(people)], trials),
            "trial": np.tile(np.arange(trials) + 1, people),
            "outcome": (rng.random(size) < 0.7).astype(int),
            "guess": (rng.random(size) < ones).astype(int),
        }
    )
