"""What the rock-paper-scissors canvas draws."""

from dataclasses import dataclass

from cognarium.experiments.rps.settings import RpsSettings
from cognarium_kernels.records import Records


@dataclass(frozen=True)
class RpsScene:
    settings: RpsSettings
    rounds: Records  # of the game under way, so far
