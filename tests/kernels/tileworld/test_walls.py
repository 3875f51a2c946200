"""How walls enter the view, steps and pushes, births, the solver and CHREST."""

import numpy as np
import pytest

from cognarium_kernels.tileworld import codes, state
from cognarium_kernels.tileworld.chrest import add_primitive, recognise
from cognarium_kernels.tileworld.codes import MAX_SIGHT, PINNED, Rule, kind_of, offset_of
from cognarium_kernels.tileworld.views import item_of
from tests.kernels.tileworld.maps import ACTIONS, CENTRE, SIZE, RunPair, pack
from tests.kernels.tileworld.test_solver import cases, first_decisions
from tests.kernels.tileworld.test_world import CORNERS, turned

SOLVED = """
    .....          .....          .....          .....          .....
    ..#..          .....          .....          ..#..          .###.
    .#@#.          ..@T#          ..@#T          .#@T#          ..@TH
    ..#..          .....          .....          ..#..          .###.
    .....          .....          .....          .....          .....
    SURROUNDED     TURN_ASIDE     APPROACH       SURROUNDED     PUSH_TO_HOLE
    S              MAT N,S        MTT N,S        S              PT E

    .....          .....
    ..#..          ..#..
    ..@..          .#@#T
    .....          .....
    .....          .....
    NO_TILE        APPROACH
    MR N,E,S,W     MTT S
"""


def test_every_kind_at_every_offset_is_an_item_of_its_own():
    span = range(-MAX_SIGHT, MAX_SIGHT + 1)
    kinds = (codes.TILE, codes.HOLE, codes.AGENT, codes.WALL)
    seen = [(kind, east, north) for north in span for east in span for kind in kinds]
    items = [item_of(*each) for each in seen]
    assert items == list(range(1, codes.ITEMS + 1))
    assert [(kind_of(item), *offset_of(item)) for item in items] == seen
    assert kind_of(codes.NOTHING) == codes.EMPTY


def test_memory_has_room_for_the_highest_item():
    memory = state.resized(state.empty_memory(2, MAX_SIGHT, has_walls=True), 3)
    view = pack([("#", MAX_SIGHT, MAX_SIGHT)])
    add_primitive(memory, 0, view)
    assert [recognise(memory, agent, view) for agent in (0, 1)] == [2, 1]


@pytest.mark.parametrize("at", [(CENTRE, CENTRE), *CORNERS])
def test_a_wall_is_an_item_in_its_place_and_hides_nothing(at):
    stage = RunPair("#.... T#@#H ..A.#", at=at).through(0)
    beside = [("T", -2, 0), ("#", -1, 0), ("#", 1, 0), ("H", 2, 0)]
    view = [("A", 0, -1), ("#", 2, -1), *beside, ("#", -2, 1)]
    assert stage.view == view
    assert stage.model.minds.views[0, : stage.agent.view_length].tolist() == pack(view).tolist()


@pytest.mark.parametrize("way", "NESW")
@pytest.mark.parametrize(("name", "row"), [("PT", "@T#"), ("PT", "@#."), ("MR", "@#.")])
def test_a_wall_stops_an_agent_and_a_tile_also_across_the_edge(name, row, way):
    for at in [(CENTRE, CENTRE), *CORNERS]:
        stage = RunPair(turned(row, way), at=at)
        stage.through(0).agent.target = PINNED
        assert stage.perform(f"{name} {way}").drawing == turned(row, way)


@pytest.mark.parametrize(("drawing", "stall", "rule", "actions"), list(cases(SOLVED, True)))
def test_the_solver_finds_a_wall_in_its_way(drawing, stall, rule, actions):
    decisions = first_decisions(drawing, seeds=40)
    assert {Rule(decision.rule) for decision in decisions} == {rule}
    assert {ACTIONS[decision.action] for decision in decisions} == actions


def test_births_fill_the_free_squares_and_then_stop():
    rows = ["#" * SIZE] * (SIZE - 1) + ["@#..#.#####"]
    stage = RunPair(" ".join(rows), tile_birth_probability=1, tile_lifespan_s=1000).through(200)
    assert stage.drawing.split() == [*rows[:-1], "@#TT#T#####"]


def test_a_habit_for_a_view_with_walls_does_not_fire_without_them():
    walled = [("#", 0, -1), ("T", 1, 0)]
    systems = [
        RunPair(drawing).teach({"PT E": 1}, walled).through(0).decisions[0].system
        for drawing in ("@T #.", "@T ..")
    ]
    assert systems == [codes.System.PATTERN_RECOGNITION, codes.System.PROBLEM_SOLVING]


def test_agents_learn_chunks_that_hold_walls():
    stage = RunPair("##### #@.T# #####", tile_lifespan_s=1000).through(1000)
    memory = stage.model.memory
    items = memory.items[: memory.used[0]]
    assert np.any(kind_of(items) == codes.WALL)
