"""Record arrays, which let a kernel write `agent.north` and not `agents[i, 3]`."""

from typing import Any, TypeAlias

import numpy as np

# Type checkers cannot see a record's fields; each table's dtype lists them.
Record: TypeAlias = Any
Records: TypeAlias = Any


def record(**fields: Any) -> np.dtype[Any]:
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


def table(shape: int | tuple[int, ...], dtype: np.dtype[Any]) -> Records:
    return np.zeros(shape, dtype)
