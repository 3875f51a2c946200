"""The agents. A table sums credit, like a learner's, or counts steps, like a predictor's.

Built-in and built agents differ only in their `TableRule`s. Runs, the slider's replays and the
inspector's survey all take their rules from here. For the slider's speed, a missing row is tested
by its sign and indices are made unsigned: both spare numba's test for one that counts from the end.
"""

import numpy as np

from cognarium_kernels.compiling import pasted, subroutine
from cognarium_kernels.records import Record, Records
from cognarium_kernels.rps.history import minus, origin_for, plus, row_for
from cognarium_kernels.rps.softmax import ByMove, softmax
from cognarium_kernels.rps.state import (
    MISSING,
    OUTCOME_OF,
    PAPER,
    ROCK,
    SCISSORS,
    Agent,
    Learning,
    RpsRules,
)

# By (move, origin): the column of a summing table that stands for the move.
COLUMN_OF = np.array([[minus(move, origin) for origin in range(3)] for move in range(3)], np.uint8)


@pasted
def learns_by(agent: Agent, table: int, learning: Learning) -> bool:
    """For any but sums."""
    return not agent.is_plain and agent.rules[table].learning == learning


@subroutine
def start_afresh(agent: Agent) -> None:
    for table in range(len(agent.rules)):
        rule, is_fixed = agent.rules[table], learns_by(agent, table, Learning.FIXED)
        for row in range(agent.tables.shape[1]):
            for column in range(3):
                agent.tables[table, row, column] = rule.credits[column] if is_fixed else rule.start


@subroutine
def find_rows(agent: Agent, game: Records, now: int) -> None:
    """A table has no row in a round for which it lacks its context or its origin."""
    for table in range(len(agent.rules)):
        origin = origin_for(agent.rules[table].origin, game, now)
        row = row_for(agent.rules[table].context, game, now)
        game[now].origins[table] = origin
        game[now].rows[table] = MISSING if origin == MISSING else row


@subroutine
def expected_points(agent: Agent, table: int, this: Record, move: int) -> float:
    """What `move` should earn, if the bot's steps are as likely as one table has counted them."""
    credits = agent.rules[table].credits
    if this.rows[table] == MISSING:
        return float((credits[0] + credits[1] + credits[2]) / 3)
    points, total = 0.0, 0.0
    for step in range(3):
        count = agent.tables[table, this.rows[table], step]
        points += count * credits[OUTCOME_OF[move, plus(this.origins[table], step)]]
        total += count
    return points / total


@pasted
def column_for(agent: Agent, table: int, this: Record, move: int) -> np.uint8:
    if agent.is_plain:
        return np.uint8(move)
    column: np.uint8 = COLUMN_OF[np.uint8(move), np.uint8(this.origins[table])]
    return column


@pasted
def values_in(agent: Agent, table: int, this: Record) -> ByMove:
    if learns_by(agent, table, Learning.COUNTS):
        return (
            expected_points(agent, table, this, ROCK),
            expected_points(agent, table, this, PAPER),
            expected_points(agent, table, this, SCISSORS),
        )
    row = this.rows[table]
    if row < 0:
        return 0.0, 0.0, 0.0
    return (
        agent.tables[table, row, column_for(agent, table, this, ROCK)],
        agent.tables[table, row, column_for(agent, table, this, PAPER)],
        agent.tables[table, row, column_for(agent, table, this, SCISSORS)],
    )


@pasted
def weigh_moves(agent: Agent, this: Record, workings: Record, kept: Records | None) -> None:
    """Give each move a value and a probability. `kept` is as for `softmax`.

    The site combines two tables by no stated formula, and we add their values. A lapse, which is
    a move made at random, is our addition.
    """
    if len(agent.rules) == 0:  # its probabilities come from outside
        return
    rock = paper = scissors = 0.0
    for table in range(len(agent.rules)):
        parts = values_in(agent, table, this)
        rock, paper, scissors = rock + parts[0], paper + parts[1], scissors + parts[2]
        for move in range(3):
            workings.parts[table, move] = parts[move]
    values = rock, paper, scissors
    weights, probabilities = softmax(values, agent.beta, kept)
    for move in range(3):
        this.values[move], this.probabilities[move] = values[move], probabilities[move]
        workings.weights[move] = weights[move]
    if agent.lapse > 0:
        for move in range(3):
            this.probabilities[move] = (1 - agent.lapse) * probabilities[move] + agent.lapse / 3


@subroutine
def forget(agent: Agent, table: int) -> None:
    """Our addition: every cell fades towards its start, so counts never run out."""
    rule = agent.rules[table]
    retained, start = 1 - rule.forgetting, rule.start
    if rule.forgetting > 0:
        for row in range(rule.rows):
            for column in range(3):
                cell = (agent.tables[table, row, column] - start) * retained
                # Adding a start of 0 would lose the sign of a zero, which run files hold.
                agent.tables[table, row, column] = cell + start if start else cell


@subroutine
def count_bot(agent: Agent, table: int, this: Record, workings: Record) -> None:
    workings.columns[table] = step = minus(this.bot, this.origins[table])
    agent.tables[table, this.rows[table], step] += 1


@pasted
def reinforce(agent: Agent, table: int, this: Record, workings: Record, outcome: int) -> None:
    """Add the credit to the move's sum (the site, "Tracking rewards from past behavior")."""
    row, column = np.uint8(this.rows[table]), column_for(agent, table, this, this.own)
    agent.tables[table, row, column] += agent.rules[table].credits[np.uint8(outcome)]
    workings.columns[table] = column


@subroutine
def average(agent: Agent, table: int, this: Record, workings: Record, outcome: int) -> None:
    """Our addition: the delta rule (Wilson and Collins 2019, model 3)."""
    rule, row, column = agent.rules[table], this.rows[table], minus(this.own, this.origins[table])
    error = rule.credits[outcome] - agent.tables[table, row, column]
    agent.tables[table, row, column] += rule.rate * error
    workings.columns[table] = column


@pasted
def learn(agent: Agent, this: Record, workings: Record, rules: RpsRules) -> None:
    """A round that either side missed changes no sum. Any move of the bot's is still counted."""
    played, outcome = this.own >= 0 and this.bot >= 0, OUTCOME_OF[this.own, this.bot]
    this.credit = rules.points[outcome] if played else 0.0
    for table in range(len(agent.rules)):
        if agent.forgetting > 0 and played:
            forget(agent, table)
        has_row = this.rows[table] >= 0
        if has_row and learns_by(agent, table, Learning.COUNTS) and this.bot >= 0:
            count_bot(agent, table, this, workings)
        elif not (has_row and played) or learns_by(agent, table, Learning.FIXED):
            workings.columns[table] = MISSING
        elif learns_by(agent, table, Learning.AVERAGES):
            average(agent, table, this, workings, outcome)
        else:
            reinforce(agent, table, this, workings, outcome)
