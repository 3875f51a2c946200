"""Projector mode: the whole screen, large type, and keys for a clicker."""

import functools
from collections.abc import Callable

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtGui import QFont, QKeySequence, QScreen, QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from cognarium.core.playback.view_state import Main
from cognarium.gui.shell.columns import Columns
from cognarium.gui.shell.controls.settings_panel import SettingsPanel
from cognarium.gui.shell.controls.transport import Transport
from cognarium.gui.shell.pages import Pages
from cognarium.gui.shell.watch.tab import WatchTab

TYPE_PIXELS, SMALL_SCREEN = 20, 720  # type is so many pixels high on a screen that high
PANEL_KEYS: dict[str, Main] = {"1": "canvas", "2": "curves", "3": "inspector"}
USUAL_SETTINGS = 3
KEYS_HELP = """\
Right or Page Down goes to the next step, and Left or Page Up goes back.
Space, B or the full stop runs or pauses. With Shift, Right and Left step through the run.
Up and Down change the speed, and C shows the next curve.
1, 2 and 3 fill the screen with the canvas, the curves or the inspector.
F fills it with the step's main picture. The same key puts things back.
S shows every setting that applies at once."""


def font_of(pixels: float, widget: QWidget) -> QFont:
    font, screen = QFont(), widget.screen()
    pixels *= max(min(screen.size().height(), screen.size().width() * 9 / 16) / SMALL_SCREEN, 1)
    font.setPointSizeF(max(pixels * 72 / widget.logicalDpiY(), QApplication.font().pointSizeF()))
    return font


class Projector(QObject):
    """Turns projector mode on and off, and chooses its main picture and its settings."""

    turned = Signal(bool)  # for the window to change its type and its bars
    lesson_moved = Signal(int)  # by so many steps

    def __init__(
        self,
        pages: Pages,
        columns: Columns,
        panel: SettingsPanel,
        transport: Transport,
        watch_tab: WatchTab,
    ) -> None:
        super().__init__(pages)
        self._pages, self._columns, self._panel = pages, columns, panel
        self._transport, self._watch_tab = transport, watch_tab
        self.is_on = self.has_lesson = False
        self.settings: tuple[str, ...] | None = None  # None leaves the choice to `kept`
        self._pointed_at = ""
        self.main: Main = ""  # that of the lesson's step
        self._asked_for: Main = ""  # by the lecturer, in its place
        self._fills = self._shows_live = self._inspected_before = False
        self._state_before = Qt.WindowState.WindowNoState
        self._geometry_before: QByteArray | None = None  # if it has gone to another screen
        self.menu = QMenu("Settings on the &projector", pages.window())
        self.menu.aboutToShow.connect(self._fill_menu)
        self.keys: dict[tuple[str, ...], Callable[[], object]] = {
            ("Space", "B", "."): self._run_or_pause,  # a clicker's third button
            ("Right", "PgDown"): lambda: self._move(1),
            ("Left", "PgUp"): lambda: self._move(-1),
            ("Shift+Right",): transport.step.click,
            ("Shift+Left",): transport.back.click,
            ("Up",): lambda: transport.change_speed(1),
            ("Down",): lambda: transport.change_speed(-1),
            ("C",): watch_tab.next_curve,
            ("S",): self._toggle_live,
            **{(key,): functools.partial(self.fill, part) for key, part in PANEL_KEYS.items()},
            ("F",): self._fill_with_main,
        }
        keys = {**self.keys, ("Esc",): self._escape}
        self._shortcuts = [QShortcut(pages.window()) for _ in keys]
        for shortcut, (names, action) in zip(self._shortcuts, keys.items(), strict=True):
            shortcut.setKeys([QKeySequence(name) for name in names])
            shortcut.activated.connect(action)
        self._enable_keys()
        pages.changed.connect(self._enable_keys)
        transport.settings_toggled.connect(self._toggle_live)
        columns.tabs.currentChanged.connect(self._on_tab)
        columns.right.currentChanged.connect(self.show_settings)
        columns.inspectors.wanted.connect(self._on_agent_picked)

    def _enable_keys(self) -> None:
        """A game needs the arrows for itself."""
        for shortcut in self._shortcuts[:-1]:
            shortcut.setEnabled(self.is_on and self._pages.shows_workbench)
        self._shortcuts[-1].setEnabled(self.is_on)

    def _run_or_pause(self) -> None:
        if not self._transport.controls.isHidden():
            self._transport.run_button.click()

    def _escape(self) -> None:
        if (self._fills or self._shows_live) and self._pages.shows_workbench:
            self.keep_main(self.main)
        else:
            self.turn(False)

    def keep_main(self, main: Main) -> None:
        self.main, self._asked_for = main, ""
        self._fills = self._shows_live = False
        self.show_settings()

    def fill(self, part: Main) -> None:
        """Give it the whole screen, or if it has that, put things back."""
        if not self.is_on:
            return
        if self._fills and self._asked_for == part:
            if part == "inspector" and not self._inspected_before:
                self._columns.inspect(False)
            self.keep_main(self.main)
            return
        self._columns.tabs.show_tab("watch")
        if part == "inspector":
            self._inspected_before = self._columns.inspects
            self._columns.inspect(True)
        self._asked_for, self._fills, self._shows_live = part, True, False
        self.show_settings()

    def _fill_with_main(self) -> None:
        """Whatever is beside the words, which may be a figure or a tab."""
        if self._fills:
            self.keep_main(self.main)
        elif self.is_on and self.main != "words":
            self._fills, self._shows_live = True, False
            self.show_settings()

    def _toggle_live(self) -> None:
        self._shows_live, self._fills = not self._shows_live, False
        self.show_settings()

    def _on_tab(self) -> None:
        self.keep_main("" if self.main == "words" else self.main)

    def _on_agent_picked(self) -> None:
        if self.is_on and (self._asked_for or self.main or self.has_lesson):
            self._asked_for = "inspector"
            self.show_settings()

    def _move(self, by: int) -> None:
        if self.has_lesson:
            self.lesson_moved.emit(by)
        else:
            (self._transport.step if by > 0 else self._transport.back).click()

    def toggle(self) -> None:
        self.turn(not self.is_on)

    def turn(self, on: bool, screen: QScreen | None = None) -> None:
        """It fills `screen`, or else the one that the window is on."""
        if on == self.is_on:
            return
        window, self.is_on = self._pages.window(), on
        if on:
            self._state_before, self._geometry_before = window.windowState(), None
        if on and screen:
            self._geometry_before = window.saveGeometry()
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.setScreen(screen)
            window.setGeometry(screen.availableGeometry())
        self.turned.emit(on)
        self._transport.show_briefly(on)
        self._enable_keys()
        window.setWindowState(Qt.WindowState.WindowFullScreen if on else self._state_before)
        if not on and self._geometry_before:
            window.restoreGeometry(self._geometry_before)
        self.keep_main(self.main)
        self._columns.project(on)
        if self._pages.shows_workbench:
            self._transport.run_button.setFocus()

    def keep_settings(self, names: tuple[str, ...] | None, pointed_at: str = "") -> None:
        self.settings, self._pointed_at = names, pointed_at
        self.show_settings()

    @property
    def _kept(self) -> list[str]:
        """Unless some were chosen: none beside a lesson or an inspector, or else the first few."""
        fields = list(self._panel.form.fields)
        if self.settings is not None and set(self.settings) <= set(fields):
            return list(self.settings)
        return [] if self.has_lesson or self._columns.inspects else fields[:USUAL_SETTINGS]

    def show_settings(self) -> None:
        """And the main picture, which has the room that they leave."""
        main, names = self._asked_for or self.main, [*self._kept, self._pointed_at]
        if self._shows_live:
            form = self._panel.form
            names += [name for name, field in form.fields.items() if field.setting.live]
        elif main == "words":
            names = []
        self._panel.show_only(names if self.is_on or main == "words" else None)
        self._watch_tab.show_only(self._watched_part(main) if self.is_on else "")
        has_run = self._columns.tabs.current not in ("", "people") or not self.is_on
        self._transport.controls.setVisible(has_run and main != "words")
        self._columns.show_main(main, self._fills)

    def _watched_part(self, main: Main) -> str:
        """Beside an inspector there is no room for curves."""
        return main or "canvas" * self._columns.inspects

    def _fill_menu(self) -> None:
        self.menu.clear()
        for name, field in self._panel.form.fields.items():
            action = self.menu.addAction(field.setting.label)
            action.setCheckable(True)
            action.setChecked(name in self._kept)
            toggled = tuple(sorted({*self._kept} ^ {name}))
            action.triggered.connect(lambda _=False, names=toggled: self.keep_settings(names))
