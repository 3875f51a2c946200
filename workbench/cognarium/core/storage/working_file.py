"""The file in which an editor keeps its work. It replaces only what the editor itself wrote."""

import itertools
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from cognarium.core.base.files import write_whole
from cognarium.core.base.names import key_of

SUFFIX = ".toml"
LONGEST_STEM = 40  # characters, of up to four bytes each
DEVICES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)),
}


class NamedWork(Protocol):
    """What an editor makes, such as an agent or a map."""

    @property
    def name(self) -> str: ...


Work = TypeVar("Work", bound=NamedWork)


def stem_for(name: str, noun: str) -> str:
    """A file name that every system allows. Windows keeps the names of devices for itself."""
    stem = key_of(name.replace(".", " ").replace("/", " ")).replace("_", "-")[:LONGEST_STEM]
    return f"{stem}-{noun}".lstrip("-") if not stem or stem in DEVICES else stem


def numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} {number}" for number in itertools.count(2))


class WorkingFile(Generic[Work]):
    """Saves some work again and again, under its name in `folder`."""

    def __init__(self, folder: Path, noun: str, text_of: Callable[[Work], str]) -> None:
        self._folder, self._noun, self._text_of = folder, noun, text_of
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
        paths = ((it, self._path_for(stem_for(it, self._noun))) for it in numbered(name))
        return next(it for it, path in paths if self._is_free(path))

    def _path_for(self, stem: str) -> Path:
        return self._folder / f"{stem.replace(' ', '-')}{SUFFIX}"

    def let_go(self) -> None:
        """Leave the file as it is. What is saved next goes into another."""
        self.path = None

    def save(self, work: Work) -> Path:
        """The file follows the work's name. If it was changed elsewhere, a new one is begun."""
        if self.path and work.name == self._name and self._is_free(self.path):
            return self.save_over(self.path, work)
        paths = map(self._path_for, numbered(stem_for(work.name, self._noun)))
        self._folder.mkdir(parents=True, exist_ok=True)
        return self.save_over(next(filter(self._is_free, paths)), work)

    def save_over(self, path: Path, work: Work) -> Path:
        """Move to `path`, whatever it holds, and go on saving there."""
        write_whole(path, content := self._text_of(work).encode())
        if self.path and self.path != path and self._is_untouched(self.path):
            with suppress(OSError):
                self.path.unlink()
        self.path, self._name, self._content = path, work.name, content
        return path
