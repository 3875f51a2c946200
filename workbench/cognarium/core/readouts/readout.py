"""What an experiment lets its users read of a run, in words and documented names."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeVar

from cognarium.core.model import Model

if TYPE_CHECKING:
    from matplotlib.axes import Axes

EVENTS, SERIES = STREAMED = ("events", "series")
# Some rows of a table, by column: arrays of one length, or one value for all the rows.
Columns = dict[str, Any]
ModelType = TypeVar("ModelType", bound=Model, default=Any)


class NamedState(NamedTuple):
    """A part of a model's state that has a public name."""

    meaning: str
    read: Callable[[Any], Any]  # from the readout; the caller copies what it returns


class Readout(Generic[ModelType]):
    """One model as it stands, which is never changed. `Model.readout` names the subclass.

    The names of columns and readings are public for ever. Each has a sentence for the manual.
    """

    event_columns: ClassVar[Mapping[str, str]] = {}
    series_columns: ClassVar[Mapping[str, str]] = {}
    readings: ClassVar[Mapping[str, NamedState]] = {}
    agent_noun: ClassVar[str] = "agent"
    default_agent: ClassVar[str] = "All agents"  # whose rows there are if none is chosen

    def __init__(self, model: ModelType, agent: int | None = None) -> None:
        self.model, self.agent = model, agent

    def agents(self) -> range:
        """The numbers by which one can be chosen, as the window shows them."""
        return range(0)

    def events(self, start: Callable[[], ModelType]) -> Iterator[Columns]:
        """Every event up to the model's time, in order and in blocks of bounded size.

        `start` gives the same run at time 0, to replay as far as that time. The caller can only
        stop between blocks, so one should come every few hundredths of a second, if need be empty.
        """
        return iter(())

    def series(self) -> Iterator[Columns]:
        """The curves so far, in blocks of bounded size."""
        return iter(())

    def draw(self, axes: "Axes") -> bool:
        """Picture this moment, or return False if the curves are the only picture."""
        return False


def in_words(codes: NDArray[Any], words: Sequence[str] | Mapping[Any, str]) -> NDArray[Any]:
    """A column of words for one of whole numbers. A code with no word leaves its cell empty."""
    known = words if isinstance(words, Mapping) else dict(enumerate(words))
    found, places = np.unique(codes, return_inverse=True)
    return np.array([known.get(code) for code in found.tolist()], object)[places]
