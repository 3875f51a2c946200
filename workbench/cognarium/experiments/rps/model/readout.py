"""The events, series and state of a run."""

from cognarium.core.readouts.readout import Readout


class RpsReadout(Readout):
    """A run, as its user reads it."""
