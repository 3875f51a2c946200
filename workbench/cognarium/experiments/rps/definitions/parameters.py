"""Every number of a built agent is a parameter, which a form can set and a study can vary."""

import dataclasses
from collections.abc import Mapping
from typing import Any, TypeVar

from cognarium.core.definitions import Parameter
from cognarium.experiments.rps.definitions.built import (
    AGENT_NUMBERS,
    TABLE_NUMBERS,
    BuiltAgent,
    BuiltTable,
)

Part = TypeVar("Part", BuiltAgent, BuiltTable)


def parameter_name(place: int, key: str) -> str:
    """`place` counts tables from 0, and people count them from 1."""
    return f"table{place + 1}_{key}"


def parameters_of(agent: BuiltAgent) -> tuple[Parameter, ...]:
    found = [Parameter(key, value, *AGENT_NUMBERS[key]) for key, value in agent.numbers.items()]
    for place, table in enumerate(agent.tables):
        for key, value in table.numbers.items():
            label = f"Table {place + 1} {TABLE_NUMBERS[key].label.lower()}"
            found.append(
                Parameter(parameter_name(place, key), value, label, *TABLE_NUMBERS[key][1:])
            )
    return tuple(found)


def with_numbers(part: Part, numbers: Mapping[str, float]) -> Part:
    """A fit's range widens, if it must, to hold the new value."""
    changed: dict[str, Any] = {key: float(value) for key, value in numbers.items()}
    fits = {
        key: (min(low, changed.get(key, low)), max(high, changed.get(key, high)))
        for key, (low, high) in part.fits.items()
    }
    return dataclasses.replace(part, **changed, fits=fits)


def with_parameters(agent: BuiltAgent, values: Mapping[str, float]) -> BuiltAgent:
    """`values` goes by the names in `parameters_of`. A number that it lacks stays as it is."""
    tables = tuple(
        with_numbers(
            table,
            {key: values.get(parameter_name(place, key), it) for key, it in table.numbers.items()},
        )
        for place, table in enumerate(agent.tables)
    )
    own = {key: values.get(key, value) for key, value in agent.numbers.items()}
    return dataclasses.replace(with_numbers(agent, own), tables=tables)
