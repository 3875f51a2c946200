"""The menu bar, which also gives every command its key."""

import functools
from collections.abc import Callable
from importlib import metadata
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from cognarium.core.lessons.reading import shipped_lessons
from cognarium.gui.widgets.theme import THEMES

if TYPE_CHECKING:
    from cognarium.gui.shell.window import Window

THEME_LABELS = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}


def add(menu: QMenu, text: str, keys: str, action: Callable[[], object]) -> QAction:
    """The window holds the action too, so that its key works while the menus are hidden."""
    added = menu.addAction(text, QKeySequence(keys))
    added.triggered.connect(lambda: action())
    owner: QWidget = menu
    while above := owner.parentWidget():
        owner = above
    owner.addAction(added)
    return added


def keep_to_workbench(window: "Window", actions: list[QAction]) -> None:
    """These would act on a run that is out of sight while a game or a class has the window."""

    def enable() -> None:
        for action in actions:
            action.setEnabled(window.shows_workbench)

    window.page_changed.connect(enable)


def add_menus(window: "Window") -> None:
    bar, transport = window.menuBar(), window.transport
    menu = bar.addMenu("&File")
    add(menu, "&Open a file…", "Ctrl+O", window.on_open_file)
    add(menu, "Open a study &folder…", "Ctrl+Shift+O", window.on_open_folder)
    saving = [
        add(menu, "&Save the run, to continue later", "Ctrl+S", window.watch.save),
        add(menu, "Save the set-up and &layout…", "Ctrl+Shift+S", window.setups.save),
    ]
    keep_to_workbench(window, saving)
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
    keep_to_workbench(window, menu.actions())
    menu.addAction(window.runs.sequel)

    menu, panels, inspectors = bar.addMenu("&Inspect"), window.panels, window.inspectors
    add(menu, "Show or hide the &inspector", "Ctrl+I", lambda: panels.inspect(not panels.inspects))
    add(menu, "&Next agent", "Ctrl+N", lambda: inspectors.move_on(1))
    add(menu, "P&revious agent", "Ctrl+Shift+N", lambda: inspectors.move_on(-1))
    add(menu, "&Pin or unpin", "Ctrl+P", inspectors.toggle_pin)
    keep_to_workbench(window, menu.actions())

    add_lessons(bar.addMenu("&Lessons"), window)
    bar.addMenu(window.desk.menu)
    add_slides(bar.addMenu("&Slides"), window)

    menu = bar.addMenu("&View")
    for index in range(window.tabs.count()):
        show = lambda index=index: window.tabs.setCurrentIndex(index)  # noqa: E731
        add(menu, window.tabs.tabText(index), f"Ctrl+{index + 1}", show)
    add(menu, "The experiment's own tab", "Ctrl+4", lambda: window.tabs.setCurrentIndex(3))
    add(menu, "Show or hide the s&ettings", "Ctrl+E", panels.toggle_setup)
    add(menu, "One &curve at a time, none, or all", "Ctrl+K", window.watch_tab.next_curve)
    keep_to_workbench(window, menu.actions())
    menu.addSeparator()
    add(menu, "Projector &mode", "F5", window.projector.toggle)
    menu.addMenu(window.projector.menu)
    add_themes(menu.addMenu("&Theme"), window)

    menu = bar.addMenu("&Help")
    add(menu, "&Manual", "F1", window.show_manual)
    add(menu, "&About Cognarium", "", lambda: show_about(window))


def add_lessons(menu: QMenu, window: "Window") -> None:
    director = window.director
    for path, title in shipped_lessons().items():
        add(menu, title, "", functools.partial(director.open, path))
    menu.addSeparator()
    add(menu, "&Open a lesson…", "Ctrl+L", director.on_open)
    first = len(menu.actions())
    add(menu, "&Next step", "Alt+Right", lambda: director.move(1))
    add(menu, "&Previous step", "Alt+Left", lambda: director.move(-1))
    add(menu, "&Save a copy to edit…", "", director.save_copy)
    add(menu, "&Read its file again", "Ctrl+Shift+L", director.read_again)
    add(menu, "&Close the lesson", "", director.close)
    for action in menu.actions()[first:]:
        action.setEnabled(False)
        director.opened.connect(action.setEnabled)


def add_slides(menu: QMenu, window: "Window") -> None:
    slides, tab = window.slides, window.watch_tab
    slides.offer(menu.addMenu("&Copy a picture"), slides.copy)
    slides.offer(menu.addMenu("&Save a picture"), slides.save)
    menu.addSeparator()
    recording = [
        add(menu, "Record the c&anvas", "", lambda: slides.record(tab.canvases)),
        add(menu, "&Record the canvas and curves", "F9", lambda: slides.record(tab)),
        add(menu, "Record the whole &window", "", lambda: slides.record(window.body)),
    ]
    keep_to_workbench(window, recording)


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
