import numpy as np
import pytest

from cognarium.core.storage.run_file import encode_run, read_run
from cognarium.experiments import EXPERIMENTS
from cognarium.experiments.animats.inspect.copies import guesses_of
from cognarium_kernels.animats import state
from cognarium_kernels.animats.life import live
from tests.experiments.runs import build, finish
from tests.experiments.test_contract import state_of

USUALLY_IDLE = set(EXPERIMENTS["animats"].settings().idle())
MIXED = {"generations": 8, "trials": 90, "random_lives": 0.5, "migration_interval": 3}


@pytest.mark.parametrize(("frequency", "ones"), [(0.5, 5), (0.75, 8), (0.9, 9), (1, 10)])
def test_the_majority_frequency_is_rounded_to_whole_digits(frequency, ones):
    model = build(
        "animats", majority_frequency=frequency, pattern_length=10, trials=50, generations=0
    )
    assert finish(model).results()["share_of_ones"] == ones / 10


def test_the_share_of_ones_counts_a_cut_repeat():
    model = finish(build("animats", trials=4, generations=0))
    assert model.results()["share_of_ones"] == (2 + model.pattern[0]) / 4


def test_without_learning_weights_stay_as_inherited_even_past_the_limit():
    model = build("animats", learning=False, weight_limit=0.1)
    inherited = model.lives.weights.copy()
    model.advance(100)
    assert np.array_equal(model.lives.weights, inherited)
    assert set(model.settings.idle()) - USUALLY_IDLE == {"bounded_weights", "weight_limit"}


def test_a_life_without_learning_is_one_with_learning_rates_of_zero():
    fixed, plastic = build("animats", learning=False), build("animats")
    synapses = state.count_synapses(plastic.network)
    plastic.genomes[:, synapses : 2 * synapses] = 0
    for model in (fixed, plastic):
        model.advance(200)
    assert fixed.lives.tallies.tolist() == plastic.lives.tallies.tolist()


@pytest.mark.parametrize(
    ("share", "expected"), [(0, []), (0.25, [3, 7]), (0.5, [1, 3, 5, 7]), (1, list(range(9)))]
)
def test_random_lives_are_evenly_spread_and_spare_the_last_generation(share, expected):
    model, shuffles = build("animats", generations=9, trials=90, random_lives=share), {}
    for generation in range(10):
        model.advance(90 * generation + 1)
        (tape,) = model.scene().tapes
        assert tape.digits.sum() == 60
        assert (tape.task == "Pattern task") == np.array_equal(tape.digits, model.sequence)
        if tape.task == "Random life":
            shuffles[generation] = tape.digits.tobytes()
    assert list(shuffles) == expected
    assert len({*shuffles.values(), model.shuffle.tobytes()}) == len(expected) + 1


@pytest.mark.parametrize("settings", [MIXED, MIXED | {"learning": False}], ids=["mixed", "fixed"])
def test_the_tapes_digits_earn_each_animat_its_fitness_alone(settings):
    model = build("animats", **settings)
    for generation in range(9):
        model.advance(90 * generation + 40)
        (under_way,) = model.scene().tapes
        lives = state.newborn(model.genomes, model.network)
        live(model.genomes, lives, under_way.digits[:40], model.network, model.buffers)
        assert lives.tallies.tolist() == model.lives.tallies.tolist()

        model.advance(90 * (generation + 1))
        scene = model.scene()
        (ended,) = scene.tapes
        assert np.array_equal(ended.digits, under_way.digits)
        assert (ended.guesses == ended.digits).mean() == scene.fitness.max()
        guesses = [guesses_of(each, ended.digits, model.network) for each in model.judged_genomes]
        assert np.array_equal((guesses == ended.digits).mean(axis=1), scene.fitness.ravel())


def test_a_mixed_run_is_the_same_when_sliced_watched_and_restored(tmp_path):
    model, path = build("animats", **MIXED), tmp_path / "run.h5"
    for time in (89, 90, 130, 180, 359, 810):
        model.advance(time)
        before = model.scene().tapes[0].digits
        path.write_bytes(encode_run(EXPERIMENTS["animats"], model, repeat=0))
        model = read_run(path, EXPERIMENTS).model()
        assert np.array_equal(model.scene().tapes[0].digits, before)
    assert state_of(finish(model)) == state_of(finish(build("animats", **MIXED)))


def test_settings_named_idle_without_breeding_have_no_effect():
    changed = {"elite": 3, "random_lives": 1, "migration_interval": 1, "tournament_size": 5}
    changed |= dict.fromkeys(("crossover_probability", "mutation_probability", "mutation_size"), 1)
    model = finish(build("animats", generations=0, trials=90, **changed))
    assert set(model.settings.idle()) - USUALLY_IDLE == set(changed)
    assert model.results() == finish(build("animats", generations=0, trials=90)).results()
