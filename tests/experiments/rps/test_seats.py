"""Runs with built players, and with an agent in the bot's seat."""

import numpy as np
import pytest

import cognarium
from cognarium.core.base.errors import InputError, SettingsError
from cognarium.core.definitions import parameter_settings
from cognarium.core.interventions import Change
from cognarium.core.model import Focus
from cognarium.core.storage.run_file import encode_run, read_run
from cognarium.experiments import EXPERIMENTS
from cognarium.experiments.rps import EXPERIMENT
from cognarium.experiments.rps.definitions.built import COUNTS, BuiltAgent, BuiltBot, BuiltTable
from cognarium.experiments.rps.definitions.cues import MOVES
from cognarium.experiments.rps.inspect.contestant import AGENT, BOT
from cognarium.experiments.rps.inspect.reasons import lesson, reason
from tests.experiments.rps.games import replay
from tests.experiments.rps.own_players import saved
from tests.experiments.runs import build, finish
from tests.experiments.test_contract import state_of

SMALL = {"games": 3, "rounds": 40}
EVERY_CUE = ("own", "opponent", "outcome", "own_step", "opponent_step")
STEPS = BuiltTable(origin="own", win=0.5, tie=0.25, loss=-2, forgetting=0.1)
COUNTING = BuiltTable(("opponent_outcome",), "opponent", COUNTS, forgetting=0.2, start=0.5)
PLAYERS = {
    "steps": BuiltAgent("Steps {0}", (STEPS,)),
    "mixed": BuiltAgent("Mixed", (STEPS, COUNTING, BuiltTable(EVERY_CUE), STEPS), 0.7, 0.1),
    "grid": BuiltBot("Grid", ("outcome",), "opponent", (0, None, 2)),
}
MATCHES = [
    {"agent": "mixed", "bot": "grid"},
    {"agent": "steps", "bot": "mixed", "later_bot": "bot_prev_move"},
    {"agent": "mb_dual", "bot": "rl_disjunctive", "bot_forgetting": 0.1},
]


@pytest.fixture
def start(tmp_path):
    def start(**settings):
        files = {k: saved(PLAYERS[it], tmp_path, it) for k, it in settings.items() if it in PLAYERS}
        return build("rps", **SMALL | settings | files)

    return start


@pytest.mark.parametrize("match", MATCHES, ids=str)
def test_stepping_looking_saving_and_restoring_change_nothing(start, match, tmp_path):
    model, path = start(**match), tmp_path / "run.h5"
    for time in (0, 1, 39, 40, 41, 77, 120):
        model.advance(time)
        seen = model.snapshot([Focus(AGENT), Focus(BOT)]).inspections
        path.write_bytes(encode_run(EXPERIMENT, model, repeat=0))
        model = read_run(path, EXPERIMENTS).model()
        assert all(reason(model.inspect(focus)) == reason(it) for focus, it in seen.items())
    assert state_of(model) == state_of(finish(start(**match)))


@pytest.mark.parametrize("name", ["agent_lapse", "agent_table1_win", "bot_table2_forgetting"])
def test_a_live_parameter_acts_as_a_first_one_would_and_survives_a_rewind(start, name):
    both = {"agent": "steps", "bot": "mixed"}
    early, model = start(**both), start(**both)
    early.intervene(Change({name: 0.9}))
    assert state_of(finish(early)) == state_of(finish(start(**both, **{name: 0.9})))
    model.advance(5)
    before = model.state()
    model.advance(20)
    model.intervene(Change({name: 0.9}))
    end = state_of(finish(model))
    assert end != state_of(finish(start(**both)))
    model.restore(*before)
    assert state_of(finish(model)) == end


@pytest.mark.parametrize(
    ("first", "change"),
    [
        ({"bot": "rl_self"}, {"bot": "rl_null"}),
        ({"bot": "rl_self"}, {"bot": "prev_move_positive"}),
        ({}, {"bot": "mb_self"}),
        ({"agent": "mixed"}, {"agent_table2_start": 2}),
    ],
)
def test_what_cannot_change_during_a_run_is_refused_and_changes_nothing(start, first, change):
    model = start(**first)
    model.advance(9)
    with pytest.raises(SettingsError, match="during a run"):
        model.intervene(Change(change))
    assert state_of(finish(model)) == state_of(finish(start(**first)))


@pytest.mark.parametrize(
    ("settings", "refused"),
    [
        ({"bot": "rl_self"}, "bot"),
        ({"bot": "grid"}, "bot"),
        ({"agent": "mixed", "lookahead": True}, "lookahead"),
        ({"agent": "grid"}, "agent"),
    ],
)
def test_a_replay_refuses_by_name_what_it_cannot_do(start, settings, refused, tmp_path):
    with pytest.raises(SettingsError) as raised:
        start(**replay(tmp_path) | settings)
    assert list(raised.value.problems) == [refused]


CHANGES = {"beta": 0.1, "forgetting": 0.3, "baserate": True, "win_points": 1, "bot_beta": 0.1}
CHANGES |= {"bot_forgetting": 0.3, "favoured_probability": 0.5}


@pytest.mark.parametrize("bot", ["prev_move_positive", "rl_self", "mb_self", "grid", "mixed"])
@pytest.mark.parametrize("agent", ["rl_self", "steps"])
def test_a_setting_is_idle_exactly_when_it_changes_no_move(start, agent, bot):
    plain = finish(start(agent=agent, bot=bot))
    idle = plain.settings.idle_beside(parameter_settings(plain.inputs, EXPERIMENT.settings))
    moves = plain.game[["own", "bot"]]
    for name, value in CHANGES.items():
        changed = finish(start(agent=agent, bot=bot, **{name: value})).game[["own", "bot"]]
        assert (changed == moves).all() == (name in idle), name
    assert ("lapse" in plain.snapshot().idle_events) == (not plain.count("lapse", BOT))


def test_an_agent_in_the_bots_seat_is_described_from_there(start):
    about = start(bot="mb_opponent").scene().players[BOT].about
    assert about == "Predicts the agent's step from the bot's previous move."


def test_the_lead_is_wins_minus_losses_game_by_game(start):
    model, rates = start(bot="mb_self"), []
    while not model.finished:
        model.advance(model.next_stop("game"))
        rates.append(np.bincount((model.game["own"] - model.game["bot"]) % 3) / 40)
    _, wins, losses = np.transpose(rates)
    results = model.results()
    assert results["loss_rate"] == pytest.approx(losses.mean())
    assert results["lead"] == pytest.approx((wins - losses).mean())
    assert results["lead_se"] == pytest.approx((wins - losses).std(ddof=1) / 3**0.5)
    assert model.count("win", BOT) == pytest.approx(40 * losses.sum())
    bots_curve = model.charts()[0].series[-1]
    assert bots_curve.label == "Bot, mean of games (n = 3)"
    assert bots_curve.y @ (30, 10) == pytest.approx(40 * losses.mean())


def test_in_replay_the_loss_rate_is_the_chance_of_the_losing_move(tmp_path):
    model, chances = build("rps", **replay(tmp_path)), []
    while not model.finished:
        model.advance(model.next_stop("game"))
        chances += [each.probabilities[(each.bot + 2) % 3] for each in model.game]
    results = model.results()
    assert results["loss_rate"] == pytest.approx(np.mean(chances))
    assert results["lead"] == pytest.approx(results["win_rate"] - np.mean(chances))


@pytest.mark.parametrize("bot", ["grid", "mixed", "opponent_prev_two_moves"])
def test_events_give_the_chances_with_which_the_bots_moves_come(bot, tmp_path):
    bot = saved(PLAYERS[bot], tmp_path) if bot in PLAYERS else bot
    settings = {"bot": bot, "later_bot": "prev_move_positive", "games": 400, "rounds": 20}
    run = cognarium.simulation("rps", settings | {"switch_after": 14})
    run.step(4017)
    run.set(favoured_probability=0.5)
    run.run()
    events = run.events()
    chances = events[[f"opponent_p_{move}" for move in MOVES]].to_numpy()
    assert chances[4015:4019].max(axis=1).tolist() == [0.9, 0.9, 0.5, 0.5]
    assert chances.sum(axis=1) == pytest.approx(1)
    came = events["opponent_move"].to_numpy(str)[:, None] == np.array(MOVES)
    for band in range(11):  # moves of about the same chance, which must come about that often
        within = np.round(10 * chances) == band
        spread = np.sqrt((chances * (1 - chances))[within].sum())
        assert abs((came - chances)[within].sum()) <= 4 * spread


def test_given_chances_play_by_the_same_rules_as_the_agents_own(start):
    inside, outside = start(bot="mixed"), start(bot="mixed")
    while not inside.finished:
        inside.advance(inside.time + 1)
        outside.play_round(*(inside.rounds_of(who)[-1].probabilities for who in (AGENT, BOT)))
    assert outside.results() == inside.results()
    with pytest.raises(InputError, match="ended"):
        outside.play_round()


def test_a_given_move_meets_the_bots_rule_and_earns_the_games_points(start):
    model = start(bot="opponent_prev_move_nil", favoured_probability=1)
    rounds = [model.play_move(move) for move in (0, 1, 1, 0)][1:]
    assert [(it.own, it.bot, it.credit) for it in rounds] == [(1, 0, 3), (1, 1, 0), (0, 1, -1)]


def test_the_inspector_tells_a_built_agents_lesson_in_its_own_credits(start, tmp_path):
    def lessons(agent):
        model = start(**replay(tmp_path), agent=agent)
        return [model.advance(time) or lesson(model.inspect(Focus(AGENT))) for time in (2, 4, 5)]

    assert lessons("steps") == [
        "Paper lost and got a credit of −2, so its sum goes from 0 to −2. Every cell first faded "
        "by 10%.",
        "Rock won and got a credit of 0.5, so its sum goes from −1.55 to −0.9. Every cell first "
        "faded by 10%.",
        "It learned nothing, because the person made no move.",
    ]
    assert lessons("mixed")[1].startswith("Rock won, so the outlined sums gained 0.5, 3 and 0.5, ")
    assert lessons("mixed")[2].startswith("The bot played rock, so the count for “up” goes ")


@pytest.mark.parametrize(
    ("name", "value"),
    [("game/own", -1), ("game/bot", 3), ("game/rows", 3), ("tables", 0), ("game/rule", 15)],
)
def test_a_state_that_would_lead_the_bots_seat_astray_is_refused(start, name, value):
    model = start(bot="mb_outcome")
    model.advance(50)
    model.arrays()[f"state/bots_seat/{name}"][0] = value
    with pytest.raises(InputError, match=name):
        model.check_state()
