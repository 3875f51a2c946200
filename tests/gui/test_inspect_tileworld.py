"""The Tileworld inspector, against what the kernels recorded."""

import numpy as np
import pytest

from cognarium.core.interventions import Change
from cognarium.core.model import Focus
from cognarium.core.studies.study import Study
from cognarium.experiments import EXPERIMENTS
from cognarium.experiments.tileworld.model.model import TileworldModel
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium.gui.tileworld.inspector.decision import pushes_idly
from cognarium.gui.tileworld.inspector.episodes import outcome_words
from cognarium.gui.tileworld.inspector.inspector import TileworldInspector
from cognarium.gui.tileworld.inspector.tree_layout import TreeLayout
from cognarium.gui.tileworld.words import ACTIONS
from cognarium_kernels.tileworld.codes import Fate, System
from cognarium_kernels.tileworld.state import Switches
from tests.gui.user import Key
from tests.kernels.tileworld.maps import RunPair
from tests.kernels.tileworld.test_cycle import TILE_AHEAD, learning_closed

BUSY = {
    "complexity": "high",
    "duration_s": 1800,
    "stall": False,
    "grid_size": 15,
    "sight_radius": 1,
    "discrimination_s": 1,
    "familiarisation_s": 0.2,
    "add_production_s": 1,
}


def watch(user, until, **settings):
    user.show_study(Study.design(EXPERIMENTS["tileworld"], BUSY | settings))
    inspector = user.inspect(0)
    user.seek(until)
    return inspector


@pytest.fixture
def inspector(qtbot):
    qtbot.addWidget(inspector := TileworldInspector())
    inspector.resize(350, 510)
    with qtbot.waitExposed(inspector):
        inspector.show()
    return inspector


def decisions(start, **settings):
    """Agent 1 at each of its decisions, from a model that no window has touched."""
    model = TileworldModel(TileworldSettings(**BUSY | settings), 1, {})
    model.advance(start)
    while model.time < model.end:
        model.advance(int(model.world.agents["due_tick"][0]) + 1)
        yield model, model.inspect(Focus(0))


def run_until(user, words):
    menu = user.inspectors.selected.events
    next(action for action in menu.actions() if words in action.text()).trigger()
    return user.settle()


def hints(drawing):
    drawing.grab()
    return [drawing.hint_at(box.center() * drawing.scale) for box, _ in drawing.hints]


def test_inspected_shares_are_those_that_the_kernel_used(user):
    model, _ = next(
        (model, seen)
        for model, seen in decisions(9000, agent_type=3)
        if seen.pending.system == System.PATTERN_RECOGNITION and seen.pending.shares.max() < 0.9
    )
    used = model.scene().pending[0]
    inspector = watch(user, model.time, agent_type=3)
    action = used["action"]
    drawn = f"“{ACTIONS[action]}”, which had a chance of {used['shares'][action]:.0%}"
    assert inspector.sentence.text().endswith(f"drew the habit {drawn}. It will act in 0.2 s.")
    shown = "\n".join(hints(inspector.decision))
    assert f"The draw was {used['draw']:.6g}," in shown
    for action in np.flatnonzero(used["shares"]):
        assert f"“{ACTIONS[action]}” was {used['shares'][action]:.6g}." in shown


def test_inspect_until_a_score_runs_its_credit_back(user):
    inspector = watch(user, 9000)
    user.go_to(inspector.tabs, "Episodes")
    before = inspector.seen.agent.holes_filled
    assert run_until(user, "score").scene.agents["holes_filled"][0] == before + 1
    assert inspector.episodes.reached < 1
    credits = [hint for hint in hints(inspector.episodes) if "The credit was" in hint]
    ages_s = (inspector.seen.tick - inspector.seen.credits["tick"]) / 10
    for hint, age_s in zip(credits, ages_s, strict=True):
        assert f"The credit was {0.5**age_s:.6g}." in hint
    user.seek(5000)
    assert inspector.episodes.reached == 1


def test_inspect_until_a_chunk_grows_the_tree_and_a_rewind_shrinks_it(user):
    inspector = watch(user, 3000)
    user.go_to(inspector.tabs, "Memory")
    count = len(inspector.seen.tree.parents) - 1
    run_until(user, "chunk")
    assert inspector.memory.count.text() == f"{count + 1} chunks"
    assert inspector.seen.lesson.node == count + 1
    assert inspector.seen.busy_ms == 1000
    user.seek(3000)
    assert inspector.memory.count.text() == f"{count} chunks"


def test_the_inspected_tree_folds_and_zooms(user):
    inspector = watch(user, 9000)
    user.go_to(inspector.tabs, "Memory")
    tree, parents = inspector.memory.tree, inspector.seen.tree.parents
    tree.grab()
    chunk, box = next(each for each in tree.frame.grids[::-1] if each[0] in parents)
    user.click(tree, box.center().toPoint())
    hidden = {each for each in range(len(parents)) if chunk in inspector.seen.tree.path_to(each)}
    assert set(np.flatnonzero(~tree.tree_layout.is_shown)) == hidden - {chunk}
    user.click(inspector.memory.fold)
    assert tree.tree_layout.is_shown.all()
    user.press(tree, Key.Key_Right)
    user.press(tree, Key.Key_Return)
    assert tree.folded == {1}

    fitted = tree.camera.pitch
    user.press(tree, Key.Key_Plus)
    assert tree.camera.pitch == pytest.approx(1.6 * fitted)
    user.click(inspector.memory.fit)
    assert tree.camera.pitch == fitted


def test_each_tip_of_an_inspected_tree_has_its_own_row():
    parents = np.array([-1, 0, 0, 1, 2, 1, 3, 3])
    assert TreeLayout(parents, ()).firsts[[6, 7, 5, 4]].tolist() == [0, 1, 2, 3]
    assert TreeLayout(parents, {3}).firsts[[3, 5, 4]].tolist() == [0, 1, 2]


def test_inspected_productions_are_listed_by_rating(user):
    inspector = watch(user, 12000)
    user.go_to(inspector.tabs, "Productions")
    rows = hints(inspector.productions.rows)[:5]
    shown = [float(row.split("rated ")[1].split(".\n")[0]) for row in rows]
    assert shown == pytest.approx(np.sort(inspector.seen.productions.ratings)[::-1][:5], 1e-5)


def test_the_strip_rewinds_to_a_decision(user):
    inspector = watch(user, 3000)
    strip, ticks = inspector.strip, inspector.seen.decisions["tick"]
    strip.grab()
    user.click(strip, strip.targets[5][0].center().toPoint())
    assert user.settle().scene.pending["tick"][0] == user.time - 1 == ticks[5]
    for key, place in ((Key.Key_Right, 6), (Key.Key_Left, 5), (Key.Key_Left, 4)):
        user.press(strip, key)
        assert user.settle().scene.tick == ticks[place]


def test_a_push_that_the_inspector_calls_idle_moves_nothing():
    idle, stood = 0, None
    for _, seen in decisions(9000):
        if stood:
            assert (seen.agent.east, seen.agent.north) == stood
            idle += seen.last_fate == Fate.PERFORMED
        if idle == 20:
            break
        stood = (seen.agent.east, seen.agent.north) if pushes_idly(seen) else None
    assert idle == 20


@pytest.mark.parametrize("needs_target", [True, False])
def test_a_push_is_called_idle_only_if_it_needs_a_target(needs_target):
    stage = RunPair("@TH", push_needs_target=needs_target).teach({"PT E": 1}).through(0)
    assert pushes_idly(stage.model.inspect(Focus(0))) == needs_target


def test_an_unrated_habit_is_not_called_the_best_rated(inspector):
    stage = RunPair("@T", rated_habits_only=False, selection="greedy").teach({"RS": 0})
    inspector.show_inspection(seen := stage.through(0).model.inspect(Focus(0)), None)
    expected = (
        "Agent 1 recognised this view, but has rated no action for it, so it chose at random to "
        "stay. It will act in 0.2 s."
    )
    assert (inspector.sentence.text(), seen.chunks_with_habits.tolist()) == (expected, [1])
    usual = RunPair("@T").teach({"RS": 0}).through(0).model.inspect(Focus(0))
    assert usual.chunks_with_habits.tolist() == []


@pytest.mark.parametrize(
    ("settings", "ratings", "expected"),
    [
        ({}, {"PT E": 0}, {"It was lost: no production linked exactly this view to this action."}),
        ({"exact_credit": False}, {"PT E": 0}, {"The rating changed by +1, to 1."}),
        (
            {"exact_credit": False, "double_credit": False},
            {"PT E": 0},
            {
                "The coin picked this action. The rating changed by +1, to 1.",
                "The coin picked “use the solver”. It was lost: no production linked this view's "
                "chunk to “use the solver”.",
            },
        ),
        (
            {"exact_credit": False, "double_credit": False},
            {"PS": 2},
            {
                "The coin picked this action. It was lost: no production linked this view's chunk "
                "to this action.",
                "The coin picked “use the solver”. The rating changed by +1, to 3.",
            },
        ),
    ],
)
def test_a_credit_is_explained_by_the_rules_under_which_it_was_given(settings, ratings, expected):
    told = set()
    for seed in range(12):
        stage = learning_closed(RunPair("@TH", seed, agent_type=3, **settings))
        model = stage.teach(ratings, TILE_AHEAD).through(10).model
        model.intervene(Change({"exact_credit": True, "double_credit": True}))
        told.add(outcome_words(model.inspect(Focus(0)).credits[0]))
    assert told == expected


@pytest.mark.parametrize(
    "settings",
    [
        {"agent_type": 1, "stall": True, "sight_radius": 2},
        {"agent_type": 3, "selection": "softmax", "episodic_memory": 40},
        {"reinforcement": "q_learning", "selection": "greedy"},
        {"grid_size": 21, "sight_radius": 10},
        {"agent_type": 3, **dict.fromkeys(Switches._fields, False)},
    ],
)
def test_every_inspector_page_draws_and_explains_any_kind_of_agent(settings, inspector):
    drawings = (inspector.decision, inspector.memory.clock, inspector.productions.rows)
    for _, (_, seen) in zip(range(12), decisions(9000, **settings), strict=False):
        inspector.show_inspection(seen, None)
        for page, drawing in enumerate((*drawings, inspector.episodes)):
            inspector.tabs.setCurrentIndex(page)
            inspector.grab()
            assert all(hints(drawing))
        assert inspector.sentence.text().endswith(f" in {seen.left_s:g} s.")
        assert inspector.sentence.heightForWidth(350) <= inspector.sentence.height()
    assert (inspector.width(), inspector.height()) == (350, 510)
