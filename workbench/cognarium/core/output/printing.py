"""Writing to standard output, which may be a closed pipe or a file on a full disk."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from cognarium.core.base.files import writing_to


@contextmanager
def printing() -> Iterator[None]:
    try:
        with writing_to("standard output"):
            yield
            sys.stdout.flush()
    except OSError:
        with suppress(OSError):  # or Python would try again on its way out, and exit 120
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def show(text: object) -> None:
    with printing():
        print(text)


def print_parts(parts: Iterable[bytes]) -> None:
    for part in parts:
        unwritten = part
        with printing():
            while unwritten:  # an unbuffered stream takes what fits, and raises only next time
                unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]
