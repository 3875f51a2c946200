"""Why a player chose, what it learned and what it could learn, in plain sentences."""

import numpy as np

from cognarium.experiments.rps.contexts import (
    CUES,
    MOVES,
    SITUATION_CUES,
    STEPS,
    column_names,
    counted_words,
    cue_names,
    row_words,
)
from cognarium.experiments.rps.inspection import BOT, Inspection, Reading
from cognarium.experiments.rps.situations import Clash, Situation
from cognarium_kernels.rps.state import MISSING, TIMEOUT, VOID, Origin, Table

STEPS_TAKEN = ("stays", "steps up", "steps down")


def amount(value: float) -> str:
    """Short enough for a cell."""
    size = abs(value)
    if size >= 1e4:
        text = f"{value / 1e6:.3g}M" if size >= 999_500 else f"{value / 1e3:.3g}k"
    else:
        text = f"{round(float(value), 0 if size >= 100 else 1 if size >= 10 else 2) + 0:g}"
    return text.replace("-", "−")


def percent(share: float) -> str:
    """What is unlikely must not read as impossible."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def side_of(seen: Inspection) -> str:
    return "person" if seen.settings.replays else "agent"


def worded(seen: Inspection, words: str) -> str:
    words = words.format(own=side_of(seen))
    return words[:1].upper() + words[1:]


def agents_reason(seen: Inspection) -> str:
    this, values = seen.latest, seen.latest["values"]
    best = np.flatnonzero(np.isclose(values, values.max(), rtol=0, atol=1e-12))
    liked = " and ".join(MOVES[move] for move in best)
    if (this.rows[: len(seen.tables)] == MISSING).all():
        opening = "With no context to go on, it valued all moves alike"
    elif len(best) == len(MOVES):
        opening = "It valued all moves alike in this context"
    else:
        verb = "should earn" if seen.model_based else "had earned"
        opening = f"In this context {liked} {verb} the most points ({amount(values.max())})"
    if this.own in (TIMEOUT, VOID):
        missed = "the person ran out of time" if this.own == TIMEOUT else "the round was void"
        return f"{opening}, but {missed}."
    move, chance = MOVES[this.own], percent(this.probabilities[this.own])
    if seen.settings.replays:
        return f"{opening}; the person played {move}, to which the agent gave {chance}."
    return f"{opening}, {'and' if this.own in best else 'but'} it drew {move} ({chance})."


def bots_reason(seen: Inspection) -> str:
    this, move = seen.latest, MOVES[seen.latest.bot]
    if this.favoured == MISSING:
        tied = seen.bot_adapts and this.bot_counts.any()
        lack = "Its highest counts were tied" if tied else "Its rule had nothing to go on"
        return f"{lack}, so it played {move} by lot."
    opening = f"Its rule asked for {MOVES[this.favoured]}"
    if seen.bot_adapts:
        expected = MOVES[this.bot_counts.argmax()]
        opening = f"Its counts said that the {{own}} would play {expected}"
    if this.bot != this.favoured:
        return f"{opening}, but it lapsed and played {move}."
    return f"{opening}, so it played {move}." if seen.bot_adapts else f"{opening}, and it obeyed."


def reason(seen: Inspection) -> str:
    if not seen.excerpt.played:
        return "No round has been played yet. Press Step to see the first choice."
    return worded(seen, bots_reason(seen) if seen.who == BOT else agents_reason(seen))


def changes(readings: list[Reading]) -> list[str]:
    return [
        f"{column_names(table)[column]} {amount(old[row, column])} → {amount(new[row, column])}"
        for table, old, new, row, _, column in readings
        if MISSING not in (row, column)
    ]


def lesson(seen: Inspection) -> str:
    """What the latest round changed."""
    this, workings = seen.latest, seen.workings
    counts = seen.who == BOT or seen.model_based
    changed = ", ".join(changes([seen.bot_reading] if seen.who == BOT else seen.readings))
    if this.own < 0 and not (changed or (counts and seen.who != BOT)):
        return "Nothing: the person made no move."
    if counts:
        whose, move = ("{own}", this.own) if seen.who == BOT else ("bot", this.bot)
        counted = f"It counted the {whose}'s {MOVES[move]}: {changed}."
        return worded(seen, counted if changed else "Nothing: there was no context to count in.")
    earned = f"{MOVES[this.own]} earned {amount(this.credit)}"
    words = f"{earned}: {changed}." if changed else f"{earned}, with no context to add it to."
    if workings.forgetting:
        words += f" Every sum first faded by {100 * workings.forgetting:.3g}%."
    if workings.lookahead:
        words += " Look-ahead did this before the choice."
    return worded(seen, words)


def table_words(seen: Inspection, table: Table, of_bot: bool = False) -> str:
    """What a table holds, and what chooses its row."""
    held = counted_words(table, "{own}" if of_bot else "bot")
    cues = CUES[table.context]
    words = f"counts {held}" if of_bot or seen.model_based else "sums points"
    return words + (f" by {cue_names(cues)}" if cues else "")


def cell_words(seen: Inspection, reading: Reading, row: int, column: int) -> str:
    context = row_words(reading.table.context, row)
    name = column_names(reading.table)[column]
    before, after = reading.before[row, column], reading.after[row, column]
    values = f"{before:.10g}"
    if before != after:
        values += f" before this round, {after:.10g} after"
    return worded(seen, (f"after {context}\n" if context else "") + f"{name.title()}: {values}")


def letters_of(clashes: tuple[Clash | None, ...]) -> dict[Situation, str]:
    """Names for the situations that show why no table can hold a rule."""
    named = [] if None in clashes else [each for clash in clashes if clash for each in clash[:2]]
    return dict(zip(dict.fromkeys(named), "ABCDEF", strict=False))


def clash_words(seen: Inspection, table: Table, clash: Clash) -> str:
    letters = letters_of(seen.comparison.capacity.clashes)
    one, other = letters[clash.one], letters[clash.other]
    shared = f"{one} and {other} share a row"
    if len(seen.tables) > 1:
        shared += f" of table {seen.tables.index(table) + 1}"
    if seen.bot_adapts:
        return f"{shared}, yet the bot tells them apart."
    if table.origin == Origin.ROCK:
        first, second = (MOVES[column] for column in clash.columns)
        return f"{shared}, yet the bot plays {first} in {one} and {second} in {other}."
    first, second = (STEPS[column] for column in clash.columns)
    return f"{shared}, yet the bot's step is “{first}” in {one} and “{second}” in {other}."


def verdict(seen: Inspection) -> tuple[str, str]:
    """Whether this agent can represent this bot, and why."""
    capacity, tables = seen.comparison.capacity, seen.tables
    needs = cue_names(tuple(SITUATION_CUES[move] for move in sorted(capacity.bot_needs)))
    opening = f"The bot's move comes down to {needs}"
    if capacity.can_represent:
        table = tables[capacity.clashes.index(None)]
        holder = f"the agent {table_words(seen, table)}"
        each = "each row" if CUES[table.context] else "its one row"
        ending = f"so {each} has one right answer"
        if seen.bot_adapts:
            ending += ", until the bot's counts shift"
        return "The agent can represent this bot", worded(
            seen, f"{opening}. {holder.capitalize()}, {ending}."
        )
    table, clash = tables[0], capacity.clashes[0]
    assert clash
    if len(tables) == 1:
        why = f"{opening}, but the agent only {table_words(seen, table)}. "
        why += clash_words(seen, table, clash)
    else:
        pairs = [
            clash_words(seen, t, c) for t, c in zip(tables, capacity.clashes, strict=True) if c
        ]
        why = f"{opening}. {pairs[0]} Each other table has such a pair, and adding them is no cure."
    return "The agent cannot represent this bot", worded(seen, why)
