"""A study's results as tidy tables."""

import pandas as pd

from cognarium.core.archive import StoredRun
from cognarium.core.compilation import load
from cognarium.core.errors import InputError, suggestion
from cognarium.core.folder import StudyFolder
from cognarium.core.study import Study

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def runs_table(study: Study, runs: list[StoredRun]) -> pd.DataFrame:
    """A row a run: the settings, `repeat`, `seed` and the results."""
    experiment = study.experiment
    rows = [
        run.settings.values() | {"repeat": run.repeat, "seed": run.seed} | run.results
        for run in runs
    ]
    columns = [*experiment.settings.declared(), "repeat", "seed", *experiment.measures]
    return pd.DataFrame(rows, columns=columns)


def table_names(study: Study) -> list[str]:
    return ["runs", *study.experiment.tables]


def make_table(folder: StudyFolder, name: str) -> pd.DataFrame:
    study = folder.study
    name = name.strip().lower()
    if name not in table_names(study):
        raise InputError(
            f"{study.experiment.name} has no table '{name}'. {suggestion(name, table_names(study))}"
        )
    make = runs_table if name == "runs" else load(study.experiment.tables[name])
    table: pd.DataFrame = make(study, folder.stored_runs())
    return table


def as_csv(table: pd.DataFrame) -> str:
    """CSV in which no text can be taken for a formula by a spreadsheet."""

    def as_text(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell

    return table.map(as_text).to_csv(index=False, lineterminator="\n")
