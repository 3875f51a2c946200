"""The probabilities with which the bot's seat was played, from what the kernel recorded."""

import numpy as np

from cognarium.core.charts import Numbers
from cognarium_kernels.records import Records
from cognarium_kernels.rps.state import ADAPTIVE_TABLES, MISSING, SEATED_AGENT, WIN


def bot_chances(rounds: Records, seated: Records, favoured_probability: float) -> Numbers:
    """(round, move). `seated` has those rounds from the side of any agent in that seat."""
    favoured, counts = rounds["favoured"][:, None], rounds["bot_counts"]
    chances = np.where(favoured == range(3), favoured_probability, (1 - favoured_probability) / 2)
    chances[rounds["favoured"] == MISSING] = 1 / 3
    adapts = np.isin(rounds["rule"], list(ADAPTIVE_TABLES))
    tied = np.roll(counts == counts.max(axis=1, keepdims=True), WIN, axis=1)[adapts]
    chances[adapts] = tied / tied.sum(axis=1, keepdims=True)
    if (is_seated := rounds["rule"] == SEATED_AGENT).any():
        chances[is_seated] = seated["probabilities"][is_seated]
    return chances
