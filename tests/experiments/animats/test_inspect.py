import numpy as np
import pytest

from cognarium.core.base.errors import InputError
from cognarium.core.model import Focus
from cognarium.experiments.animats.digits import MOST_DIGITS, parse_digits
from cognarium.experiments.animats.inspect.inspection import (
    CHAMPION,
    PATTERN,
    SHUFFLE,
    TYPED,
    Lesion,
    Question,
)
from tests.experiments.runs import build, finish
from tests.experiments.test_contract import state_of
from tests.kernels.animats.plain import plain_trial

SMALL = {"generations": 6, "trials": 40, "islands": 3, "island_size": 6, "migration_interval": 2}


def inspect(model, animat, **question):
    return model.inspect(Focus(animat, Question(**question)))


@pytest.mark.parametrize(
    "shape",
    [{}, {"hidden_layers": 1, "nodes_per_layer": 1}, {"nodes_per_layer": 16, "random_lives": 0.5}],
    ids=str,
)
def test_inspect_shows_what_the_kernel_did_in_the_population(shape):
    model, animat = build("animats", **SMALL | shape), 7
    for life in (1, 7):
        model.advance(40 * life)
        for trial in range(1, 40):
            weights, before = model.lives.weights[animat].copy(), model.lives.tallies[animat].copy()
            model.advance(model.time + 1)
            activity = model.buffers.activity[1:, animat].copy()
            seen = inspect(model, animat)
            assert seen.trial == trial
            assert seen.stretch.activity(trial).tolist() == [before.feedback, *activity]
            assert np.array_equal(seen.stretch.weights_after(trial - 1), weights)
            assert np.array_equal(seen.stretch.weights_after(trial), model.lives.weights[animat])
            assert seen.life.guesses[trial - 1] == model.lives.tallies[animat].ones - before.ones


@pytest.mark.parametrize("trial", [1, 3025, 3026, 3040, 6050, 6051, 6999])
def test_inspect_gives_any_trial_of_a_long_life_in_detail(trial):
    model = build("animats", trials=7000, islands=1, island_size=2, bounded_weights=False)
    early = inspect(model, 1, near=trial)
    model.advance(trial)
    for seen in (early, inspect(model, 1)):
        assert trial in seen.stretch.trials
        assert np.array_equal(seen.stretch.weights_after(trial), model.lives.weights[1])
    used, row = early.stretch.weights_after(trial - 1), (trial - 1) // early.life.span
    assert (early.life.lowest[row] <= used).all()
    assert (used <= early.life.highest[row]).all()


def test_the_inspected_champion_earns_the_runs_results():
    model = finish(build("animats", **SMALL))
    results = model.results()
    for task, name in ((PATTERN, "pattern"), (SHUFFLE, "random")):
        expected = results[f"best_{name}_accuracy"], results[f"best_{name}_response"]
        assert inspect(model, CHAMPION, task=task).life.score == expected
    assert inspect(model, 18) is None
    assert inspect(model, -2) is None


@pytest.mark.parametrize("elite", [0, 1])
def test_inspect_follows_the_champion_into_the_next_life(elite):
    model = build("animats", **SMALL, elite=elite, mutation_probability=1)
    model.advance(80)
    ended = inspect(model, CHAMPION)
    model.advance(85)
    living = inspect(model, CHAMPION)
    assert np.array_equal(living.genome, ended.genome)
    expected = (ended.animat // 6 * 6, 2) if elite else (None, 1)
    assert (living.animat, living.generation) == expected


def test_inspect_marks_migrants_as_they_leave_and_once_they_arrive():
    model, arrivals = build("animats", **SMALL | {"generations": 20, "elite": 6}), 0
    for generation in range(2, 20, 2):
        model.advance(40 * (generation + 1))
        leaving_for, genomes = model.scene().leaving_for, model.judged_genomes.copy()
        model.advance(model.time + 1)
        assert not model.scene().leaving_for.any()
        for animat in np.flatnonzero(leaving_for):
            (place,) = np.flatnonzero((model.genomes == genomes[animat]).all(axis=1))
            assert place // 6 == leaving_for[animat] - 1
            assert inspect(model, place).came_from == animat // 6
            arrivals += 1
    assert arrivals > 5


def test_a_child_is_not_inspected_as_a_migrant():
    model = build("animats", **SMALL | {"migration_interval": 1})
    marked = set()
    while not model.finished:
        model.advance(model.time + 20)
        marked |= set(np.flatnonzero(model.scene().came_from) % 6)
    assert marked == {0}


def test_inspected_lesions_act_on_a_copy_and_touch_no_state():
    model = build("animats", **SMALL)
    model.advance(10)
    before, intact = state_of(model), inspect(model, 3, survey=True)
    fixed = inspect(model, 3, lesion=Lesion(no_learning=True))
    assert (fixed.stretch.trace.weights == model.genomes[3, :24]).all()
    assert np.array_equal(fixed.intact.guesses, intact.life.guesses)

    silenced = inspect(model, 3, lesion=Lesion(silenced=frozenset({2}))).stretch.trace
    assert not silenced.activity[:, 2].any()
    others = np.arange(10) != 2
    activity, _ = plain_trial(model.genomes[3], silenced.weights[0], 0, model.network)
    assert silenced.activity[0, others] == pytest.approx(activity[others], abs=0.01)

    assert len(intact.survey) == 10
    assert len(set(intact.survey.values())) > 1
    for lesion, score in intact.survey.items():
        assert inspect(model, 3, lesion=lesion).life.score == score
    assert state_of(model) == before


def test_inspect_lives_a_typed_sequence_once_or_repeated():
    model = build("animats", **SMALL)
    again = inspect(model, 0, task=TYPED, typed=model.pattern.tobytes())
    assert np.array_equal(again.life.guesses, inspect(model, 0, task=PATTERN).life.guesses)
    once = inspect(model, 0, task=TYPED, typed=bytes([0, 0, 1]), repeated=False)
    assert once.life.digits.tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    "text",
    [
        *("110", " 1 1 0 ", "1,1,0,", "[1, 1, 0]", "1\r\n1\r\n0\r\n", "1\t1\t0", "1-1-0"),
        *("'110'", "1.0; 1.0; 0.0", "[1. 1. 0.]", "110…", "110.", "\ufeff\uff11\uff11\uff10"),
    ],
)
def test_the_inspector_reads_digits_as_people_paste_them(text):
    assert parse_digits(text) == bytes([1, 1, 0])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 1 O", "'O' after digit 2"),
        ("1 -1 1", "'-' after digit 1"),
        ("0.1", "'.' after digit 1"),
        ("210", "'2' at the start"),
        (" , ", "type some digits"),
        ("1" * (MOST_DIGITS + 1), "the limit is 10,000"),
    ],
    ids=range(6),
)
def test_the_inspector_refuses_what_is_not_digits(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_digits(text)
