import math

import numpy as np
import pandas as pd
import pytest

from cognarium.experiments.rps.players import STABLE_BOTS
from cognarium_kernels.rps.state import MISSING
from tests.experiments.runs import build, finish
from tests.kernels.rps.rounds import CODES, replay

# The bot ties, wins, loses, wins, ties and loses. Under it is each rule's move in each round,
# with a dot where the rule has nothing to go on.
PLAYED = "                                    RR RP RS PS PP PR RR"
AFTER_PLAYED = {
    "prev_move_positive": "                   .  P  S  R  R  S  P",
    "prev_move_negative": "                   .  S  R  P  P  R  S",
    "opponent_prev_move_positive": "          .  P  P  P  S  S  S",
    "opponent_prev_move_nil": "               .  R  R  R  P  P  P",
    "win_nil_lose_positive": "                .  S  P  R  S  R  P",
    "win_positive_lose_negative": "           .  R  S  P  R  P  S",
    "outcome_transition_dual_dependency": "   .  .  R  S  R  R  P",
}
# A timeout is a win for the bot. A void round has no outcome, but the bot's move in it stands.
MISSED = "                                    RR -P ?S RS RR"
AFTER_MISSED = {
    "prev_move_positive": "                   .  P  S  .  R",
    "prev_move_negative": "                   .  S  R  .  P",
    "opponent_prev_move_positive": "          .  P  .  .  P",
    "opponent_prev_move_nil": "               .  R  .  .  R",
    "win_nil_lose_positive": "                .  S  P  .  R",
    "win_positive_lose_negative": "           .  R  S  .  P",
    "outcome_transition_dual_dependency": "   .  .  R  .  P",
}

every_bot = pytest.mark.parametrize("bot", STABLE_BOTS)


@every_bot
@pytest.mark.parametrize(
    ("game", "favoured"), [(PLAYED, AFTER_PLAYED), (MISSED, AFTER_MISSED)], ids=["played", "missed"]
)
def test_the_rule_in_a_hand_worked_game(bot, game, favoured):
    expected = [CODES[move] for move in favoured[bot].split()]
    assert replay(game, bot=bot).game["favoured"].tolist() == expected


def steps_from_favoured(model):
    """How often the bot played its favoured move, the one above it and the one below."""
    counts = np.zeros(3, int)
    while not model.finished:
        model.advance(model.next_stop("game"))
        ruled = model.game[model.game["favoured"] != MISSING]
        counts += np.bincount((ruled["bot"] - ruled["favoured"]) % 3, minlength=3)
    return counts


def shares(expected, draws):
    return [pytest.approx(p, abs=4 * math.sqrt(p * (1 - p) / draws)) for p in expected]


@every_bot
def test_a_live_bot_follows_its_rule_nine_times_in_ten(bot):
    counts = steps_from_favoured(build("rps", bot=bot))
    assert list(counts / counts.sum()) == shares([0.9, 0.05, 0.05], counts.sum())


def test_a_wholly_reliable_bot_never_strays():
    counts = steps_from_favoured(build("rps", favoured_probability=1, games=10))
    assert counts.tolist() == [10 * 299, 0, 0]


def test_a_bot_opens_uniformly():
    model, openings = build("rps", rounds=1, games=3000), []
    for time in range(model.end):
        model.advance(time + 1)
        openings.append(model.game["bot"][0])
    assert list(np.bincount(openings) / 3000) == shares([1 / 3] * 3, 3000)


def test_a_live_bot_reacts_to_the_agents_own_moves():
    game = finish(build("rps", bot="opponent_prev_move_nil", games=1)).game
    assert np.array_equal(game["favoured"][1:], game["own"][:-1])


@every_bot
def test_the_rule_accounts_for_the_recorded_bots_as_in_the_reference(bot, shared):
    table = pd.read_csv(shared / "reference/rps/stable_bot_rule_check.csv", index_col=0)
    model = build("rps", mode="replay", bot=bot, data=shared / "data/rps_v2_games.csv.gz")
    counts = steps_from_favoured(model)
    ours = [model.games, counts.sum(), counts[0], *counts / counts.sum()]
    assert ours == pytest.approx(table.loc[bot].tolist(), abs=1e-9)
