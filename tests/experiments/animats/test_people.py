"""The models of binary choice, and the animats on a person's sequence."""

import math

import numpy as np
import pandas as pd
import pytest

import cognarium
from cognarium.core.people.choices import NO_CHOICE, RecordedGame
from cognarium.core.people.sources import read_plain
from cognarium.experiments.animats.game.rivals import rivals_on
from cognarium.experiments.animats.people.task import TASK
from tests.core.fitting.made_up import guessers

MOVES = (
    np.random.default_rng(1).choice([0, 1, NO_CHOICE], (90, 2), p=(0.3, 0.65, 0.05)).astype(np.int8)
)
GAME = RecordedGame("a", MOVES)


def chances(name, values, guesses, outcomes):
    game = RecordedGame("a", np.array([guesses, outcomes], np.int8).T.copy())
    return np.exp(TASK.build(TASK.shipped()[name]).on((game,)).log_chances(np.array(values, float)))


def logistic(x):
    return 1 / (1 + math.exp(-x))


def test_pattern_learning_by_hand():
    # After 1, 1 the history "1" holds 1. After the 0 it holds 1 × 0.5 × 0.8 − 1, and then fades.
    found = chances("mpl", (1, 0.5, 0.8, 2), [1] * 5, [1, 1, 0, 1, 1])
    assert found == pytest.approx([0.5, 0.5, logistic(2), 0.5, logistic(2 * -0.6 * 0.5)])


def test_the_rivals_by_hand():
    assert chances("delta", (0.5, 2), [1, 1, 0], [1, 0, 0]) == pytest.approx(
        [0.5, logistic(1), logistic(0.5)]
    )
    assert chances("win_stay", (0.2,), [1, 1, 1], [1, 0, 0]) == pytest.approx([0.5, 0.9, 0.1])
    assert chances("bias", (0.7,), [1, 0], [0, 0]) == pytest.approx([0.7, 0.3])
    assert chances("guessing", (), [1, NO_CHOICE], [0, 0]) == pytest.approx([0.5, 1])


@pytest.mark.parametrize("name", TASK.rivals)
def test_each_slope_is_a_differences(name):
    likelihood, counted = (
        TASK.build(entry := TASK.shipped()[name]).on((GAME, GAME)),
        np.arange(180) % 3 > 0,
    )
    total, slopes = likelihood.log_likelihood(entry.values, counted)
    assert total == pytest.approx(likelihood.log_chances(entry.values)[counted].sum())
    for step, slope in zip(1e-6 * np.eye(len(slopes)), slopes, strict=True):
        up, down = (
            likelihood.log_likelihood(entry.values + it, counted)[0] for it in (step, -step)
        )
        assert slope == pytest.approx((up - down) / 2e-6, rel=1e-5, abs=1e-6)


@pytest.mark.parametrize("k", [0, 1, 3])
def test_each_persons_likelihood_is_the_reference_one(shared, k):
    name = f"mpl k={k} decay=0.99 recency=0.95 beta=0.25"  # noqa: F841
    theirs = pd.read_csv(shared / "reference/fitting/likelihoods.csv").query("model == @name")
    model, values = TASK.build(TASK.shipped()["mpl"]), np.array([k, 0.99, 0.95, 0.25])
    people = read_plain(shared / "data/binary_choices.csv.gz", TASK).people
    ours = [model.on(games).log_chances(values).sum() for games in people.values()]
    assert (len(ours), ours) == (84, pytest.approx(theirs["log_lik"].tolist(), abs=1e-8))


def test_with_no_history_the_decay_and_the_recency_cannot_be_told_apart(tmp_path):
    rng, data, number = np.random.default_rng(3), guessers(1, 2000), 0.0
    for trial, outcome in enumerate(data["outcome"]):
        data.loc[trial, "guess"] = int(rng.random() < logistic(0.8 * number))
        number = 0.7 * number + 2 * outcome - 1
    (fit,) = cognarium.table(cognarium.fit(data, tmp_path / "f", models="mpl")).itertuples()
    assert (fit.k, fit.decay * fit.recency) == (0, pytest.approx(0.7, abs=0.05))
    assert {"decay", "recency"} <= {*fit.not_told_apart.split(), *fit.on_bound.split()}


def test_the_animats_meet_the_persons_sequence_with_its_commoner_outcome_as_one():
    outcomes, edges = guessers(1, 60)["outcome"].to_numpy(np.int8), np.array([0, 20, 60])
    theirs = rivals_on(outcomes, edges)["accuracy"].mean(axis=1)
    for shown in (outcomes, 1 - outcomes):
        found = TASK.onlookers(RecordedGame("a", np.column_stack([shown, shown])), edges)
        assert [it["accuracy"].tolist() for it in found.values()] == theirs.tolist()
