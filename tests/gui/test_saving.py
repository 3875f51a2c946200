from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QFileDialog, QWidget

from cognarium.gui.widgets.saving import ask_where


def test_saving_starts_in_the_documents_and_then_where_it_last_went(qtbot, tmp_path, monkeypatch):
    starts, stick = [], tmp_path / "stick"

    def choose(parent, title, start, kinds):
        starts.append(Path(start))
        return str(stick / "mine.png"), ""

    stick.mkdir()
    qtbot.addWidget(window := QWidget())
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: tmp_path)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", choose)
    for _ in range(2):
        ask_where(window, "picture", {".png": "PNG"})
    stick.rmdir()
    ask_where(window, "picture", {".png": "PNG"})
    assert starts == [tmp_path / "picture", stick / "picture", tmp_path / "picture"]
