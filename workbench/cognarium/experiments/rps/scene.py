"""What the rock-paper-scissors canvas draws."""

from dataclasses import dataclass

from cognarium.experiments.rps.settings import RpsSettings
from cognarium_kernels.records import Records


@dataclass(frozen=True)
class RpsScene:
    settings: RpsSettings
    rounds: Records  # of the game under way, so far

    @property
    def bot(self) -> str:
        """The bot that played the latest round, which is the later one after a switch."""
        settings = self.settings
        return settings.later_bot if len(self.rounds) > settings.first_bots_rounds else settings.bot
