"""The projector, set-up files, and pictures and films for slides."""

import shutil
import subprocess
from unittest import mock

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QWidget

import cognarium
from cognarium.core.base.errors import InputError
from cognarium.core.lessons.reading import shipped_lessons
from cognarium.core.output.video import FRAME_MS, Video, save_video
from cognarium.gui.widgets.canvas import font_of
from cognarium.gui.widgets.charts.chart_items import spread
from tests.gui.readability import faults, wait_until_still
from tests.gui.test_studies import save_as
from tests.gui.user import Key


def press(user, key, modifier=Qt.KeyboardModifier.NoModifier):
    user.window.activateWindow()
    user.wait(user.window.isActiveWindow)
    user.qtbot.keyClick(QApplication.focusWidget() or user.window, key, modifier)


def shown_settings(user):
    return [name for name, field in user.form.fields.items() if field.isVisible()]


def test_one_key_projects_and_space_and_the_arrows_drive_the_run(user):
    window = user.window
    user.choose("rps")
    user.settle()
    usual, size = shown_settings(user), user.transport.run.font().pointSizeF()
    press(user, Key.Key_F5)
    assert window.isFullScreen()
    assert user.transport.run.font().pointSizeF() > 1.3 * size
    assert shown_settings(user) == ["agent", "bot", "mode"]
    for key, time in ((Key.Key_Right, 1), (Key.Key_PageDown, 2), (Key.Key_PageUp, 1)):
        press(user, key)
        assert user.settle().time == time
    press(user, Key.Key_Up)
    assert user.transport.speed_words.text() == "10 rounds/s"
    press(user, Key.Key_Space)
    user.wait(lambda: user.time > 1)
    press(user, Key.Key_Space)
    assert not user.watched.playing
    user.wait(lambda: user.watch_tab.curves.views and user.watch_tab.curves.views[0].chart)
    plot = user.watch_tab.curves.views[0].plot
    user.wait(lambda: "People (n = 30)" in [" ".join(it.lines) for it in plot.labels.labels])
    assert plot.drawn[0].line.pen.width() >= 3
    press(user, Key.Key_Escape)
    assert not window.isFullScreen()
    assert (shown_settings(user), user.transport.run.font().pointSizeF()) == (usual, size)
    assert not plot.labels.has_curves


def test_a_clicker_moves_through_a_lesson_and_cannot_close_it(user):
    lessons = user.lessons
    lesson = user.open_lesson(next(iter(shipped_lessons())))
    press(user, Key.Key_F5)
    for _ in range(len(lesson.steps) + 2):
        press(user, Key.Key_PageDown)
    press(user, Key.Key_PageUp)
    user.see_step()
    assert lessons.step is lesson.steps[-2]
    assert not user.message


def test_one_key_fills_the_screen_with_any_panel_and_another_reaches_every_live_setting(user):
    tab, lesson = user.watch_tab, user.lesson_panel
    user.open_lesson(next(iter(shipped_lessons())))
    user.see_step()
    user.project()
    panels = {"1": tab.canvases, "2": tab.curves, "3": user.inspectors, "f": tab.canvases}
    for key, panel in panels.items():
        press(user, key)
        wait_until_still(user)
        assert (panel.isVisible(), panel.width() > 1250, lesson.isVisible()) == (True, True, False)
        press(user, key)
        assert [it.isVisible() for it in (lesson, *panels.values())] == [1, 1, 0, 0, 1]
    press(user, "s")
    live = [name for name, field in user.form.fields.items() if field.setting.live]
    assert shown_settings(user) == live
    box = user.field("problem_solving_s").control
    box.setFocus()
    user.type(box, 2)
    press(user, Key.Key_Return)
    assert user.settle().settings.problem_solving_s == 2
    press(user, Key.Key_Space)
    assert (user.watched.playing, user.settings.problem_solving_s) == (True, 2)
    press(user, Key.Key_Escape)
    assert (shown_settings(user), user.projector.is_on) == ([], True)


@pytest.mark.parametrize(("size", "pixels"), [((1024, 768), 20), ((1920, 1080), 30)])
def test_the_clock_is_whole_on_a_narrow_projector_and_on_a_large_one(user, size, pixels):
    user.choose("animats")
    user.settle()
    user.project()
    font = user.transport.font()
    font.setPointSizeF(pixels * 72 / user.window.logicalDpiY())
    user.transport.setFont(font)
    user.window.resize(*size)
    wait_until_still(user)
    assert user.transport.timeline.clock.text() == "Generation 0 of 500, trial 0"
    assert [fault for fault in faults(user.window) if "of 500" in fault] == []


def test_step_goes_by_the_unit_of_the_speed(user):
    transport = user.transport
    user.choose("animats")
    times = []
    for speed in ("1 trial/s", "1 generation/s", "3 trials/s"):
        transport.choose_speed(speed)
        user.click(transport.step)
        times.append(user.settle().time)
    assert times == [1, 2916, 2917]


def test_the_inspector_is_given_each_moment_together_with_the_canvas(user):
    user.choose("rps")
    inspector, moments = user.inspect(), []
    with (
        mock.patch.object(inspector, "show_inspection") as inspected,
        mock.patch.object(user.watch_tab.canvas, "show_snapshot") as drawn,
    ):
        user.watched.shown.connect(lambda: moments.append((inspected.call_args, drawn.call_args)))
        user.transport.choose_speed("100 rounds/s")
        user.click(user.transport.run)
        user.wait(lambda: len(moments) > 3)
        assert all(first and first.args[1] is second.args[0] for first, second in moments)


def test_the_check_of_readability_finds_each_kind_of_fault(qtbot):
    qtbot.addWidget(page := QWidget())
    page.resize(400, 300)
    for words, pixels, box in (
        ("Fine", 20, (0, 0, 200, 40)),
        ("Tiny", 19, (0, 50, 200, 40)),
        ("Far too wide for it", 20, (0, 100, 80, 40)),
        ("Under", 20, (0, 150, 200, 40)),
        ("Over", 20, (20, 155, 200, 40)),
        ("Past the edge", 20, (350, 200, 200, 40)),
    ):
        each = QLabel(words, page)
        each.setFont(font_of(pixels, False))
        each.setGeometry(*box)
    page.show()
    assert faults(page) == [
        "small (19 px): “Tiny” in QLabel",
        "clipped: “Far too wide for it” in QLabel",
        "clipped: “Past the edge” in QLabel",
        "overlapping: “Under” and “Over” in QLabel",
    ]
    page.close()


def test_direct_labels_neither_overlap_nor_leave_the_plot():
    assert spread([-5, 2, 3, 98, 99], 10, 0, 90) == [0, 10, 20, 80, 90]


def test_a_set_up_gives_the_same_run_and_layout_without_the_files_it_read(
    user, launch, tmp_path, monkeypatch
):
    small = {"generations": 6, "trials": 90}
    founders = cognarium.run("animats-demo", tmp_path / "founders", settings=small, seed=5)
    window = user.window
    user.choose("animats")
    user.set(**small, population=founders)
    user.seek(100)
    user.set(gain=2)
    user.seek(300)
    user.go_to(user.inspect(7).pages, "Weights")
    user.press(user.transport.speed, Key.Key_Home)
    user.projector.keep_settings(("gain",))
    user.projector.toggle()
    user.seek(200)
    save_as(monkeypatch, tmp_path / "Monday")
    user.setups.save()
    user.wait((tmp_path / "Monday.h5").exists)
    view, results = user.view.view(), user.seek(540).results
    window.close()
    shutil.rmtree(founders)

    other = launch(tmp_path / "Monday.h5")
    other.wait(lambda: other.request.stored and other.frame)
    assert other.settle().time == 200
    assert other.view.view() == view
    assert (view.speed, view.choices[0]) == ("1_trial_per_s", "weights")
    assert shown_settings(other) == ["gain"]
    assert other.seek(540).results == results
    other.click(other.transport.reset)
    assert other.seek(540).results == results


def test_a_set_up_is_refused_while_a_setting_waits_for_a_restart(user):
    user.seek(10)
    user.set(agents=9)
    user.setups.save()
    assert "Press Reset" in user.message


def test_a_chart_is_copied_and_a_canvas_saved_at_twice_their_size(user, tmp_path, monkeypatch):
    window = user.window
    user.seek(5000)
    chart, canvas = user.watch_tab.curves.views[0], user.watch_tab.canvas
    save_as(monkeypatch, tmp_path / "slide")
    for widget, words in ((chart, "Copy the chart"), (canvas, "Save the canvas as PNG…")):
        menu = user.capture.menu_at(widget.mapTo(window, widget.rect().center()))
        {action.text(): action for action in menu.actions()}[words].trigger()
    assert QApplication.clipboard().image().size() == chart.size() * 2
    QApplication.clipboard().clear()
    user.wait((tmp_path / "slide.png").exists)
    assert QImage(tmp_path / "slide.png").size() == canvas.size() * 2
    with Image.open(tmp_path / "slide.png") as picture:
        assert (0, 0x72, 0xB2) in {colour for _, colour in picture.convert("RGB").getcolors(2**24)}


def test_a_recording_lasts_until_pause_and_can_be_saved_elsewhere(user, tmp_path, monkeypatch):
    capture = user.capture
    user.settle()
    save_as(monkeypatch, tmp_path / "absent" / "film.gif")
    capture.record(user.watch_tab.canvases)
    user.wait(lambda: len(capture.video.frames) > 3)
    video = capture.video
    user.click(user.transport.run)
    user.wait(lambda: "could not be saved" in user.message)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "film"), ""))
    user.click(user.rescues.offer)
    user.wait((tmp_path / "film.gif").exists)
    with Image.open(tmp_path / "film.gif") as made:
        assert (made.size, made.n_frames) == (video.size, len(video.frames))


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
def test_a_film_that_ffmpeg_refuses_is_explained(tmp_path):
    video = Video((1, 1))  # cropping to even sides leaves nothing
    video.add(bytes(4), length=200_000)
    with pytest.raises(InputError, match=r"ffmpeg failed: \S"):
        save_video(video, tmp_path / "film.mp4")


@pytest.mark.parametrize("suffix", [".gif", ".webp", ".mp4"])
def test_a_film_keeps_its_pictures_and_their_times(suffix, tmp_path):
    if suffix == ".mp4" and not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg is not installed")
    video, greys, path = Video((33, 21)), [0, 0, 0, 120, 240], tmp_path / f"film{suffix}"
    for grey in greys:
        video.add(bytes([grey, grey, grey, 255]) * 33 * 21)
    save_video(video, path)
    if suffix == ".mp4":
        command = ["ffmpeg", "-i", path, "-s", "1x1", "-f", "rawvideo", "-pix_fmt", "gray", "-"]
        seen = list(subprocess.run(command, capture_output=True, check=True).stdout)
    else:
        with Image.open(path) as made:
            seen = []
            for number in range(made.n_frames):
                made.seek(number)
                seen += [made.convert("L").getpixel((0, 0))] * (made.info["duration"] // FRAME_MS)
    np.testing.assert_allclose(seen, greys, atol=3 * (suffix == ".mp4"))
