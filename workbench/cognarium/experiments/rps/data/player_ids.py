"""How a replay keeps the ids of its people."""

from cognarium.core.charts import Numbers
from cognarium.core.model import Arrays

# A line of UTF-8 for each game. Under "source", it has no say in whether a study's data changed.
PLAYERS = "source/players"


def players_in(inputs: Arrays, numbers: Numbers) -> list[str]:
    """A run of release 1 kept none, so there the games' numbers stand in."""
    kept = inputs[PLAYERS].tobytes().decode(errors="replace") if PLAYERS in inputs else ""
    ids = kept.split("\n")
    return ids if kept and len(ids) == len(numbers) else list(map(str, numbers.tolist()))
