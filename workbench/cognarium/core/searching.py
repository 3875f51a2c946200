"""Finding the very step at which something next happens to an agent."""

from collections.abc import Callable
from typing import Any

from cognarium.core.model import Model
from cognarium.core.slicing import Slicer


def next_event(
    scout: Model[Any], event: str, agent: int, may_go_on: Callable[[], bool]
) -> int | None:
    """The first later time with a higher count, or None. `scout` is left at some other time."""
    so_far, slicer = scout.count(event, agent), Slicer(scout)
    while scout.count(event, agent) == so_far:
        if scout.finished or not may_go_on():
            return None
        before = scout.state()
        slicer.advance_toward(scout.end)
    after = scout.time
    while after - before.time > 1:
        scout.restore(*before)
        scout.advance((before.time + after) // 2)
        if scout.count(event, agent) == so_far:
            before = scout.state()
        else:
            after = scout.time
    return after
