"""Run files: one run in one HDF5 file that stands alone. `docs/formats.md` gives the layout."""

import functools
import io
import json
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from cognarium.core.errors import InputError, explain
from cognarium.core.experiment import Catalogue, Experiment
from cognarium.core.model import Arrays, Model
from cognarium.core.settings import Settings
from cognarium.core.study import parse_seed
from cognarium.core.study_file import check_version
from cognarium.core.values import UNSET

FORMAT = "cognarium run"
FORMAT_VERSION = 1
PACKAGES = ("cognarium", "numpy", "numba", "llvmlite", "h5py")
# Below this, a compressed dataset's index outweighs what compression saves.
COMPRESS_FROM_BYTES = 4096
LARGEST_ARRAY_BYTES = 2**29
SIGNS_OF_DAMAGE = (
    ArithmeticError,
    AttributeError,
    LookupError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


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
            return {name: array for group in groups for name, array in read_arrays(file, group)}

    def inputs(self) -> Arrays:
        return {name.removeprefix("inputs/"): a for name, a in self.arrays("inputs").items()}

    def model(self) -> Model[Any]:
        """The model as it was when saved. No file but the run's own is read."""
        inputs, arrays = self.inputs(), self.arrays("series", "state")
        with opened(self.path) as file:
            rng_state = json.loads(file.attrs["rng_state"])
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
    buffer = io.BytesIO()
    with h5py.File(buffer, "w", libver=("v110", "v110")) as file:
        file.attrs.update(
            format=FORMAT,
            format_version=FORMAT_VERSION,
            experiment=experiment.name,
            seed=model.seed,
            repeat=repeat,
            time=model.time,
            finished=model.finished,
            saved=datetime.now(UTC).isoformat(timespec="seconds"),
            rng_state=json.dumps(model.rng.bit_generator.state),
        )
        file.create_group("versions").attrs.update(versions())
        file.create_group("settings").attrs.update(
            {name: UNSET if value is None else value for name, value in model.settings}
        )
        file.create_group("interventions")
        results = file.create_group("results")
        for name, value in (model.results() if model.finished else {}).items():
            write_array(results, name, np.asarray(value), experiment.measures[name].unit)
        inputs = {f"inputs/{name}": array for name, array in model.inputs.items()}
        for name, array in (inputs | model.arrays()).items():
            write_array(file, name, array, model.units.get(name.rpartition("/")[2], ""))
    return buffer.getvalue()


def write_array(group: Any, name: str, array: NDArray[Any], unit: str) -> None:
    """Every number lies under a checksum, so that damage is reported and not read as data."""
    if array.nbytes >= COMPRESS_FROM_BYTES:
        packing = {"compression": "gzip", "compression_opts": 1, "fletcher32": True}
        dataset = group.create_dataset(name, data=array, **packing)
    else:
        # Compact data lie in the dataset's header, which HDF5 always checks. This takes the
        # low-level call, because create_dataset ignores the layout of a scalar.
        layout = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
        layout.set_layout(h5py.h5d.COMPACT)
        layout.set_obj_track_times(False)
        kind = h5py.h5t.py_create(array.dtype, logical=True)
        space = h5py.h5s.create_simple(array.shape)
        dataset = group[name] = h5py.Dataset(h5py.h5d.create(group.id, None, kind, space, layout))
        dataset[...] = array
    dataset.attrs["unit"] = unit


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    """Whatever a damaged file makes go wrong becomes an error that names the file."""
    try:
        yield
    except InputError as error:
        raise InputError(f"cannot open {path}: {error}") from error
    except SIGNS_OF_DAMAGE as error:
        cause = f"it is damaged or not a run file ({explain(error)})"
        if isinstance(error, FileNotFoundError | PermissionError | IsADirectoryError):
            cause = os.strerror(error.errno or 0)
        raise InputError(f"cannot open {path}: {cause}") from error


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    # A published file never changes, so no lock is needed, and some network disks have none.
    with blamed_on(path), h5py.File(path, "r", locking=False) as file:
        if file.attrs.get("format") != FORMAT:
            raise InputError("it is not a Cognarium run file")
        check_version(int(file.attrs["format_version"]), FORMAT_VERSION)
        yield file


def member(group: Any, name: str) -> Any:
    """A group or dataset that lies in this very file: HDF5 can also point into others."""
    if not isinstance(group.get(name, getlink=True), h5py.HardLink):
        raise InputError(f"its {name} is missing, or a link to somewhere else")
    found = group[name]
    if isinstance(found, h5py.Dataset):
        if found.external or found.is_virtual:
            raise InputError(f"its {name} is stored in another file")
        if found.dtype.kind not in "biuf" or found.nbytes > LARGEST_ARRAY_BYTES:
            raise InputError(f"its {name} is not numbers, or is too large")
    return found


def read_arrays(group: Any, name: str) -> Iterator[tuple[str, Any]]:
    if group.get(name, getlink=True) is None:
        return
    found = member(group, name)
    if isinstance(found, h5py.Dataset):
        yield found.name.removeprefix("/"), np.asarray(found[()])
    else:
        for inner in found:
            yield from read_arrays(found, inner)


def read_run(path: Path, catalogue: Catalogue) -> StoredRun:
    with opened(path) as file:
        name = file.attrs["experiment"]
        if name not in catalogue:
            raise InputError(f"its experiment, '{name}', is unknown")
        results, finished = member(file, "results"), bool(file.attrs["finished"])
        return StoredRun(
            path=path,
            experiment=catalogue[name],
            settings=catalogue[name].settings.parse(dict(member(file, "settings").attrs)),
            seed=parse_seed(file.attrs["seed"]),
            repeat=int(file.attrs["repeat"]),
            time=int(file.attrs["time"]),
            finished=finished,
            results={
                measure: float(member(results, measure)[()])
                for measure in (catalogue[name].measures if finished else ())
            },
            versions={key: str(value) for key, value in member(file, "versions").attrs.items()},
        )
