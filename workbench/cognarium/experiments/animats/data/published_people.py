"""The summary figures of the people whom Feher da Silva et al. (2017) tested."""

import csv
import functools
from importlib import resources

import numpy as np

from cognarium.core.charts import INK, Series

PEOPLES_PROBABILITY, PEOPLES_BLOCK = 0.7, 50


@functools.cache
def published(measure: str) -> dict[str, dict[str, float]]:
    """The people's figures, by span of trials."""
    file = resources.files("cognarium_resources") / "published" / "binary_choice_people.csv"
    return {
        row["span"]: {name: float(row[name]) for name in row if name not in ("measure", "span")}
        for row in csv.DictReader(file.read_text("utf-8").splitlines())
        if row["measure"] == measure
    }


def people_series(measure: str, trials: int) -> list[Series]:
    blocks = [row for span, row in published(measure).items() if span.startswith("block")]
    blocks = [row for row in blocks if row["first_trial"] <= trials]
    last, mean, error = (
        np.array([b[name] for b in blocks]) for name in ("last_trial", "mean", "se")
    )
    x = np.minimum(last - PEOPLES_BLOCK / 2, trials)
    return [Series(f"{blocks[0]['n']:.0f} people", x, mean, INK, "line and points", error=error)]
