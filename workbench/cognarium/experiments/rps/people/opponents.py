"""Whether an opponent that is named as one of our bots plays like it, and free play against it."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy.special import bdtr

from cognarium.core.base.errors import suggestion
from cognarium.core.base.values import count_of
from cognarium.core.people.choices import OTHER, WARNING, Choices, DataNotice, Moves, RecordedGame
from cognarium.experiments.rps.data.recorded import bot_of
from cognarium.experiments.rps.model.likelihood import RULES, after_following
from cognarium.experiments.rps.players import BOTS, NAMES
from cognarium_kernels.records import Records
from cognarium_kernels.rps import state
from cognarium_kernels.rps.games import play, play_against_record

# A true bot keeps to its rule nine times in ten, or more. It strays this far by chance this seldom,
# so that among thousands of games none is doubted.
RELIABILITY, UNLIKELY = RULES.favoured_probability, 1e-6
NOBODY, NO_RECORD = state.AgentRule(), np.zeros((0, 1, 2), np.int8)


def rule_kept(game: RecordedGame, bot: str) -> tuple[int, int]:
    """The rounds in which the opponent did as the bot's rule asks, and those in which it asked."""
    rounds = after_following(NOBODY, game.moves[None], len(game.moves), bot=bot).game
    asked = (rounds["favoured"] >= 0) & (rounds["bot"] >= 0)
    return int((rounds["favoured"] == rounds["bot"])[asked].sum()), int(asked.sum())


def is_doubtful(kept: int, asked: int) -> bool:
    return bool(asked and bdtr(kept, asked, RELIABILITY) < UNLIKELY)


def true_bot(game: RecordedGame) -> str | None:
    """The bot that the game's opponent is named as, if it also plays like it."""
    bot = bot_of(game.opponent)
    is_sound = bot and (game.moves[:, OTHER] >= 0).all() and not is_doubtful(*rule_kept(game, bot))
    return bot if is_sound else None


def warnings_on(choices: Choices) -> Iterator[DataNotice]:
    by_opponent: dict[str, list[RecordedGame]] = {}
    for game in choices.games:
        by_opponent.setdefault(bot_of(game.opponent) or game.opponent, []).append(game)
    for name, games in by_opponent.items():
        if name not in BOTS:
            if "_" in name and (offer := suggestion(name, BOTS)).endswith("?"):
                yield DataNotice(WARNING, name, f"This opponent is none of our bots. {offer}")
            continue
        counts = np.array([rule_kept(game, name) for game in games])
        doubted = [at for at, count in enumerate(counts) if is_doubtful(*count)]
        if (
            not doubted
            and is_doubtful(*counts.sum(axis=0))
            and counts[:, 0].sum() < 0.8 * counts[:, 1].sum()
        ):
            doubted = list(range(len(games)))  # each is too short to show it alone
        if doubted:
            kept, asked = counts[doubted].sum(axis=0)
            where = f"{len(doubted):,} of {count_of(len(games), 'game')}"
            reason = (
                f"In {where}, the opponent is named as “{NAMES[name]}” and does not play like it. "
                f"It follows that rule in {kept:,} of {count_of(asked, 'round')}, where the bot "
                f"would in at least nine in ten. The first is on row {games[doubted[0]].first_row}."
            )
            yield DataNotice(WARNING, name, reason)


def played_freely(
    rule: state.AgentRule,
    game: RecordedGame,
    rng: np.random.Generator,
    chances: Callable[[int, Records], Sequence[float]] | None = None,
) -> Moves:
    """Against the live bot, or else the opponent's recorded moves, which cannot answer back.

    For an agent with no tables, `chances` gives those of a round, from the rounds before it.
    """
    length, bot = len(game.moves), true_bot(game)
    seat, nobody = state.new_seat(rule, length, 1, 1), state.new_seat(NOBODY, 0, 0, 0)
    code = int(state.Bot[bot]) if bot else state.GRID
    rules = RULES._replace(bot=code, later_bot=code, block_rounds=length)
    counters = state.new_bot_counts(), np.zeros(1), state.new_tallies()
    seat.game["bot"] = game.moves[:, OTHER]
    for start in range(0, length, step := 1 if chances else length):
        if chances:
            seat.game["probabilities"][start] = chances(start, seat.game)
        if bot:
            play(seat, nobody, *counters, NO_RECORD, rules, start, start + step, rng)
        else:
            play_against_record(seat, rules, start, start + step, rng)
    return np.stack([seat.game["own"], seat.game["bot"]], axis=1)
