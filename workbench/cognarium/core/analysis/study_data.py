"""A study's finished runs, from which tables, figures and verdicts are worked out."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import pandas as pd

from cognarium.core.base.values import Value
from cognarium.core.definitions import FOUND, KEPT, parameter_settings, value_in_force
from cognarium.core.model import Arrays
from cognarium.core.settings import Setting
from cognarium.core.storage.left_out import LeftOut
from cognarium.core.storage.run_file import StoredRun, blamed_on
from cognarium.core.storage.study_folder import StudyFolder
from cognarium.core.studies.study import Study

Derived = TypeVar("Derived")


class NotEnoughDataError(Exception):
    """These runs cannot answer the question. The message says what they lack."""


@dataclass(frozen=True)
class StudyData:
    """A study with its finished runs, and whatever has been worked out from them."""

    study: Study
    runs: list[StoredRun]  # in the study's order
    derived: dict[object, Any] = field(default_factory=dict, repr=False)
    locks: dict[object, threading.Lock] = field(default_factory=dict, repr=False)
    left_out: Sequence[LeftOut] = ()

    @classmethod
    def of(cls, folder: StudyFolder) -> "StudyData":
        runs, left_out = folder.survey()
        return cls(folder.study, runs, left_out=left_out)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row a run: the settings, `repeat`, `seed` and the results."""
        experiment = self.study.experiment
        rows = [
            run.settings.values()
            | {name: value_in_force(it, run.settings) for name, it in self.parameters(run).items()}
            | {"repeat": run.repeat, "seed": run.seed}
            | run.results
            for run in self.runs
        ]
        return pd.DataFrame(rows, columns=[*self.settings, "repeat", "seed", *experiment.measures])

    @cached_property
    def settings(self) -> list[str]:
        """The names of the experiment's settings, and then of its files' parameters."""
        found = {name: None for run in self.runs for name in self.parameters(run)}
        return list({**self.study.experiment.settings.declared(), **found, **self.study.declared})

    def kept(self, run: StoredRun) -> Arrays:
        """A run's inputs that hold its definitions. Runs that name the same files share them."""
        files = tuple(map(run.settings.file_of, run.experiment.definitions))
        if not any(files):
            return {}
        if (key := (KEPT, files, tuple(run.settings.files_used()))) not in self.derived:
            arrays = run.arrays(f"inputs/{KEPT}", f"inputs/{FOUND}")
            self.derived[key] = {name.removeprefix("inputs/"): it for name, it in arrays.items()}
        inputs: Arrays = self.derived[key]
        return inputs

    def parameters(self, run: StoredRun) -> dict[str, Setting]:
        """Those of a run's files."""
        if not (inputs := self.kept(run)):
            return {}
        with blamed_on(run.path):
            return parameter_settings(inputs, run.experiment.settings)

    @property
    def factors(self) -> list[str]:
        """The settings that have more than one level."""
        return [name for name, levels in self.study.vary.items() if len(levels) > 1]

    @cached_property
    def unlike_paper(self) -> str:
        """Why these runs may not be set beside the paper's findings, if any of them may not."""
        return next(filter(None, (run.settings.unlike_paper() for run in self.runs)), "")

    def once(self, derive: Callable[["StudyData"], Derived]) -> Derived:
        """`derive(self)`, worked out the first time only, for what several analyses need."""
        with self.locks.setdefault(derive, threading.Lock()):
            if derive not in self.derived:
                self.derived[derive] = derive(self)
        result: Derived = self.derived[derive]
        return result

    def split(self, names: Sequence[str]) -> Iterator[tuple[dict[str, Value], "StudyData"]]:
        """Each combination of these settings that has runs, as a study in which they are fixed."""
        if not names:
            yield {}, self
            return
        groups: dict[tuple[Value, ...], list[StoredRun]] = {}
        for run in self.runs:
            groups.setdefault(tuple(getattr(run.settings, name) for name in names), []).append(run)
        vary = {name: levels for name, levels in self.study.vary.items() if name not in names}
        for levels, runs in groups.items():
            fixed = dict(zip(names, levels, strict=True))
            study = replace(self.study, base={**self.study.base, **fixed}, vary=vary)
            yield fixed, StudyData(study, runs)
