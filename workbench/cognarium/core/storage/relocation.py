"""Finding the runs of a study that varies files within its own folder, once that has moved.

A run's name and seed derive from the absolute paths that its levels had when it was made.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath

from cognarium.core.base.errors import InputError
from cognarium.core.base.files import check_no_links, normal_path
from cognarium.core.base.values import Value
from cognarium.core.storage.run_file import read_run, run_files_in
from cognarium.core.studies.study import Study
from cognarium.core.studies.study_file import RUNS, STUDY_FILE

MOST_RUNS_ASKED = 5

Within = dict[Value, tuple[str, ...]]  # for each level in the folder, the rest of its path


def as_first_run(study: Study, folder: Path) -> Study:
    """The study with the levels that it had where its stored runs were made."""
    for name, setting in study.experiment.settings.declared().items():
        if any(map(setting.names_file, study.vary.get(name, ()))):
            files = sorted(run_files_in(folder))
            designs = earlier_designs(study, name, folder, files)
            # With a.csv and more/a.csv as levels, one run alone cannot show where the folder was.
            study = max(designs, key=lambda each: sum(map(each.calls_for, files)), default=study)
    return study


def earlier_designs(study: Study, name: str, folder: Path, files: list[str]) -> Iterator[Study]:
    def with_levels(levels: Iterable[Value]) -> Study:
        return replace(study, vary={**study.vary, name: tuple(levels)})

    here = normal_path(folder / STUDY_FILE).parent
    within: Within = {
        level: path.relative_to(here).parts
        for level in study.vary[name]
        if (path := PurePath(str(level))).is_relative_to(here)
    }
    if not within or any(map(with_levels(within).calls_for, files)):
        return
    for file in [file for file in files if not study.calls_for(file)][:MOST_RUNS_ASKED]:
        with suppress(InputError):
            check_no_links(folder / RUNS / file)
            run = read_run(folder / RUNS / file, {study.experiment.name: study.experiment})
            for place in earlier_places(getattr(run.settings, name) or "", within):
                moved = {level: str(place.joinpath(*rest)) for level, rest in within.items()}
                earlier = with_levels(moved.get(level, level) for level in study.vary[name])
                if earlier.calls_for(file):
                    yield earlier


def earlier_places(stored: str, within: Within) -> Iterator[PurePath]:
    """Where the folder was, if this stored path was one of its levels."""
    path = PurePosixPath(stored) if stored.startswith("/") else PureWindowsPath(stored)
    for rest in within.values():
        if rest and path.parts[-len(rest) :] == rest:
            yield path.parents[len(rest) - 1]
