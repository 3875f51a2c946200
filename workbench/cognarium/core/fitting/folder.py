"""A fit's folder: its design, a copy of its data, and a file for each part that is done."""

import functools
import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import pydantic

from cognarium.core.base.errors import InputError, refusing_if_unable_to
from cognarium.core.base.files import (
    check_no_links,
    clear_parts,
    making,
    read_bytes,
    write_whole,
)
from cognarium.core.base.table_reading import SIZE_LIMIT_MB
from cognarium.core.base.values import listed
from cognarium.core.experiment import Catalogue, Experiment
from cognarium.core.fitting.design import (
    FIT_FILE,
    FitDesign,
    ModelEntry,
    design_text,
    experiment_for,
    is_fit,
    read_design,
)
from cognarium.core.fitting.models import task_of
from cognarium.core.fitting.parts import (
    PARTS,
    Part,
    PartResult,
    fit_parts,
    fits_its_part,
    stages_of,
)
from cognarium.core.people.choices import Choices, DataNotice
from cognarium.core.people.plain import plain_bytes
from cognarium.core.people.sources import read_plain

DATA_FILE, MODELS = "choices.csv", "models"
PACKAGES = ("cognarium", "numpy", "numba", "scipy")
SAME_FOR_EVER = ("task", "pooled", "folds", "starts", "seed")


class FitFolder:
    """Reads and writes one. A part that is missing or damaged is simply not done."""

    def __init__(self, path: Path, design: FitDesign, experiment: Experiment) -> None:
        self.path, self.design, self.experiment = path, design, experiment
        self.task = task_of(experiment)

    @classmethod
    def open(cls, path: Path, experiments: Catalogue) -> "FitFolder":
        design = read_design(path)
        return cls(path, design, experiment_for(design.task, experiments))

    @classmethod
    def prepare(
        cls, path: Path, design: FitDesign, choices: Choices, experiments: Catalogue
    ) -> "FitFolder":
        """Start a fit, or take up the one that is there if `design` only adds to it."""
        experiment = experiment_for(design.task, experiments)
        content = plain_bytes(choices, task_of(experiment).columns)
        of_the_data = {
            "source": choices.source,
            "people": len(choices.people),
            "data_sha256": hashlib.sha256(content).hexdigest(),
            "notices": tuple(map(tuple, choices.notices)),
            "versions": {name: metadata.version(name) for name in PACKAGES},
        }
        design = design.model_copy(update=of_the_data).checked()
        if is_fit(path):
            design = extended(read_design(path), design, path)
        elif path.exists() and (not path.is_dir() or holds_other_files(path, content)):
            raise InputError(f"{path} is not empty, and holds no fit. Choose another folder.")
        folder = cls(path, design, experiment)
        folder.__dict__["choices"] = choices
        with (
            refusing_if_unable_to("write the fit"),
            making(path, path / DATA_FILE, path / FIT_FILE),
        ):
            check_no_links(path / DATA_FILE, path / PARTS)
            write_whole(path / DATA_FILE, content)
            write_whole(path / FIT_FILE, design_text(design).encode())
        return folder

    @property
    def data_file(self) -> Path:
        return self.path.absolute() / DATA_FILE

    @functools.cached_property
    def choices(self) -> Choices:
        check_no_links(self.data_file)
        digest = hashlib.sha256(read_bytes(self.data_file, SIZE_LIMIT_MB)).hexdigest()
        notices = tuple(DataNotice(*each) for each in self.design.notices)
        if digest == self.design.data_sha256:
            choices = Choices(
                read_plain(self.data_file, self.task).games, self.design.source, notices
            )
            if len(choices.people) == self.design.people:
                return choices
        raise InputError(f"{self.data_file} has been changed since the fit was made")

    def model_file(self, entry: ModelEntry) -> Path:
        """A copy of a model's text, for a run to name."""
        name = re.sub(r"[^\w.-]+", "-", entry.definition.file_name).lstrip(".")
        check_no_links(self.path / MODELS, folder := self.path.absolute() / MODELS / entry.digest)
        if not (folder / name).is_file() or read_bytes(folder / name, 1) != entry.text.encode():
            with making(folder):
                write_whole(folder / name, entry.text.encode())
        return folder / name

    def result_of(self, part: Part) -> PartResult | None:
        with suppress(InputError, pydantic.ValidationError):
            check_no_links(
                self.path / PARTS, file := self.path / PARTS / part.file_name(self.design)
            )
            result = PartResult.model_validate_json(read_bytes(file, SIZE_LIMIT_MB))
            if fits_its_part(result, part, self.design):
                return result
        return None

    def results_of(self, parts: list[Part]) -> list[PartResult] | None:
        """None unless all are done."""
        found = [self.result_of(part) for part in parts]
        return None if None in found else list(filter(None, found))

    def missing(self) -> Iterator[Part]:
        every = (part for stage in stages_of(self.design) for part in stage)
        return (part for part in every if self.result_of(part) is None)

    def fitted_values(self, entry: ModelEntry) -> dict[str, list[float]] | None:
        """By person."""
        if (results := self.results_of(fit_parts(self.design, entry))) is None:
            return None
        values = [estimate.values for result in results for estimate in result.estimates]
        people = self.choices.people
        return dict(
            zip(people, values * len(people) if self.design.pooled else values, strict=True)
        )

    def save(self, part: Part, content: bytes) -> None:
        check_no_links(self.path / PARTS)
        (self.path / PARTS).mkdir(exist_ok=True)
        write_whole(self.path / PARTS / part.file_name(self.design), content)

    def clear_leftovers(self) -> None:
        for folder in (self.path, self.path / PARTS):
            clear_parts(folder)


def holds_other_files(path: Path, data: bytes) -> bool:
    """A start that was cut short may have left the data."""
    names = {file.name for file in path.iterdir() if not file.name.startswith(".")}
    return bool(names) and (names != {DATA_FILE} or (path / DATA_FILE).read_bytes() != data)


def extended(stored: FitDesign, wanted: FitDesign, path: Path) -> FitDesign:
    """A fit may gain models and simulations. Anything else would change what is stored."""
    differ = [name for name in SAME_FOR_EVER if getattr(stored, name) != getattr(wanted, name)]
    differ += ["the data"] * (stored.data_sha256 != wanted.data_sha256)
    known = {entry.id: entry for entry in stored.models}
    differ += [f"the model {it.id}" for it in wanted.models if known.get(it.id, it) != it]
    if differ:
        cause = f"{path} holds another fit, which differs in {listed(differ)}"
        raise InputError(f"{cause}. Choose another folder.")
    models = (*stored.models, *(entry for entry in wanted.models if entry.id not in known))
    changes = {"models": models, "recover": max(stored.recover, wanted.recover)}
    return stored.model_copy(update=changes).checked()
