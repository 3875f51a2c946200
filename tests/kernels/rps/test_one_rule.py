"""Runs, the slider and a study's fits of beta share their rules, so a change reaches them all."""

import inspect

import numpy as np
import pytest

from cognarium.experiments.rps.analysis.fits import fit_game
from cognarium.experiments.rps.model.model import RpsModel
from cognarium.experiments.rps.players import AGENTS
from cognarium.experiments.rps.settings import RpsSettings
from cognarium_kernels.rps import agents, games, replays, softmax
from cognarium_kernels.rps.state import VOID
from tests.benchmarks.rps import learners_scores
from tests.experiments.runs import finish

MOVES = np.random.default_rng(2).integers((VOID, 0), 3, (1, 120, 2), np.int8)
PLAYED = MOVES[0, :, 0] >= 0
CHOICES = MOVES[0, PLAYED, 0]


def run_of(agent):
    settings = RpsSettings(agent=agent, mode="replay", rounds=len(PLAYED))
    return finish(RpsModel(settings, 0, {"moves": MOVES}))


def check_fit_against(run):
    rounds = run.game[PLAYED]
    chances = rounds["probabilities"][np.arange(len(CHOICES)), CHOICES]
    assert fit_game(rounds["values"], CHOICES)["log_lik_beta1"] == np.log(chances).sum()


@pytest.mark.parametrize("agent", AGENTS)
def test_a_fit_gives_the_moves_the_chances_that_a_run_gives_them(agent):
    check_fit_against(run_of(agent))


def test_a_move_whose_chance_underflows_keeps_its_likelihood():
    assert fit_game(np.array([[900.0, 0, 0]]), np.array([1]))["log_lik_beta1"] == -900


def average_points(agent, table, this, workings, outcome):
    cell = table, this.rows[table], this.own
    agent.tables[cell] += (this.credit - agent.tables[cell]) / 4


def weigh_gently(gap, beta, kept):
    return 1 / (1 + beta * gap)


@pytest.mark.parametrize(
    ("module", "name", "changed"),
    [(agents, "reinforce", average_points), (softmax, "weight_of", weigh_gently)],
)
def test_a_changed_rule_reaches_every_route(module, name, changed, monkeypatch):
    before = run_of("rl_disjunctive")
    # Uncompiled, a kernel looks its subroutines up as it runs.
    monkeypatch.setattr(inspect.getmodule(RpsModel), "play", games.play.py_func)
    monkeypatch.setattr(replays, "score_games", replays.score_games.py_func)
    monkeypatch.setattr(softmax, "weigh_rounds", softmax.weigh_rounds.py_func)
    monkeypatch.setattr(module, name, changed)

    run = run_of("rl_disjunctive")
    assert (run.wins != before.wins).all()
    assert np.array_equal(learners_scores(MOVES, run.settings)["rl_disjunctive"], run.wins)
    check_fit_against(run)
