"""Moving through time, inspecting and asking "what if?" in the real window."""

import random
from pathlib import Path

import h5py
import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF

import cognarium
from cognarium.experiments import EXPERIMENTS
from tests.gui.test_watching import SMALL, every_experiment, headless
from tests.gui.user import Key

THREADS = Path("/proc/self/task")
LIVE = {"tileworld": {"complexity": "low"}, "animats": {"gain": 2.0}, "rps": {"beta": 3.0}}


def prepare(user, name):
    user.choose(name)
    user.set(**SMALL[name])
    user.seek(1)
    return user.snapshot.end


def open_from_library(user, row=0):
    user.select_in_library(row)
    user.click(user.library.open)
    user.wait(lambda: user.request.stored)
    return user.settle()


@every_experiment
def test_inspecting_and_rewinding_by_hand_change_no_result(name, user, tmp_path):
    end = prepare(user, name)
    scrubber = user.transport.scrubber
    user.inspect()
    user.click(user.inspectors.selected.pin)
    user.click(scrubber, QPoint(round(scrubber.x_of(end * 0.6)), 12))
    assert user.settle().time == pytest.approx(end * 0.6, abs=end / 200)
    assert len(user.settle().inspections) == 2
    user.press(scrubber, Key.Key_PageDown)
    time = user.settle().time
    assert time == pytest.approx(end * 0.5, abs=end / 200)
    user.click(user.transport.back)
    assert user.settle().time < time
    user.press(scrubber, Key.Key_Home)
    assert user.settle().time == 0
    user.press(scrubber, Key.Key_End)
    np.testing.assert_equal(user.settle().results, headless(name, tmp_path / "headless"))


@every_experiment
def test_a_live_setting_after_a_rewind_makes_a_branch_that_reopens_with_its_original(
    name, user, launch, library
):
    end = prepare(user, name)
    original = user.seek(end)
    user.seek(end // 3)
    user.set(**LIVE[name])
    user.wait(lambda: user.frame.is_branch)
    assert user.watch_tab.bar.interventions.text() == "1 intervention"
    user.click(user.watch_tab.bar.side_by_side)
    assert user.watch_tab.panes[1].isVisible()
    user.seek(end // 2)
    assert [side.snapshot.time for side in user.frame.sides] == [end // 2] * 2
    branch = user.seek(end)
    assert [each.time for each in branch.log] == [end // 3]
    assert branch.settings.values().items() >= LIVE[name].items()
    assert [cognarium.verify(folder) for folder in library.iterdir()] == [{"repeat 0": ""}] * 2

    later = launch()
    open_from_library(later)
    frame = later.frame
    assert [side.name for side in frame.sides] == ["Branch", "Original"]
    np.testing.assert_equal(
        [side.snapshot.results for side in frame.sides], [branch.results, original.results]
    )
    assert any(series.ghost for series in frame.charts[0].series)


@every_experiment
def test_a_run_saved_after_a_rewind_continues_in_a_later_window(name, user, launch, tmp_path):
    end = prepare(user, name)
    user.seek(end // 2)
    user.seek(5)
    user.click(user.watch_tab.bar.save)
    user.wait(lambda: user.library.entries)
    user.window.close()
    later = launch()
    assert open_from_library(later).time == end // 2
    assert not later.message
    np.testing.assert_equal(later.seek(end).results, headless(name, tmp_path / "headless"))
    later.wait(lambda: [entry.runs_done for entry in later.library.entries] == [1])


def test_closing_keeps_interventions_to_rewind_to_later(user, launch):
    prepare(user, "rps")
    user.seek(100)
    user.set(beta=3)
    user.seek(200)
    user.window.close()
    assert open_from_library(launch()).log[0].what == "Beta set to 3"


def test_a_stored_run_that_cannot_rewind_says_so_and_shows_what_it_stored(launch, tmp_path):
    folder = cognarium.run("rps", tmp_path / "run", settings=SMALL["rps"])
    (file,) = folder.glob("runs/*.h5")
    with h5py.File(file, "r+") as root:
        root["results/win_rate"][()] = 0.125
    user = launch(file)
    user.wait(lambda: user.message)
    assert "no longer replays to its stored result: it differs in results/win_rate" in user.message
    assert user.settle().results["win_rate"] == 0.125
    assert not user.transport.scrubber.isEnabled()


def test_two_stored_runs_rewind_on_one_clock(launch, library):
    for seed in (1, 2):
        cognarium.run("rps", library / f"seed {seed}", settings=SMALL["rps"], seed=seed)
    user = launch()
    user.select_in_library(0, 1)
    user.click(user.library.pair)
    user.wait(lambda: user.request.beside)
    user.settle()
    for time in (500, 20):
        user.seek(time)
        assert [side.snapshot.time for side in user.frame.sides] == [time, time]
    assert all(pane.isVisible() for pane in user.watch_tab.panes)


def test_a_point_of_a_chart_lists_its_runs_and_one_opens_to_inspect(launch, tmp_path):
    design = {"settings": SMALL["rps"], "vary": {"beta": [0, 1]}, "repeats": 3}
    folder = cognarium.run("rps", tmp_path / "study", **design)
    user = launch(folder)
    results = user.results.study
    user.wait(lambda: results.figures.views and not results.busy)
    view = results.figures.views[0].charts.views[0]
    series = [series for series in view.chart.series if series.runs][1]
    spot = QPointF(view.plot.axes.x_at(series.x[1]), view.plot.axes.y_at(series.y[1]))
    user.click(view.plot.viewport(), spot.toPoint())
    assert results.runs.title.text() == "3 runs · Beta: 1"
    table = results.runs.table
    user.click(table.viewport(), table.visualRect(table.cells.index(2, 0)).center())
    user.wait(lambda: user.request.stored)
    row = cognarium.table(folder).query("beta == 1 and repeat == 2").iloc[0]
    assert (user.settle().time, user.seed) == (0, row["seed"])
    assert user.inspectors.isVisible()
    assert user.seek(900).results["win_rate"] == row["win_rate"]


@pytest.mark.parametrize("event", EXPERIMENTS["tileworld"].events)
def test_run_until_stops_at_the_very_tick_to_inspect(event, user):
    slot = user.inspectors.selected
    user.inspect(1)
    slot.events.actions()[list(EXPERIMENTS["tileworld"].events).index(event)].trigger()
    time, plan = user.settle().time, user.request
    model = plan.experiment.build(plan.settings, plan.seed)
    first = model.count(event, 1)
    model.advance(time - 1)
    assert model.count(event, 1) == first
    model.advance(time)
    assert model.count(event, 1) > first


@every_experiment
@pytest.mark.skipif(not THREADS.is_dir(), reason="counts threads as Linux does")
def test_a_storm_of_play_pause_rewind_reset_and_close_leaves_no_thread(name, launch, qtbot):
    def storm(seed):
        user, draw = launch(), random.Random(seed)
        window, end = user.window, prepare(user, name)
        transport = user.transport
        moves = [
            transport.run.click,
            transport.step.click,
            transport.back.click,
            transport.reset.click,
            user.inspectors.toggle_pin,
            user.watched.save,
            lambda: transport.speed.setValue(draw.randrange(9)),
            lambda: transport.scrubber.go_to(draw.randrange(end + 1)),
            lambda: transport.scrubber.go_to(draw.randrange(end + 1)),
            lambda: qtbot.wait(10),
        ]
        for _ in range(120):
            draw.choice(moves)()
        assert user.seek(end // 2).time == end // 2
        assert not user.message
        for _ in range(10):
            draw.choice(moves[:-1])()
        window.close()
        assert all(job.isFinished() for job in user.jobs.running)

    storm(0)  # after which Qt has started its own threads
    threads = set(THREADS.iterdir())
    storm(1)
    qtbot.waitUntil(lambda: set(THREADS.iterdir()) <= threads)
