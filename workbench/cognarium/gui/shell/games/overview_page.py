"""A group in one sentence and one large chart, with the lecturer's choice of what it holds."""

import functools

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from cognarium.core.games.merging import Group
from cognarium.core.games.overview import ClassOverview, Viewing, overview_of
from cognarium.gui.services.jobs import Job, Latest
from cognarium.gui.services.services import Services
from cognarium.gui.shell.games.page import LargeLabel
from cognarium.gui.widgets.charts.chart_view import ChartView
from cognarium.gui.widgets.parts import Picker, boxed, button, column, note, on_paper, row, tooltip
from cognarium.gui.widgets.saving import ExportControls

WORKING = "Working out the comparisons…"


class OverviewPage(QWidget):
    """Leads the class's page. No code name shows on it until the lecturer picks one."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._working, self._on_error = Latest(services.jobs), services.messages.show_error
        self._exporter = services.exporter
        self._group: Group | None = None
        self._asked = Viewing()
        self.shown: ClassOverview | None = None
        self.sentence, self._caption = LargeLabel("", 1.5), note()
        self.chart = ChartView()
        save_data = self.chart.save_data  # moved below, which leaves its row to the chart
        save = button("Save figure…", self._on_save_figure)
        self.players, self.lone_player = Picker("Players to show", 18), Picker("One player", 16)
        self.rivals = QPushButton("Compare with")
        self.rivals.setMenu(QMenu(self.rivals))
        self.lone_player.setToolTip(tooltip("Lay one player's curve over the others."))
        saving = ExportControls(save_data, save)
        self._choices = boxed(row(self.players, self.lone_player, self.rivals, 1, saving))
        layout = column(self.sentence, self.chart, self._caption, 0, self._choices, margin=10)
        layout.setStretchFactor(self.chart, 1)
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
        self._caption.setText(WORKING if group else advice)
        self.chart.hide()
        self._choices.hide()
        if group:
            names = {str(place): each.code_name for place, each in enumerate(group.members)}
            self.lone_player.offer({"": "No single player"} | names)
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

    def _on_save_figure(self) -> None:
        if self.shown:
            self._exporter.save_figure(self.shown.figure)

    def _on_rivals(self) -> None:
        actions = self.rivals.menu().actions()
        self._ask(rivals=tuple(each.data() for each in actions if each.isChecked()))

    def _show(self, overview: ClassOverview) -> None:
        assert self._group
        self.shown, menu = overview, self.rivals.menu()
        self.sentence.setText(overview.sentence)
        self.chart.show_chart(overview.figure.charts[0])
        self.chart.show()
        self._caption.setText(f"{overview.figure.caption} {self._group.caution}")
        with QSignalBlocker(self.players):
            self.players.offer(dict(overview.player_choices), overview.viewing.players)
        self.players.setVisible(len(overview.player_choices) > 1)
        menu.clear()
        for key, name in overview.rival_choices.items():
            action = menu.addAction(name, self._on_rivals)
            action.setData(key)
            action.setCheckable(True)
            action.setChecked(key in (overview.viewing.rivals or ()))
        self._choices.show()
