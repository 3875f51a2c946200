"""The file in which an editor keeps a player. It replaces only what the editor itself wrote."""

import itertools
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cognarium.core.base.files import write_whole
from cognarium.core.base.names import key_of
from cognarium.experiments.rps.definitions.built import BuiltPlayer
from cognarium.experiments.rps.definitions.writing import toml_of

SUFFIX = ".toml"
LONGEST_STEM = 40  # characters, of up to four bytes each
DEVICES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)),
}


def stem_for(name: str) -> str:
    """A file name that every system allows. Windows keeps the names of devices for itself."""
    stem = key_of(name.replace(".", " ").replace("/", " ")).replace("_", "-")[:LONGEST_STEM]
    return f"{stem}-player".lstrip("-") if not stem or stem in DEVICES else stem


def numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} {number}" for number in itertools.count(2))


class WorkingFile:
    """Saves a player again and again, under its name in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.path: Path | None = None
        self._name, self._content = "", b""

    def _is_untouched(self, path: Path) -> bool:
        try:
            return path.stat().st_size == len(self._content) and path.read_bytes() == self._content
        except OSError:
            return False

    def _is_free(self, path: Path) -> bool:
        return not os.path.lexists(path) or (path == self.path and self._is_untouched(path))

    def unused_name(self, name: str) -> str:
        return next(it for it in numbered(name) if self._is_free(self._path_for(stem_for(it))))

    def _path_for(self, stem: str) -> Path:
        return self._folder / f"{stem.replace(' ', '-')}{SUFFIX}"

    def let_go(self) -> None:
        """Leave the file as it is. What is saved next goes into another."""
        self.path = None

    def save(self, player: BuiltPlayer) -> Path:
        """The file follows the player's name. If it was changed elsewhere, a new one is begun."""
        if self.path and player.name == self._name and self._is_free(self.path):
            return self.save_over(self.path, player)
        paths = map(self._path_for, numbered(stem_for(player.name)))
        self._folder.mkdir(parents=True, exist_ok=True)
        return self.save_over(next(filter(self._is_free, paths)), player)

    def save_over(self, path: Path, player: BuiltPlayer) -> Path:
        """Move to `path`, whatever it holds, and go on saving there."""
        write_whole(path, content := toml_of(player).encode())
        if self.path and self.path != path and self._is_untouched(self.path):
            with suppress(OSError):
                self.path.unlink()
        self.path, self._name, self._content = path, player.name, content
        return path
