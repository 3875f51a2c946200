"""Whether an agent can represent a bot, and why, in plain sentences."""

from string import ascii_uppercase

from cognarium.core.base.values import listed
from cognarium.experiments.rps.inspect.comparison import Capacity, Clash, Situation
from cognarium.experiments.rps.inspect.contexts import (
    OTHER,
    SITUATION_CUES,
    column_names,
    counted_words,
    cue_names,
    cues_of,
)
from cognarium.experiments.rps.inspect.inspection import RpsInspection
from cognarium.experiments.rps.inspect.reasons import worded
from cognarium_kernels.rps.state import LOSS, TIE, WIN, Learning, Origin, TableRule


def table_words(seen: RpsInspection, table: TableRule) -> str:
    """What an agent's table holds, and what chooses its row."""
    words = "sums credit" if seen.player.is_from_file else "sums points"
    words = "averages credit" if table.learning == Learning.AVERAGES else words
    if table.counts:
        words = f"counts {counted_words(table.kind, OTHER)}"
    elif table.origin != Origin.ROCK:
        words += f" for {counted_words(table.kind, '{own}')}"
    cues = cues_of(table.context)
    words += f" according to {cue_names(cues)}" if cues else " in a single row"
    words = words.replace(
        "{other}'s steps according to the {other}'s", "{other}'s steps according to its"
    )
    return words if seen.settings.replays else words.replace("the {own}'s", "its own")


def letters_of(capacity: Capacity) -> dict[Situation, str]:
    """Names for the situations that show why no table can hold a rule."""
    clashes = capacity.clashes if capacity.can_represent is False else ()
    named = [each for clash in clashes if clash for each in clash[:2]]
    return dict(zip(dict.fromkeys(named), ascii_uppercase, strict=False))


def pair_words(seen: RpsInspection, clash: Clash) -> tuple[str, str]:
    letters = letters_of(seen.comparison.capacity)
    return letters[clash.one], letters[clash.other]


def clash_words(seen: RpsInspection, table: TableRule, clash: Clash) -> str:
    one, other = pair_words(seen, clash)
    shared, by_move = (
        f"Situations {one} and {other} look the same to it",
        table.origin == Origin.ROCK,
    )
    if clash.counted_apart:
        return f"{shared}, yet the bot keeps separate counts for them."
    if seen.bot_adapts:
        return f"{shared}, yet the bot's {'move' if by_move else 'step'} differs between them."
    first, second = (column_names(table.kind)[column] for column in clash.columns)
    if by_move:
        return f"{shared}, yet the bot plays {first} in {one} and {second} in {other}."
    return f"{shared}, yet the bot's step is “{first}” in {one} and “{second}” in {other}."


def why_it_can(seen: RpsInspection) -> str:
    capacity, tables = seen.comparison.capacity, seen.player.working_tables
    if capacity.needs_the_sum:
        why, holders = "No one table can hold it, but their sum can.", list(tables.values())
    else:
        numbers = [n for n, clash in zip(tables, capacity.clashes, strict=True) if clash is None]
        holders = [tables[number] for number in numbers]
        holder = f"Table {numbers[0]}" if len(seen.tables) > 1 else "The agent"
        each = "each row" if holders[0].context else "that row"
        why = f"{holder} {table_words(seen, holders[0])}, and {each} has one right "
        why += "answer, until the bot's counts shift." if seen.bot_adapts else "answer."
    if not any(it.credits[WIN] > max(it.credits[TIE], it.credits[LOSS]) for it in holders):
        why += " But a win is not what it values most there, so it may never learn that."
    return why


def why_it_cannot(seen: RpsInspection) -> str:
    tables = seen.player.working_tables
    clashes = dict(zip(tables, filter(None, seen.comparison.capacity.clashes), strict=True))
    if not tables and any(table.is_fixed for table in seen.tables):
        return ", but the agent has only a fixed bias, and learns nothing."
    if not tables:
        return ", but the agent's credits give every move the same value."
    if len(seen.tables) == 1:
        words = f", but the agent {table_words(seen, tables[1])}. "
        return words + clash_words(seen, tables[1], clashes[1])
    pairs = {number: " with ".join(pair_words(seen, it)) for number, it in clashes.items()}
    mixed = listed([f"table {number} confuses {pair}" for number, pair in pairs.items()])
    words = f". The lettered situations need different answers, but {mixed}. "
    return words + "Adding the tables together does not help."


def why_no_verdict(seen: RpsInspection) -> str:
    if seen.opponent.is_recorded:
        return "The {other}'s moves were recorded, and no rule is known for them."
    if seen.opponent.is_python:
        return "The {other} is Python code, so its rule cannot be shown here."
    if seen.opponent.rule:
        return (
            "The {other} learns too, so it has no fixed rule. Its favourite is the move that it "
            "values most for now."
        )
    if seen.player.is_python:
        return "The agent is Python code, and has no tables to look into."
    return "The bot favours no move in any situation, so there is nothing to learn."


def verdict(seen: RpsInspection) -> tuple[str, str]:
    """Whether this agent can represent this bot, and why."""
    capacity = seen.comparison.capacity
    if capacity.can_represent is None:
        return "There is no verdict for these two", worded(seen, why_no_verdict(seen))
    needs = cue_names(tuple(SITUATION_CUES[move] for move in sorted(capacity.bot_needs)))
    opening = f"The rule depends on {needs}" if needs else "The rule always asks for the same move"
    if capacity.can_represent:
        return "The agent can represent this bot", worded(seen, f"{opening}. {why_it_can(seen)}")
    return "The agent cannot represent this bot", worded(seen, opening + why_it_cannot(seen))
