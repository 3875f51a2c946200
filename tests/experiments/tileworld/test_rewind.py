"""Edits, live settings, going back, and states from other people's files."""

import numpy as np
import pytest

from cognarium.core.base.errors import InputError
from cognarium.core.interventions import Change
from cognarium.core.model import Focus
from cognarium.experiments.tileworld import EXPERIMENT
from cognarium.experiments.tileworld.model.edits import Move, Place, Remove
from cognarium_kernels.tileworld.codes import NO_TARGET, Fate
from cognarium_kernels.tileworld.state import Switches
from tests.experiments.runs import build, finish
from tests.experiments.test_contract import CASES, TILEWORLD, start, state_of
from tests.kernels.tileworld.maps import CENTRE, SIZE, RunPair

CHANGING = TILEWORLD | {"complexity": "low", "later_complexity": "high"}
# Each live setting's new value, and what the run needs for it to matter.
LIVE = {
    "complexity": ("high", {}),
    "agent_type": (1, {}),
    "stall": (True, {}),
    "birth_interval_s": (3, {}),
    "tile_birth_probability": (0.1, {}),
    "hole_birth_probability": (0.1, {}),
    "tile_lifespan_s": (5, {}),
    "hole_lifespan_s": (5, {}),
    "problem_solving_s": (0.5, {}),
    "pattern_recognition_s": (0.5, {}),
    "discrimination_s": (5, {}),
    "familiarisation_s": (5, {}),
    "add_production_s": (5, {}),
    "discount": (0.9, {}),
    "ps_offer_probability": (1, {}),
    **dict.fromkeys(Switches._fields, (False, {"agent_type": 3})),
    "selection": ("greedy", {}),
    "temperature": (0.01, {"selection": "softmax"}),
    "reinforcement": ("q_learning", {}),
    "learning_rate": (0.9, {"reinforcement": "q_learning"}),
    "later_complexity": ("high", {}),
    "change_s": (300, CHANGING),
    "forget_at_change": (True, CHANGING | {"complexity": "high"}),
}


def at(east, **others):
    return {"east": CENTRE + east, "north": CENTRE, **others}


def test_edits_place_move_and_remove_and_a_rewind_undoes_them():
    pair = RunPair("@T...", tile_lifespan_s=7).through(3)
    before, model = pair.model.state(), pair.model
    model.intervene(Place(kind="hole", **at(4)))
    model.intervene(Move(kind="hole", **at(4), to_east=CENTRE + 2, to_north=CENTRE))
    model.intervene(Place(kind="tile", **at(3)))
    assert pair.drawing == "@THT."
    assert model.scene().things["expiry_tick"][-1] == model.time + 70
    model.intervene(Remove(kind="tile", **at(1)))
    assert (pair.drawing, pair.agent.target) == ("@.HT.", NO_TARGET)
    assert pair.through(10).decisions[0].fate == Fate.DROPPED
    assert model.logged[1].what == "Moved a hole from (9, 5) to (7, 5)"
    model.restore(0, before.rng, before.arrays)
    assert pair.drawing == "@T..."


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (Place(kind="tile", **at(0)), "already holds an agent"),
        (Place(kind="hole", **at(1)), "already holds a tile"),
        (Place(kind="tile", east=SIZE, north=0), "off the grid"),
        (Remove(kind="tile", **at(2)), "holds a hole, not a tile"),
        (Remove(kind="hole", **at(3)), "holds nothing, not a hole"),
        (Move(kind="tile", **at(1), to_east=CENTRE + 2, to_north=CENTRE), "already holds a hole"),
        (Move(kind="tile", **at(1), to_east=0, to_north=SIZE), "off the grid"),
    ],
)
def test_a_refused_edit_leaves_nothing_to_rewind(edit, reason):
    model = RunPair("@TH").through(3).model
    before = state_of(model)
    with pytest.raises(InputError, match=reason):
        model.intervene(edit)
    assert (state_of(model), model.log) == (before, ())


def test_the_rewind_tests_cover_every_live_setting():
    live = {name for name, each in EXPERIMENT.settings.declared().items() if each.live}
    assert {*LIVE, "own_move_s"} == live  # test_own_agent.py changes that one


@pytest.mark.parametrize("name", LIVE)
def test_a_live_setting_acts_as_a_first_one_would_and_survives_a_rewind(name):
    value, needs = LIVE[name]
    # Long enough for a chunk to have rival productions.
    settings = TILEWORLD | needs | {"duration_s": 3000}
    early = build("tileworld", **settings)
    early.intervene(Change({name: value}))
    from_the_start = build("tileworld", **settings | {name: value})
    assert state_of(finish(early)) == state_of(finish(from_the_start))

    model = build("tileworld", **settings)
    model.advance(500)
    before = model.state()
    model.advance(1000)
    model.intervene(Change({name: value}))
    after, end = model.state(), state_of(finish(model))
    assert end != state_of(finish(build("tileworld", **settings)))
    for saved in (before, after):
        model.restore(*saved)
        model.check_state()
        assert state_of(finish(model)) == end


@pytest.mark.parametrize(
    ("settings", "change"),
    [
        (CHANGING, {"complexity": "moderate"}),
        (CHANGING, {"change_s": 390}),
        (CHANGING, {"later_complexity": "off"}),
        (CHANGING, {"forget_at_change": True}),
        (TILEWORLD, {"later_complexity": "high"}),
    ],
)
def test_only_a_rewind_can_alter_a_mid_game_change_whose_time_has_passed(settings, change):
    model = build("tileworld", **settings)
    model.advance(model.end // 2 + 1)
    last_chance = model.state()
    model.advance(model.time + 1)
    before = state_of(model)
    with pytest.raises(InputError, match=r"has passed|already happened"):
        model.intervene(Change(change))
    assert (state_of(model), model.settings) == (before, model.first_settings)
    model.restore(*last_chance)
    model.intervene(Change(change))
    assert model.settings.values() == model.first_settings.values() | change


def test_rewinding_by_decisions_retraces_the_steps():
    model, stops = build("tileworld", **TILEWORLD), []
    model.advance(3000)
    for _ in range(60):
        model.advance(model.next_stop("decision"))
        stops.append((model.previous_stop("decision"), model.time))
    assert [back for back, _ in stops[1:]] == [time for _, time in stops[:-1]]
    model = RunPair("@").through(0).model
    assert model.previous_stop("decision") == 0


def test_a_chart_places_a_time_to_rewind_to_where_its_curve_does():
    model = build("tileworld")
    model.advance(9001)
    for chart in model.charts():
        assert chart.time_scale.x_at(model.time) == pytest.approx(chart.series[0].x[-1])
    assert model.moment(model.time) == "0:15:00.0"


@pytest.mark.parametrize("case", [case for case in CASES if case.startswith("tileworld")])
def test_every_true_state_can_be_rewound_to_with_or_without_the_inspectors_arrays(case):
    model, other = start(case), start(case)
    for time in [0, 1, 2, *range(11, model.end, 499), model.end]:
        model.advance(time)
        model.check_state()
        _, rng, arrays = model.state()
        needed = {name: a for name, a in arrays.items() if not name.startswith(model.optional)}
        other.restore(time, rng, needed)
        other.check_state()
        assert other.inspect(Focus(0)).view == model.inspect(Focus(0)).view
        assert finish(other).results()["score"] == finish(start(case)).results()["score"]
        other.check_state()


def test_a_state_to_rewind_to_is_refused_if_any_index_or_count_is_wild():
    model = start("tileworld-3")
    model.advance(3000)
    time, rng, arrays = model.state()
    # No rule or picture is led astray by these.
    harmless = ("series/time_s", "state/filled_before_change")
    for name, array in arrays.items():
        if array.dtype == bool or name in harmless:
            continue
        wild = [np.nan, np.inf] if array.dtype.kind == "f" else [-100, np.iinfo(array.dtype).max]
        for value in wild[: 1 if name.startswith("series") else 2]:
            damaged = array.copy()
            damaged.flat[0] = value
            model.restore(time, rng, arrays | {name: damaged})
            with pytest.raises(InputError, match="no game could reach"):
                model.check_state()


@pytest.mark.parametrize("link", ["parent", "newest_child", "older_sibling"])
def test_a_state_to_rewind_to_is_refused_if_a_tree_has_a_cycle(link):
    model = finish(start("tileworld-2"))
    node = model.memory.used[0] - 1
    model.memory.nodes[link][node] = node
    with pytest.raises(InputError, match=f"nodes/{link}"):
        model.check_state()
