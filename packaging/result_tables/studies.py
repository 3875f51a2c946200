"""The studies that the tables report, each run when it is first asked for."""

import sys
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

import cognarium
from cognarium.core.studies.study import DEFAULT_SEED
from cognarium.experiments.rps.data.fetching import fetched_path

# How many seeds, counted from 1, show how far a result varies. The animats take longest.
SEEDS = {"tileworld-paper": 20, "animats-paper": 10}


@dataclass
class Studies:
    """Studies in one folder. Those that are already there are reused, or resumed."""

    home: Path
    workers: int | None = None
    _tables: dict[tuple[str, ...], pd.DataFrame] = field(default_factory=dict)

    def folder(self, preset: str, *changes: str) -> Path:
        """Of a preset. Each change is NAME=VALUE, as after `--set`, or seed=N."""
        settings = dict(change.split("=", 1) for change in changes)
        return cognarium.run(
            preset,
            self.home / ",".join([preset, *changes]),
            seed=int(settings.pop("seed", DEFAULT_SEED)),
            settings=settings,
            workers=self.workers,
            progress=sys.stderr.isatty(),
        )

    def games(self) -> Path | pd.DataFrame:
        return fetched_path()

    def fit(self, pooled: bool, recover: int = 0) -> Path:
        """Of the rivals, to the public games."""
        out = self.home / ("pooled fit" if pooled else "fit")
        return cognarium.fit(
            self.games(), out, pooled=pooled, recover=recover, workers=self.workers
        )

    def table(self, name: str, preset: str, *changes: str) -> pd.DataFrame:
        if (key := (name, preset, *changes)) not in self._tables:
            self._tables[key] = cognarium.table(self.folder(preset, *changes), name)
        return self._tables[key]

    def by_seed(self, name: str, preset: str) -> list[pd.DataFrame]:
        """The default seed's table comes first."""
        others = (self.table(name, preset, f"seed={n}") for n in range(2, SEEDS[preset] + 1))
        return [self.table(name, preset), *others]

    def runs(self, preset: str, *changes: str) -> pd.DataFrame:
        return self.table("runs", preset, *changes)
