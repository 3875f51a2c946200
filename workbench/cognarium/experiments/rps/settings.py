"""The settings of rock-paper-scissors."""

import math
from collections.abc import Iterator

from cognarium.core.settings import Settings, setting
from cognarium.experiments.rps.players import AGENTS, BOTS

MOST_ROUNDS = 100_000
MOST_BLOCKS = 1000
MOST_BLOCK_SCORES = 1_000_000
GAME = "Game"


class RpsSettings(Settings):
    agent: str = setting(
        "rl_combined",
        "Agent",
        "The learner. They differ in what they remember of the previous round.",
        choices={name: name for name in AGENTS},
    )
    bot: str = setting(
        "prev_move_positive",
        "Bot",
        "The opponent, which mostly follows a rule.",
        choices={name: name for name in BOTS},
    )
    mode: str = setting(
        "free",
        "Mode",
        "In free play the agent makes its own moves. In replay it learns from people's recorded "
        "moves, and scores its chance of winning each round.",
        choices={"free": "Free play", "replay": "Replay people"},
    )
    beta: float = setting(
        1.0,
        "Beta",
        "How firmly the agent follows its values. At 0 it plays at random.",
        between=(0, 1000),
    )
    games: int = setting(
        100,
        "Games",
        "How many free games to play, each with empty tables. Replay takes all of the bot's.",
        between=(1, 100_000),
    )
    data: str | None = setting(None, "Recorded games", "The file of games to replay.")
    lookahead: bool = setting(
        False,
        "Look-ahead",
        "In replay, learn from a round before choosing in it. This is a fault in the code "
        "behind the published figures, offered to show its effect.",
    )
    rounds: int = setting(
        300,
        "Rounds in a game",
        "Replay takes this many from the start of each recorded game.",
        between=(1, MOST_ROUNDS),
        group=GAME,
    )
    block_rounds: int = setting(
        30,
        "Rounds in a block",
        "Win rates are averaged over blocks of this size.",
        between=(1, MOST_ROUNDS),
        group=GAME,
    )
    favoured_probability: float = setting(
        0.9,
        "Bot's reliability",
        "The chance that the bot plays the move that its rule favours.",
        between=(0, 1),
        group=GAME,
    )
    win_points: float = setting(
        3.0, "Points for a win", "What the agent learns from.", between=(-1000, 1000), group=GAME
    )
    tie_points: float = setting(
        0.0, "Points for a tie", "What the agent learns from.", between=(-1000, 1000), group=GAME
    )
    loss_points: float = setting(
        -1.0, "Points for a loss", "What the agent learns from.", between=(-1000, 1000), group=GAME
    )

    @property
    def blocks(self) -> int:
        return math.ceil(self.rounds / self.block_rounds)

    @property
    def replays(self) -> bool:
        return self.mode == "replay"

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if self.lookahead and not self.replays:
            yield "lookahead", "exists only in replay, where the round's result is already known"
        if self.blocks > MOST_BLOCKS:
            yield "block_rounds", f"makes {self.blocks:,} blocks; the limit is {MOST_BLOCKS:,}"
        if not self.replays and self.games * self.blocks > MOST_BLOCK_SCORES:
            yield "games", f"times blocks must be at most {MOST_BLOCK_SCORES:,}"

    def idle(self) -> dict[str, str]:
        if self.replays:
            return dict.fromkeys(("games", "favoured_probability"), "Only free play uses this.")
        return {"data": "Only replay uses this."}
