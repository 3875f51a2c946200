"""Run files: one run in one HDF5 file that stands alone. `docs/formats.md` gives the layout."""

import functools
import io
import json
import platform
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from cognarium.core import hdf
from cognarium.core.errors import InputError
from cognarium.core.experiment import Catalogue, Experiment
from cognarium.core.hdf import blamed_on as blamed_on
from cognarium.core.model import Arrays, Model
from cognarium.core.settings import Settings
from cognarium.core.study import HIGHEST_SEED, MOST_CONDITIONS
from cognarium.core.study_file import check_version

FORMAT = "cognarium run"
FORMAT_VERSION = 1
PACKAGES = ("cognarium", "numpy", "numba", "llvmlite", "h5py")


@dataclass(frozen=True)
class StoredRun:
    """A run file's summary. Its arrays stay on disk until asked for."""

    path: Path
    experiment: Experiment
    settings: Settings
    seed: int
    repeat: int
    time: int
    finished: bool
    results: dict[str, float]
    versions: dict[str, str]

    def arrays(self, *groups: str) -> Arrays:
        """Every array under the named groups, by its path in the file."""
        with opened(self.path) as file:
            root = h5py.File(file)
            return dict(found for group in groups for found in hdf.read_arrays(root, group))

    def rng_state(self) -> Mapping[str, Any]:
        with opened(self.path) as file:
            return dict(json.loads(hdf.read_text(file, "rng_state")))

    def inputs(self) -> Arrays:
        return {name.removeprefix("inputs/"): a for name, a in self.arrays("inputs").items()}

    def model(self) -> Model[Any]:
        """The model as it was when saved. No file but the run's own is read."""
        inputs, arrays, rng_state = self.inputs(), self.arrays("series", "state"), self.rng_state()
        with blamed_on(self.path):
            model = self.experiment.build(self.settings, self.seed, inputs)
            model.restore(self.time, rng_state, arrays)
        return model


@functools.cache
def versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {
        package: metadata.version(package) for package in PACKAGES
    }


def encode_run(experiment: Experiment, model: Model[Any], repeat: int) -> bytes:
    """A run file's bytes. It is built in memory, because HDF5 crashes on a full disk."""
    header: dict[str, str | int] = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "experiment": experiment.name,
        "settings": json.dumps(model.settings.values()),
        "run": json.dumps(
            {"seed": model.seed, "repeat": repeat, "time": model.time, "finished": model.finished}
        ),
        "versions": json.dumps(versions()),
        "saved": datetime.now(UTC).isoformat(timespec="seconds"),
        "rng_state": json.dumps(model.rng.bit_generator.state),
    }
    results = model.results() if model.finished else {}
    inputs = {f"inputs/{name}": array for name, array in model.inputs.items()}
    buffer = io.BytesIO()
    with h5py.File(buffer, "w", libver=("v110", "v110")) as file:
        for name, value in header.items():
            hdf.write_attribute(file.id, name, value)
        file.create_group("interventions")
        file.create_group("results")
        for name, result in results.items():
            unit = experiment.measures[name].unit
            hdf.write_array(file, f"results/{name}", np.asarray(result), unit)
        for name, array in (inputs | model.arrays()).items():
            hdf.write_array(file, name, array, model.units.get(name.rpartition("/")[2], ""))
    return buffer.getvalue()


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    """A run file's low-level handle."""
    with hdf.opened(path) as file:
        if not h5py.h5a.exists(file, b"format") or hdf.read_text(file, "format") != FORMAT:
            raise InputError("it is not a Cognarium run file")
        check_version(hdf.read_integer(file, "format_version"), FORMAT_VERSION)
        yield file


# The runs of a study share these, which saves both time and memory.
@functools.lru_cache(MOST_CONDITIONS)
def settings_from(declared: type[Settings], text: str) -> Settings:
    return declared.parse(json.loads(text))


@functools.lru_cache
def versions_from(text: str) -> dict[str, str]:
    return {package: str(version) for package, version in json.loads(text).items()}


def read_run(path: Path, catalogue: Catalogue) -> StoredRun:
    with opened(path) as file:
        name = hdf.read_text(file, "experiment")
        if name not in catalogue:
            raise InputError(f"its experiment, '{name}', is unknown")
        experiment, run = catalogue[name], json.loads(hdf.read_text(file, "run"))
        if not 0 <= run["seed"] <= HIGHEST_SEED:
            raise InputError(f"its seed, {run['seed']}, is out of range")
        measures = list(experiment.measures) if run["finished"] else []
        return StoredRun(
            path=path,
            experiment=experiment,
            settings=settings_from(experiment.settings, hdf.read_text(file, "settings")),
            seed=int(run["seed"]),
            repeat=int(run["repeat"]),
            time=int(run["time"]),
            finished=bool(run["finished"]),
            results=hdf.read_numbers(file, "results", measures),
            versions=versions_from(hdf.read_text(file, "versions")),
        )
