"""The user's folder of studies."""

import itertools
import os
import shutil
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import platformdirs

from cognarium.core.archive import encode_run
from cognarium.core.errors import InputError, explain
from cognarium.core.experiment import Catalogue, Experiment
from cognarium.core.folder import RUNS, StudyFolder
from cognarium.core.model import Model
from cognarium.core.study import Study
from cognarium.core.study_file import STUDY_FILE, write_study


@dataclass(frozen=True)
class Entry:
    """A study as the library lists it. One that cannot be read has a `problem` instead."""

    path: Path
    changed: datetime
    study: Study | None = None
    runs_done: int = 0
    problem: str = ""

    @property
    def is_unfinished(self) -> bool:
        return self.study is not None and self.runs_done < self.study.run_count


def library_path() -> Path:
    chosen = os.environ.get("COGNARIUM_LIBRARY")
    return Path(chosen).expanduser() if chosen else platformdirs.user_documents_path() / "Cognarium"


def list_studies(library: Path, catalogue: Catalogue, elsewhere: Path | None = None) -> list[Entry]:
    """Every study in the library, and the one in the folder `elsewhere`, newest first."""
    entries = []
    for file in {
        *library.glob(f"*/{STUDY_FILE}"),
        *(elsewhere.glob(STUDY_FILE) if elsewhere else ()),
    }:
        changed = datetime.fromtimestamp(file.lstat().st_mtime).astimezone()
        try:
            folder = StudyFolder.open(file.parent, catalogue)
            entries.append(Entry(folder.path, changed, folder.study, len(folder.file_names())))
        except InputError as error:
            entries.append(Entry(file.parent, changed, problem=explain(error)))
    return sorted(entries, key=lambda entry: entry.changed, reverse=True)


def new_folder(library: Path, experiment: Experiment) -> Path:
    """An empty folder, named by the time, that nobody else has been given."""
    library.mkdir(parents=True, exist_ok=True)
    stem = f"{datetime.now().astimezone():%Y-%m-%d-%H%M%S}-{experiment.name}"
    for count in itertools.count(1):
        path = library / (stem if count == 1 else f"{stem}-{count}")
        try:
            path.mkdir()
        except FileExistsError:
            continue
        break
    return path


def save_run(library: Path, experiment: Experiment, model: Model[Any], title: str) -> Path:
    """Save a watched run as a study of one, and return its folder."""
    study = Study.design(experiment, model.settings.values(), seed=model.seed, title=title)
    content = encode_run(experiment, model, repeat=0)
    folder = StudyFolder(new_folder(library, experiment), study)
    (folder.path / RUNS).mkdir()
    folder.save(next(study.runs()), content)
    # Written last, so that the library never lists the study without its run.
    write_study(folder.path / STUDY_FILE, study)
    return folder.path


def start_study(library: Path, study: Study, catalogue: Catalogue) -> StudyFolder:
    """Give a study a new folder. One that is refused leaves none behind."""
    path = new_folder(library, study.experiment)
    try:
        return StudyFolder.prepare(path, study, catalogue)
    except InputError:
        shutil.rmtree(path, ignore_errors=True)
        raise
