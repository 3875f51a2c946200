"""Mixed types, a change of complexity, and the live curves."""

import math

import numpy as np
import pytest

from cognarium.core.base.errors import SettingsError
from cognarium.experiments.tileworld.model.curves import recent_window, time_axis
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.tileworld.state import Switches
from tests.experiments.runs import build, comparable, finish

SMALL = {"duration_s": 1200, "grid_size": 11, "sight_radius": 1, "stall": False}
QUICK = SMALL | {"discrimination_s": 0.1, "familiarisation_s": 0.1, "add_production_s": 0.1}


def test_a_mixed_world_scores_each_type_apart():
    model = finish(build("tileworld", mix="1+3", agents=5, reward=2, **QUICK))
    agents, results = model.world.agents, model.results()
    assert agents["agent_type"].tolist() == [1, 3, 1, 3, 1]
    assert (agents["pattern_recognition_use"] > 0).tolist() == [False, True, False, True, False]
    assert results["score_type_1"] == 2 * agents["holes_filled"][::2].mean()
    assert results["score_type_3"] == 2 * agents["holes_filled"][1::2].mean()
    assert math.isnan(results["score_type_2"])
    scores, shares = model.charts()
    ends = {series.label: series.y[-1] for series in scores.series if series.label}
    assert ends == {"Type 1": results["score_type_1"], "Type 3": results["score_type_3"]}
    assert [series.label for series in shares.series] == ["Type 3"]


def test_a_plain_game_has_no_score_by_type_and_no_rates_around_a_change():
    results = list(comparable(finish(build("tileworld", **SMALL)).results()).values())
    missing = [False] * 5 + [True] * 5 + [False] * 3
    missing += [True] * 3  # nor has it edits, or a Python agent
    assert [value is None for value in results] == missing


def test_a_change_to_the_same_complexity_plays_the_same_game():
    plain = finish(build("tileworld", **QUICK))
    same = finish(build("tileworld", later_complexity="moderate", change_s=300, **QUICK))
    assert np.array_equal(plain.history, same.history)
    plain = build("tileworld", **QUICK)
    plain.advance(3001)
    before, results = plain.world.agents["holes_filled"].mean(), same.results()
    assert before > 0
    assert results["rate_before_change"] == pytest.approx(12 * before)
    assert results["rate_after_change"] == pytest.approx(4 * (results["score"] - before))


def test_things_keep_their_lifespan_and_later_ones_follow_the_new_complexity():
    births = {"tile_birth_probability": 1, "complexity": "low", "later_complexity": "high"}
    model = build("tileworld", duration_s=100, **births)
    model.advance(600)
    things = model.scene().things
    lifespans = things["expiry_tick"] - things["born_tick"]
    assert {500, 510} <= set(things["born_tick"])
    assert np.array_equal(lifespans, np.where(things["born_tick"] <= 500, 800, 200))
    assert [chart.marks.x for chart in model.charts()] == [(50,), (50,)]


def test_forgetting_clears_ratings_once_and_keeps_the_productions():
    kept, forgot = (
        build("tileworld", later_complexity="high", forget_at_change=forgets, **QUICK)
        for forgets in (False, True)
    )
    for model in (kept, forgot):
        model.advance(6001)
    assert np.array_equal(kept.memory.ratings, forgot.memory.ratings)
    for model in (kept, forgot):
        model.advance(6002)
    assert kept.memory.ratings.max() > 2
    assert forgot.memory.ratings.max() <= 1
    assert (forgot.memory.ratings >= 0).sum() == forgot.memory.learners["productions"].sum() > 0
    forgot.advance(forgot.end - 1)
    assert finish(forgot).memory.ratings.max() > 2


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"mix": "1+2+3", "agents": 2}, "agents: must be at least 3"),
        ({"later_complexity": "low", "change_s": 28_800}, "change_s: must fall inside"),
        ({"later_complexity": "low", "change_s": 1.25}, "change_s: 1.25 s is not a whole"),
        (
            {"later_complexity": "high", "tick_s": 8, "birth_interval_s": 8},
            "tile_lifespan_s: 20 s is not a whole",
        ),
    ],
)
def test_settings_that_cannot_be_run_are_refused(settings, message):
    with pytest.raises(SettingsError, match=message):
        TileworldSettings.parse(settings)


@pytest.mark.parametrize(
    ("name", "idle_with", "active_with"),
    [
        ("temperature", {}, {"selection": "softmax"}),
        ("learning_rate", {}, {"reinforcement": "q_learning"}),
        ("episodic_memory", {"reinforcement": "q_learning"}, {}),
        ("forget_at_change", {}, {"later_complexity": "low"}),
        ("agent_type", {"mix": "1+2"}, {}),
        ("discount", {"agent_type": 1}, {"agent_type": 1, "mix": "1+2"}),
        ("ps_offer_probability", {"both_types_offer_ps": False, "agent_type": 3}, {}),
        ("double_credit", {"mix": "1+2"}, {"mix": "2+3"}),
        *(
            (name, {"agent_type": 1}, {"agent_type": 3})
            for name in Switches._fields
            if name != "push_needs_target"
        ),
    ],
)
def test_a_setting_is_called_idle_exactly_when_it_changes_nothing(name, idle_with, active_with):
    others = {"episodic_memory": 1, "forget_at_change": True, "agent_type": 3}
    other = False if name in Switches._fields else others.get(name, 0.05)
    for given, idle in ((idle_with, True), (active_with, False)):
        one, two = (finish(build("tileworld", **QUICK | given | x)) for x in ({}, {name: other}))
        assert (name in one.settings.idle()) == idle
        same_ratings = np.array_equal(one.memory.ratings, two.memory.ratings)
        assert (same_ratings and np.array_equal(one.history, two.history)) == idle


@pytest.mark.parametrize(
    ("duration_s", "window"),
    [(1, (1, "1 s")), (1800, (75, "75 s")), (28_800, (1200, "20 min")), (288_000, (10_800, "3 h"))],
)
def test_the_recent_window_is_what_its_words_say(duration_s, window):
    assert recent_window(duration_s) == window


@pytest.mark.parametrize(
    ("reached_s", "label", "top"),
    [(0, "Time (s)", 60), (600, "Time (min)", 1.5**6), (288_000, "Time (h)", 80)],
)
def test_the_unit_of_time_grows_with_the_axis(reached_s, label, top):
    axis = time_axis(reached_s, TileworldSettings(duration_s=288_000))
    assert (axis.label, axis.span) == (label, (0, pytest.approx(top)))
