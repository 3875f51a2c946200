"""Remake the manual's pictures from the real window. It needs a display of 1280 × 720 or more,
and the fetched games.

.launcher/env/bin/python packaging/make_screenshots.py
"""

import gc
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QApplication

import cognarium
from cognarium.core.lessons.reading import shipped_lessons
from cognarium.core.output.video import Video, save_video
from cognarium.core.playback.view_state import View
from cognarium.experiments.rps.data.fetching import fetched_path
from cognarium.gui.app import make_window
from cognarium.gui.shell.presenting.capture import picture_of
from cognarium.gui.shell.window import Window
from cognarium.gui.widgets.theme import apply_theme

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
VIDEO_SCALE, VIDEO_FRAMES, VIDEO_STRIDE, VIDEO_HOLD = 0.75, 40, 6, 4


def idle(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def wait_until(condition: Callable[[], object]) -> None:
    while not condition():
        idle(0.02)


def settle(window: Window) -> None:
    watch = window.workbench.run
    wait_until(lambda: watch.player.is_resting and watch.frame is watch.player.newest)
    idle(0.3)


def inspect(window: Window, preset: str, time: int, view: View) -> None:
    window.workbench.show_study(window.opener.presets[preset])
    window.view.show_outline(view)
    window.workbench.run.seek(time)
    settle(window)
    window.view.show_agents(view)
    settle(window)


def shoot(window: Window, name: str) -> None:
    window.statusBar().clearMessage()  # it may name a folder of this computer
    window.grab().save(str(PICTURES / f"{name}.png"))


def video(window: Window) -> None:
    size = window.size() * VIDEO_SCALE
    made = Video((size.width(), size.height()))
    for _ in range(VIDEO_FRAMES):
        picture = picture_of(window, VIDEO_SCALE)
        made.add(bytes(picture.constBits()), VIDEO_HOLD)
        assert window.workbench.run.snapshot
        window.workbench.run.seek(window.workbench.run.snapshot.time + VIDEO_STRIDE)
        settle(window)
    save_video(made, PICTURES / "tileworld.gif")


def photograph(window: Window, folder: Path) -> None:
    inspect(window, "tileworld-demo", 9000, View(agent="Agent 3"))
    video(window)
    inspect(window, "animats-demo", 2916 * 60 + 40, View(agent="The champion"))
    shoot(window, "animats")
    inspect(window, "rps-demo", 2 * 300 + 60, View(agent="Agent"))
    shoot(window, "rps")

    window.opener.open(cognarium.run("tileworld-paper", folder / "paper"))
    results = window.workbench.results.study
    wait_until(lambda: results.figures.views and not results.busy)
    settle(window)
    shoot(window, "results")

    window.opener.open(cognarium.fit(fetched_path(), folder / "fit", pooled=True))
    people = window.workbench.people.tabs["rps"]
    wait_until(people.comparison.isVisible)
    settle(window)
    shoot(window, "people")

    window.opener.open(next(iter(shipped_lessons())))
    wait_until(lambda: window.lessons.lesson)
    window.projector.turn(True)
    window.showNormal()
    window.resize(1280, 720)
    window.lessons.go_to(3, is_next=False)
    settle(window)
    shoot(window, "projector")


def main() -> None:
    application = QApplication([])
    gc.disable()  # Qt's objects must not be collected in a worker
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COGNARIUM_LIBRARY"] = f"{folder}/library"
        window = make_window(QSettings(f"{folder}/preferences.ini", QSettings.Format.IniFormat))
        apply_theme("light")
        window.showNormal()
        window.resize(1280, 720)
        window.start()
        try:
            photograph(window, Path(folder))
        finally:
            window.close()
    application.quit()


if __name__ == "__main__":
    main()
