"""Watching one run, from choosing it to reopening it."""

import threading

import numba
import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

import cognarium
from cognarium.core.base.error_log import log_path
from cognarium.core.playback.session import COMPILING
from cognarium.experiments import EXPERIMENTS
from cognarium.experiments.rps.model.model import RpsModel
from cognarium.gui.tileworld.canvas.board import Board
from tests.gui.user import PATIENCE_MS, Key

SMALL = {
    "tileworld": {"duration_s": 300},
    "animats": {"generations": 12, "trials": 90},
    "rps": {"games": 3},
}
every_experiment = pytest.mark.parametrize("name", EXPERIMENTS)


def headless(name, folder, seed=1):
    cognarium.run(f"{name}-demo", folder, settings=SMALL[name], seed=seed)
    return cognarium.table(folder).iloc[0][list(EXPERIMENTS[name].measures)].to_dict()


@every_experiment
def test_from_choosing_to_reopening_with_the_headless_result(name, user, launch, tmp_path):
    window = user.window
    user.choose(name)
    assert user.settings_panel.preset.currentData() == f"{name}-demo"
    assert "Cognarium" in window.windowTitle()
    user.set(**SMALL[name])
    user.type(user.transport.seed_box, 7)
    for step in EXPERIMENTS[name].steps:
        user.pick(user.transport.step_size, step)
        before = user.time or 0
        user.click(user.transport.step)
        user.wait(lambda before=before: (user.time or 0) > before)
    stepped = user.time
    user.click(user.transport.run)
    user.wait(lambda: user.time > stepped)
    user.press(user.transport.speed, Key.Key_End)
    user.wait(lambda: user.library.entries)
    ended = user.snapshot
    np.testing.assert_equal(ended.results, headless(name, tmp_path / "headless", seed=7))

    later = launch()
    later.select_in_library(0)
    later.click(later.library.open)
    later.wait(lambda: later.time == ended.end)
    reopened = later.snapshot
    np.testing.assert_equal(reopened.results, ended.results)
    for chart, original in zip(reopened.charts, ended.charts, strict=True):
        np.testing.assert_equal([s.y for s in chart.series], [s.y for s in original.series])
    assert later.settings == user.settings
    assert later.seed == 7
    assert later.watch_tab.canvas.grab().toImage().size().width() > 400
    later.tab("Results")
    shown = later.results.run.table.cells.rows
    first, measure = next(iter(EXPERIMENTS[name].measures.items()))
    assert shown[0][:2] == (measure.label, measure.words(ended.results[first]))
    assert len(later.library.entries) == 1


@pytest.mark.parametrize(
    ("name", "step", "times"),
    [
        ("tileworld", "tick", [1, 2]),
        ("tileworld", "decision", [1, 11]),
        ("animats", "trial", [1, 2]),
        ("animats", "generation", [2916, 5832]),
        ("rps", "round", [1, 2]),
        ("rps", "game", [300, 600]),
    ],
)
def test_a_step_goes_exactly_so_far(name, step, times, user):
    user.choose(name)
    user.pick(user.transport.step_size, step)
    for time in times:
        user.click(user.transport.step)
        user.wait(lambda time=time: (user.time or 0) >= time)
        assert user.time == time


def test_pause_holds_and_reset_returns_to_the_start(user):
    user.set(duration_s=1_000_000)
    user.flat_out()
    user.click(user.transport.run)
    user.wait(lambda: user.time)
    user.click(user.transport.run)
    assert user.transport.run.text() == "Run"
    paused = user.settle().time
    user.click(user.transport.step)
    user.wait(lambda: user.time > paused)
    assert user.time == paused + 1
    user.click(user.transport.reset)
    user.wait(lambda: user.time == 0)


def test_a_change_waits_for_a_restart_and_says_so(user):
    user.click(user.transport.step)
    user.wait(lambda: user.time)
    user.set(agents=9)
    assert user.field("agents").remark.text() == "Applies on restart."
    assert len(user.snapshot.scene.agents) == 4
    user.click(user.transport.reset)
    user.wait(lambda: user.time == 0)
    assert len(user.snapshot.scene.agents) == 9
    user.click(user.field("agents").undo)
    assert user.settings.agents == 4


@pytest.mark.parametrize(
    ("name", "typed", "reason"),
    [
        ("agents", "0", "Must be from 1 to 500, or 0 if a Python agent plays alone"),
        ("agents", "501", "Must be from 0 to 500, not 501"),
        ("agents", "<b>four", "Must be a number, not '<b>four'"),
        ("agents", "300", "300 agents do not fit on 225 squares"),
        ("discount", "nan", "Must be a number, not 'nan'"),
    ],
)
def test_an_invalid_value_is_explained_and_cannot_run(name, typed, reason, user):
    transport, field = user.transport, user.field(name)
    user.set(**{name: typed})
    assert field.remark.isVisible()
    assert field.remark.text() == f"⚠ {reason}"
    assert not any(each.isEnabled() for each in (transport.run, transport.step, transport.reset))
    user.click(field.undo)
    assert transport.run.isEnabled()
    assert not field.remark.isVisible()


def test_a_missing_file_is_explained_beside_its_control(user, tmp_path):
    user.choose("rps")
    user.set(mode="replay", data=tmp_path / "absent.csv")
    user.wait(lambda: "absent.csv" in user.field("data").remark.text())
    assert not user.transport.run.isEnabled()
    user.set(mode="free")
    assert user.run_to_the_end().finished


def test_an_error_in_a_worker_becomes_a_message_and_the_window_lives_on(user, monkeypatch):
    user.choose("rps")
    user.wait(lambda: user.time == 0 and not user.watched.waiting_for)
    with monkeypatch.context() as patch:
        patch.setattr(RpsModel, "run_to", lambda *_: 1 / 0)
        user.click(user.transport.run)
        user.wait(lambda: user.message)
    assert "a fault in Cognarium: ZeroDivisionError: division by zero" in user.message
    user.click(user.banner.offer)
    details = QApplication.clipboard().text()
    QApplication.clipboard().clear()
    assert "in advance_toward" in details
    assert log_path().read_text("utf-8").count("ZeroDivisionError: division by zero") == 1
    assert user.run_to_the_end().finished


def test_each_experiment_that_has_people_has_a_people_tab_of_its_own(user):
    tabs, shown = user.tabs, []
    for experiment in ("rps", "animats"):
        user.choose(experiment)
        user.tab("People")
        shown.append(tabs.currentWidget())
    assert (tabs.count(), len(set(shown))) == (4, 2)
    user.choose("tileworld")
    assert (tabs.count(), tabs.currentIndex()) == (3, 0)


def test_compiling_is_announced_until_it_ends(user, monkeypatch):
    has_been_seen, clock = threading.Event(), user.transport.timeline

    def compile_a_new_kernel(model):
        numba.njit(lambda: 1)()
        has_been_seen.wait(PATIENCE_MS / 1000)

    user.settle()
    monkeypatch.setattr(RpsModel, "warm_up", compile_a_new_kernel)
    user.choose("rps")
    user.wait(lambda: clock.clock.text() == COMPILING)
    assert (clock.bar.isVisible(), clock.bar.maximum()) == (True, 0)
    has_been_seen.set()
    user.wait(lambda: clock.clock.text() == "Game 1 of 10, round 0")
    assert not clock.bar.isVisible()


def test_closing_mid_run_stops_the_worker_and_saves_nothing(user, library):
    user.set(duration_s=10_000_000)
    user.flat_out()
    user.click(user.transport.run)
    user.wait(lambda: user.time)
    job = user.watched.worker.job
    user.window.close()
    assert job.isFinished()
    assert not library.exists()


def test_a_run_that_cannot_be_saved_can_be_saved_elsewhere(user, library, tmp_path, monkeypatch):
    library.write_text("in the way")
    user.choose("rps")
    user.flat_out()
    user.click(user.transport.run)
    user.wait(lambda: "could not be saved" in user.message)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "stick"))
    user.banner.tell("Something else")
    monkeypatch.setattr(QMessageBox, "warning", lambda *_: QMessageBox.StandardButton.Cancel)
    assert not user.window.close()
    user.click(user.rescues.offer)
    user.wait(lambda: "Saved to" in user.status)
    (folder,) = (tmp_path / "stick").iterdir()
    assert cognarium.table(folder)["win_rate"][0] == user.snapshot.results["win_rate"]


def test_a_damaged_file_is_named_and_the_demo_stays(launch, tmp_path):
    (tmp_path / "bad.h5").write_text("not a run")
    user = launch(tmp_path / "bad.h5")
    user.wait(lambda: "bad.h5" in user.message and user.time == 0)
    assert user.transport.run.isEnabled()


@pytest.mark.parametrize(("east", "copies"), [(0, [0]), (14, [14]), (14.25, [14.25, -0.75])])
def test_only_what_is_crossing_an_edge_is_drawn_twice(east, copies, qapp):
    board, records = Board(), np.zeros(1, [("east", int), ("north", int)])
    board.side = 15
    assert [x - 0.5 for _, x, _ in board.places(records, np.array([[east, 14]]))] == copies
