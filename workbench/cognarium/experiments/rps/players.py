"""The agents and bots, as data."""

from typing import NamedTuple

from cognarium_kernels.rps.state import Context


class AgentKind(NamedTuple):
    description: str
    contexts: tuple[Context, ...]  # one for each of its tables


AGENTS = {
    "rl_null": AgentKind("Sums the points that each move has earned.", (Context.SINGLE,)),
    "rl_self": AgentKind("Sums each move's points, by its own previous move.", (Context.OWN_MOVE,)),
    "rl_opponent": AgentKind(
        "Sums each move's points, by the bot's previous move.", (Context.BOT_MOVE,)
    ),
    "rl_combined": AgentKind(
        "Sums each move's points, by both previous moves together.", (Context.BOTH_MOVES,)
    ),
    "rl_disjunctive": AgentKind(
        "Keeps one table by its own previous move and one by the bot's, and adds them.",
        (Context.OWN_MOVE, Context.BOT_MOVE),
    ),
}

# "Up" is rock to paper to scissors to rock.
BOTS = {
    "prev_move_positive": "Steps up from its own previous move.",
    "prev_move_negative": "Steps down from its own previous move.",
    "opponent_prev_move_positive": "Plays what beats its opponent's previous move.",
    "opponent_prev_move_nil": "Copies its opponent's previous move.",
    "win_nil_lose_positive": "Stays after a win, steps up after a loss and down after a tie.",
    "win_positive_lose_negative": "Steps up after a win, down after a loss, and stays after a tie.",
    "outcome_transition_dual_dependency": (
        "Repeats its last step, plus one up after a win or one down after a loss."
    ),
}
