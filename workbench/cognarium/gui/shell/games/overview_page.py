"""A group in one sentence and one large chart, with the lecturer's choice of what it holds."""

import functools

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from cognarium.core.games.merging import Group
from cognarium.core.games.overview import ClassOverview, Viewing, overview_of
from cognarium.gui.services.jobs import Job, Latest
from cognarium.gui.services.services import Services
from cognarium.gui.shell.games.page import LargeLabel
from cognarium.gui.widgets.charts.figure_view import FigureView
from cognarium.gui.widgets.parts import (
    ALARM,
    Picker,
    boxed,
    column,
    label,
    note,
    on_paper,
    row,
    say,
)

WORKING = "Working out the comparisons…"


class OverviewPage(QWidget):
    """Leads the class's page. No code name shows on it until the lecturer picks one."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._working, self._on_error = Latest(services.jobs), services.messages.show_error
        self._group: Group | None = None
        self._asked = Viewing()
        self.shown: ClassOverview | None = None
        self.sentence, self._caution = LargeLabel("", 1.5), note(role=ALARM)
        self.figure = FigureView(0, services.exporter.save_figure)
        self.figure.charts.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.players, self.lone_player = Picker("Players to show", 20), Picker("One player", 14)
        self.rivals = QPushButton("Compare with")
        self.rivals.setMenu(QMenu(self.rivals))
        choices = (label("Show"), self.players, self.rivals, label("Lay over it"), self.lone_player)
        self._choices = boxed(row(*choices, 1))
        layout = column(self.sentence, self._caution, self.figure, self._choices, margin=14)
        layout.setStretchFactor(self.figure, 1)
        self.setLayout(layout)
        on_paper(self)
        self.players.activated.connect(lambda: self._ask(players=self.players.currentData()))
        self.lone_player.activated.connect(self._on_lone_player)

    def show_group(self, group: Group | None, advice: str) -> None:
        """The choice of curves stays while the game does."""
        is_same_game = group and self._group and group.game is self._group.game
        self._asked = self._asked._replace(lone_player=None) if is_same_game else Viewing()
        self._group, self.shown = group, None
        self._working.cancel()
        self.sentence.setText("")
        self.figure.show_figure(WORKING if group else advice)
        self._choices.hide()
        say(self._caution, f"⚠ {group.caution}" if group and group.caution else "")
        if group:
            names = {str(place): each.code_name for place, each in enumerate(group.members)}
            self.lone_player.offer({"": "No player"} | names)
            self._ask()

    def _ask(self, **changes: object) -> None:
        assert self._group
        self._asked = self._asked._replace(**changes)  # type: ignore[arg-type]
        work = functools.partial(overview_of, self._group.game, self._group.models, self._asked)
        self._working.start(Job(work, self._show, self._on_error))

    def _on_lone_player(self, place: int) -> None:
        assert self._group
        member = self._group.members[place - 1]
        self._ask(lone_player=(member.code_name, member.model) if place else None)

    def _on_rivals(self) -> None:
        actions = self.rivals.menu().actions()
        self._ask(rivals=tuple(each.data() for each in actions if each.isChecked()))

    def _show(self, overview: ClassOverview) -> None:
        self.shown, menu = overview, self.rivals.menu()
        self.sentence.setText(overview.sentence)
        self.figure.show_figure(overview.figure)
        with QSignalBlocker(self.players):
            self.players.offer(dict(overview.player_choices), overview.viewing.players)
        menu.clear()
        for key, name in overview.rival_choices.items():
            action = menu.addAction(name, self._on_rivals)
            action.setData(key)
            action.setCheckable(True)
            action.setChecked(key in (overview.viewing.rivals or ()))
        self._choices.show()
