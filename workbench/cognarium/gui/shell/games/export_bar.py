"""Exporting a finished game under a code name."""

from PySide6.QtWidgets import QLineEdit, QWidget

from cognarium.core.base.errors import InputError
from cognarium.core.base.values import capitalised
from cognarium.core.games.game import Game, GameModel
from cognarium.core.games.handin import (
    SUFFIX,
    HandIn,
    file_stem,
    parse_code_name,
    suggest_code_name,
    write_hand_in,
)
from cognarium.gui.services.exporter import Exporter
from cognarium.gui.widgets.parts import button, enable, label, note, remark, row
from cognarium.gui.widgets.saving import ask_where

PRIVACY = "The file holds this name, the game's options and your moves. Do not use your real name."


class ExportBar(QWidget):
    """Asks for a code name, and saves the game for the lecturer."""

    def __init__(self, game: Game, exporter: Exporter) -> None:
        super().__init__()
        self._game, self._exporter = game, exporter
        self.model: GameModel | None = None
        self.name, self._remark = QLineEdit(), note(PRIVACY)
        self.name.setAccessibleName("Code name")
        self.name.textChanged.connect(self._on_typed)
        self.export = button("Export for the lecturer…", self._on_export, "export")
        self.export.setAutoDefault(True)
        self.name.returnPressed.connect(self.export.click)
        title = label("&Code name")
        title.setBuddy(self.name)
        layout = row(title, self.name, self.export, self._remark, margin=8)
        layout.setStretch(1, 1)
        layout.setStretch(3, 4)
        self.setLayout(layout)

    def show_game(self, model: GameModel) -> None:
        """A lab's next game keeps the name. The same game again may be someone else's."""
        is_next_game = self.model is not None and self.model.settings != model.settings
        self.model = model
        if not is_next_game:
            self.name.setText(suggest_code_name())
        self._on_typed()

    def _on_typed(self) -> None:
        problem = ""
        try:
            parse_code_name(self.name.text())
        except InputError as error:
            problem = str(error)
        enable(self.export, problem and f"{capitalised(problem)}.")
        attempt = self.model.attempt.number if self.model else 1
        later = f" It also says that this was attempt {attempt}." * (attempt > 1)
        remark(self._remark, problem, PRIVACY + later)

    def _on_export(self) -> None:
        assert self.model
        hand_in = HandIn(self.name.text(), self._game, self.model)
        if path := ask_where(self, file_stem(hand_in) + SUFFIX, {SUFFIX: "Exported game"}):
            self._exporter.write(path, lambda: write_hand_in(path, hand_in))
