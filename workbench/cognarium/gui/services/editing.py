"""What an experiment's editor of agents, bots or maps is handed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QWidget

from cognarium.core.definitions import Definition
from cognarium.core.model import Snapshot
from cognarium.core.settings import Settings
from cognarium.gui.services.services import Services


@dataclass(frozen=True)
class Editing:
    """The setting whose file is to be made or changed, as it stood when the user asked."""

    parent: QWidget
    services: Services
    setting: str
    settings: Settings  # the form's, or the watched run's while the form has a fault
    snapshot: Snapshot | None
    definition: Definition | None  # None if the setting names no file that can be read
    parameters: Mapping[str, int | float]  # that file's, with what the form gives them
    folder: Path  # for the user's new files. It may not exist yet.
    # Chooses a file as the user's own, with its own parameters, and plays it at once.
    use: Callable[[Path], None]
    # Gives a narrow editor a titled tab beside the inspector, until it closes and is deleted.
    show_beside: Callable[[QWidget, str], None]


# For each file setting, the commands of its menu, by title.
Editors = Mapping[str, Mapping[str, Callable[[Editing], None]]]
