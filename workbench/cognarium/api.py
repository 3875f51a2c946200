"""The commands, as Python functions."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cognarium.core.compilation import load
from cognarium.core.description import describe_all, describe_experiment
from cognarium.core.errors import InputError, RunsFailedError, suggestion
from cognarium.core.files import parse_path
from cognarium.core.folder import StudyFolder
from cognarium.core.progress import run_with_bar
from cognarium.core.runner import Execution, parse_workers
from cognarium.core.study_file import find_study, read_presets
from cognarium.experiments import EXPERIMENTS

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["InputError", "RunsFailedError", "describe", "run", "table"]


def run(
    source: str | Path,
    out: str | Path,
    *,
    settings: Mapping[str, object] | None = None,
    vary: Mapping[str, Sequence[object]] | None = None,
    repeats: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: bool = False,
) -> Path:
    """Run an experiment, a preset or a study file into the folder `out`, and return that.

    If the folder holds the same study, or one with fewer levels or repeats, only the missing
    runs are made. Bad input raises `InputError` and writes nothing. If some runs fail, the rest
    are saved and `RunsFailedError` is raised.
    """
    study = find_study(source, EXPERIMENTS).changed(settings, vary, repeats, seed)
    threads = parse_workers(workers)
    folder = StudyFolder.prepare(parse_path(out, "out"), study, EXPERIMENTS)
    if failures := run_with_bar(Execution(folder, threads), shown=progress):
        raise RunsFailedError(failures)
    return folder.path


def table(folder: str | Path, name: str = "runs") -> "pd.DataFrame":
    """One of a study's tables, over the runs that it has so far."""
    opened = StudyFolder.open(parse_path(folder, "the folder"), EXPERIMENTS)
    made: pd.DataFrame = load("cognarium.core.tables:make_table")(opened, name)
    return made


def describe(experiment: str | None = None) -> str:
    """The experiments and their presets, or one experiment with its settings and results."""
    presets = read_presets(EXPERIMENTS)
    if experiment is None:
        return describe_all(EXPERIMENTS, presets)
    name = experiment.strip().lower()
    if name not in EXPERIMENTS:
        raise InputError(f"'{experiment}' is not an experiment. {suggestion(name, EXPERIMENTS)}")
    return describe_experiment(EXPERIMENTS[name], presets)
