import hashlib

import numpy as np
import pandas as pd
import pytest

from cognarium.experiments.animats.inspect.copies import guesses_of
from tests.experiments.runs import build, errors_apart, finish, results_of

RUNS_IN_A_CELL = 6


@pytest.mark.parametrize(("length", "ones"), [(3, 2), (729, 486), (4, 3), (5, 3)])
def test_the_tasks_are_a_repeated_pattern_and_its_shuffle(length, ones):
    model = build("animats", pattern_length=length)
    assert (len(model.pattern), model.pattern.sum()) == (length, ones)
    assert model.sequence.tolist() == (model.pattern.tolist() * 2916)[:2916]
    assert sorted(model.shuffle) == sorted(model.sequence)
    assert model.shuffle.tolist() != model.sequence.tolist()


def test_each_run_draws_its_own_pattern():
    patterns = {build("animats", seed, pattern_length=81).pattern.tobytes() for seed in range(5)}
    assert len(patterns) == 5


def test_results_are_those_of_the_last_generation_living_both_tasks_from_birth():
    model = finish(build("animats", generations=5, trials=90, pattern_length=9))
    shares = {}
    for task, digits in (("pattern", model.sequence), ("random", model.shuffle)):
        guesses = np.array([guesses_of(genome, digits, model.network) for genome in model.genomes])
        shares[f"{task}_accuracy"] = (guesses == digits).mean(axis=1)
        shares[f"{task}_response"] = guesses.mean(axis=1)
    best = shares["pattern_accuracy"].argmax()
    expected = {name: share.mean() for name, share in shares.items()}
    expected |= {f"best_{name}": share[best] for name, share in shares.items()}
    expected["share_of_ones"] = 2 / 3
    assert pd.Series(model.results()).dropna().to_dict() == pytest.approx(expected, abs=1e-12)
    for tape, task in zip(model.scene().tapes, ("pattern", "random"), strict=True):
        assert (tape.guesses == tape.digits).mean() == expected[f"best_{task}_accuracy"]


def test_an_islands_best_falls_only_when_its_champion_migrates():
    model = finish(build("animats", generations=250, trials=243, pattern_length=81))
    best = model.history["best"]
    falls = set(np.flatnonzero((np.diff(best, axis=0) < 0).any(axis=1)))
    assert falls
    assert falls <= {100, 200}
    for generation, origins in zip((100, 200), model.origins, strict=True):
        assert (best[generation + 1] >= best[generation][origins]).all()
    assert model.charts()[0].marks.x == (100, 200)


@pytest.mark.parametrize("settings", [{"elite": 0}, {"migration_interval": 0}], ids=str)
def test_without_migration_only_the_elite_keeps_an_islands_best_from_falling(settings):
    model = finish(build("animats", generations=99, trials=243, pattern_length=81, **settings))
    falls = (np.diff(model.history["best"], axis=0) < 0).any()
    assert falls == (model.settings.elite == 0)


def test_the_reference_lines_follow_the_real_share_of_ones():
    model = finish(build("animats", generations=0, pattern_length=4))
    accuracy, response = ({r.label: r.y for r in chart.references} for chart in model.summary())
    assert accuracy == {"Perseveration": 3 / 4, "Matching": 10 / 16}
    assert response == {"Perseveration": 1, "Matching": 3 / 4}


@pytest.mark.parametrize(
    ("cell", "group"),
    [
        ({"pattern_length": 3, "hidden_layers": 2}, "elite == 1 and bounded_weights"),
        ({"pattern_length": 729, "hidden_layers": 1}, "elite == 1 and bounded_weights"),
        (
            {"pattern_length": 3, "hidden_layers": 1, "elite": 0, "bounded_weights": False},
            "elite == 0 and not bounded_weights",
        ),
    ],
    ids=["short", "long", "literal"],
)
def test_cell_means_agree_with_the_reference(cell, group, shared):
    reference = pd.read_csv(shared / "reference/animats/runs.csv").query(group)
    for name, level in cell.items():
        reference = reference[reference[name] == level]
    assert len(reference) == 12
    # The reference is printed to 5 decimals, which matters where every champion is perfect.
    ours = pd.DataFrame(results_of("animats", cell, RUNS_IN_A_CELL)).dropna(axis=1).round(5)
    del ours["share_of_ones"]
    apart = {
        name: errors_apart(ours[name], reference[name].mean(), reference[name].std(), 12)
        for name in ours
    }
    assert all(abs(errors) <= 5 for errors in apart.values()), apart


@pytest.mark.parametrize(
    ("settings", "genomes", "correct", "ones"),
    [
        ({"hidden_layers": 1}, "23be6984a4b1", 19096, 18610),
        ({"pattern_length": 27}, "f4a3cabb0350", 16612, 21742),
        ({"elite": 0, "bounded_weights": False}, "53eef2dece88", 16967, 16902),
    ],
    ids=["small", "large", "literal"],
)
def test_seeded_results_stay_as_they_were(settings, genomes, correct, ones):
    model = finish(build("animats", generations=110, trials=243, **settings))
    assert hashlib.sha256(model.genomes.tobytes()).hexdigest().startswith(genomes)
    assert (model.judged["correct"].sum(), model.lives.tallies["ones"].sum()) == (correct, ones)
