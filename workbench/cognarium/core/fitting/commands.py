"""What `cognarium import` and `cognarium fit` do, short of checking their arguments' types."""

import tempfile
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from cognarium.core.base.errors import InputError
from cognarium.core.base.files import parse_path, write_whole
from cognarium.core.base.values import count_of, listed
from cognarium.core.experiment import Catalogue, Experiment
from cognarium.core.fitting.design import FitDesign, is_fit
from cognarium.core.fitting.folder import FitFolder
from cognarium.core.fitting.models import task_of
from cognarium.core.fitting.planning import class_at, is_class, models_named, table_at, with_people
from cognarium.core.fitting.runner import FitExecution
from cognarium.core.games.game import Games
from cognarium.core.output.export import kind_of, table_path
from cognarium.core.output.progress_bar import bar, status_of
from cognarium.core.people.cells import UnknownCodesError
from cognarium.core.people.choices import REMARK, Choices, DataWarning
from cognarium.core.people.layout import Layout, layout_text, read_layout
from cognarium.core.people.plain import plain_bytes
from cognarium.core.people.sources import imported, layout_for
from cognarium.core.scripting.arguments import is_frame
from cognarium.core.scripting.frames import frame_bytes

MOST_WARNINGS = 20


class TypedLayout(NamedTuple):
    """What a user has said of a file's layout."""

    file: Path | None = None
    columns: Mapping[str, object] = {}
    codes: Mapping[Any, object] = {}
    keep: Mapping[str, Any] = {}


class DataSet(NamedTuple):
    """What was read, and how."""

    experiment: Experiment
    choices: Choices
    layout: Layout | None = None  # if it came from a table


@contextmanager
def as_file(source: object) -> Iterator[Path]:
    if not is_frame(source):
        yield parse_path(source, "the data")
        return
    with tempfile.TemporaryDirectory(prefix="cognarium-") as folder:
        (path := Path(folder) / "DataFrame.csv").write_bytes(frame_bytes(source))
        yield path


def data_from(
    source: object, task_name: str | None, typed: TypedLayout, experiments: Catalogue, games: Games
) -> DataSet:
    candidates = with_people(experiments, task_name)
    with as_file(source) as path:
        if not path.exists():
            raise InputError(f"{path} is not a file or a folder")
        if path.is_dir() and any(typed):
            raise InputError(f"{path} is a folder, so it has no columns or codes to choose")
        if is_fit(path):
            folder = FitFolder.open(path, {each.name: each for each in candidates})
            return DataSet(folder.experiment, folder.choices)
        if is_class(path, games):
            return DataSet(*class_at([path], candidates, games))
        experiment, opened = table_at(path, candidates)
    task = task_of(experiment)
    given = read_layout(typed.file, task.name, task.columns) if typed.file else Layout()
    layout = layout_for(opened, task, given.changed(task.columns, *typed[1:]))
    try:
        return DataSet(experiment, imported(opened, task, layout), layout)
    except UnknownCodesError as error:
        example = f"--code {error.codes[0]}={next(iter(task.columns.choices.codes))}"
        raise InputError(f"{error}, as in: cognarium import … {example}") from error
    except InputError as error:
        raise InputError(f"{error}\n{layout_words(layout)} To change one, use --column.") from error


def layout_words(layout: Layout) -> str:
    pairs = [f"{role}={name}" for role, name in layout.columns.items() if name]
    return f"The columns were taken as {listed(pairs)}." if pairs else "No column was recognised."


def warn_of(choices: Choices) -> None:
    told = [notice for notice in choices.notices if notice.kind != REMARK]
    rest = [f"There are {count_of(len(told) - MOST_WARNINGS, 'more notice')} like these."]
    for words in [notice.words() for notice in told[:MOST_WARNINGS]] + rest * (
        len(told) > MOST_WARNINGS
    ):
        warnings.warn(DataWarning(words), stacklevel=5)


def import_path(out: str, source: object) -> Path:
    kind_of(path := parse_path(out, "out"), ("csv",))
    table_path(out)
    if (
        not is_frame(source)
        and path.exists()
        and (given := parse_path(source)).exists()
        and path.samefile(given)
    ):
        raise InputError(f"out: {path} is the file that is being imported. Choose another name.")
    return path


def write_import(data: DataSet, out: Path, layout_file: Path | None) -> str:
    """Returns what was written, in words."""
    task = task_of(data.experiment)
    if layout_file:
        kind_of(layout_file, ("toml",))
        if data.layout is None or not layout_file.parent.is_dir():
            raise InputError(f"{layout_file}: only a table has a mapping, and it needs a folder")
        write_whole(layout_file, layout_text(data.layout, task.name).encode())
    write_whole(out, plain_bytes(data.choices, task.columns))
    warn_of(data.choices)
    remarks = [notice.reason for notice in data.choices.notices if notice.kind == REMARK]
    read_as = [layout_words(data.layout)] if data.layout else []
    return "\n".join([*read_as, *remarks, task.summary(data.choices), f"Saved to {out}."])


def design_for(
    data: DataSet,
    source: object,
    models: Sequence[str],
    given: dict[str, Any],
    experiments: Catalogue,
) -> FitDesign:
    """A fit's folder as the data brings its design too, for whatever is not `given`."""
    task = task_of(data.experiment)
    if is_frame(source) or not is_fit(path := parse_path(source)):
        return FitDesign(task=task.name, models=models_named(task, models), **given)
    changes = {"models": models_named(task, models)} if models else {}
    return FitFolder.open(path, experiments).design.model_copy(update=given | changes)


def run_fit_with_bar(execution: FitExecution, shown: bool) -> dict[str, str]:
    def status() -> tuple[str, float, str]:
        now = execution.progress()
        return status_of(now, "Fitting", [f"{now.done}/{now.total} parts"])

    with bar(status, shown):
        return execution.run()
