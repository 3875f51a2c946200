"""A reinforcement learner's replay for its scores alone, fast enough to follow a slider.

Each round is the `replay_round` of a run. Left out are the bot's rule, which a replay does not
need, and the record of past rounds.
"""

import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.compiling import kernel
from cognarium_kernels.records import Records
from cognarium_kernels.rps import state
from cognarium_kernels.rps.agents import find_rows, start_afresh
from cognarium_kernels.rps.games import replay_round
from cognarium_kernels.rps.softmax import new_kept_weights
from cognarium_kernels.rps.state import (
    BUILT_IN_TABLES,
    VOID,
    Agent,
    AgentRule,
    RpsRules,
    TableKind,
    TableRule,
)

# Every pair of a person's move and a bot's, and then a place for the round before the first.
PAIRS = tuple(itertools.product(range(VOID, 3), range(3)))
NO_PAIR = len(PAIRS)


@functools.cache
def rows_by_pair(tables: tuple[TableKind, ...]) -> NDArray[np.int8]:
    """(pair, table): the row that applies after a round. No learner looks further back."""
    agent = state.new_agent(AgentRule(tuple(TableRule(*kind, (0, 0, 0)) for kind in tables)))
    games = state.new_game(2 * NO_PAIR).reshape(NO_PAIR, 2)
    games["own"][:, 0], games["bot"][:, 0] = np.transpose(PAIRS)
    for game in games:
        find_rows(agent, game, 1)
    find_rows(agent, games[0], 0)
    return np.vstack([games["rows"][:, 1], games["rows"][0, 0]])


@kernel
def score_games(
    agent: Agent,
    recorded: NDArray[np.int8],
    rows_after: NDArray[np.int8],
    rules: RpsRules,
    scores: NDArray[np.float64],
    game: Records,
    latest: Records,
    kept: Records,
) -> None:
    """Overwrites `scores` and the agent's tables. The last three arrays are working space."""
    # So that LLVM can leave out the rules of other agents.
    assert agent.is_plain
    assert not agent.lapse > 0
    assert len(agent.rules) > 0
    this, workings = game[0], latest[0]
    for number in range(len(recorded)):
        start_afresh(agent)
        pair = NO_PAIR
        for block in range(scores.shape[1]):
            moves, total = recorded[number, block * rules.block_rounds :][: rules.block_rounds], 0.0
            for now in range(len(moves)):
                for table in range(BUILT_IN_TABLES):
                    this.rows[table] = rows_after[pair, table]
                this.own, this.bot = moves[now, 0], moves[now, 1]
                pair = 3 * (this.own - VOID) + this.bot
                replay_round(agent, this, workings, rules, kept)
                total += this.score
            scores[number, block] = total


def replay_scores(
    learner: AgentRule, recorded: NDArray[np.int8], rules: RpsRules
) -> NDArray[np.float64]:
    """(game, block): the summed chances of a win. `recorded` is (game, round, person or bot)."""
    games, rounds, _ = recorded.shape
    scores = np.zeros((games, -(-rounds // rules.block_rounds)))
    rows = rows_by_pair(tuple(table.kind for table in learner.tables))
    space = state.new_game(1), state.new_workings(), new_kept_weights()
    score_games(state.new_agent(learner), recorded, rows, rules, scores, *space)
    return scores
