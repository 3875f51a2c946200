"""The choices that a model did not see coming."""

from typing import Any

import numpy as np

from cognarium.core.charts import Chart, Numbers, Reference, Series, TimeScale

# A choice surprises a model that gave it less than this share of the chance that a guess gives.
SURPRISING_SHARE = 0.5
LABEL_ROOM = 1.12


def is_surprise(chance: Any, options: int) -> Any:
    return chance < SURPRISING_SHARE / options


def surprising(chances: Numbers, options: int) -> Numbers:
    """The places of the surprises. A chance is NaN where no choice was made."""
    return np.flatnonzero(is_surprise(chances, options))


def surprise_chart(
    chances: Numbers, length: int, options: int, step: str, scale: TimeScale | None = None
) -> Chart:
    """`chances` may cover only the start of a game of this length."""
    x, marked = np.arange(len(chances)) + 1, surprising(chances, options)
    usual = np.isfinite(chances)
    usual[marked] = False
    return Chart(
        "The chance that it gave to the person's choice",
        step,
        "Chance",
        (
            Series("", x[usual], chances[usual], 0, "points", faint=True, name="No surprise"),
            Series("Surprise", x[marked], chances[marked], 1, "points"),
        ),
        (Reference("A guess", 1 / options),),
        x_range=(0, LABEL_ROOM * length),
        y_range=(0, 1),
        time_scale=scale,
    )
