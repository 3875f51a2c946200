"""A bot's rule beside an agent's answers, and whether the agent's tables can hold that rule.

All of it comes from running the kernels on every situation, so it cannot disagree with them.
"""

import functools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cognarium.core.charts import Numbers
from cognarium_kernels.records import Records
from cognarium_kernels.rps.adaptive import adapts, row_and_origin
from cognarium_kernels.rps.bots import favoured_move
from cognarium_kernels.rps.history import origin_for, row_for
from cognarium_kernels.rps.state import MISSING, Agent, Bot, Rules, Table, new_workings
from cognarium_kernels.rps.survey import NOW, SHAPE, SITUATIONS, new_situations, survey

# Four moves, in the order of the survey's columns.
Situation = tuple[int, ...]


class Clash(NamedTuple):
    """Two situations that share a row of a table, but that the bot treats differently."""

    one: Situation
    other: Situation
    columns: tuple[int, int]  # where a stable bot's move falls in each: its step from the origin


class Capacity(NamedTuple):
    """Moves are named by their place in a situation."""

    bot_needs: frozenset[int]
    agent_sees: frozenset[int]
    clashes: tuple[Clash | None, ...]  # for each table; None if it can hold the rule

    @property
    def can_represent(self) -> bool:
        """Adding tables cannot make up for their clashes.

        Every stable rule is linear modulo 3, so a row that clashes holds each of the bot's moves
        equally often. Over all situations, the winning move's value is then no higher than the
        others', so it cannot be highest in each.
        """
        return None in self.clashes


def moves_that_matter(answers: Numbers) -> frozenset[int]:
    """`answers` has a row for each situation."""
    cube = answers.reshape(*SHAPE, -1)
    return frozenset(axis for axis in range(len(SHAPE)) if np.diff(cube, axis=axis).any())


def first_clash(rows: Numbers, demands: Numbers) -> Clash | None:
    """`demands` is (situation, 2), and must be the same throughout each row of a table."""
    differ = (rows[:, None] == rows) & (demands[:, None] != demands).any(axis=-1)
    if not differ.any():
        return None
    # The plainest example is one whose situations differ least.
    pairs = np.argwhere(differ)
    pair = pairs[np.count_nonzero(np.diff(SITUATIONS[pairs], axis=1), axis=(1, 2)).argmin()]
    one, other = map(tuple, SITUATIONS[pair].tolist())
    return Clash(one, other, tuple(demands[pair, 1].tolist()))


@functools.cache
def capacity_of(tables: tuple[Table, ...], bot: Bot) -> Capacity:
    """An adaptive bot may come to favour any step in any row, so its rows must be kept apart."""
    games = new_situations(bot)
    rule = np.array(
        [row_and_origin(g, NOW) if adapts(bot) else (0, favoured_move(bot, g, NOW)) for g in games]
    )
    seen, clashes = [], []
    for context, origin in tables:
        rows = np.array([row_for(context, game, NOW) for game in games])
        origins = np.array([origin_for(origin, game, NOW) for game in games])
        clashes.append(first_clash(rows, np.column_stack([rule[:, 0], (rule[:, 1] - origins) % 3])))
        seen += [rows, origins]
    sees = moves_that_matter(np.column_stack(seen))
    return Capacity(moves_that_matter(rule), sees, tuple(clashes))


@dataclass(frozen=True)
class Comparison:
    """Both players as they stand after the latest round. Arrays are indexed by situation."""

    bot: Bot
    capacity: Capacity
    rounds: Records  # what the kernels make of each situation, short of drawing a move
    answers: Numbers  # the agent's highest-valued move, or MISSING if there is no one such
    current: Situation  # in which the latest round was played, with MISSING for a move not made


def situation_before(rounds: Records) -> Situation:
    moves = [move for each in rounds[-NOW - 1 : -1] for move in (each.own, each.bot)]
    known = (int(move) if move >= 0 else MISSING for move in moves)
    return (*[MISSING] * (len(SHAPE) - len(moves)), *known)


def compare(
    tables: tuple[Table, ...],
    agent: Agent,
    bot: Bot,
    bot_counts: Numbers,
    rules: Rules,
    rounds: Records,
) -> Comparison:
    games = new_situations(bot)
    survey(agent, bot_counts, games, new_workings(), rules)
    surveyed = games[:, NOW].reshape(SHAPE)
    values = surveyed["values"]
    # Equal expectations can differ in their last bits.
    best = values >= values.max(axis=-1, keepdims=True) - 1e-12
    answers = np.where(best.sum(axis=-1) == 1, best.argmax(axis=-1), MISSING)
    return Comparison(bot, capacity_of(tables, bot), surveyed, answers, situation_before(rounds))
