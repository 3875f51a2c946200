"""The control for a setting that takes a definition: its choices, and then the user's own files."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFileDialog

from cognarium.core.base.file_consent import FileConsent
from cognarium.core.base.files import storable_path
from cognarium.core.base.values import Value, is_unset
from cognarium.core.settings import Setting
from cognarium.core.storage.library import library_path
from cognarium.core.user_code.consent import SUFFIX as CODE_SUFFIX
from cognarium.core.user_code.consent import was_ever_named
from cognarium.gui.widgets.parts import Picker, id_tooltip

MOST_LISTED = 200
NO_FILE = {"": "None"}


def own_folder(setting: Setting) -> Path:
    return library_path() / setting.folder


def own_files(setting: Setting) -> list[str]:
    """Code is listed only once the user has named it, since an arrow key can choose from a list."""
    paths = own_folder(setting).absolute().glob("[!.]*") if setting.folder else ()
    named = sorted((str(path) for path in paths if setting.names_file(path)), key=str.casefold)
    return [
        path
        for path in named
        if path.lower().endswith(setting.files)
        and (not path.lower().endswith(CODE_SUFFIX) or was_ever_named(path))
    ][:MOST_LISTED]


def file_filter(setting: Setting) -> str:
    return f"{setting.label} ({' '.join(f'*{suffix}' for suffix in setting.files)})"


def starting_place(setting: Setting, value: object = None) -> str:
    if setting.names_file(value):
        return str(Path(str(value)).parent)
    return str(own_folder(setting)) if setting.folder and own_folder(setting).is_dir() else ""


class FilePicker(Picker):
    """Choosing one of the user's own files from it, or by `browse`, consents to that file."""

    named = Signal(str)  # a path that the user has just chosen, before it is put

    def __init__(self, setting: Setting, edited: Callable[[], object], consent: FileConsent):
        super().__init__(setting.label, 4)
        self._setting, self._edited, self._consent = setting, edited, consent
        self._own: list[str] = []
        # Those that were put, which may be a stranger's paths. Choosing one consents to nothing.
        self._others: list[str] = []
        self._list("")
        self.currentIndexChanged.connect(self._on_index)

    def _list(self, chosen: str) -> None:
        setting = self._setting
        self._own = own_files(setting)
        paths = list(
            dict.fromkeys([*self._own, *self._others, *[chosen] * setting.names_file(chosen)])
        )
        choices = {str(value): text for value, text in (setting.choices or NO_FILE).items()}
        with QSignalBlocker(self):
            self.offer(choices | {path: setting.words(path, paths) for path in paths}, chosen)
            for place in range(self.count()):
                if key := self.itemData(place):
                    self.setItemData(place, id_tooltip(key), Qt.ItemDataRole.ToolTipRole)
            if paths:
                self.insertSeparator(len(choices))

    def showPopup(self) -> None:
        self._list(self.currentData())
        super().showPopup()

    def _on_index(self) -> None:
        if self.currentData() in self._own:
            self._consent.allow([self.currentData()])
        self._edited()

    def browse(self) -> None:
        setting = self._setting
        start = starting_place(setting, self.given())
        if path := QFileDialog.getOpenFileName(self, setting.label, start, file_filter(setting))[0]:
            self.use(Path(path))

    def use(self, path: Path) -> None:
        """Take a file that the user has chosen or made, even if it is the one that is there."""
        self._consent.allow([path])
        self.named.emit(stored := storable_path(path))
        self._show(stored)
        self._edited()

    def given(self) -> object:
        return self.currentData()

    def put(self, value: Value) -> None:
        if (key := "" if is_unset(value) else str(value)) != self.currentData():
            self._show(key)
            self._edited()

    def _show(self, key: str) -> None:
        if self._setting.names_file(key) and key not in self._others:
            self._others.append(key)
        self._list(key)
