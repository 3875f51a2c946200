"""What the Tileworld canvas draws."""

from dataclasses import dataclass

from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.records import Records


@dataclass(frozen=True)
class TileworldScene:
    settings: TileworldSettings
    tick: int  # the last one run
    things: Records
    agents: Records
    pending: Records  # each agent's latest decision
