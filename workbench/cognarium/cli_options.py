"""What the commands share."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from cognarium.core.base.errors import InputError

Workers = Annotated[
    int | None, typer.Option(metavar="N", help="Runs at a time. Default: all cores.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this dask cluster instead.")
]
AllowCode = Annotated[
    bool,
    typer.Option("--allow-code", help="Agree to run its Python code. Read it first, with source."),
]


@contextmanager
def naming_files_left_out() -> Iterator[None]:
    """Print warnings as plain messages. A file in the place of a run makes the status 2."""
    from cognarium.core.people.choices import DataWarning
    from cognarium.core.storage.left_out import LeftOutWarning

    in_the_way: list[bool] = []

    def tell(message: Warning | str, *_: object, **__: object) -> None:
        print(f"cognarium: {message}", file=sys.stderr)
        if isinstance(message, LeftOutWarning):
            in_the_way.extend(file.is_in_the_way for file in message.files)

    with warnings.catch_warnings(action="always", category=LeftOutWarning):
        warnings.simplefilter("always", DataWarning)
        warnings.showwarning = tell
        yield
    if any(in_the_way):
        raise typer.Exit(2)


def assignments(flag: str, given: list[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for assignment in given or []:
        name, equals, value = (part.strip() for part in assignment.partition("="))
        if not (name and equals):
            raise InputError(f"{flag} takes NAME=VALUE, not '{assignment}'")
        if values.setdefault(name, value) != value:
            raise InputError(f"{name}: {flag} gives it twice")
    return values
