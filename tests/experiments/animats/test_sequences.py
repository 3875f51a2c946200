"""Each task's digits, against theory. A tolerance is about five standard errors."""

import numpy as np
import pytest

from cognarium.experiments.animats.model.sequences import chance_digits, drifting_chances
from cognarium.experiments.animats.model.strategies import baselines
from cognarium.experiments.animats.settings import AnimatSettings

TRIALS = 100_000
CHAINS = [(0.9, 0.2), (0.1, 0.8), (0.7, 0.7), (0.5, 0.05), (0, 1), (0, 0.5), (1, 0.3)]


def task(kind, **settings):
    return AnimatSettings.parse({"task": kind} | settings).evolved_on


def chain(after_one, after_zero):
    return task("markov", one_after_one=after_one, one_after_zero=after_zero)


def generator(seed=1):
    return np.random.default_rng(seed)


@pytest.mark.parametrize(("after_one", "after_zero"), CHAINS)
def test_a_markov_sequence_is_the_one_that_a_plain_loop_gives(after_one, after_zero):
    chance, expected = after_zero / (after_zero + 1 - after_one), []
    for draw in generator().random(500):
        expected.append(int(draw < chance))
        chance = after_one if expected[-1] else after_zero
    assert chance_digits(chain(after_one, after_zero), 500, generator()).tolist() == expected


@pytest.mark.parametrize(("after_one", "after_zero"), CHAINS[:4])
def test_a_markov_sequence_has_its_transitions_its_share_and_its_baselines(after_one, after_zero):
    digits = chance_digits(chain(after_one, after_zero), TRIALS, generator())
    before, after = digits[:-1], digits[1:]
    ones = after_zero / (after_zero + 1 - after_one)
    measured = after[before == 1].mean(), after[before == 0].mean(), digits.mean()
    assert measured == pytest.approx((after_one, after_zero, ones), abs=0.02)
    two_apart = np.corrcoef(digits[:-2], digits[2:])[0, 1]
    assert two_apart == pytest.approx((after_one - after_zero) ** 2, abs=0.02)
    repeats = ones * after_one + (1 - ones) * (1 - after_zero)
    expected = max(ones, 1 - ones), ones**2 + (1 - ones) ** 2, max(repeats, 1 - repeats)
    assert tuple(baselines(digits).values()) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(("after_one", "after_zero", "ones"), [(0.9, 0.2, 2 / 3), (1, 0, 0.5)])
def test_a_markov_sequence_starts_as_it_goes_on(after_one, after_zero, ones):
    markov, rng = chain(after_one, after_zero), generator()
    firsts = [chance_digits(markov, 1, rng)[0] for _ in range(4000)]
    assert np.mean(firsts) == pytest.approx(ones, abs=0.04)


def test_a_drift_follows_its_line():
    drift = task("drift", drift_from=1, drift_to=0.2)
    assert drifting_chances(drift, 5, generator()) == pytest.approx([1, 0.8, 0.6, 0.4, 0.2])
    assert drifting_chances(drift, 1, generator()).tolist() == [1]
    quarters = chance_digits(drift, TRIALS, generator()).reshape(4, -1).mean(axis=1)
    assert quarters == pytest.approx([0.9, 0.7, 0.5, 0.3], abs=0.016)


@pytest.mark.parametrize("chance", [0, 1])
def test_a_certain_digit_always_comes(chance):
    drift = task("drift", drift_from=chance, drift_to=chance)
    assert set(chance_digits(drift, 1000, generator())) == {chance}


def test_a_wandering_chance_spreads_as_a_random_walk_does():
    drift, rng = task("drift", drift_from=0.5, drift_to=0.5, drift_wander=0.01), generator()
    walks = np.array([drifting_chances(drift, 101, rng) for _ in range(2000)])
    assert set(walks[:, 0]) == {0.5}
    assert walks[:, -1].mean() == pytest.approx(0.5, abs=0.007)
    assert walks[:, -1].var() == pytest.approx(100 * 0.01**2 / 3, rel=0.16)


def test_a_wandering_chance_turns_back_at_the_ends_and_so_covers_the_range_evenly():
    drift = task("drift", drift_from=0.5, drift_to=0.5, drift_wander=0.3)
    chances = drifting_chances(drift, TRIALS, generator())
    assert np.abs(np.diff(chances)).max() <= 0.3
    assert np.histogram(chances, 5, (0, 1))[0] / TRIALS == pytest.approx([0.2] * 5, abs=0.02)


@pytest.mark.parametrize(
    ("digits", "expected"),
    [([0, 0, 0, 1], (3 / 4, 10 / 16, 2 / 3)), ([0, 1, 0, 1], (0.5, 0.5, 1)), ([1], (1, 1, 0.5))],
)
def test_baselines_worked_by_hand(digits, expected):
    assert tuple(baselines(np.array(digits, np.int8)).values()) == pytest.approx(expected)
