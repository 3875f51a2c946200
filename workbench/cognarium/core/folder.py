"""A study on disk: `study.toml`, and a file in `runs/` for each finished run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from cognarium.core.archive import StoredRun, read_run
from cognarium.core.errors import InputError, explain
from cognarium.core.experiment import Catalogue
from cognarium.core.files import write_whole
from cognarium.core.model import Arrays
from cognarium.core.study import PlannedRun, Study
from cognarium.core.study_file import STUDY_FILE, read_study, write_study
from cognarium.core.values import format_value

RUNS = "runs"
RUN_FILE = re.compile(r"[0-9a-f]+-\d+\.h5")


@dataclass(frozen=True)
class StudyFolder:
    path: Path
    study: Study

    @classmethod
    def open(cls, path: Path, catalogue: Catalogue) -> "StudyFolder":
        if not path.is_dir():
            raise InputError(f"{path} is not a folder")
        return cls(path, read_study(path, catalogue))

    @classmethod
    def prepare(cls, path: Path, study: Study, catalogue: Catalogue) -> "StudyFolder":
        """Start a study, or resume or extend the one that is there. A refusal writes nothing."""
        old = None
        if (path / STUDY_FILE).exists():
            old = read_study(path, catalogue)
            if differences := list(study.differences(old)):
                raise InputError(
                    f"{path} holds a different study: {'; '.join(differences)}. "
                    "Only levels and repeats can be added. Choose another folder."
                )
            study = replace(study, title=old.title, description=old.description)
        elif any((path / RUNS).glob("*.h5")):
            raise InputError(f"{path} holds runs but no {STUDY_FILE}. Choose another folder.")
        folder = cls(path, study)
        folder.stored_runs()  # a damaged or foreign file must not pass for a finished run
        folder.check_inputs()
        try:
            (path / RUNS).mkdir(parents=True, exist_ok=True)
            if old is None or old.run_count != study.run_count:
                write_study(path / STUDY_FILE, study)
        except OSError as error:
            raise InputError(f"cannot write the study: {explain(error)}") from error
        return folder

    def check_inputs(self) -> None:
        """Missing runs need files that can be read, and that hold what the stored runs saw."""
        if not self.study.experiment.inputs:
            return
        needed = dict.fromkeys(run.settings for run in self.missing())
        if not needed:
            return
        witnesses = {run.settings: run for run in self.present()}
        for settings in needed | witnesses:
            inputs = self.study.experiment.read_inputs(settings)
            stored = self.read(witnesses[settings]).inputs() if settings in witnesses else inputs
            if not same_arrays(inputs, stored):
                raise InputError(
                    f"the data have changed since the runs in {self.path} were made. "
                    "Choose another folder."
                )

    def file_of(self, run: PlannedRun) -> Path:
        return self.path / RUNS / run.file_name

    def present(self) -> Iterator[PlannedRun]:
        names = self.file_names()
        return (run for run in self.study.runs() if run.file_name in names)

    def missing(self) -> Iterator[PlannedRun]:
        names = self.file_names()
        return (run for run in self.study.runs() if run.file_name not in names)

    def file_names(self) -> set[str]:
        """Leaves out strays, such as copies and the hidden twins that macOS makes."""
        return set(filter(RUN_FILE.fullmatch, (path.name for path in self.path.glob(f"{RUNS}/*"))))

    def save(self, run: PlannedRun, content: bytes) -> None:
        write_whole(self.file_of(run), content)

    def read(self, run: PlannedRun) -> StoredRun:
        experiment = self.study.experiment
        stored = read_run(self.file_of(run), {experiment.name: experiment})
        planned = run.settings.values() | {"seed": run.seed, "repeat": run.repeat}
        found = stored.settings.values() | {"seed": stored.seed, "repeat": stored.repeat}
        # Paths are left out: they change when a study moves, and `check_inputs` sees to content.
        files = [name for name, it in experiment.settings.declared().items() if it.kind == "file"]
        for name, value in planned.items():
            if name not in files and found[name] != value:
                raise InputError(
                    f"{stored.path} has {name}={format_value(found[name])}, but {STUDY_FILE} "
                    f"gives it {format_value(value)}. Undo the edit, or delete the run."
                )
        return stored

    def stored_runs(self) -> list[StoredRun]:
        """The runs so far, in the study's order."""
        return [self.read(run) for run in self.present()]


def same_arrays(one: Arrays, other: Arrays) -> bool:
    return one.keys() == other.keys() and all(np.array_equal(one[key], other[key]) for key in one)
