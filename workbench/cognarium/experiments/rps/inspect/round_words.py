"""Rounds as columns of words, for the table of events and for the inspector's data."""

from cognarium.core.charts import Numbers
from cognarium.core.readouts.readout import Columns, in_words
from cognarium.experiments.rps.inspect.contexts import MOVES
from cognarium_kernels.rps import state

MOVE_WORDS = dict(enumerate(MOVES)) | {state.TIMEOUT: "timeout", state.VOID: "void"}
OUTCOME_WORDS = {state.WIN: "win", state.TIE: "tie", state.LOSS: "loss"}


def moves_in_words(own: Numbers, bot: Numbers) -> Columns:
    return {
        "move": in_words(own, MOVE_WORDS),
        "opponent_move": in_words(bot, MOVE_WORDS),
        "outcome": in_words(state.OUTCOME_OF[own, bot], OUTCOME_WORDS),
    }
