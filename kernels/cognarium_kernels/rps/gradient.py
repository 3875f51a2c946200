"""The log-likelihood of people's moves under a built agent, and its slope in each of its numbers.

A fit asks for these thousands of times, so this states the rules of `agents.py` a second time, in a
form that can be run backward. Tests hold the two to the same likelihoods. Which row each round
reads follows from the moves alone, so it is found once. A row fades only when it is next read.

Exponentials come from the platform's library, since scipy's optimisers differ between CPUs anyway.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.compiling import kernel, pasted, subroutine
from cognarium_kernels.records import Record, Records, record, table
from cognarium_kernels.rps.history import minus, origin_for, row_for
from cognarium_kernels.rps.state import (
    MISSING,
    MOST_ROWS,
    AgentRule,
    Learning,
    new_agent,
)

Floats = NDArray[np.float64]
Triple = tuple[float, float, float]

# `numbers` and `slopes` have a line for each table, and then one for the agent. A line starts with
# a table's three credits.
FORGETTING, START, RATE = range(3, 6)
BETA, LAPSE = range(2)

MOVES = record(own="i1", bot="i1")
VISIT = record(
    row="i1",  # that the round reads, or MISSING
    origin="u1",
    column="i1",  # that learns, or MISSING
    outcome="i1",  # MISSING unless both moved
    gap="u4",  # the played rounds since the row was last read, in each of which it faded
)
# By (origin, column): the move that the column stands for.
MOVE_OF = np.array([[(origin + step) % 3 for step in range(3)] for origin in range(3)], np.uint8)


class TracedGames(NamedTuple):
    """Recorded games, laid end to end, as one agent's tables meet them."""

    starts: NDArray[np.int64]  # (game + 1): where each begins
    own: NDArray[np.int8]  # (round)
    learning: NDArray[np.int64]  # (table)
    visits: Records  # (table, round): VISIT


class WorkingSpace(NamedTuple):
    """Working space, with room for the longest game."""

    fading: Floats  # (table, gap, the share that is left or its slope in the retained share)
    held: Floats  # (table, round, column): the row that a round reads, as it was last left
    values: Floats  # (round, move): each move's value, and then the likelihood's slope in it
    cells: Floats  # (row, column)


@kernel
def find_visits(
    rules: Records, moves: Records, games: TracedGames, last_read: NDArray[np.int64]
) -> None:
    """Overwrites `games.visits`. `last_read` is working space."""
    for place in range(len(rules)):
        rule = rules[place]
        for number in range(len(games.starts) - 1):
            first, played = games.starts[number], 0
            game = moves[first : games.starts[number + 1]]
            for row in range(len(last_read)):
                last_read[row] = 0
            for now in range(len(game)):
                own, bot, visit = game[now].own, game[now].bot, games.visits[place, first + now]
                origin, before = origin_for(rule.origin, game, now), played
                visit.row = MISSING if origin == MISSING else row_for(rule.context, game, now)
                visit.outcome = minus(own, bot) if own >= 0 and bot >= 0 else MISSING
                played += visit.outcome >= 0
                if visit.row == MISSING:
                    continue
                visit.origin, visit.gap = origin, before - last_read[visit.row]
                last_read[visit.row] = played
                if rule.learning == Learning.COUNTS:
                    visit.column = minus(bot, origin) if bot >= 0 else MISSING
                else:
                    visit.column = minus(own, origin) if visit.outcome >= 0 else MISSING


def traced(rule: AgentRule, moves: NDArray[np.int8], starts: NDArray[np.int64]) -> TracedGames:
    """`moves` is (round, person or opponent)."""
    rules, rounds = new_agent(rule).rules, np.array(moves, np.int8, order="C").view(MOVES)[:, 0]
    visits = table((len(rules), len(rounds)), VISIT)
    games = TracedGames(np.array(starts), rounds["own"].copy(), rules["learning"].copy(), visits)
    find_visits(rules, rounds.copy(), games, np.zeros(MOST_ROWS, np.int64))
    return games


def new_space(games: TracedGames) -> WorkingSpace:
    tables, longest = len(games.learning), int(np.diff(games.starts).max())
    fading = np.zeros((tables, int(games.visits["gap"].max()) + 1, 2))
    held = np.zeros((tables, longest, 3))
    return WorkingSpace(fading, held, np.zeros((longest, 3)), np.zeros((MOST_ROWS, 3)))


def numbers_of(rule: AgentRule) -> Floats:
    lines = [(*each.credits, each.forgetting, each.start, each.rate) for each in rule.tables]
    return np.array([*lines, (rule.beta, rule.lapse, 0, 0, 0, 0)], float)


@subroutine
def clear(cells: Floats) -> None:
    for row in range(len(cells)):
        for column in range(cells.shape[1]):
            cells[row, column] = 0.0


@subroutine
def find_fading(retained: float, fading: Floats) -> None:
    left, slope = 1.0, 0.0
    for gap in range(len(fading)):
        fading[gap, 0], fading[gap, 1] = left, slope
        # Smaller numbers would change nothing, and arithmetic on the smallest is slow.
        left, slope = (left * retained, slope * retained + left) if left > 1e-100 else (0.0, 0.0)


@pasted
def forecast(lit: Triple, start: float) -> tuple[Triple, float]:
    """Each column's share of a row of counts, and their total."""
    total = lit[0] + lit[1] + lit[2] + 3 * start
    return ((lit[0] + start) / total, (lit[1] + start) / total, (lit[2] + start) / total), total


@pasted
def expected(shares: Triple, numbers: Floats) -> Triple:
    """What each column should earn. An outcome is its step from the opponent's column."""
    tie, win, loss = numbers[0], numbers[1], numbers[2]
    return (
        shares[0] * tie + shares[2] * win + shares[1] * loss,
        shares[1] * tie + shares[0] * win + shares[2] * loss,
        shares[2] * tie + shares[1] * win + shares[0] * loss,
    )


@pasted
def credit_for(learning: int, visit: Record, numbers: Floats) -> float:
    return 1.0 if learning == Learning.COUNTS else float(numbers[np.uint8(visit.outcome)])


@subroutine
def follow_table(
    place: int, learning: int, visits: Records, numbers: Floats, space: WorkingSpace
) -> None:
    """Add one table's part to the values of each round of a game."""
    fading, held, values, cells = space.fading[place], space.held[place], space.values, space.cells
    clear(cells)
    for now in range(len(visits)):
        visit = visits[now]
        if visit.row < 0:
            continue
        row, left = np.uint8(visit.row), fading[visit.gap, 0]
        kept = 1 - numbers[FORGETTING] if visit.outcome >= 0 else 1.0
        lit = left * cells[row, 0], left * cells[row, 1], left * cells[row, 2]
        part = lit
        if learning == Learning.COUNTS:
            part = expected(forecast(lit, numbers[START])[0], numbers)
        elif learning == Learning.FIXED:
            part = numbers[0], numbers[1], numbers[2]
        for column in range(3):
            values[now, MOVE_OF[visit.origin, column]] += part[column]
            held[now, column], cells[row, column] = cells[row, column], kept * lit[column]
        if visit.column >= 0:
            cell, credit = (row, np.uint8(visit.column)), credit_for(learning, visit, numbers)
            is_average = learning == Learning.AVERAGES
            cells[cell] += numbers[RATE] * (credit - cells[cell]) if is_average else credit


@subroutine
def score_moves(
    own: NDArray[np.int8],
    counted: NDArray[np.bool_],
    numbers: Floats,
    values: Floats,
    slopes: Floats,
    log_chances: Floats,
) -> float:
    """The log-likelihood of one game's counted moves. Its slopes replace the values."""
    beta, lapse, total = numbers[BETA], numbers[LAPSE], 0.0
    for now in range(len(own)):
        if own[now] < 0 or not counted[now]:
            values[now, 0] = values[now, 1] = values[now, 2] = log_chances[now] = 0.0
            continue
        made, largest = np.uint8(own[now]), max(values[now, 0], values[now, 1], values[now, 2])
        gaps = values[now, 0] - largest, values[now, 1] - largest, values[now, 2] - largest
        weights = math.exp(beta * gaps[0]), math.exp(beta * gaps[1]), math.exp(beta * gaps[2])
        per_weight = 1 / (weights[0] + weights[1] + weights[2])
        softmax = weights[made] * per_weight
        chance = (1 - lapse) * softmax + lapse / 3
        # The share of the chance that is not owed to a lapse.
        earned = (1 - lapse) * softmax / chance if lapse > 0 else 1.0
        # A chance may be too small for a float, but its logarithm is not.
        log_chances[now] = (
            math.log(chance) if lapse > 0 else beta * gaps[made] + math.log(per_weight)
        )
        total += log_chances[now]
        slopes[LAPSE] += (1 / 3 - softmax) / max(chance, 1e-12)
        for move in range(3):
            surprise = earned * ((move == made) - weights[move] * per_weight)
            slopes[BETA] += surprise * gaps[move]
            values[now, move] = beta * surprise
    return total


@pasted
def slopes_in_counts(lit: Triple, by_part: Triple, numbers: Floats, slopes: Floats) -> Triple:
    """From the slopes in what each column should earn, to those in the counts."""
    shares, total = forecast(lit, numbers[START])
    for outcome in range(3):
        for column in range(3):
            slopes[outcome] += shares[column] * by_part[(column + outcome) % 3]
    tie, win, loss = numbers[0], numbers[1], numbers[2]
    first = by_part[0] * tie + by_part[1] * win + by_part[2] * loss
    second = by_part[1] * tie + by_part[2] * win + by_part[0] * loss
    third = by_part[2] * tie + by_part[0] * win + by_part[1] * loss
    mean = shares[0] * first + shares[1] * second + shares[2] * third
    slopes[START] += (first + second + third - 3 * mean) / total
    return (first - mean) / total, (second - mean) / total, (third - mean) / total


@subroutine
def trace_table_back(
    place: int, learning: int, visits: Records, numbers: Floats, slopes: Floats, space: WorkingSpace
) -> None:
    """Add to one table's slopes. `later` has the slope in each cell, as it was last left."""
    fading, held, values, later = space.fading[place], space.held[place], space.values, space.cells
    clear(later)
    by_retained = 0.0
    for now in range(len(visits) - 1, -1, -1):
        visit, at = visits[np.uint64(now)], np.uint64(now)
        if visit.row < 0:
            continue
        moves = MOVE_OF[visit.origin]
        by_lit = values[at, moves[0]], values[at, moves[1]], values[at, moves[2]]
        if learning == Learning.FIXED:
            for column in range(3):
                slopes[column] += by_lit[column]
            continue
        row, left, played = np.uint8(visit.row), fading[visit.gap, 0], visit.outcome >= 0
        kept = 1 - numbers[FORGETTING] if played else 1.0
        lit = left * held[at, 0], left * held[at, 1], left * held[at, 2]
        if learning == Learning.COUNTS:
            by_lit = slopes_in_counts(lit, by_lit, numbers, slopes)
        elif visit.column >= 0:
            learned, outcome = np.uint8(visit.column), np.uint8(visit.outcome)
            by_cell = later[row, learned]
            if learning == Learning.AVERAGES:
                slopes[RATE] += by_cell * (numbers[outcome] - kept * left * held[at, learned])
                later[row, learned] *= 1 - numbers[RATE]
                by_cell *= numbers[RATE]
            slopes[outcome] += by_cell
        in_this_round = in_the_gap = 0.0
        for column in range(3):
            whole = by_lit[column] + kept * later[row, column]
            in_this_round += later[row, column] * lit[column]
            in_the_gap += whole * held[at, column]
            later[row, column] = left * whole
        by_retained += played * in_this_round + fading[visit.gap, 1] * in_the_gap
    slopes[FORGETTING] -= by_retained


@kernel
def log_likelihood(
    games: TracedGames,
    counted: NDArray[np.bool_],
    numbers: Floats,
    slopes: Floats,
    log_chances: Floats,
    space: WorkingSpace,
) -> float:
    """Over the rounds that are `counted`. Overwrites `slopes`, and each round's `log_chances`."""
    tables, total = len(games.learning), 0.0
    clear(slopes)
    for place in range(tables):
        find_fading(1 - numbers[place, FORGETTING], space.fading[place])
    for game in range(len(games.starts) - 1):
        first, stop = games.starts[game], games.starts[game + 1]
        clear(space.values[: stop - first])
        for place in range(tables):
            visits = games.visits[place, first:stop]
            follow_table(place, games.learning[place], visits, numbers[place], space)
        own, scored, logs = games.own[first:stop], counted[first:stop], log_chances[first:stop]
        total += score_moves(own, scored, numbers[tables], space.values, slopes[tables], logs)
        for place in range(tables):
            visits = games.visits[place, first:stop]
            trace_table_back(
                place, games.learning[place], visits, numbers[place], slopes[place], space
            )
    return total
