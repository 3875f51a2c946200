import math

import numpy as np
import pytest

from tests.experiments.runs import build, finish
from tests.kernels.rps.rounds import replay


@pytest.mark.parametrize(
    ("lookahead", "values", "chance"),
    [(False, [0, -1, 0], 0.422319), (True, [3, -1, 0], 0.936240)],
)
def test_the_worked_example(lookahead, values, chance):
    fourth = replay("RR PS SS RS", agent="rl_null", lookahead=lookahead).game[3]
    assert fourth.values.tolist() == values
    assert fourth.score == pytest.approx(chance, abs=1e-6)


# Before the last round, whose contexts are own rock and the bot's scissors:
#   round          2   3   4   5   6   7
#   context        RS  PR  RP  SS  PS  PP   (round 1 has none, and earns rock 3)
#   move, points   P3  R-1 S0  P-1 P0  R3
@pytest.mark.parametrize(
    ("agent", "values"),
    [
        ("rl_null", [5, 2, 0]),
        ("rl_self", [0, 3, 0]),
        ("rl_opponent", [0, 2, 0]),
        ("rl_combined", [0, 3, 0]),
        ("rl_disjunctive", [0, 5, 0]),
    ],
)
def test_values_are_sums_of_points_in_the_context(agent, values):
    assert replay("RS PR RP SS PS PP RS RR", agent=agent).game[-1].values.tolist() == values


@pytest.mark.parametrize("missed", "-?")
@pytest.mark.parametrize(
    ("agent", "after_the_miss", "a_round_later"),
    [
        ("rl_null", [6, 0, 0], [9, 0, 0]),
        ("rl_self", [0, 0, 0], [3, 0, 0]),
        ("rl_opponent", [3, 0, 0], [6, 0, 0]),
        ("rl_combined", [0, 0, 0], [3, 0, 0]),
        ("rl_disjunctive", [3, 0, 0], [9, 0, 0]),
    ],
)
def test_a_missed_round_teaches_nothing_and_clears_nothing(
    agent, after_the_miss, a_round_later, missed
):
    game = replay(f"RS RS {missed}S RS RS", agent=agent).game
    assert game["credit"].tolist() == [3, 3, 0, 3, 3]
    assert game["values"][3:].tolist() == [after_the_miss, a_round_later]


def test_each_game_starts_with_empty_tables():
    wins = replay("RS RS RS", "RS RS RS", agent="rl_null", block_rounds=1).wins
    expected = [math.exp(v) / (math.exp(v) + 2) for v in (0, 3, 6)]
    assert wins == pytest.approx(np.array([expected, expected]))


@pytest.mark.parametrize(
    ("beta", "weights"), [(0, [1, 1, 1]), (0.5, [math.exp(1.5), 1, 1]), (1000, [1, 0, 0])]
)
def test_beta_sharpens_the_choice_without_overflow(beta, weights):
    second = replay("RS RS", agent="rl_null", beta=beta).game[1]
    assert second.probabilities == pytest.approx(np.array(weights) / sum(weights))


def test_the_points_are_settings():
    game = replay("RS RR RP", win_points=7, tie_points=2, loss_points=-4).game
    assert game["credit"].tolist() == [7, 2, -4]


def test_in_free_play_the_record_explains_each_move_and_its_credit():
    game = finish(build("rps", agent="rl_null", beta=0.02, games=1)).game
    passed = game["probabilities"].cumsum(axis=1) <= game["draw"][:, None]
    assert np.array_equal(game["own"], passed.sum(axis=1))
    outcomes = (game["own"] - game["bot"]) % 3
    assert np.array_equal(game["score"], outcomes == 1)
    assert np.array_equal(game["credit"], np.array([0, 3, -1])[outcomes])
    earned = np.eye(3)[game["own"]] * game["credit"][:, None]
    assert np.array_equal(game["values"][1:], earned.cumsum(axis=0)[:-1])


def test_the_worked_example_of_a_model_based_agent():
    fourth = replay("RR PS SS RS", agent="mb_self").game[3]
    assert fourth.values == pytest.approx([0.8, 0.2, 1.0])
    assert fourth.score == pytest.approx(0.360983, abs=1e-6)


def test_base_rates_add_the_null_agents_values_once():
    def values(agent, **settings):
        return replay("RR PS SS RS -P ?R RP", agent=agent, **settings).game["values"]

    parts = values("mb_self") + values("mb_opponent") + values("mb_null")
    assert values("mb_combined", baserate=True) == pytest.approx(parts)


@pytest.mark.parametrize(("missed", "rock"), [("-", 5 / 4), ("?", 2 / 3)])
def test_a_timeout_is_the_bots_win_and_a_void_round_has_no_outcome(missed, rock):
    # The bot wins and stays, so that after its next win it is expected to stay on scissors.
    game = replay(f"PS RS {missed}S RS", agent="mb_outcome").game
    assert game["values"][3, 0] == pytest.approx(rock)


def test_forgetting_fades_every_sum_before_a_played_round_is_credited():
    game = replay("RS PS -S RS RS", agent="rl_null", forgetting=0.5).game
    expected = [[0, 0, 0], [3, 0, 0], [1.5, -1, 0], [1.5, -1, 0], [3.75, -0.5, 0]]
    assert game["values"].tolist() == expected


def test_forgetting_reaches_the_rows_that_are_not_in_use():
    game = replay("RR PR SR RR RR", agent="rl_self", forgetting=0.5).game
    assert game["values"][4].tolist() == [0, 0.75, 0]
