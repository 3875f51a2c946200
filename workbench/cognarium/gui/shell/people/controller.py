"""The People tabs, one for each experiment that has people, and the ways into and out of them."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from cognarium.core.base.errors import InputError
from cognarium.core.base.values import Value
from cognarium.core.experiment import Catalogue, Experiment
from cognarium.core.games.game import Games
from cognarium.core.games.merging import Class
from cognarium.core.people.task import OpenedTable
from cognarium.core.studies.study import Study
from cognarium.gui.services.services import Services
from cognarium.gui.shell.people.tab import PeopleTab

if TYPE_CHECKING:
    from cognarium.core.fitting.folder import FitFolder


class PeopleController(QObject):
    """Each tab is made when it is first asked for, and keeps its data and its fit from then on."""

    wanted = Signal(str)  # the experiment whose tab is to be shown
    replay_asked = Signal(object)  # a Study of one run
    changed = Signal()  # a fit in the library

    def __init__(self, experiments: Catalogue, games: Games, services: Services) -> None:
        super().__init__(services.jobs)
        self._experiments, self._games, self._services = experiments, games, services
        self.tabs: dict[str, PeopleTab] = {}

    def tab_for(self, experiment: Experiment) -> PeopleTab:
        if experiment.name not in self.tabs:
            self.tabs[experiment.name] = tab = PeopleTab(experiment, self._games, self._services)
            tab.persons.replay_ready.connect(self._on_replay)
            tab.fitting.read.connect(self._on_read)
        return self.tabs[experiment.name]

    def _on_read(self) -> None:
        if any(tab.fitting.folder for tab in self.tabs.values()):
            self.changed.emit()

    def _shown(self, experiment: Experiment) -> PeopleTab:
        self.wanted.emit(experiment.name)
        return self.tab_for(experiment)

    def show_table(self, experiment: Experiment, opened: OpenedTable) -> None:
        self._shown(experiment).show_table(opened)

    def show_fit(self, folder: "FitFolder") -> None:
        self._shown(folder.experiment).show_fit(folder)

    def experiment_of_game(self, game: str) -> Experiment | None:
        return next(
            (it for it in self._experiments.values() if it.people and it.people.game == game), None
        )

    def show_class(self, game: str, merged: Class) -> None:
        if experiment := self.experiment_of_game(game):
            self._shown(experiment).open_class(merged)

    def is_running(self, path: Path) -> bool:
        return any(tab.fitting.is_running(path) for tab in self.tabs.values())

    def _on_replay(self, folder: "FitFolder", settings: Mapping[str, Value], title: str) -> None:
        """A fit vouches for its own files, to be read. Code still needs the user's agreement."""
        try:
            study = Study.design(folder.experiment, settings, title=title)
        except InputError as error:
            self._services.messages.show_error(error)
            return
        self._services.consent.allow_within(folder.path, study.paths())
        self.replay_asked.emit(study)
