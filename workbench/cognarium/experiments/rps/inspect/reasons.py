"""Why a player chose, and what it learned, in plain sentences."""

import numpy as np

from cognarium.core.base.values import capitalised, listed
from cognarium.experiments.rps.definitions.cues import OUTCOMES
from cognarium.experiments.rps.inspect.comparison import highest_valued
from cognarium.experiments.rps.inspect.contexts import (
    MOVES,
    OTHER,
    OWN,
    column_names,
    row_words,
)
from cognarium.experiments.rps.inspect.inspection import BOT, Reading, RpsInspection
from cognarium_kernels.rps.state import MISSING, OUTCOME_OF, TIMEOUT, VOID, Learning

NO_ROW = "It learned nothing, because it had no earlier move to go on."


def amount(value: float) -> str:
    """Short enough for a cell."""
    size = abs(value)
    if size >= 1e4:
        text = f"{value / 1e6:.3g}M" if size >= 999_500 else f"{value / 1e3:.3g}k"
    else:
        text = f"{round(float(value), 0 if size >= 100 else 1 if size >= 10 else 2) + 0:g}"
    return text.replace("-", "−")


def percent(share: float) -> str:
    """Softmax leaves no move impossible or certain, even where its floats round to 0 or 1."""
    return "<1%" if share < 0.005 else ">99%" if share >= 0.995 else f"{share:.0%}"


def chance_words(share: float) -> str:
    """For a sentence, in which a sign cannot be read aloud."""
    return percent(share).replace("<", "under ").replace(">", "over ")


def points_words(points: float) -> str:
    return f"{amount(points)} point{'' if abs(points) == 1 else 's'}"


def sides_of(seen: RpsInspection) -> tuple[str, str]:
    """What to call the side from which all is seen, and the other."""
    if seen.side == BOT:
        return "bot", "agent"
    other = "opponent" if seen.opponent.is_recorded else "bot"
    return "person" if seen.settings.replays else "agent", other


def worded(seen: RpsInspection, words: str) -> str:
    """For our own words alone, since a user's may hold braces."""
    own, other = sides_of(seen)
    return capitalised(words.format(own=own, other=other, it="bot" if seen.side else "agent"))


def opening_of(seen: RpsInspection, best: list[int]) -> str:
    this, liked = seen.latest, " and ".join(MOVES[move] for move in best)
    if seen.player.is_python:
        if len(best) == len(MOVES):
            return "Its code gave all three moves the same chance"
        return f"Its code gave {liked} the highest chance"
    if (this.rows[: len(seen.tables)] == MISSING).all():
        return "The {it} had no earlier round to go on"
    if len(best) == len(MOVES):
        return "The {it} valued all three moves equally"
    if seen.player.is_from_file:
        return f"The {{it}} valued {liked} most"
    if seen.model_based:
        return f"The {{it}} expected {liked} to earn the most points"
    when = "In this situation" if any(table.context for table in seen.tables) else "So far"
    return f"{when}, {liked} had earned the most points"


def agents_reason(seen: RpsInspection) -> str:
    this = seen.latest
    ranked = this["probabilities" if seen.player.is_python else "values"]
    best = np.flatnonzero(highest_valued(ranked)).tolist()
    opening = opening_of(seen, best)
    if this.own in (TIMEOUT, VOID):
        missed = "the person ran out of time" if this.own == TIMEOUT else "the round was void"
        return f"{opening}, but {missed}."
    move, chance = MOVES[this.own], chance_words(this.probabilities[this.own])
    if seen.settings.replays:
        return f"{opening}. The person played {move}, which it gave a chance of {chance}."
    played = "played" if this.own in best else "still played"
    return f"{opening}. The {{it}} {played} {move}, which had a chance of {chance}."


def bots_reason(seen: RpsInspection) -> str:
    this, move = seen.latest, MOVES[seen.latest.bot]
    if seen.opponent.is_recorded:
        return f"The opponent played {move}." if this.bot >= 0 else "The opponent made no move."
    if this.favoured == MISSING:
        tied = seen.bot_adapts and this.bot_counts.any()
        lack = "The bot's highest counts were tied" if tied else "The bot had nothing to go on"
        lack = "The bot's rule allowed any move" if seen.opponent.grid else lack
        return f"{lack}, so it chose at random and played {move}."
    if seen.bot_adapts:
        expected = MOVES[this.bot_counts.argmax()]
        return f"The bot expected the {{own}} to play {expected}, so it played {move}."
    opening = f"The bot's rule asked for {MOVES[this.favoured]}"
    if this.bot != this.favoured:
        return f"{opening}, but the bot lapsed and played {move}."
    return f"{opening}, and the bot played it."


def reason(seen: RpsInspection) -> str:
    if not seen.excerpt.played:
        return "No round has been played yet. Press Step to see the first choice."
    return worded(seen, bots_reason(seen) if seen.is_of_a_bot else agents_reason(seen))


def change_words(reading: Reading) -> str:
    old, new = map(amount, reading.change)
    return f"stays at {old}" if old == new else f"goes from {old} to {new}"


def counting_words(learned: list[Reading], whose: str, move: int) -> str:
    ending = "each outlined count goes up by 1"
    if len(learned) == 1:
        name = column_names(learned[0].table)[learned[0].column]
        ending = f"the count for “{name}” {change_words(learned[0])}"
    return f"The {whose} played {MOVES[move]}, so {ending}."


def crediting_words(seen: RpsInspection, learned: dict[int, Reading]) -> str:
    """Of a built agent's summing tables, each of which has credits of its own."""
    outcome = OUTCOME_OF[seen.latest.own, seen.latest.bot]
    opening = f"{MOVES[seen.latest.own].title()} {OUTCOMES[outcome]}"
    credits = [f"{seen.workings.table_credits[at, outcome]:.4g}" for at in learned]
    added = listed(credits).replace("-", "−")
    averages = [seen.tables[at].learning == Learning.AVERAGES for at in learned]
    if len(learned) > 1 and any(averages):
        rest = "An average moved toward its credit" + ", and a sum gained it" * (not all(averages))
        return f"{opening}, so the outlined cells got credits of {added}. {rest}."
    if len(learned) > 1:
        return f"{opening}, so the outlined sums gained {added}, in order."
    if learned:
        cell, change = "average" if any(averages) else "sum", change_words(*learned.values())
        return f"{opening} and got a credit of {added}, so its {cell} {change}."
    return f"{opening}, but there was no row to add to."


def built_lesson(seen: RpsInspection, learned: dict[int, Reading]) -> str:
    this, tables, words = seen.latest, seen.tables, []
    if all(table.is_fixed for table in tables):
        return "It learned nothing, because a fixed bias never changes."
    if this.own >= 0 and not all(table.counts or table.is_fixed for table in tables):
        sums = {at: each for at, each in learned.items() if not tables[at].counts}
        words.append(crediting_words(seen, sums))
    if counts := [each for at, each in learned.items() if tables[at].counts]:
        words.append(counting_words(counts, OTHER, this.bot))
    shares = set(seen.workings.table_forgetting[: len(tables)].tolist())
    if this.own >= 0 and any(shares):
        by = f"{100 * max(shares):.3g}%" if len(shares) == 1 else "its table's forgetting"
        words.append(f"Every cell first faded by {by}.")
    return " ".join(words) or NO_ROW


def built_in_lesson(seen: RpsInspection, learned: list[Reading]) -> str:
    this = seen.latest
    if seen.is_of_a_bot or seen.model_based:
        if not learned:
            return NO_ROW
        whose, move = (OWN, this.own) if seen.is_of_a_bot else (OTHER, this.bot)
        return counting_words(learned, whose, move)
    verb = "lost" if this.credit < 0 else "earned"
    words = f"{MOVES[this.own]} {verb} {points_words(abs(this.credit))}"
    if len(learned) == 1:
        words += f", so its sum {change_words(learned[0])}."
    else:
        words += " in both outlined cells." if learned else ", but there was no row to add to."
    if seen.workings.forgetting:
        words += f" Every sum first faded by {100 * seen.workings.forgetting:.3g}%."
    return words


def lesson(seen: RpsInspection) -> str:
    """What the latest round changed."""
    this = seen.latest
    if this.bot < 0:
        return "It learned nothing, because the opponent made no move."
    if this.own < 0 and (seen.is_of_a_bot or not any(table.counts for table in seen.tables)):
        return "It learned nothing, because the person made no move."
    if seen.player.is_python and not seen.is_of_a_bot:
        told = f"it played {MOVES[this.own]} against {MOVES[this.bot]}"
        return f"A call of learn({this.own}, {this.bot}) told its code that {told}."
    readings = enumerate([seen.bot_reading] if seen.is_of_a_bot else seen.readings)
    learned = {at: each for at, each in readings if MISSING not in (each.row, each.column)}
    if seen.player.is_from_file and not seen.is_of_a_bot:
        words = built_lesson(seen, learned)
    else:
        words = built_in_lesson(seen, list(learned.values()))
    ahead = seen.workings.lookahead and not seen.is_of_a_bot
    return worded(seen, words + " Look-ahead did this before choosing." * bool(ahead))


def cell_words(seen: RpsInspection, reading: Reading, row: int, column: int) -> str:
    context = row_words(reading.table.context, row)
    name = column_names(reading.table)[column]
    before, after = reading.before[row, column], reading.after[row, column]
    values = f"holds {before:.10g}"
    if before != after:
        values = f"held {before:.10g} before this round, and now holds {after:.10g}"
    row_is = f"this row is read after {context}.\n" if context else ""
    return worded(seen, f"{row_is}The cell for “{name}” {values}.")
