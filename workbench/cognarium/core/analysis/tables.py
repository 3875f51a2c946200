"""A study's results as tidy tables."""

from collections.abc import Callable

import pandas as pd

from cognarium.core.analysis.claims import claims_table
from cognarium.core.analysis.statistics import anova_table, means_table
from cognarium.core.analysis.study_data import NotEnoughDataError, StudyData
from cognarium.core.base.errors import InputError, suggestion
from cognarium.core.base.lazy import load
from cognarium.core.experiment import Experiment
from cognarium.core.readouts.readout import STREAMED
from cognarium.core.storage.study_folder import StudyFolder

COMMON: dict[str, Callable[[StudyData], pd.DataFrame]] = {
    "runs": lambda data: data.table,
    "means": means_table,
    "anova": anova_table,
    "claims": claims_table,
}


def summary_names(experiment: Experiment) -> list[str]:
    """The tables that are small enough for a report or a workbook."""
    return [*COMMON, *experiment.tables]


def table_names(experiment: Experiment) -> list[str]:
    return [*summary_names(experiment), *STREAMED]


def check_table_name(experiment: Experiment, name: str, **choices: object) -> str:
    """`choices` are those of a run or an agent, which are None unless they were made."""
    if (name := name.strip().lower()) == "all":
        raise InputError("all the tables fit only in a workbook. Add --out FILE.xlsx.")
    if name not in (known := table_names(experiment)):
        raise InputError(f"{experiment.name} has no table '{name}'. {suggestion(name, known)}")
    check_no_choices(name, **choices)
    return name


def check_no_choices(name: str, **choices: object) -> None:
    for choice, made in choices.items():
        if made is not None and name not in STREAMED:
            raise InputError(f"{choice}: one can be chosen only for {' and '.join(STREAMED)}")


def table_of(data: StudyData, name: str) -> pd.DataFrame:
    """Raises NotEnoughDataError with the reason, if these runs cannot have this table."""
    make = COMMON.get(name) or load(data.study.experiment.tables[name])
    return data.once(make)


def make_table(folder: StudyFolder, name: str) -> pd.DataFrame:
    """Any but those that are streamed."""
    name = check_table_name(folder.study.experiment, name)
    try:
        return table_of(StudyData.of(folder), name)
    except NotEnoughDataError as lack:
        raise InputError(f"{folder.path} has no table '{name}'. {lack}") from lack


def every_table(data: StudyData) -> dict[str, pd.DataFrame | str]:
    """Each table, or the reason that these runs cannot have it."""
    tables: dict[str, pd.DataFrame | str] = {}
    for name in summary_names(data.study.experiment):
        try:
            tables[name] = table_of(data, name)
        except NotEnoughDataError as lack:
            tables[name] = str(lack)
    return tables


def make_tables(folder: StudyFolder, name: str) -> dict[str, pd.DataFrame]:
    """The table of this name, or for `all` each one that the study can have."""
    if (name := name.strip().lower()) != "all":
        return {name: make_table(folder, name)}
    tables = every_table(StudyData.of(folder))
    return {name: table for name, table in tables.items() if not isinstance(table, str)}
