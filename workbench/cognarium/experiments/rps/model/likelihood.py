"""How likely an agent finds a person's moves, by the kernel that plays its games."""

import numpy as np

from cognarium.core.charts import Numbers
from cognarium.experiments.rps.model.model import checked_moves
from cognarium.experiments.rps.model.seating import rules_for
from cognarium.experiments.rps.settings import RpsSettings
from cognarium_kernels.rps import state
from cognarium_kernels.rps.games import play

# A replay draws nothing, and no bot's rule has a say in the agent's chances.
RULES, UNUSED_RNG = rules_for(RpsSettings()), np.random.default_rng(0)
NOBODY = state.new_seat(state.AgentRule(), 0, 0, 0)


def log_chances(rule: state.AgentRule, moves: Numbers) -> Numbers:
    """ln p of each move that the person made, in order. `moves` is (round, person or bot).

    `seating.built_rule` makes a rule from a built agent, and `built_in_rule` from a name.
    """
    rounds, recorded = len(moves), checked_moves(moves[None], len(moves))
    seat, rules = state.new_seat(rule, rounds, 1, 1), RULES._replace(block_rounds=rounds)
    counters = state.new_bot_counts(), np.zeros(1), state.new_tallies()
    play(seat, NOBODY, *counters, recorded, rules, 0, rounds, UNUSED_RNG)
    played = seat.game[moves[:, 0] >= 0]
    made = np.arange(len(played)), played["own"]
    chances, values = played["probabilities"], played["values"]
    if rule.lapse > 0:
        return np.asarray(np.log(chances[made]))
    # A chance may be too small for a float, but its ratio to the largest has a plain logarithm.
    return np.asarray(np.log(chances.max(axis=1)) + rule.beta * (values[made] - values.max(axis=1)))


def log_likelihood(rule: state.AgentRule, moves: Numbers) -> float:
    return float(log_chances(rule, moves).sum())
