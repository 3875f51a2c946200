"""Stopping a user's code in mid-call. Kernels need nothing like it, since their slices end."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

REASONS: ContextVar[tuple[Callable[[], bool], ...]] = ContextVar("reasons to stop", default=())


@contextmanager
def stopping_code_when(is_unwanted: Callable[[], bool]) -> Iterator[None]:
    """In this thread, a slow call then raises `CodeStoppedError`. `is_unwanted` must not block."""
    token = REASONS.set((*REASONS.get(), is_unwanted))
    try:
        yield
    finally:
        REASONS.reset(token)


def is_code_unwanted() -> bool:
    return any(is_unwanted() for is_unwanted in REASONS.get())
