"""A room's record: a line of JSON for each event, written before that event is acknowledged."""

import json
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from cognarium.core.base.errors import InputError, refusing_if_unable_to
from cognarium.core.base.files import (
    check_no_links,
    flush_to_disk,
    is_locked_by_another,
    writing_to,
)
from cognarium.core.games.class_files import JOURNAL, LITTER
from cognarium.core.studies.study_file import check_version

FORMAT, FORMAT_VERSION = "cognarium room", 1
LOCK = ".room.lock"
# The server of a window that was just killed may still be saving.
LOCK_TRIES, LOCK_WAIT_S = 30, 0.1
LONGEST_LINE = 2**23

Event = dict[str, Any]


def is_room(folder: Path) -> bool:
    return (folder / JOURNAL).is_file()


def damaged(folder: Path, line: int) -> InputError:
    return InputError(f"{folder / JOURNAL} is damaged at line {line:,}")


def read_events(folder: Path) -> Iterator[tuple[Event, int]]:
    """Each with the size of the file up to its end. A last line that was cut off is left out."""
    check_no_links(path := folder / JOURNAL)
    with refusing_if_unable_to("read the room"), path.open("rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 1):
            if len(line) < LONGEST_LINE and not line.endswith(b"\n"):
                return
            try:
                event = json.loads(line)
                is_sound = number > 1 or event["format"] == FORMAT
                version = int(event["format_version"]) if number == 1 else FORMAT_VERSION
            except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
                is_sound = False
            if not (is_sound and isinstance(event, dict)):
                raise damaged(folder, number)
            check_version(version, FORMAT_VERSION)
            yield event, file.tell()


class Journal:
    """Adds to a room's record. Only one process at a time can have it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._size = folder, 0
        with refusing_if_unable_to("keep the room there"), ExitStack() as files:
            folder.mkdir(parents=True, exist_ok=True)
            others = (each for each in folder.iterdir() if not LITTER.fullmatch(each.name))
            if not is_room(folder) and any(others):
                raise InputError(f"{folder} is not empty, and holds no room")
            check_no_links(folder / LOCK, folder / JOURNAL)
            lock = files.enter_context((folder / LOCK).open("ab"))
            for _ in range(LOCK_TRIES):
                if not is_locked_by_another(lock):
                    break
                time.sleep(LOCK_WAIT_S)
            else:
                raise InputError(f"the room in {folder} is already open")
            (folder / JOURNAL).touch()
            self._file = files.enter_context((folder / JOURNAL).open("r+b", buffering=0))
            self.close = files.pop_all().close

    def past_events(self) -> Iterator[Event]:
        """They must all be read before one is added."""
        for event, size in read_events(self.folder):
            self._size = size
            yield event
        self._drop_partial_line()

    def _drop_partial_line(self) -> None:
        self._file.truncate(self._size)
        self._file.seek(self._size)

    def add(self, event: Event) -> None:
        """The system has it on return, so it outlasts a kill. `sync` makes it outlast a crash."""
        heading = {} if self._size else {"format": FORMAT, "format_version": FORMAT_VERSION}
        rest = line = json.dumps(heading | event, separators=(",", ":")).encode() + b"\n"
        with writing_to(self.folder / JOURNAL):
            try:
                while rest:
                    rest = rest[self._file.write(rest) :]
            except OSError:
                self._drop_partial_line()
                raise
        self._size += len(line)

    def sync(self) -> None:
        with writing_to(self.folder / JOURNAL):
            flush_to_disk(self._file)
