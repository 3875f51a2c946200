"""Picking animats, and testing copies of them, with a mouse and a keyboard."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF

import cognarium
from cognarium.experiments.animats.inspect.explanation import signed
from cognarium.experiments.animats.inspect.inspection import SHUFFLE, TYPED
from cognarium.gui.animats.inspector.lesions_page import NO_LEARNING
from cognarium_kernels.animats import state
from cognarium_kernels.animats.life import live
from tests.experiments.runs import build
from tests.gui.user import Key

TRIALS = 90
SMALL = {"generations": 12, "trials": TRIALS, "migration_interval": 5}
END = (12 + 2) * TRIALS


@pytest.fixture
def user(user):
    user.choose("animats")
    user.set(**SMALL)
    user.click(user.transport.reset)
    user.wait(lambda: user.snapshot and user.snapshot.end == END)
    return user


def straight(time, **settings):
    """The same run, with no window."""
    model = build("animats", 1, **SMALL | settings)
    model.advance(time)
    return model


def on(picture, point):
    """From a picture's page to its widget."""
    return point * picture.scale


def drawn(picture):
    picture.grab()
    return picture


def click_animat(user, animat):
    islands = user.watch_tab.canvas.islands
    user.click(islands, on(islands, islands.places.box(animat).center()).toPoint())
    user.settle()


def open_page(user, inspector, title):
    user.go_to(inspector.pages, title)
    user.settle()
    return inspector.pages.currentWidget()


@pytest.mark.parametrize("time", [3 * TRIALS + 20, END])
def test_inspect_any_animat_by_click_and_keys(user, time):
    user.seek(time)
    model, inspector, canvas = straight(time), user.inspect(), user.watch_tab.canvas
    champion = model.judged_genomes[model.champion]
    assert np.array_equal(inspector.seen.genome, champion)
    click_animat(user, 41)
    assert "Island 3, animat 2," in inspector.who.toolTip()
    assert np.array_equal(inspector.seen.genome, model.genomes[41])
    for key in (Key.Key_Right, Key.Key_Down):
        user.press(canvas, key)
    user.settle()
    below = 42 + canvas.islands.places.columns
    assert canvas.islands.selected == [below]
    assert np.array_equal(inspector.seen.genome, model.genomes[below])
    user.press(canvas, Key.Key_Home)
    user.settle()
    assert np.array_equal(inspector.seen.genome, champion)


def test_inspect_gives_the_kernels_weights_and_guess_after_each_rewind(user):
    inspector = user.inspect(7)
    for time in (9 * TRIALS + 50, 2 * TRIALS + 1, 4 * TRIALS + 3):
        user.seek(time)
        before, after = straight(time - 1), straight(time)
        newborn = time % TRIALS == 1
        used = after.genomes[7, 0] if newborn else before.lives.weights[7, 0]
        network = drawn(inspector.network)
        words = network.hint_at(on(network, network.edges[0].center()))
        assert f"Input → A1\nIts weight was {signed(used, 4)} on trial {time % TRIALS}.\n" in words
        assert f" to {signed(after.lives.weights[7, 0], 4)}.\n" in words
        outcome = "right" if after.lives.tallies["feedback"][7] > 0 else "wrong"
        assert inspector.sentence.text().endswith(f", which was {outcome}.")


def test_inspect_steps_through_a_life_and_leaves_the_run(user):
    user.seek(TRIALS + 40)
    inspector = user.inspect(3)
    for _ in range(2):
        user.click(inspector.life.back)
    assert user.settle().time == TRIALS + 40
    assert inspector.who.text() == "This is a replay. The run is at trial 40."
    charts = drawn(open_page(user, inspector, "Weights").charts)
    learned = straight(TRIALS + 38).lives.weights[3, 5]
    assert f" to {signed(learned, 4)}.\n" in charts.hint_at(on(charts, charts.plots[5].center()))
    user.click(inspector.life.follow)
    assert inspector.life.clock.text() == "Trial 40 of 90"
    assert "replay" not in inspector.who.text()
    user.press(inspector.life.slider, Key.Key_End)
    user.click(inspector.life.play)
    user.wait(lambda: 0 < inspector.life.trial < 40)
    assert user.settle().time == TRIALS + 40


def test_inspect_on_the_shuffle_earns_the_champions_result(user):
    user.seek(END - TRIALS)
    inspector = user.inspect()
    page = open_page(user, inspector, "Guesses")
    user.pick(inspector.tasks.task, SHUFFLE)
    user.settle()
    assert inspector.who.text() == "This is a replay on the random task."
    results = user.seek(END).results
    assert "replay" not in inspector.who.text()
    for measure, (box, _) in drawn(page).plots.items():
        words = page.hint_at(on(page, QPointF(box.right() - 0.1, box.center().y())))
        assert words.endswith(f"({results[f'best_random_{measure}']:.2%}).")


def test_inspect_a_typed_sequence_and_refuse_a_bad_one(user):
    inspector, model = user.inspect(0), straight(0)
    user.pick(inspector.tasks.task, TYPED)
    user.type(inspector.tasks.text, "[0, 0, 1, 0]")
    user.click(inspector.tasks.repeat)
    user.settle()
    genomes, digits = model.genomes[:1], np.array([0, 0, 1, 0], np.int8)
    lives = state.newborn(genomes, model.network)
    live(genomes, lives, digits, model.network, model.buffers)
    assert inspector.seen.life.score.accuracy == lives.tallies["correct"][0] / 4
    assert inspector.life.clock.text() == "Trial 4 of 4"
    user.qtbot.keyClicks(inspector.tasks.text, "<b>")
    user.settle()
    assert "'<' after digit 4 is not a 0 or a 1" in inspector.sentence.text()
    assert np.array_equal(inspector.seen.life.digits, digits)


def test_inspect_without_learning_or_a_node_changes_no_result(user):
    inspector = user.inspect(0)
    page = open_page(user, inspector, "Take away")
    user.click(page.parts[NO_LEARNING])
    user.settle()
    unlearning = straight(TRIALS, learning=False).judged["correct"][0] / TRIALS
    assert page.copy.text().startswith(f"The copy gets {unlearning:.1%} right")
    user.click(page.restore)

    network = drawn(open_page(user, inspector, "Network"))
    user.click(network, on(network, network.boxes[2].center()).toPoint())
    for key in (Key.Key_Down, Key.Key_Return):
        user.press(network, key)
    user.seek(30)
    assert inspector.who.text() == "This is a replay without A2 and A3."
    assert not network.scene.activity[2:4].any()
    assert user.seek(END).results == straight(END).results()


def test_a_rewind_takes_the_migrants_marks_back(user):
    islands = user.watch_tab.canvas.islands
    origins = straight(END).origins[0]
    leaving = user.seek(6 * TRIALS).scene.leaving_for
    assert np.count_nonzero(leaving) == np.count_nonzero(origins != np.arange(5)) > 0
    migrant = int(np.flatnonzero(leaving)[0])
    at = on(islands, drawn(islands).places.box(migrant).center())
    to = origins.tolist().index(migrant // 20) + 1
    assert f"It now migrates to island {to}" in islands.hint_at(at)
    user.seek(3 * TRIALS)
    assert "igrate" not in drawn(islands).hint_at(at)


@pytest.mark.parametrize("source", ["file", "folder", "unfinished"])
def test_inspect_a_run_that_starts_from_a_saved_population(user, source, tmp_path):
    time = 4 * TRIALS + 7 if source == "unfinished" else END
    if source == "unfinished":
        user.seek(time)
        user.sequel.trigger()
    else:
        cognarium.run("animats", folder := tmp_path / "first", settings=SMALL, seed=1)
        user.set(population=folder if source == "folder" else next(folder.glob("runs/*.h5")))
        user.click(user.transport.reset)
    user.wait(lambda: user.snapshot and user.snapshot.settings.population)
    inspector = user.inspect(23)
    assert inspector.seen.generation == 0
    assert np.array_equal(inspector.seen.genome, straight(time).genomes[23])
