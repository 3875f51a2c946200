"""A bot's rule beside an agent's answers. `situations` works it out, which needs numba."""

from dataclasses import dataclass
from typing import NamedTuple

from cognarium.core.charts import Numbers
from cognarium_kernels.records import Records
from cognarium_kernels.rps.state import TableKind

# Four moves, in the order of the survey's columns.
Situation = tuple[int, ...]


def highest_valued(values: Numbers) -> Numbers:
    """True for the best moves, along the last axis. Equal expectations can differ in last bits."""
    best: Numbers = values >= values.max(axis=-1, keepdims=True) - 1e-12
    return best


class Clash(NamedTuple):
    """Two situations that share a row of a table, but that the bot treats differently."""

    one: Situation
    other: Situation
    columns: tuple[int, int]  # where a stable bot's move falls in each: its step from the origin
    counted_apart: bool  # an adaptive bot keeps a row for each


class Capacity(NamedTuple):
    """Whether an agent's tables can hold a bot's rule. Moves go by their place in a situation."""

    bot_needs: frozenset[int]
    agent_sees: frozenset[int]
    # For each table that can prefer one move to another; None if it alone can hold the rule.
    clashes: tuple[Clash | None, ...] = ()
    # None if there is no rule to hold, or there are no tables to hold it.
    can_represent: bool | None = None

    @property
    def needs_the_sum(self) -> bool:
        return bool(self.can_represent) and None not in self.clashes


@dataclass(frozen=True)
class Comparison:
    """Both players as they stand after the latest round. Arrays are indexed by situation.

    An agent in the bot's place is said to favour the move that it values most.
    """

    bot_table: TableKind | None  # if it is adaptive
    capacity: Capacity
    rounds: Records  # what the kernels make of each situation, short of drawing a move
    answers: Numbers  # the agent's highest-valued move, or MISSING if there is no one such
    wins: Numbers  # whether that move beats the one that the bot favours
    current: Situation  # in which the latest round was played, with MISSING for a move not made
