"""A fit's work, in parts that can be done in any order and anywhere, and are stored singly."""

import hashlib
import itertools
from collections.abc import Iterator, Mapping, Sequence, Sized
from typing import NamedTuple

import pydantic

from cognarium.core.fitting.design import FitDesign, ModelEntry
from cognarium.core.people.choices import Games

FIT, FOLD, PLAY, RECOVER = "fit", "fold", "play", "recover"
PARTS = "parts"  # their folder
PEOPLE_IN_A_PART, SIMULATIONS_IN_A_PART = 16, 5
LARGEST_LOG = 1e30  # far beyond any model's, and small enough to be squared

People = Mapping[str, Games]


class Part(NamedTuple):
    """`first` to `stop` - 1 are people, or else a fold or some simulations."""

    kind: str
    model: ModelEntry
    first: int
    stop: int

    def file_name(self, design: FitDesign) -> str:
        """A simulation is fitted by every model, so it is made anew when one is added."""
        digest = self.model.digest
        if self.kind == RECOVER:
            every = "".join([digest, *(entry.digest for entry in design.models)])
            digest = hashlib.sha256(every.encode()).hexdigest()[:12]
        return f"{self.kind}-{digest}-{self.first + 1}-{self.stop}.json"

    @property
    def label(self) -> str:
        nouns = {FIT: "people", FOLD: "fold", PLAY: "free play of people", RECOVER: "simulations"}
        span = f"{self.first + 1}" + f" to {self.stop}" * (self.stop > self.first + 1)
        return f"{self.model.id}, {nouns[self.kind]} {span}"


class ModelEstimate(NamedTuple):
    """One fit of one model. Each list has an entry for each free number."""

    values: list[float]
    low: list[float]
    high: list[float]
    on_bound: list[bool]
    not_told_apart: list[bool]
    converged: bool
    agreeing: int


class SimulatedData(NamedTuple):
    """Data that one model made, and what every model made of them."""

    generated: list[float]
    recovered: list[float]
    bics: list[float]  # in the order of the design's models


class PartResult(pydantic.BaseModel):
    """What a part found. A list that its kind does not fill is empty."""

    model_config = pydantic.ConfigDict(ser_json_inf_nan="constants", defer_build=True)

    estimates: list[ModelEstimate] = []  # for each person, or one for them all
    log_liks: list[float] = []  # for each person
    held_out: list[float] = []  # for each person, the sum of ln p over their held-out choices
    curves: list[dict[str, list[float]]] = []  # for each game played freely: its rates by block
    simulations: list[SimulatedData] = []


class WorkOrder(NamedTuple):
    """All that doing a part needs."""

    task_code: str
    design: FitDesign
    part: Part
    people: People  # for a part of some people, only those
    fitted: Mapping[str, Sequence[float]]  # for a check: the model's values for each person
    block_rounds: int
    agreed: frozenset[str]  # the hashes of the Python files that the user has agreed to run


def spans(count: int, size: int) -> Iterator[tuple[int, int]]:
    return itertools.pairwise([*range(0, count, size), count])


def folds_of(design: FitDesign) -> int:
    """A pooled fit holds out whole people, so it has no more folds than people. One has none."""
    folds = min(design.folds, design.people) if design.pooled else design.folds
    return folds if folds > 1 else 0


def fit_parts(design: FitDesign, model: ModelEntry) -> list[Part]:
    if not design.pooled:
        return [Part(FIT, model, *span) for span in spans(design.people, PEOPLE_IN_A_PART)]
    folds = (Part(FOLD, model, fold, fold + 1) for fold in range(folds_of(design)))
    return [Part(FIT, model, 0, design.people), *folds]


def check_parts(design: FitDesign, model: ModelEntry) -> list[Part]:
    if not design.recover:
        return []
    size = 1 if design.pooled else SIMULATIONS_IN_A_PART
    return [
        *(Part(RECOVER, model, *span) for span in spans(design.recover, size)),
        *(Part(PLAY, model, *span) for span in spans(design.people, 4 * PEOPLE_IN_A_PART)),
    ]


def stages_of(design: FitDesign) -> tuple[list[Part], list[Part]]:
    """The checks need the fits. Large models go first, so that no worker is left with one last."""
    models = sorted(design.models, key=lambda entry: (not entry.is_code, -len(entry.free)))
    return (
        [part for model in models for part in fit_parts(design, model)],
        [part for model in models for part in check_parts(design, model)],
    )


def fits_its_part(result: PartResult, part: Part, design: FitDesign) -> bool:
    """For a result from a file. The games of free play are counted where they are read."""
    size, count = len(part.model.free), part.stop - part.first
    wanted = {
        FIT: (1, count, 0, 0) if design.pooled else (count, count, count, 0),
        FOLD: (0, 0, len(range(part.first, design.people, folds_of(design) or 1)), 0),
        PLAY: (0, 0, 0, 0),
        RECOVER: (0, 0, 0, count),
    }[part.kind]
    held: tuple[Sized, ...] = (
        result.estimates,
        result.log_liks,
        result.held_out,
        result.simulations,
    )
    by_number = [
        *(each for estimate in result.estimates for each in estimate[:5]),
        *(each for simulation in result.simulations for each in simulation[:2]),
    ]
    rates = (rate for game in result.curves for curve in game.values() for rate in curve)
    return (
        tuple(map(len, held)) == wanted
        and not any(rate < 0 or rate > 1 for rate in rates)
        and all(-LARGEST_LOG < each < 1 for each in (*result.log_liks, *result.held_out))
        and all(isinstance(each, list) and len(each) == size for each in by_number)
        and all(len(each.bics) == len(design.models) for each in result.simulations)
    )
