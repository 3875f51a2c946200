"""Whether an agent's tables can hold a bot's rule, by the kernels' own rows and favoured moves.

They can if some contents of the tables give the winning move the highest value, in every situation
in which the bot favours a move. Whether learning finds those contents is another matter.
"""

import functools
import itertools

import numpy as np

from cognarium.core.base.lazy import importing
from cognarium.core.charts import Numbers
from cognarium.experiments.rps.inspect.comparison import Capacity, Clash
from cognarium.experiments.rps.inspect.contestant import Contestant
from cognarium_kernels.rps.bots import favoured_move, move_in_grid
from cognarium_kernels.rps.history import origin_for, row_for
from cognarium_kernels.rps.state import (
    ADAPTIVE_TABLES,
    GRID,
    MISSING,
    SITUATION_SHAPE,
    WIN,
    Bot,
    BotGrid,
    TableKind,
)
from cognarium_kernels.rps.survey import NOW, SITUATIONS, new_situations

GAMES = new_situations(GRID)


@functools.cache
def rows_and_origins(table: TableKind) -> Numbers:
    """(situation, row or origin)"""
    context, origin = int(table.context), int(table.origin)
    return np.array([(row_for(context, g, NOW), origin_for(origin, g, NOW)) for g in GAMES], int)


def moves_that_matter(answers: Numbers) -> frozenset[int]:
    """`answers` has a row for each situation."""
    cube = answers.reshape(*SITUATION_SHAPE, -1)
    return frozenset(axis for axis in range(len(SITUATION_SHAPE)) if np.diff(cube, axis=axis).any())


@functools.cache
def moves_seen(tables: tuple[TableKind, ...]) -> frozenset[int]:
    return frozenset().union(*(moves_that_matter(rows_and_origins(table)) for table in tables))


def first_clash(table: TableKind, rule: Numbers) -> Clash | None:
    """`rule` is (situation, the bot's row or move). Neither may vary within a row of the table."""
    rows, origins = rows_and_origins(table).T
    demands, has_move = np.column_stack([rule[:, 0], (rule[:, 1] - origins) % 3]), rule[:, 1] >= 0
    differ = (rows[:, None] == rows) & (demands[:, None] != demands).any(axis=-1)
    if not len(pairs := np.argwhere(differ & has_move & has_move[:, None])):
        return None
    # The plainest example is one whose situations differ least.
    pair = pairs[np.count_nonzero(np.diff(SITUATIONS[pairs], axis=1), axis=(1, 2)).argmin()]
    one, other = map(tuple, SITUATIONS[pair].tolist())
    bot_rows, columns = demands[pair].T.tolist()
    return Clash(one, other, tuple(columns), bot_rows[0] != bot_rows[1])


def sum_holds_grid(tables: tuple[TableKind, ...], favoured: Numbers) -> bool:
    """Whether any cells put the winning move at least 1 above each other: a linear programme."""
    with importing():
        from scipy.optimize import linprog

    def cells_read(moves: Numbers) -> Numbers:
        """(situation, cell of any table): 1 where the cell adds to that move's value."""
        read = [(table.context.rows, *rows_and_origins(table).T) for table in tables]
        return np.hstack(
            [np.eye(3 * size)[3 * rows + (moves - origins) % 3] for size, rows, origins in read]
        )

    winning = favoured + WIN
    gaps = [(cells_read(winning + step) - cells_read(winning))[favoured >= 0] for step in (1, 2)]
    left = np.unique(np.vstack(gaps), axis=0)
    found = linprog(np.zeros(left.shape[1]), left, np.full(len(left), -1), bounds=(None, None))
    return bool(found.success)


def sum_holds_every_rule(tables: tuple[TableKind, ...], bot_table: TableKind) -> bool:
    """Whether the sum can follow an adaptive bot, which may come to favour any step in any row.

    Among those rules are the linear ones, and each of them needs a table that holds it alone. That
    is also enough, since any function of the bot's row is a sum of functions of linear ones.
    """
    (rows, origins), cues = rows_and_origins(bot_table).T, len(bot_table.context)
    levels = rows[:, None] // 3 ** np.arange(cues) % 3
    moves = ((origins + levels @ each) % 3 for each in itertools.product(range(3), repeat=cues))
    rules = (np.column_stack([np.zeros_like(each), each]) for each in moves)
    return all(any(first_clash(table, rule) is None for table in tables) for rule in rules)


@functools.lru_cache(256)
def capacity_against(tables: tuple[TableKind, ...], bot: Bot | BotGrid) -> Capacity:
    """Adding tables cannot make up for their clashes with a built-in stable bot.

    Its rule is linear modulo 3, as every cue is, so a row that clashes holds each of the bot's
    moves equally often. Over all situations, the winning move's value is then no higher than the
    others', so it cannot be highest in each. A built bot's rule need not be linear.
    """
    if isinstance(bot, BotGrid):
        context, origin = int(bot.kind.context), int(bot.kind.origin)
        steps = np.array(bot.steps, np.int8)
        rule = np.array([(0, move_in_grid(context, origin, steps, game, NOW)) for game in GAMES])
    elif bot in ADAPTIVE_TABLES:
        rule = rows_and_origins(ADAPTIVE_TABLES[bot])
    else:
        rule = np.array([(0, favoured_move(bot, game, NOW)) for game in GAMES])
    clashes = tuple(first_clash(table, rule) for table in tables)
    can = None in clashes
    if not can and len(tables) > 1:
        if isinstance(bot, BotGrid):
            can = sum_holds_grid(tables, rule[:, 1])
        elif bot in ADAPTIVE_TABLES:
            can = sum_holds_every_rule(tables, ADAPTIVE_TABLES[bot])
    needs, sees = moves_that_matter(rule), moves_seen(tables)
    if (rule[:, 1] == MISSING).all():
        return Capacity(needs, sees)
    return Capacity(needs, sees, clashes, can)


def capacity_of(player: Contestant, opponent: Contestant) -> Capacity:
    own, theirs = (
        tuple(table.kind for table in each.working_tables.values()) for each in (player, opponent)
    )
    if opponent.rule is None:
        capacity = capacity_against(own, opponent.grid or Bot(opponent.code))
        return capacity._replace(can_represent=None) if player.is_python else capacity
    # Each side's moves lie side by side in a situation.
    return Capacity(frozenset(move ^ 1 for move in moves_seen(theirs)), moves_seen(own))
