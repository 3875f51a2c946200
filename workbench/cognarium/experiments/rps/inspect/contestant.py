"""Whoever sits in a seat, whether built in or from a file, as the model and the views know them."""

from typing import NamedTuple

from cognarium.experiments.rps.players import BOTS, NAMES, RECORDED
from cognarium_kernels.rps.state import GRID, SEATED_AGENT, AgentRule, Bot, BotGrid, TableRule

AGENT, BOT = range(2)
SEATS = ("agent", "bot")  # the setting that fills each


class Contestant(NamedTuple):
    """An agent, which has a `rule`, or a bot. A Python player is an agent with no tables."""

    name: str
    source: str  # its id, or its file's name
    about: str
    is_from_file: bool = False
    rule: AgentRule | None = None
    grid: BotGrid | None = None  # a built bot's

    @classmethod
    def built_in_bot(cls, bot: str) -> "Contestant":
        return cls(NAMES[bot], bot, BOTS[bot])

    @property
    def is_python(self) -> bool:
        return self.rule is not None and not self.rule.tables

    @property
    def is_recorded(self) -> bool:
        """Whether it stands for whoever a replay's people met, and has no rule."""
        return self.source == RECORDED and not self.is_from_file

    @property
    def working_tables(self) -> dict[int, TableRule]:
        """By number, from 1. Left out is any that can never learn to prefer another move."""
        tables = enumerate(self.rule.tables if self.rule else (), 1)
        return {
            number: table
            for number, table in tables
            if (len(set(table.credits)) > 1 if table.counts else any(table.credits))
            and not table.is_fixed
        }

    @property
    def code(self) -> int:
        """What stands for it in the kernels, when it is in the bot's seat."""
        if self.rule is not None:
            return SEATED_AGENT
        return GRID if self.grid is not None else int(Bot[self.source])

    def who_played(self, code: int) -> "Contestant":
        """This one, or the built-in bot that played a round in its place."""
        return self if code == self.code else self.built_in_bot(Bot(code).name)
