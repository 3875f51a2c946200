"""Which code may run: only text that the user has named or agreed to, known by its hash."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from cognarium.core.base.file_consent import data_folder
from cognarium.core.definitions import Definition, Inputs, definition_in
from cognarium.core.settings import Settings
from cognarium.core.user_code.errors import UnagreedCodeError

SUFFIX = ".py"
# Marks that could not be written. They hold until this process ends.
UNWRITTEN: set[Path] = set()
CLIENTS_HASHES: ContextVar[frozenset[str] | None] = ContextVar("client's hashes", default=None)


def code_in(inputs: Inputs, settings: Settings) -> tuple[Definition, ...]:
    """The Python files that a run keeps."""
    named = (name for name, setting in settings.declared().items() if SUFFIX in setting.files)
    kept = (definition_in(inputs, settings, name) for name in named)
    return tuple(each for each in kept if each and each.suffix == SUFFIX)


def agreement_mark(definition: Definition) -> Path:
    return data_folder() / "agreed" / definition.sha256


def agree_to(definitions: Iterable[Definition]) -> None:
    """The user has named these files, or has been offered their text and said yes."""
    for mark in map(agreement_mark, definitions):
        try:
            if not mark.exists():
                mark.parent.mkdir(parents=True, exist_ok=True)
                mark.touch()
        except OSError:
            UNWRITTEN.add(mark)


def is_agreed(definition: Definition) -> bool:
    if (hashes := CLIENTS_HASHES.get()) is not None:
        return definition.sha256 in hashes
    mark = agreement_mark(definition)
    return mark in UNWRITTEN or os.path.exists(mark)  # noqa: PTH110  # never raises


def require_agreed(definitions: Iterable[Definition], where: str = "PATH") -> None:
    """`where` is what to give `cognarium source`, for the refusal."""
    if unagreed := {each.sha256: each for each in definitions if not is_agreed(each)}:
        raise UnagreedCodeError(tuple(unagreed.values()), where)


@contextmanager
def agreed_by_client(hashes: frozenset[str]) -> Iterator[None]:
    """On a cluster's worker, this thread runs that code and no other, and remembers none."""
    token = CLIENTS_HASHES.set(hashes)
    try:
        yield
    finally:
        CLIENTS_HASHES.reset(token)
