"""Decisions as columns of words, for the table of events and for the inspector's data."""

import numpy as np

from cognarium.core.readouts.readout import Columns, in_words
from cognarium.experiments.tileworld.inspect.wording import (
    ACTIONS,
    OWN_ACTIONS,
    REASONS,
    STALL,
    view_change_words,
)
from cognarium_kernels.records import Records
from cognarium_kernels.tileworld import codes
from cognarium_kernels.tileworld.codes import Fate, System

SYSTEM_WORDS = {system: system.name.lower() for system in System}
FATE_WORDS = {fate: fate.name.lower() for fate in Fate}
OWN_REASON = "its own code chose it"
DRAWN, UNRATED, BEST = range(3)
HABIT_REASONS = {
    DRAWN: "drew a production of the chunk that it recognised",
    UNRATED: "drew among productions that were all rated 0",
    BEST: "took the best rated production of the chunk that it recognised",
}


def changes_in_words(notes: Records) -> np.ndarray:
    pairs, places = np.unique(
        notes["gained"].astype(int) << 16 | notes["lost"], return_inverse=True
    )
    kinds = ((codes.kind_of(pair >> 16), codes.kind_of(pair & 0xFFFF)) for pair in pairs.tolist())
    return np.array([view_change_words(*each) for each in kinds], object)[places]


def decision_columns(decisions: Records, notes: Records) -> Columns:
    by_habit = decisions["system"] == System.PATTERN_RECOGNITION
    drawn = np.where(by_habit, decisions["action"], codes.USE_PROBLEM_SOLVER)
    shares = decisions["shares"][np.arange(len(decisions)), drawn]
    how = np.select([notes["unrated"], notes["selection"] == codes.GREEDY], [UNRATED, BEST], DRAWN)
    stalls = np.isin(decisions["rule"], codes.STALLS)
    is_own, actions = decisions["system"] == System.OWN_AGENT, decisions["action"]
    named = np.where(is_own, in_words(actions, OWN_ACTIONS), in_words(actions, ACTIONS))
    by_rule = np.where(is_own, OWN_REASON, in_words(decisions["rule"], REASONS))
    is_dropped = decisions["fate"] == Fate.DROPPED
    return {
        "east": notes["east"],
        "north": notes["north"],
        "system": in_words(decisions["system"], SYSTEM_WORDS),
        "action": np.where(stalls, STALL, named),
        "reason": np.where(by_habit, in_words(how, HABIT_REASONS), by_rule),
        "probability": np.where(shares > 0, shares, np.nan),
        "fate": in_words(decisions["fate"], FATE_WORDS),
        "dropped_because": np.where(is_dropped, changes_in_words(notes), np.array(None)),
    }
