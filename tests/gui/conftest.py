import gc

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings, Qt, QThread
from PySide6.QtWidgets import QApplication

from cognarium.core.rooms import addresses
from cognarium.gui.app import make_window
from tests.gui.user import User


@pytest.fixture(autouse=True, scope="module")
def leave_old_objects_uncollected():
    """Searching all that pytest and numba hold, after every test, would take longer than most."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def collect_in_the_gui_thread():
    """As the application does: Qt's objects must not be collected in a worker."""
    gc.disable()
    yield
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    gc.enable()


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """A room that a test opens must listen nowhere else."""
    monkeypatch.setattr(addresses, "networks", lambda: [addresses.Interface("127.0.0.1", "lo")])


@pytest.fixture
def launch(qtbot, tmp_path):
    """Opens a window. A test fails if one leaves a thread running or a window showing.

    It starts in the workbench on the first preset, unless it `recalls` as the application does.
    """
    users = []

    def launch(path=None, recalls=False):
        preferences = QSettings(str(tmp_path / "preferences.ini"), QSettings.Format.IniFormat)
        window = make_window(preferences)
        users.append(User(qtbot, window))
        window.setWindowState(Qt.WindowState.WindowNoState)  # a small screen would maximise it
        window.resize(1280, 720)
        if recalls:
            users[-1].visits.recall(has_path=path is not None)
        with qtbot.waitExposed(window):
            window.show()
        window.start(path)
        return users[-1]

    yield launch
    for user in users:
        user.rescues.waiting.clear()  # or it would ask
        user.window.close()
        assert not any(QThread.isRunning(job) for job in user.jobs.running)
        user.window.deleteLater()
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]


@pytest.fixture
def user(launch):
    return launch()
