"""The events and series of a person's game."""

from cognarium.core.readouts.readout import Readout


class MatchReadout(Readout):
    """A game, as its user reads it."""
