"""How often the curves are redrawn while the beta slider is dragged."""

import itertools
import time

import numpy as np
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from cognarium.experiments.rps.people.task import TASK
from cognarium.experiments.rps.settings import RpsSettings
from cognarium.gui.services.services import Services
from cognarium.gui.shell.people.slider_page import SliderPage
from tests.benchmarks._desktop import idle
from tests.benchmarks.rps import NO_GAMES, fetched_moves

DRAG_S, MOUSE_MS = 4, 8


class Paints(QObject):
    """The moments at which new curves were painted."""

    def __init__(self, tab):
        super().__init__()
        self.tab, self.curves, self.times = tab, tab.curves, []
        tab.view.plot.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and self.tab.curves is not self.curves:
            self.curves = self.tab.curves
            self.times.append(time.perf_counter())
        return False


def report():
    if (moves := fetched_moves()) is None:
        print(NO_GAMES)
        return
    application = QApplication.instance() or QApplication([])
    owner = QWidget()
    tab = SliderPage(services := Services(owner))
    # Nobody has played this bot, so the page takes all the games.
    tab.show_settings(settings := RpsSettings(bot="bot_prev_move"))
    tab.show_choices(TASK, TASK.usual_data(settings, services.consent))
    tab.resize(900, 700)
    tab.show()
    while tab.busy:
        idle(0.05)
    last = tab.slider.maximum()
    stops = itertools.cycle([*range(last), *range(last, 0, -1)])
    paints, mouse = Paints(tab), QTimer(interval=MOUSE_MS)
    mouse.timeout.connect(lambda: tab.slider.setValue(next(stops)))
    mouse.start()
    idle(DRAG_S)
    mouse.stop()
    services.jobs.close()
    tab.close()
    gaps = np.diff(paints.times)
    print(
        f"  A drag of {DRAG_S} s in a tab of 900 × 700, on {application.platformName()}, replaying "
        f"{len(moves)} games for each update:\n  {1 / gaps.mean():.0f} updates painted a second, "
        f"with 95% of the gaps under {1000 * np.percentile(gaps, 95):.0f} ms."
    )
