"""A DataFrame in place of a file of data. It is read as that file would be, by writing it out."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from cognarium.core.base.errors import (
    SettingsError,
    refusing_if_unable_to,
)
from cognarium.core.base.files import write_whole
from cognarium.core.experiment import Experiment
from cognarium.core.scripting.arguments import is_frame


def frame_bytes(frame: Any) -> bytes:
    has_named_index = any(each is not None for each in frame.index.names)
    is_apart = has_named_index and not set(frame.index.names) & set(frame.columns)
    return bytes(frame.to_csv(index=is_apart, lineterminator="\n").encode(errors="replace"))


class FrameFiles:
    """Gives each DataFrame among some settings a file, which exists only within `written`.

    Its name comes from its content, so the same frame resumes a study and another is refused. The
    file is not kept, since a frame may hold columns that are private and that no run needs.
    """

    def __init__(self, experiment: Experiment, folder: Path) -> None:
        self._declared, self._folder = experiment.settings.declared(), folder
        self._contents: dict[Path, bytes] = {}

    def in_settings(self, settings: Mapping[str, object] | None) -> dict[str, object]:
        return {name: self._path_for(name, value) for name, value in (settings or {}).items()}

    def in_levels(self, vary: Mapping[str, Any] | None) -> dict[str, Any]:
        return {
            name: [self._path_for(name, it) for it in given] if isinstance(given, list) else given
            for name, given in (vary or {}).items()
        }

    def _path_for(self, name: str, frame: Any) -> object:
        if not is_frame(frame):
            return frame
        setting = self._declared.find(name)
        if setting and not (".csv" in setting.files if setting.files else setting.takes_file):
            raise SettingsError({name: f"takes {setting.allowed}, and not a DataFrame"})
        content = frame_bytes(frame)
        path = self._folder / f"DataFrame-{hashlib.sha256(content).hexdigest()[:12]}.csv"
        self._contents[path] = content
        return str(path)

    @contextmanager
    def written(self) -> Iterator[None]:
        folders = (self._folder, *self._folder.parents) if self._contents else ()
        new = [folder for folder in folders if not os.path.lexists(folder)]
        try:
            self._write()
            yield
        finally:
            for path in (*self._contents, *new):
                with suppress(OSError):  # a folder goes only if it is empty
                    path.rmdir() if path.is_dir() else path.unlink()

    def _write(self) -> None:
        with refusing_if_unable_to("write the study"):
            for path, content in self._contents.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, content)
