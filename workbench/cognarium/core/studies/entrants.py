"""A tournament is a study that seats the same entrants on both sides. A folder can list them."""

import itertools
import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cognarium.core.base.errors import InputError, SettingsError
from cognarium.core.base.file_consent import lies_in
from cognarium.core.base.files import parse_path, storable_path
from cognarium.core.base.values import Value, count_of, is_unset, listed
from cognarium.core.experiment import Experiment
from cognarium.core.settings import Setting
from cognarium.core.user_code.consent import SUFFIX

ENTRANTS = "entrants"  # stands for both seats, wherever levels are typed
MOST_ENTRANTS = 60
TOO_FEW = "a tournament needs two or more"
MOST_ENTRIES = 5000  # in a folder and those within it
NO_DEFINITION = "study.toml"


class FolderFiles(NamedTuple):
    """What a folder holds for a setting. Its code never runs, since nobody has named it."""

    paths: list[str]
    code: list[str]

    @property
    def note(self) -> str:
        names = [Path(path).name for path in self.code]
        named = listed(names) if len(names) <= 3 else count_of(len(names), "Python file")
        return f"The folder's code is left out ({named}), as it runs only if you name it." * bool(
            names
        )


def entries_in(folder: Path) -> Iterator[Path]:
    """A course's download has a folder for each student. Links and hidden files are passed over."""
    for root, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        yield from (Path(root, name) for name in (*folders, *files) if not name.startswith("."))


def files_in(folder: Path, setting: Setting) -> FolderFiles:
    entries = list(itertools.islice(entries_in(folder), MOST_ENTRIES + 1))
    if len(entries) > MOST_ENTRIES:
        raise InputError(f"{folder} holds more than the limit of {MOST_ENTRIES:,} files")
    paths = [
        storable_path(path)
        for path in sorted(entries, key=lambda path: str(path).casefold())
        if path.suffix.lower() in setting.files and path.name != NO_DEFINITION
        if path.is_file() and not path.is_symlink()
    ]
    code = [path for path in paths if path.lower().endswith(SUFFIX)]
    found = FolderFiles([path for path in paths if path not in code], code)
    if not found.paths:
        kinds = listed([suffix for suffix in setting.files if suffix != SUFFIX], "or")
        raise InputError(f"{folder} holds no {kinds or 'suitable'} file. {found.note}".strip())
    return found


def folder_meant(setting: Setting, level: object, beside: Path | None) -> Path | None:
    """A study file, which may be anyone's, can name only a folder within its own."""
    word = str(level).strip()
    if is_unset(level) or word.lower() in (setting.choices or ()) or "\0" in word:
        return None
    folder = (beside or Path()) / parse_path(word)
    if word.lower().endswith(setting.files) or (beside and not lies_in(folder.absolute(), beside)):
        return None
    return folder if os.path.isdir(folder) else None  # noqa: PTH112  # never raises


def unfolded(setting: Setting, levels: Sequence[object], beside: Path | None) -> Iterator[object]:
    for level in levels:
        if folder := folder_meant(setting, level, beside):
            found = files_in(folder, setting)
            if found.note:
                logging.getLogger("cognarium").warning("cognarium: %s", found.note)
            yield from found.paths
        else:
            yield level


def seated(experiment: Experiment, vary: Mapping[str, Any]) -> dict[str, Any]:
    if not (experiment.seats and ENTRANTS in vary):
        return dict(vary)
    if also := [seat for seat in experiment.seats if seat in vary]:
        raise SettingsError({ENTRANTS: f"they take both seats, so {also[0]} cannot vary too"})
    others = {name: levels for name, levels in vary.items() if name != ENTRANTS}
    return dict.fromkeys(experiment.seats, vary[ENTRANTS]) | others


def as_levels(
    experiment: Experiment, vary: Mapping[str, Any], beside: Path | None = None
) -> dict[str, Any]:
    """Typed levels, with each folder's files in its place and any entrants in both seats."""
    declared, levels = experiment.settings.declared(), dict(vary)
    for name, given in vary.items():
        setting = declared.get(
            experiment.seats[0] if name == ENTRANTS and experiment.seats else name
        )
        if setting and setting.files and isinstance(given, list | tuple):
            try:
                levels[name] = list(unfolded(setting, given, beside))
            except InputError as error:
                raise SettingsError({name: str(error)}) from error
    if experiment.seats and isinstance(given := levels.get(ENTRANTS), list) and len(given) < 2:
        raise SettingsError({ENTRANTS: TOO_FEW})
    return seated(experiment, levels)


def entrants_in(experiment: Experiment, vary: Mapping[str, Sequence[Value]]) -> Sequence[Value]:
    """None, unless these levels make a tournament."""
    first, second = (vary.get(seat, ()) for seat in experiment.seats or ("", ""))
    return first if len(first) > 1 and set(first) == set(second) else ()


def for_second_seat(experiment: Experiment, values: Mapping[str, Value]) -> dict[str, Value]:
    """The first seat's numbers, so that an entrant is the same player in both."""
    declared, (first, second) = experiment.settings.declared(), experiment.seats
    is_file = declared[second].names_file(values[second])
    given = {
        f"{second}_{name.removeprefix(f'{first}_')}": value
        for name, value in values.items()
        # A built-in player has the declared settings, and a file has its parameters.
        if declared[name].parameter_of == first and (name not in declared) == is_file
        if value != declared[name].default
    }
    return {name: value for name, value in given.items() if values.get(name) is None}


def check_entrants(experiment: Experiment, vary: Mapping[str, Sequence[Value]]) -> None:
    if (count := len(entrants_in(experiment, vary))) > MOST_ENTRANTS:
        raise SettingsError({ENTRANTS: f"there are {count:,}; the limit is {MOST_ENTRANTS}"})
