"""The animats' canvas and inspector on their own: what they show, and that a class can read it."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from cognarium.core.model import Focus
from cognarium.experiments.animats.inspect.inspection import CHAMPION, Question
from cognarium.gui.animats.canvas.canvas import AnimatCanvas
from cognarium.gui.animats.canvas.islands import headings_of
from cognarium.gui.animats.inspector.inspector import AnimatInspector
from cognarium.gui.shell.presenting.projector import TYPE_PIXELS, font_of
from cognarium.gui.widgets.parts import boxed, column
from tests.experiments.runs import build
from tests.gui.readability import faults

TRIALS = 60
SMALL = {"generations": 3, "trials": TRIALS, "migration_interval": 2}
SHUFFLE_ENDS = 5 * TRIALS


def model_at(time, **settings):
    model = build("animats", 1, **SMALL | settings)
    model.advance(time)
    return model


@pytest.fixture
def project(qtbot):
    screens = []

    def project(widget, size):
        screens.append(screen := boxed(column(widget)))
        screen.setFont(font_of(TYPE_PIXELS, screen))
        screen.setFixedSize(*size)
        screen.show()
        return screen

    yield project
    for screen in screens:
        screen.close()
        screen.deleteLater()


def inspect(inspector, model, agent):
    focus = Focus(agent, inspector.question)
    snapshot = model.snapshot([focus])
    inspector.show_inspection(snapshot.inspections[focus], snapshot)
    return snapshot


@pytest.mark.parametrize("size", [(780, 665), (440, 630), (930, 400)], ids=str)
def test_a_class_can_read_the_canvas(project, size):
    screen = project(canvas := AnimatCanvas(), size)
    for time in (3 * TRIALS, SHUFFLE_ENDS + 20):
        canvas.show_snapshot(model_at(time, test_task="markov").snapshot([Focus(99, Question())]))
        QApplication.processEvents()
        assert faults(screen) == []


@pytest.mark.parametrize("nodes", [4, 16])
def test_a_class_can_read_every_page_of_the_inspector(project, nodes):
    screen = project(inspector := AnimatInspector(), (760, 620))
    model = model_at(TRIALS + 45, nodes_per_layer=nodes)
    for page in range(inspector.pages.count()):
        inspector.pages.setCurrentIndex(page)
        inspect(inspector, model, 3)
        QApplication.processEvents()
        assert faults(screen) == []


@pytest.mark.parametrize("agent", [CHAMPION, 41])
@pytest.mark.parametrize("time", [1, 2 * TRIALS, 2 * TRIALS + 7, 4 * TRIALS + 9])
def test_the_canvas_shows_the_inspected_animats_trial_and_guesses(qtbot, agent, time):
    canvas, inspector = AnimatCanvas(), AnimatInspector()
    canvas.show_snapshot(snapshot := inspect(inspector, model_at(time), agent))
    seen, tape = inspector.seen, canvas.tapes.scene.tapes[-1]
    assert len(tape.guesses) == inspector.life.trial == (time - 1) % TRIALS + 1
    assert np.array_equal(tape.guesses, seen.life.guesses[: len(tape.guesses)])
    assert f"so it guessed {tape.guesses[-1]}" in inspector.sentence.text()
    assert f"of generation {snapshot.scene.generation}," in inspector.who.toolTip()
    # The square's shade is counted by the population's kernel, and the tape by the copy's.
    right = tape.guesses == tape.digits[: len(tape.guesses)]
    assert snapshot.scene.accuracy.flat[seen.animat] == right.mean()


@pytest.mark.parametrize(
    ("time", "result", "heading"),
    [
        (4 * TRIALS, "pattern_accuracy", "Generation 3 averages"),
        (SHUFFLE_ENDS, "random_accuracy", "On the random task they average"),
        (SHUFFLE_ENDS + TRIALS, "test_accuracy", "On the test they average"),
    ],
)
def test_the_islands_show_the_score_of_the_life_on_show(time, result, heading):
    model = model_at(time, test_task="drift")
    scene = model.scene()
    model.advance(model.end)
    results = model.results()
    assert scene.accuracy.mean() == pytest.approx(results[result])
    assert scene.fitness.mean() == pytest.approx(results["pattern_accuracy"])
    assert headings_of(scene)[0] == f"{heading} {results[result]:.0%} right"
