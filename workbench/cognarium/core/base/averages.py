"""Averaging over games, of which some may lack a value."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def mean_variance_count(rows: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Over the first axis, leaving out NaN. One value has no variance, and none has no mean."""
    count = np.isfinite(rows).sum(axis=0)
    with np.errstate(invalid="ignore", divide="ignore"):
        mean = np.nansum(rows, axis=0) / count
        squares = np.nansum((rows - mean) ** 2, axis=0)
        return mean, np.where(count > 1, squares / (count - 1), np.nan), count
