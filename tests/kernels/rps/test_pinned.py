"""Seeded results that no new agent, bot or setting may change."""

import pytest

from tests.experiments.runs import build, finish


@pytest.mark.parametrize(
    ("settings", "wins_by_block"),
    [
        ({}, [1616, 2359, 2528, 2596, 2543, 2585, 2617, 2618, 2609, 2576]),
        (
            {"agent": "rl_disjunctive", "bot": "outcome_transition_dual_dependency", "beta": 0.3},
            [1030, 1058, 1082, 1123, 1056, 1012, 1041, 1001, 1108, 1060],
        ),
        (
            {"agent": "rl_null", "bot": "opponent_prev_move_nil"},
            [346, 176, 146, 135, 154, 171, 152, 156, 162, 178],
        ),
    ],
)
def test_the_default_seed_keeps_its_result(settings, wins_by_block):
    assert finish(build("rps", **settings)).wins.sum(axis=0).tolist() == wins_by_block
