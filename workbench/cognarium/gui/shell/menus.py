"""The menu bar, which also gives every command its key."""

import functools
from collections.abc import Callable
from importlib import metadata
from typing import TYPE_CHECKING

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from cognarium.gui.widgets.theme import THEMES

if TYPE_CHECKING:
    from cognarium.gui.shell.window import Window

THEME_LABELS = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}


def add(menu: QMenu, text: str, keys: str, action: Callable[[], object]) -> None:
    menu.addAction(text, QKeySequence(keys)).triggered.connect(lambda: action())


def add_menus(window: "Window") -> None:
    bar, transport = window.menuBar(), window.transport
    menu = bar.addMenu("&File")
    add(menu, "&Open a run or study file…", "Ctrl+O", window.on_open_file)
    add(menu, "Open a study &folder…", "Ctrl+Shift+O", window.on_open_folder)
    add(menu, "&Save the run, to continue later", "Ctrl+S", window.watch.save)
    menu.addSeparator()
    for experiment in window.catalogue.values():
        if download := experiment.download:
            fetch = functools.partial(window.fetcher.fetch, download, None)
            add(menu, f"&Download {download.label}", "", fetch)
    menu.addSeparator()
    add(menu, "&Quit", "Ctrl+Q", window.close)

    menu = bar.addMenu("&Run")
    add(menu, "&Run or pause", "Ctrl+R", lambda: transport.run_button.click())
    add(menu, "&Step", "Ctrl+T", transport.step.click)
    add(menu, "Step &back", "Ctrl+Shift+T", transport.back.click)
    add(menu, "R&eset", "Ctrl+Shift+R", transport.reset.click)
    menu.addSeparator()
    speed = transport.speed
    add(menu, "&Faster", "Ctrl+Up", lambda: speed.setValue(speed.value() + 1))
    add(menu, "S&lower", "Ctrl+Down", lambda: speed.setValue(speed.value() - 1))
    menu.addSeparator()
    menu.addAction(window.runs.sequel)

    menu, panels, inspectors = bar.addMenu("&Inspect"), window.panels, window.inspectors
    add(menu, "Show or hide the &inspector", "Ctrl+I", lambda: panels.inspect(not panels.inspects))
    add(menu, "&Next agent", "Ctrl+N", lambda: inspectors.move_on(1))
    add(menu, "P&revious agent", "Ctrl+Shift+N", lambda: inspectors.move_on(-1))
    add(menu, "&Pin or unpin", "Ctrl+P", inspectors.toggle_pin)

    bar.addMenu(window.desk.menu)

    menu = bar.addMenu("&View")
    for index in range(window.tabs.count()):
        show = lambda index=index: window.tabs.setCurrentIndex(index)  # noqa: E731
        add(menu, window.tabs.tabText(index), f"Ctrl+{index + 1}", show)
    add(menu, "Show or hide the s&ettings", "Ctrl+E", panels.toggle_setup)
    add_themes(menu.addMenu("&Theme"), window)

    add(bar.addMenu("&Help"), "&About Cognarium", "", lambda: show_about(window))


def add_themes(menu: QMenu, window: "Window") -> None:
    group = QActionGroup(menu)
    for name in THEMES:
        action = menu.addAction(THEME_LABELS[name])
        action.setCheckable(True)
        action.setData(name)
        action.setChecked(name == window.preferences.value("theme", "system"))
        group.addAction(action)

    def on_chosen() -> None:
        window.preferences.setValue("theme", group.checkedAction().data())
        window.follow_theme()

    group.triggered.connect(on_chosen)


def show_about(window: "Window") -> None:
    about = metadata.metadata("cognarium")
    words = f"Cognarium {about['Version']}\n\n{about['Summary']}."
    QMessageBox.about(window, "About Cognarium", words)
