"""Comparing a bot's rule with an agent's answers.

All of it comes from running the kernels on every situation, so it cannot disagree with them.
"""

from collections.abc import Sequence

import numpy as np

from cognarium.core.charts import Numbers
from cognarium.experiments.rps.inspect.capacity import capacity_of
from cognarium.experiments.rps.inspect.comparison import Comparison, Situation, highest_valued
from cognarium.experiments.rps.inspect.contestant import Contestant
from cognarium_kernels.records import Records
from cognarium_kernels.rps.state import (
    ADAPTIVE_TABLES,
    BOT_BEFORE,
    BOT_LAST,
    MISSING,
    OWN_BEFORE,
    OWN_LAST,
    SITUATION_SHAPE,
    WIN,
    Agent,
    RpsRules,
    new_workings,
)
from cognarium_kernels.rps.survey import NOW, new_situations, survey

FROM_THE_OTHER_SIDE = (BOT_BEFORE, OWN_BEFORE, BOT_LAST, OWN_LAST)


def situation_before(rounds: Records) -> Situation:
    moves = [move for each in rounds[-NOW - 1 : -1] for move in (each.own, each.bot)]
    known = (int(move) if move >= 0 else MISSING for move in moves)
    return (*[MISSING] * (len(SITUATION_SHAPE) - len(moves)), *known)


def surveyed(agent: Agent, bot: int, bot_counts: Numbers, rules: RpsRules) -> Records:
    games = new_situations(bot)
    survey(agent, bot_counts, games, new_workings(), rules)
    return games[:, NOW].reshape(SITUATION_SHAPE)


def answers_in(rounds: Records) -> Numbers:
    best = highest_valued(rounds["values"])
    return np.where(best.sum(axis=-1) == 1, best.argmax(axis=-1), MISSING)


def compare(
    player: Contestant,
    opponent: Contestant,
    agents: Sequence[Agent],
    bot_counts: Numbers,
    rules: RpsRules,
    rounds: Records,
) -> Comparison:
    """`agents` has the memory of the player, and then that of its opponent."""
    own = surveyed(agents[0], opponent.code, bot_counts, rules)
    if opponent.rule:
        theirs = surveyed(agents[1], opponent.code, bot_counts, rules)
        own["favoured"] = answers_in(theirs).transpose(FROM_THE_OTHER_SIDE)
    answers, favoured = answers_in(own), own["favoured"]
    return Comparison(
        bot_table=next((it for bot, it in ADAPTIVE_TABLES.items() if bot == opponent.code), None),
        capacity=capacity_of(player, opponent),
        rounds=own,
        answers=answers,
        wins=(favoured != MISSING) & (answers == (favoured + WIN) % 3),
        current=situation_before(rounds),
    )
