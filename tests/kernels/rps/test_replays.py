"""The replay for scores alone, against the one that runs use."""

import numpy as np
import pytest

from cognarium.experiments.rps.settings import RpsSettings
from cognarium_kernels.rps.state import VOID
from tests.benchmarks import rps as benchmark


def made_up_moves(rounds=300):
    """Mostly one winning move, so that values grow far apart, with missed rounds of both kinds."""
    rng = np.random.default_rng(5)
    moves = rng.integers((VOID, 0), 3, (12, rounds, 2), np.int8)
    moves[:6][rng.random((6, rounds)) < 0.9] = 1, 0
    return moves


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"beta": 0},
        {"beta": 1000},
        {"beta": 0.03, "lookahead": True},
        {"beta": 0.4, "forgetting": 0.07, "block_rounds": 7},
        {"beta": 0.01, "win_points": 512, "tie_points": 0.1, "loss_points": -512},
        {"rounds": 1},
    ],
    ids=str,
)
def test_the_scores_are_those_of_a_run_bit_for_bit(settings):
    settings = RpsSettings.parse({"mode": "replay", **settings})
    moves = made_up_moves(settings.rounds)
    quick, runs = (
        benchmark.learners_scores(moves, settings),
        benchmark.replay_as_runs(moves, settings),
    )
    assert len(quick) == 5
    np.testing.assert_equal(quick, runs)


def test_the_numpy_baseline_agrees_and_a_difference_would_be_caught():
    assert "within" in benchmark.check_agreement(made_up_moves(), RpsSettings(mode="replay"))
    with pytest.raises(SystemExit, match="disagree"):  # the baseline does not forget
        benchmark.check_agreement(made_up_moves(), RpsSettings(mode="replay", forgetting=0.01))


def test_without_the_games_the_benchmark_says_how_to_get_them(capsys):
    benchmark.report()
    assert "cognarium fetch-data" in capsys.readouterr().out
