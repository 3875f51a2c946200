"""The built-in agents and stable bots, written as a user would build them. They play the same."""

import dataclasses

from cognarium.experiments.rps.definitions.built import (
    COUNTS,
    SUMS,
    BuiltAgent,
    BuiltBot,
    BuiltTable,
)
from cognarium.experiments.rps.definitions.cues import NO_ORIGIN, situations_of
from cognarium.experiments.rps.players import AGENTS, BASE_RATES, NAMES
from cognarium_kernels.rps.state import Context, Origin

STAY, UP, DOWN = range(3)

CONTEXT_CUES = {
    Context.SINGLE: (),
    Context.OWN_MOVE: ("own",),
    Context.BOT_MOVE: ("opponent",),
    Context.BOTH_MOVES: ("own", "opponent"),
    Context.BOT_OUTCOME: ("opponent_outcome",),
    Context.BOT_OUTCOME_AND_STEP: ("opponent_outcome", "opponent_step"),
}
ORIGIN_CUES = {Origin.ROCK: NO_ORIGIN, Origin.OWN_MOVE: "own", Origin.BOT_MOVE: "opponent"}

# What each looks at, its origin, and its steps. Results come in the order tie, win, loss.
DUAL = ("outcome", "own_step")
STABLE_RULES: dict[str, tuple[tuple[str, ...], str, tuple[int, ...]]] = {
    "prev_move_positive": ((), "own", (UP,)),
    "prev_move_negative": ((), "own", (DOWN,)),
    "opponent_prev_move_positive": ((), "opponent", (UP,)),
    "opponent_prev_move_nil": ((), "opponent", (STAY,)),
    "win_nil_lose_positive": (("outcome",), "own", (DOWN, STAY, UP)),
    "win_positive_lose_negative": (("outcome",), "own", (STAY, UP, DOWN)),
    "outcome_transition_dual_dependency": (
        DUAL,
        "own",
        tuple(((STAY, UP, DOWN)[result] + step) % 3 for result, step in situations_of(DUAL)),
    ),
}


def built_agent(
    agent: str,
    *,
    baserate: bool = False,
    beta: float = BuiltAgent.beta,
    win: float = BuiltTable.win,
    tie: float = BuiltTable.tie,
    loss: float = BuiltTable.loss,
    forgetting: float = BuiltTable.forgetting,
) -> BuiltAgent:
    """The keywords are the run's settings. As in a run, one that is idle has no effect."""
    kind = AGENTS[agent]
    blank = BuiltTable(
        kind=COUNTS if kind.model_based else SUMS,
        win=win,
        tie=tie,
        loss=loss,
        forgetting=0.0 if kind.model_based else forgetting,
    )
    kept = kind.tables + ((BASE_RATES,) if baserate and kind.takes_baserate else ())
    tables = tuple(
        dataclasses.replace(blank, context=CONTEXT_CUES[context], origin=ORIGIN_CUES[origin])
        for context, origin in kept
    )
    return BuiltAgent(NAMES[agent], tables, beta)


def built_bot(bot: str) -> BuiltBot:
    return BuiltBot(NAMES[bot], *STABLE_RULES[bot])
