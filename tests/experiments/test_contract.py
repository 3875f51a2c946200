"""What every experiment promises: one seed gives one result and one state, however it is run."""

import json
import pickle

import numpy as np
import pytest

from cognarium.core.stepping.slicing import Slicer
from cognarium.core.storage.run_file import encode_run, read_run
from cognarium.core.studies.study import DEFAULT_SEED
from cognarium.experiments import EXPERIMENTS
from cognarium_kernels.tileworld.state import Switches
from tests.experiments.runs import build, comparable, finish

# Small, but with migrations, several games, habits and a pool of nodes that has to grow.
ANIMATS = {"generations": 7, "trials": 45, "island_size": 9, "migration_interval": 2}
TILEWORLD = {
    "duration_s": 400,
    "sight_radius": 1,
    "grid_size": 11,
    "stall": False,
    "discrimination_s": 0.1,
    "familiarisation_s": 0.1,
    "add_production_s": 0.1,
}
CASES = {
    "animats": ("animats", ANIMATS),
    "animats-literal": ("animats", ANIMATS | {"elite": 0, "bounded_weights": False}),
    "animats-tasks": ("animats", ANIMATS | {"task": "markov", "test_task": "drift"}),
    "rps": ("rps", {"agent": "rl_disjunctive", "beta": 0.3, "games": 4, "rounds": 70}),
    "tileworld-1": ("tileworld", TILEWORLD | {"agent_type": 1, "stall": True}),
    "tileworld-2": ("tileworld", TILEWORLD | {"agent_type": 2}),
    "tileworld-3": ("tileworld", TILEWORLD | {"agent_type": 3}),
    "tileworld-mixed": ("tileworld", TILEWORLD | {"mix": "2+3", "selection": "softmax"}),
    "tileworld-q": (
        "tileworld",
        TILEWORLD | {"reinforcement": "q_learning", "selection": "greedy"},
    ),
    "tileworld-switched": (
        "tileworld",
        TILEWORLD | {"mix": "2+3"} | dict.fromkeys(Switches._fields, False),
    ),
    "tileworld-change": (
        "tileworld",
        TILEWORLD | {"later_complexity": "high", "forget_at_change": True},
    ),
}
STEPS = [(case, step) for case, (name, _) in CASES.items() for step in EXPERIMENTS[name].steps]

every_case = pytest.mark.parametrize("case", CASES)


def start(case, seed=DEFAULT_SEED):
    name, settings = CASES[case]
    return build(name, seed, **settings)


def state_of(model):
    """Everything that a model is, bit for bit."""
    arrays = {name: (array.shape, array.tobytes()) for name, array in model.arrays().items()}
    results = comparable(model.results()) if model.finished else None
    return arrays | {"time": model.time, "rng": model.rng.bit_generator.state, "results": results}


def flat_out(case):
    return state_of(finish(start(case)))


def random_times(model, count):
    return sorted(np.random.default_rng(DEFAULT_SEED).integers(model.end, size=count).tolist())


def test_the_contract_covers_every_experiment():
    assert {name for name, _ in CASES.values()} == set(EXPERIMENTS)


@pytest.mark.parametrize(
    "case", [f"tileworld-{name}" for name in (2, 3, "mixed", "q", "switched", "change")]
)
def test_the_tileworld_cases_form_habits_and_outgrow_their_first_pool(case):
    model = start(case)
    model.advance(1)
    first_pool = len(model.memory.nodes)
    assert finish(model).results()["pattern_recognition_use"] > 0
    assert len(model.memory.nodes) > first_pool


@pytest.mark.parametrize(("case", "step"), STEPS)
def test_stepping_changes_nothing(case, step):
    model = start(case)
    while not model.finished:
        stop = model.next_stop(step)
        assert stop > model.time
        model.advance(stop)
    assert state_of(model) == flat_out(case)


@every_case
def test_random_slices_change_nothing_on_the_way_or_at_the_end(case):
    model = start(case)
    for time in random_times(model, 25):
        model.advance(time)
        direct = start(case)
        direct.advance(time)
        assert state_of(model) == state_of(direct)
    assert state_of(finish(model)) == flat_out(case)


@every_case
def test_timed_slices_change_nothing(case):
    model = start(case)
    slicer = Slicer(model)
    while not model.finished:
        slicer.advance_toward(model.end)
    assert state_of(model) == flat_out(case)


@every_case
def test_watching_changes_nothing_and_snapshots_stay_as_taken(case):
    model, taken = start(case), []
    for time in [0, 1, *random_times(model, 25), model.end - 1, model.end]:
        model.advance(time)
        snapshot = model.snapshot()
        taken.append((snapshot, pickle.dumps(snapshot)))
    assert state_of(model) == flat_out(case)
    assert comparable(taken[-1][0].results) == comparable(model.results())
    assert [snapshot.time for snapshot, then in taken if pickle.dumps(snapshot) != then] == []


@every_case
def test_saving_and_restoring_changes_nothing(case, tmp_path):
    experiment, model, path = EXPERIMENTS[CASES[case][0]], start(case), tmp_path / "run.h5"
    for time in [0, *random_times(model, 4), model.end - 1, model.end]:
        model.advance(time)
        before = state_of(model)
        path.write_bytes(encode_run(experiment, model, repeat=0))
        stored = read_run(path, EXPERIMENTS)
        model = stored.model()
        assert state_of(model) == before
    assert state_of(model) == flat_out(case)
    assert comparable(stored.results) == comparable(model.results())


@every_case
def test_restoring_an_earlier_state_rewinds(case):
    model = start(case)
    model.advance(model.end // 3)
    arrays = {name: array.copy() for name, array in model.arrays().items()}
    saved = (model.time, json.loads(json.dumps(model.rng.bit_generator.state)), arrays)
    finish(model).restore(*saved)
    assert state_of(finish(model)) == flat_out(case)


@every_case
def test_time_neither_runs_back_nor_past_the_end(case):
    model = start(case)
    model.advance(10)
    model.advance(5)
    assert model.time == 10
    model.advance(model.end + 1000)
    assert state_of(model) == flat_out(case)


@every_case
def test_different_seeds_give_different_results(case):
    results = [comparable(finish(start(case, seed)).results()) for seed in range(5)]
    assert len({tuple(each.values()) for each in results}) > 1
    series = [
        b"".join(a.tobytes() for name, a in model.arrays().items() if name.startswith("series/"))
        for model in (finish(start(case, seed)) for seed in range(5))
    ]
    assert len(set(series)) == 5


@every_case
def test_the_results_are_the_declared_measures(case):
    assert list(finish(start(case)).results()) == list(EXPERIMENTS[CASES[case][0]].measures)
