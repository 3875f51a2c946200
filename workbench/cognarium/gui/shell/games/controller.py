"""The pages of the games and of a class."""

import functools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from cognarium.core.base.errors import InputError, suggestion
from cognarium.core.base.values import Value, quoted
from cognarium.core.games.game import Games
from cognarium.core.storage.opening import Opened
from cognarium.gui.services.services import Services
from cognarium.gui.shell.games.class_page import ClassPage
from cognarium.gui.shell.games.game_page import GamePage
from cognarium.gui.shell.games.page import FullPage
from cognarium.gui.shell.library.opener import Opener
from cognarium.gui.shell.library.panel import LibraryPanel
from cognarium.gui.shell.pages import Pages
from cognarium.gui.widgets.game_view import GameView


class GameController(QObject):
    """Gives the window to a game or a class. Each page is made when it is first asked for."""

    fit_asked = Signal(str, object)  # a game's name, and a Class

    def __init__(
        self,
        games: Games,
        views: Mapping[str, Callable[[], GameView]],
        pages: Pages,
        library: LibraryPanel,
        opener: Opener,
        services: Services,
    ) -> None:
        super().__init__(pages)
        self.games, self._views, self._pages = games, views, pages
        self._library, self._opener, self._services = library, opener, services
        self._fitted_games = {it.people.game for it in opener.catalogue.values() if it.people}
        self._game_pages: dict[str, GamePage] = {}
        self.page: FullPage | None = None  # the one that shows
        pages.changed.connect(self._on_page_changed)
        opener.game_read.connect(self._on_game_read)
        opener.class_chosen.connect(self._merge)

    def _game_page(self, name: str) -> GamePage:
        if name not in self.games:
            raise InputError(f"{quoted(name)} is not a game. {suggestion(name, self.games)}")
        if name not in self._game_pages:
            page = GamePage(self.games[name], self._views[name](), self._library, self._services)
            page.left.connect(self.leave)
            page.intro.resumed.connect(self._opener.open)
            self._game_pages[name] = page
        return self._game_pages[name]

    @functools.cached_property
    def _class_page(self) -> ClassPage:
        page = ClassPage(self.games, self._fitted_games, self._services)
        page.fit_asked.connect(self.fit_asked)
        page.left.connect(self.leave)
        return page

    def offer(
        self,
        game_name: str,
        settings: Mapping[str, Value] | None = None,
        is_handed_out: bool = False,
    ) -> None:
        """Show a game's instructions, with these options and the defaults for the rest.

        With none, they are as the user left them. Bad ones raise `InputError` and change nothing.
        """
        page = self._game_page(game_name)
        page.offer(settings, is_handed_out)
        self._show(page)
        page.intro.setFocus()

    def _merge(self, paths: Sequence[Path]) -> None:
        """Files that come late join the class on show. A folder is a class of its own."""
        joins = isinstance(self.page, ClassPage) and not any(path.is_dir() for path in paths)
        self._show(self._class_page)
        self._class_page.merge([*self._class_page.paths, *paths] if joins else paths)

    def _on_game_read(self, opened: Opened) -> None:
        name = opened.study.experiment.name
        if opened.recording is None:
            self.offer(name, opened.study.base, is_handed_out=True)
        else:
            self._show(page := self._game_page(name))
            page.play(opened)

    def _show(self, page: FullPage) -> None:
        self._pages.show_page(page)
        self.page = page

    def leave(self) -> None:
        self._pages.show_page()

    def _on_page_changed(self) -> None:
        if self.page and self._pages.currentWidget() is not self.page:
            page, self.page = self.page, None
            page.put_away()
