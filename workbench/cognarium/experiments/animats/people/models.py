"""The models of binary choice. Each is Markov pattern learning, or a special case of it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_expit

from cognarium.core.base.errors import InputError
from cognarium.core.base.values import quoted
from cognarium.core.charts import Numbers
from cognarium.core.fitting.design import FreeNumber, ModelEntry
from cognarium.core.fitting.models import FittableModel, Likelihood
from cognarium.core.people.choices import OTHER, OWN, Games, Moves, RecordedGame, end_to_end
from cognarium_kernels.animats.pattern_learning import LONGEST_HISTORY, follow_sequences, new_memory


class PatternNumbers(NamedTuple):
    """What the kernel takes, and how that changes with each of a model's own numbers."""

    k: int
    numbers: tuple[float, float, float, float]  # decay, recency, beta and bias
    slopes: list[tuple[float, float, float, float]]


def mpl(k: float, decay: float, recency: float, beta: float) -> PatternNumbers:
    slopes = [(0, 0, 0, 0), (1, 0, 0, 0), (0, 1, 0, 0), (0.0, 0.0, 1.0, 0.0)]
    return PatternNumbers(min(max(round(k), 0), LONGEST_HISTORY), (decay, recency, beta, 0), slopes)


def delta(rate: float, beta: float) -> PatternNumbers:
    """An expectation v += rate × (outcome − v) is `rate` times a number with that recency."""
    return PatternNumbers(0, (1, 1 - rate, beta * rate, 0), [(0, -1, beta, 0), (0, 0, rate, 0)])


def win_stay(lapse: float) -> PatternNumbers:
    """To stay after a hit and shift after a miss is to guess the last outcome."""
    slope = -1 / (2 - lapse) - 1 / lapse
    return PatternNumbers(0, (1, 0, math.log((2 - lapse) / lapse), 0), [(0, 0, slope, 0)])


def bias(ones: float) -> PatternNumbers:
    slope = 1 / (ones * (1 - ones))
    return PatternNumbers(0, (0, 0, 0, math.log(ones / (1 - ones))), [(0, 0, 0, slope)])


class BinaryKind(NamedTuple):
    """One of the shipped models."""

    name: str
    about: str
    rule: Callable[..., PatternNumbers]
    free: tuple[FreeNumber, ...] = ()


KINDS = {
    "guessing": BinaryKind(
        "Guessing", "It guesses 1 half of the time.", lambda: PatternNumbers(0, (0, 0, 0, 0), [])
    ),
    "bias": BinaryKind(
        "Fixed bias",
        "It guesses 1 with a fixed chance, and learns nothing.",
        bias,
        (FreeNumber("ones", "Chance of guessing 1", 0.5, 0.001, 0.999),),
    ),
    "win_stay": BinaryKind(
        "Win-stay, lose-shift",
        "It repeats a right guess and changes a wrong one, except that in a lapse it guesses at "
        "random.",
        win_stay,
        (FreeNumber("lapse", "Lapse", 0.5, 0.001, 1.0),),
    ),
    "delta": BinaryKind(
        "Delta rule",
        "Its expectation starts at 0, and moves a share of the way to 1 after a 1 and to −1 after "
        "a 0. It guesses 1 with the logistic of beta times that expectation.",
        delta,
        (
            FreeNumber("rate", "Learning rate", 0.1, 0.0, 1.0),
            FreeNumber("beta", "Beta", 2.0, 0.0, 20.0),
        ),
    ),
    "mpl": BinaryKind(
        "Pattern learning",
        "This is the Markov pattern learning of Feher da Silva et al. (2017). It keeps a number "
        "for each history of the last k outcomes. After an outcome, all are multiplied by the "
        "decay, and the current history's by the recency too, before it gains 1 for a 1 or loses 1 "
        "for a 0. It guesses 1 with the logistic of beta times the current number.",
        mpl,
        (
            FreeNumber("k", "History length k", 1.0, 0.0, float(LONGEST_HISTORY), is_whole=True),
            FreeNumber("decay", "Decay", 0.99, 0.0, 1.0),
            FreeNumber("recency", "Recency", 0.95, 0.0, 1.0),
            FreeNumber("beta", "Beta", 0.25, 0.0, 20.0),
        ),
    ),
}


class PatternLikelihood(Likelihood):
    """Holds the kernel's arrays for some sequences."""

    def __init__(self, kind: BinaryKind, games: Games) -> None:
        self._rule, (self._moves, self._starts) = kind.rule, end_to_end(games)
        self._slopes, self._odds, self._memory = (
            np.zeros(4),
            np.zeros(len(self._moves)),
            new_memory(),
        )

    def log_likelihood(self, values: Numbers, counted: Numbers) -> tuple[float, Numbers]:
        k, numbers, slopes = self._rule(*values.tolist())
        arrays = np.array(numbers, float), self._slopes, self._odds, self._memory
        total = follow_sequences(self._moves, self._starts, counted, k, *arrays)
        return total, np.reshape(slopes, (-1, 4)) @ self._slopes

    def log_odds(self, values: Numbers) -> Numbers:
        """(trial): of a guess of 1. They follow from the outcomes alone."""
        self.log_likelihood(values, np.zeros(len(self._moves), bool))
        return self._odds.copy()

    def log_chances(self, values: Numbers) -> Numbers:
        guesses = self._moves[:, OWN]
        return np.where(guesses >= 0, log_expit((2 * guesses - 1) * self.log_odds(values)), 0.0)


class PatternModel(FittableModel):
    """One of `KINDS`."""

    def __init__(self, entry: ModelEntry) -> None:
        super().__init__(entry)
        kind = KINDS.get(entry.id)
        if kind is None or [it[3:] for it in kind.free] != [it[3:] for it in entry.free]:
            raise InputError(f"{quoted(entry.id)} is not one of the models of binary choice")
        self._kind = kind

    def on(self, games: Games) -> PatternLikelihood:
        return PatternLikelihood(self._kind, games)

    def chances_of_one(self, game: RecordedGame, values: Numbers) -> Numbers:
        return np.asarray(expit(self.on((game,)).log_odds(values)))

    def play(self, game: RecordedGame, values: Numbers, rng: np.random.Generator) -> Moves:
        guesses = rng.random(len(game.moves)) < self.chances_of_one(game, values)
        return np.stack([guesses.astype(np.int8), game.moves[:, OTHER]], axis=1)
