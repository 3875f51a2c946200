"""A class's one chart, and what the lecturer can do with the class."""

from dataclasses import replace

import numpy as np
import pytest

from cognarium.core.games.attempts import earns_debrief
from cognarium.core.games.game import Stop
from cognarium.core.games.merging import merge_class
from cognarium.core.games.overview import APART, Viewing, live_chart, overview_of
from cognarium.core.studies.study_file import read_presets
from cognarium.experiments import EXPERIMENTS, GAMES
from cognarium.experiments.rps.data.win_rates import published_people
from cognarium.experiments.rps.game.fits import free_play
from cognarium.experiments.rps.players import NAMES
from tests.core.players import SHORT, hand_in, play

UP, DOWN = "prev_move_positive", "prev_move_negative"
RPS, TILEWORLD = GAMES["rps-game"], GAMES["tileworld-game"]


def curves_of(overview):
    return {series.label: series.y for series in overview.figure.charts[0].series}


def test_the_bots_are_pooled_or_parted_and_a_player_lies_over_the_chosen_agents():
    bots = (UP, UP, DOWN, "opponent_prev_move_nil")
    models = [play(RPS.name, seed, bot=bot, rounds=90) for seed, bot in enumerate(bots)]
    rates = np.array([model.outcomes() == 1 for model in models]).reshape(4, 3, 30).mean(axis=2)
    people = np.mean([published_people()[bot].win_rate[:3] for bot in bots], axis=0)

    pooled = overview_of(RPS, models, Viewing())
    assert curves_of(pooled) == {
        "The class (4 players)": pytest.approx(rates.mean(axis=0)),
        "Published people": pytest.approx(people),
    }
    assert f"won {rates.mean():.0%} of its rounds" in pooled.sentence
    assert f"people won {people.mean():.0%}" in pooled.sentence
    assert len(curves_of(overview_of(RPS, models, Viewing(APART, ())))) == 3

    chosen = Viewing(NAMES[UP], ("rl_opponent",), ("wren", models[2]))
    agent = free_play("rl_opponent", DOWN, (0, 30, 60, 90)).mean(axis=0)
    assert curves_of(overview_of(RPS, models, chosen)) == {
        f"{NAMES[UP]} (2 players)": pytest.approx(rates[:2].mean(axis=0)),
        "wren": pytest.approx(rates[2]),
        NAMES["rl_opponent"]: pytest.approx(agent),
    }


def test_the_live_curve_reaches_as_far_as_a_quarter_of_the_class_has():
    models = [play("binary-choice", seed, moves=n) for seed, n in enumerate((15, 20, 24, 25, 90))]
    (series,) = live_chart(GAMES["binary-choice"], models).series
    third = np.mean([model.responses()[20:30].mean() for model in models[3:]])
    assert (np.isfinite(series.y).sum(), series.y[2]) == (3, pytest.approx(third))


@pytest.mark.parametrize("name", GAMES)
def test_groups_have_names_that_differ_and_can_be_pooled_or_lose_a_game(name, tmp_path):
    ((length, short),) = SHORT[name].items()
    label = GAMES[name].settings.declared()[length]
    for seed, value in enumerate((short, short, 3 * short)):
        hand_in(tmp_path / f"{seed}.json", f"p{seed}", name, play(name, seed, **{length: value}))
    merged = merge_class([tmp_path], GAMES)
    assert [group.title for group in merged.groups] == [
        f"{GAMES[name].title} ({label.label}: {label.words(value)}): {players}"
        for value, players in ((short, "2 players"), (3 * short, "1 player"))
    ]

    (pooled,) = replace(merged, is_pooled=True).groups
    assert "different options" in pooled.debrief.caution
    assert list(pooled.tables()["players"]["code_name"]) == ["p0", "p1", "p2"]
    every = Viewing(
        "together", tuple(overview_of(pooled.game, pooled.models, Viewing()).rival_choices)
    )
    overview = overview_of(pooled.game, pooled.models, every)
    mean = curves_of(overview)["The class (3 players)"]
    assert mean[-1] == overview.curves.of(pooled.models[2:])[0, -1]

    fewer = replace(merged, set_aside=frozenset({merged.identities["2.json"]}))
    assert [group.title for group in fewer.groups] == [f"{GAMES[name].title}: 2 players"]
    assert fewer.summary == "2 games loaded. 1 file left out: 1 set aside."


def test_the_menu_starts_tileworld_in_the_lessons_world_and_older_files_keep_theirs():
    lessons = read_presets(EXPERIMENTS)["tileworld-demo"].base_settings.values()
    first, older = (TILEWORLD.settings.parse(it) for it in (TILEWORLD.first_options, {}))
    assert first.world().values() | {"duration_s": 0} == lessons | {"duration_s": 0}
    assert ("was chosen because" in first.remark, older.remark) == (True, "")
    assert (older.world().stall, older.world().sight_radius) == (True, 2)


def test_a_stopped_try_earns_a_debrief_only_if_the_next_has_another_secret():
    for name, options, earns in (
        ("rps-game", {}, True),
        ("rps-game", {"bot": UP}, False),
        ("rps-game", {"fixed_seed": 1}, False),
        ("binary-choice", {"sequence": "random"}, False),
        ("tileworld-game", {"fixed_seed": 1}, True),
    ):
        model = play(name, moves=2, **options)
        assert not earns_debrief(model)
        model.play(Stop())
        assert earns_debrief(model) == earns, (name, options)
