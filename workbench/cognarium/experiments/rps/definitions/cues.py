"""What a built agent or bot can remember of the rounds just gone, always from its own side."""

import itertools
from typing import NamedTuple

# Each is in the order of the kernels' codes.
MOVES = ("rock", "paper", "scissors")
STEPS = ("stay", "up", "down")
RESULTS = ("tie", "win", "loss")
PLAYED = tuple(f"played {move}" for move in MOVES)
STEPPED = ("stayed", "stepped up", "stepped down")
OUTCOMES = ("tied", "won", "lost")


class BuiltCue(NamedTuple):
    """One thing to remember. Files spell its three values as `levels`, and sentences as `verbs`."""

    name: str
    subject: str
    levels: tuple[str, ...]
    verbs: tuple[str, ...]


CUES = {
    "own": BuiltCue("its own last move", "it", MOVES, PLAYED),
    "opponent": BuiltCue("the opponent's last move", "the opponent", MOVES, PLAYED),
    "outcome": BuiltCue("its own last result", "it", RESULTS, OUTCOMES),
    "own_step": BuiltCue("its own last step", "it", STEPS, STEPPED),
    "opponent_step": BuiltCue("the opponent's last step", "the opponent", STEPS, STEPPED),
    # It mirrors `outcome`, but needs no move of the player's own: a timeout is the opponent's win.
    "opponent_outcome": BuiltCue("the opponent's last result", "the opponent", RESULTS, OUTCOMES),
}

# Any other origin is the cue for the move from which steps are counted.
NO_ORIGIN = "none"
ORIGINS = (NO_ORIGIN, "own", "opponent")


def columns_for(origin: str) -> tuple[str, ...]:
    return MOVES if origin == NO_ORIGIN else STEPS


def situations_of(cues: tuple[str, ...]) -> list[tuple[int, ...]]:
    """Each cue's level in each row. A row's number has these digits in base 3."""
    return list(itertools.product(range(3), repeat=len(cues)))


def situation_keys(cues: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Each row as a file spells it."""
    return list(itertools.product(*(CUES[cue].levels for cue in cues)))
