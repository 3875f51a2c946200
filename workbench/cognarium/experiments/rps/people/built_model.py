"""A built agent as a model to fit. A built-in agent is fitted as its built twin."""

import functools
from collections.abc import Iterator

import numpy as np

from cognarium.core.base.errors import InputError
from cognarium.core.base.values import quoted
from cognarium.core.charts import Numbers
from cognarium.core.fitting.design import FreeNumber, ModelEntry
from cognarium.core.fitting.models import FittableModel, Likelihood
from cognarium.core.people.choices import Games, Moves, RecordedGame, end_to_end
from cognarium.experiments.rps.definitions.built import BuiltAgent
from cognarium.experiments.rps.definitions.parameters import (
    parameter_name,
    parameters_of,
    with_parameters,
)
from cognarium.experiments.rps.definitions.reading import read_agent
from cognarium.experiments.rps.model.seating import built_rule, credit_keys
from cognarium.experiments.rps.people.opponents import played_freely
from cognarium_kernels.rps import gradient

AGENTS_PLACES = {"beta": gradient.BETA, "lapse": gradient.LAPSE}
TABLES_PLACES = {"forgetting": gradient.FORGETTING, "start": gradient.START, "rate": gradient.RATE}


def fit_ranges(agent: BuiltAgent) -> dict[str, tuple[float, float]]:
    return dict(agent.fits) | {
        parameter_name(place, key): span
        for place, table in enumerate(agent.tables)
        for key, span in table.fits.items()
    }


def built_entry(model_id: str, file_name: str, text: str) -> ModelEntry:
    agent = read_agent(text, file_name)
    ranges = fit_ranges(agent)
    free = (
        FreeNumber(each.name, each.label, float(each.default), *ranges[each.name])
        for each in parameters_of(agent)
        if each.name in ranges
    )
    return ModelEntry(model_id, agent.name, tuple(free), file_name, text)


def places_of(agent: BuiltAgent) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each parameter's line and place among the kernel's numbers."""
    yield from ((key, (len(agent.tables), at)) for key, at in AGENTS_PLACES.items())
    for line, table in enumerate(agent.tables):
        places = {key: at for at, key in enumerate(credit_keys(table))} | TABLES_PLACES
        yield from ((parameter_name(line, key), (line, places[key])) for key in table.numbers)


@functools.lru_cache(256)
def agent_of(entry: ModelEntry) -> BuiltAgent:
    """With the entry's values. One that names no table, such as `win`, is for all of them."""
    agent = read_agent(entry.text, entry.file_name)
    values = {number.name: number.value for number in entry.free}
    for place, table in enumerate(agent.tables):
        values |= {
            parameter_name(place, key): values[key] for key in table.numbers if key in values
        }
    return with_parameters(agent, values)


class BuiltLikelihood(Likelihood):
    """Holds the kernel's arrays for some games."""

    def __init__(self, agent: BuiltAgent, places: Numbers, games: Games) -> None:
        self._games = gradient.traced(rule := built_rule(agent), *end_to_end(games))
        self._numbers, self._places = gradient.numbers_of(rule), places
        self._slopes, self._space = np.zeros_like(self._numbers), gradient.new_space(self._games)
        self._logs = np.zeros(len(self._games.own))

    def log_likelihood(self, values: Numbers, counted: Numbers) -> tuple[float, Numbers]:
        self._numbers.put(self._places, values)
        arrays = self._numbers, self._slopes, self._logs, self._space
        return gradient.log_likelihood(self._games, counted, *arrays), self._slopes.take(
            self._places
        )

    def log_chances(self, values: Numbers) -> Numbers:
        self.log_likelihood(values, np.ones(len(self._logs), bool))
        return self._logs.copy()


class BuiltModel(FittableModel):
    """An agent of tables."""

    def __init__(self, entry: ModelEntry) -> None:
        super().__init__(entry)
        self._agent = read_agent(entry.text, entry.file_name)
        allowed = {each.name: each.between for each in parameters_of(self._agent)}
        for name, _, _, low, high, is_whole in entry.free:
            if (
                is_whole
                or name not in allowed
                or not allowed[name][0] <= low < high <= allowed[name][1]
            ):
                raise InputError(f"{quoted(entry.id)} cannot be fitted in its {quoted(name)}")
        places, width = dict(places_of(self._agent)), gradient.RATE + 1
        flat = (places[it.name][0] * width + places[it.name][1] for it in entry.free)
        self._places = np.fromiter(flat, np.intp)

    def on(self, games: Games) -> Likelihood:
        return BuiltLikelihood(self._agent, self._places, games)

    def play(self, game: RecordedGame, values: Numbers, rng: np.random.Generator) -> Moves:
        named = {number.name: value for number, value in zip(self.entry.free, values, strict=True)}
        return played_freely(built_rule(with_parameters(self._agent, named)), game, rng)
