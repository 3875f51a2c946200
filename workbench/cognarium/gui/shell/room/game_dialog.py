"""Choosing a game and its options, for a room or for a web page."""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import cast

from PySide6.QtWidgets import QDialog, QFileDialog, QStackedWidget, QWidget

from cognarium.core.base.errors import InputError, explain
from cognarium.core.experiment import Catalogue
from cognarium.core.games.game import Game, GameSettings
from cognarium.core.games.hand_outs import read_hand_out
from cognarium.gui.services.jobs import Job
from cognarium.gui.services.services import Services
from cognarium.gui.shell.games.options_form import OptionsForm
from cognarium.gui.widgets.parts import Picker, button, column, note, remark, row

WIDTH = 460
HINT = "Anyone who sees this screen can read the options. A hand-out's are not shown."


class GameDialog(QDialog):
    """`use` gets the choice. If it raises `InputError`, the dialog stays and says why."""

    def __init__(
        self,
        owner: QWidget,
        title: str,
        games: Iterable[Game],
        catalogue: Catalogue,
        services: Services,
        use: Callable[[Game, GameSettings], None],
    ) -> None:
        super().__init__(owner)
        self.setWindowTitle(title)
        self._games, self._catalogue, self._jobs, self._use = (
            list(games),
            catalogue,
            services.jobs,
            use,
        )
        self.picker, self._forms = Picker("Game", 20), QStackedWidget()
        self.picker.offer({game.name: game.title for game in self._games})
        self.picker.currentIndexChanged.connect(self._forms.setCurrentIndex)
        for game in self._games:
            self._forms.addWidget(OptionsForm(game, services.consent))
        self.remark = note(HINT)
        self.hand_out = button("Use a hand-out…", self._on_hand_out)
        self.accept_button = button("Use these options", self._on_accepted)
        self.accept_button.setDefault(True)
        buttons = row(self.hand_out, 1, button("Cancel", self.reject), self.accept_button)
        self.setLayout(column(self.picker, self._forms, self.remark, buttons, margin=12))
        self.setMinimumWidth(WIDTH)

    @property
    def form(self) -> OptionsForm:
        return cast(OptionsForm, self._forms.currentWidget())

    def ask(self) -> None:
        remark(self.remark, "", HINT)
        self.open()

    def _on_accepted(self) -> None:
        if settings := self.form.settings:
            self._try((self._games[self.picker.currentIndex()], settings))
        else:
            remark(self.remark, "Correct the option that is marked above.")

    def _on_hand_out(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "Open a hand-out", "", "Hand-outs (*.toml)")[
            0
        ]:
            work = functools.partial(read_hand_out, Path(path), self._catalogue)
            self._jobs.start(Job(work, self._try, self._on_refused))

    def _try(self, chosen: tuple[Game, GameSettings]) -> None:
        try:
            self._use(*chosen)
        except InputError as error:
            self._on_refused(error)
        else:
            self.accept()

    def _on_refused(self, error: Exception) -> None:
        remark(self.remark, f"{explain(error).removesuffix('.')}.")
