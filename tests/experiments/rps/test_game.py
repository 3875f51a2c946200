import math

import numpy as np
import pytest

from cognarium.core.games.debrief import compared
from cognarium.experiments.rps.data.win_rates import published_people
from cognarium.experiments.rps.game.debrief import CLOSE_WIN_RATE, debrief
from cognarium.experiments.rps.game.fits import fits_of, free_play
from cognarium.experiments.rps.game.game import OPPONENTS, Throw
from cognarium.experiments.rps.inspect.contexts import MOVES
from cognarium.experiments.rps.model.model import RpsModel
from cognarium.experiments.rps.players import ADAPTIVE_BOTS, BOTS, STABLE_BOTS
from cognarium.experiments.rps.settings import RpsSettings
from cognarium_kernels.rps.state import MISSING
from tests.core.players import play

NAME = "rps-game"


def agents_game(agent, beta, rounds=300, seed=1):
    settings = RpsSettings(agent=agent, bot="win_nil_lose_positive", beta=beta, rounds=rounds)
    model = RpsModel(settings, seed, {})
    model.advance(rounds)
    return np.stack([model.game["own"], model.game["bot"]], axis=1)


@pytest.mark.parametrize("bot", BOTS)
def test_a_person_meets_the_bot_that_the_agents_kernel_knows(bot):
    moves = play(NAME, bot=bot).moves()
    replay = RpsModel(RpsSettings(bot=bot, mode="replay"), 1, {"moves": moves[None]})
    replay.advance(replay.end)
    has_rule = replay.game["favoured"] != MISSING
    kept = np.mean(replay.game["favoured"][has_rule] == moves[has_rule, 1])
    assert has_rule.sum() > 150
    # 0.06 is three and a half standard errors of a share of 0.9 in 300 rounds.
    assert kept == (1 if bot in ADAPTIVE_BOTS else pytest.approx(0.9, abs=0.06))


@pytest.mark.parametrize("bot", ["opponent_prev_move_positive", "opponent_transitions"])
def test_the_bot_cannot_see_the_move_that_it_answers(bot):
    replies = set()
    for move in MOVES:
        model = play(NAME, moves=20, bot=bot)
        model.intervene(Throw(move=move))
        model.advance(model.end)
        replies.add(model.scene().recent[-1][1])
    assert len(replies) == 1


def test_every_bot_goes_by_its_number_and_chance_deals_all_of_one_kind():
    bots = enumerate([*STABLE_BOTS, *ADAPTIVE_BOTS], 1)
    assert {bot: f"Bot {number}" for number, bot in bots} == OPPONENTS
    for choice, bots in (("chance", STABLE_BOTS), ("chance_adaptive", ADAPTIVE_BOTS)):
        assert {play(NAME, seed, moves=0, bot=choice).bot for seed in range(60)} == set(bots)


def test_the_fit_gives_the_likelihood_of_a_game_worked_by_hand():
    # Rock wins twice. rl_null is uniform in round 1, and as beta grows is sure of round 2.
    fits = fits_of(np.array([[0, 2], [0, 2]], np.int8))
    assert fits["log_lik"]["rl_null"] == pytest.approx(-math.log(3))
    assert fits["bic"]["rl_null"] == pytest.approx(math.log(2) + 2 * math.log(3))
    assert fits["bic"]["random"] == pytest.approx(4 * math.log(3))


@pytest.mark.parametrize(
    ("agent", "beta", "found"),
    [
        ("rl_combined", 0.1, "rl_combined"),
        ("mb_outcome", 1, "mb_outcome"),
        ("rl_null", 0, "random"),
    ],
)
def test_the_best_fit_to_an_agents_moves_is_that_agent(agent, beta, found):
    assert fits_of(agents_game(agent, beta))["bic"].idxmin() == found


def test_the_debrief_reveals_the_rule_and_draws_the_player_beside_people_and_agents():
    model = play(NAME, bot="prev_move_positive")
    told = debrief([model], alone=True)
    assert BOTS["prev_move_positive"] in told.headline
    assert [it.label for it in told.picture.series] == ["You", "Published people", "Chance"]
    you, people, agent, *_ = told.figures[0].charts[0].series
    assert you.y.mean() == pytest.approx(model.results()["win_rate"])
    assert np.array_equal(people.y, published_people()["prev_move_positive"].win_rate)
    assert np.array_equal(you.x, people.x)
    assert agent.y.mean() == pytest.approx(told.tables["models"]["own_win_rate"].max())
    assert "With only" not in told.caution


def test_few_rounds_bring_a_caution_and_a_short_last_block_joins_the_one_before():
    told = debrief([play(NAME, rounds=34)], alone=True)
    assert "With only 34 rounds" in told.caution
    assert list(told.figures[0].charts[0].series[0].x) == [5, 15, 27]
    joined = free_play("rl_self", "prev_move_positive", (0, 10, 20, 34)) @ [10, 10, 14]
    assert joined == pytest.approx(34 * free_play("rl_self", "prev_move_positive", (0, 34))[:, 0])


@pytest.mark.parametrize(
    ("own", "words"), [(0.66, "more than"), (0.56, "about as much as"), (0.54, "less than")]
)
def test_a_conclusion_passes_over_a_small_gap(own, words):
    assert compared(own, 0.6, CLOSE_WIN_RATE) == words
