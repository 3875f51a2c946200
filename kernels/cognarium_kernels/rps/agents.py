"""The reinforcement learners: running sums of points, by context and move."""

from cognarium_kernels.compiling import subroutine
from cognarium_kernels.portable import exp
from cognarium_kernels.records import Record, Records
from cognarium_kernels.rps.history import minus, row_for
from cognarium_kernels.rps.state import MISSING, Agent, Rules


@subroutine
def forget_all(agent: Agent) -> None:
    for cell in range(agent.tables.size):
        agent.tables.flat[cell] = 0.0


@subroutine
def find_rows(agent: Agent, game: Records, now: int) -> None:
    for table in range(len(agent.contexts)):
        game[now].rows[table] = row_for(agent.contexts[table], game, now)


@subroutine
def weigh_moves(agent: Agent, this: Record, beta: float) -> None:
    """Add the current rows into values, and turn those into probabilities by softmax."""
    for move in range(3):
        this.values[move] = 0.0
        for table in range(len(agent.contexts)):
            if this.rows[table] != MISSING:
                this.values[move] += agent.tables[table, this.rows[table], move]
    # Values reach the hundreds, which would overflow the exponential.
    largest = max(this.values[0], this.values[1], this.values[2])
    total = 0.0
    for move in range(3):
        this.probabilities[move] = exp(beta * (this.values[move] - largest))
        total += this.probabilities[move]
    for move in range(3):
        this.probabilities[move] /= total


@subroutine
def learn(agent: Agent, this: Record, rules: Rules) -> None:
    """Credit the move played with its points. A missed round teaches nothing."""
    this.credit = 0.0
    if this.own < 0:
        return
    this.credit = rules.points[minus(this.own, this.bot)]
    for table in range(len(agent.contexts)):
        if this.rows[table] != MISSING:
            agent.tables[table, this.rows[table], this.own] += this.credit
