"""The one interface through which the window, the command line and studies run a model."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from cognarium.core.charts import Chart
from cognarium.core.errors import InputError
from cognarium.core.settings import Settings

Arrays = dict[str, NDArray[Any]]
SettingsType = TypeVar("SettingsType", bound=Settings)


@dataclass(frozen=True)
class Snapshot:
    """One moment of a run, for drawing. Nothing in it changes afterwards."""

    time: int
    end: int
    clock: str
    scene: Any  # what the experiment's canvas draws
    charts: tuple[Chart, ...]
    results: dict[str, float]  # empty until the end
    summary: tuple[Chart, ...]  # charts of the results

    @property
    def finished(self) -> bool:
        return self.time == self.end


class Model(ABC, Generic[SettingsType]):
    """An experiment's live state: arrays, a random generator and a count of time.

    Time is a whole number of the model's smallest steps. However `advance` slices it, a seed
    gives one result. No other method changes the state or draws a random number.
    """

    # The unit of each saved array that has one, by the last part of its name.
    units: ClassVar[Mapping[str, str]] = {}
    end: int

    def __init__(self, settings: SettingsType, seed: int, inputs: Arrays) -> None:
        self.settings = settings
        self.seed = seed
        self.inputs = inputs
        self.rng = np.random.Generator(np.random.PCG64(seed))
        self.time = 0

    @property
    def finished(self) -> bool:
        return self.time == self.end

    def advance(self, until: int) -> None:
        """Run on to a time, or to the end if that comes first."""
        until = min(until, self.end)
        if until > self.time:
            self.run_to(until)
            self.time = until

    def snapshot(self) -> Snapshot:
        ending = (self.results(), self.summary()) if self.finished else ({}, ())
        return Snapshot(self.time, self.end, self.clock(), self.scene(), self.charts(), *ending)

    def restore(self, time: int, rng_state: Mapping[str, Any], arrays: Arrays) -> None:
        """Take up a saved state. Kernels check no bounds, so each array must fit exactly."""
        if not 0 <= time <= self.end:
            raise InputError(f"its time, {time}, lies outside the run")
        self.make_room_for(arrays)
        for name, array in self.arrays().items():
            saved = arrays.get(name)
            if saved is None or saved.shape != array.shape or saved.dtype != array.dtype:
                raise InputError(f"its array {name} is missing or does not fit its settings")
            array[...] = saved
        self.rng.bit_generator.state = rng_state
        self.time = time

    def make_room_for(self, arrays: Arrays) -> None:
        """Resize whatever grows during a run to fit a saved state. Most models have nothing."""

    @abstractmethod
    def run_to(self, until: int) -> None:
        """Run the kernels from `time` to `until`, which is later and not past the end."""

    @abstractmethod
    def next_stop(self, step: str) -> int:
        """The time after one more of a step that the experiment offers."""

    @abstractmethod
    def arrays(self) -> Arrays:
        """Views of the whole state, named `series/...` for time series and else `state/...`."""

    @abstractmethod
    def results(self) -> dict[str, float]:
        """The measures of a finished run."""

    @abstractmethod
    def clock(self) -> str:
        """The time reached, in the experiment's words."""

    @abstractmethod
    def scene(self) -> Any:
        """A copy of what the canvas shows."""

    @abstractmethod
    def charts(self) -> tuple[Chart, ...]:
        """The curves so far."""

    def summary(self) -> tuple[Chart, ...]:
        """Charts of a finished run's results, where the curves do not show them."""
        return ()


def named_arrays(prefix: str, part: Any) -> Arrays:
    """Views of the plain arrays inside nested named tuples and record arrays, by path."""

    def walk(path: str, value: Any) -> Iterator[tuple[str, NDArray[Any]]]:
        if not isinstance(value, np.ndarray):
            for name, inner in value._asdict().items():
                yield from walk(f"{path}/{name}", inner)
        elif value.dtype.names:
            yield from ((f"{path}/{name}", value[name]) for name in value.dtype.names)
        else:
            yield path, value

    return dict(walk(prefix, part))


def next_multiple(time: int, stride: int) -> int:
    return (time // stride + 1) * stride
