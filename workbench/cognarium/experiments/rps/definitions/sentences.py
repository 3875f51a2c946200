"""A built agent or bot, read back in plain sentences. Every number in its file is in them."""

from cognarium.core.base.values import capitalised, format_value, listed
from cognarium.experiments.rps.definitions.built import (
    AVERAGES,
    COUNTS,
    FIXED,
    BuiltAgent,
    BuiltBot,
    BuiltPlayer,
    BuiltTable,
)
from cognarium.experiments.rps.definitions.cues import CUES, MOVES, NO_ORIGIN, situations_of

MOST_SITUATIONS_NAMED = 3  # beyond this, a bot's commonest answer is given as "otherwise"


def number_words(number: float) -> str:
    return format_value(number).replace("-", "−", number < 0)


def percent(share: float) -> str:
    return f"{share * 100:.12g}%"


def cue_words(cues: tuple[str, ...]) -> str:
    """Such as "its own last result and last step"."""
    names, whose = [], ""
    for cue in cues:
        owner, _, noun = CUES[cue].name.partition(" last ")
        names.append(f"last {noun}" if owner == whose else CUES[cue].name)
        whose = owner
    return listed(names)


def situation_words(cues: tuple[str, ...], levels: tuple[int, ...]) -> str:
    """Such as "it won and stepped up". Empty if there are no cues."""
    words, subject = [], ""
    for cue, level in zip(cues, levels, strict=True):
        verb = CUES[cue].verbs[level]
        words.append(verb if CUES[cue].subject == subject else f"{CUES[cue].subject} {verb}")
        subject = CUES[cue].subject
    return " and ".join(words)


def credit_words(table: BuiltTable) -> str:
    win, tie, loss = map(number_words, (table.win, table.tie, table.loss))
    if win == tie == loss:
        return f"{win} whatever the result"
    return f"{win} for a win, {tie} for a tie and {loss} for a loss"


def memory_words(table: BuiltTable) -> str:
    if table.forgetting == 0:
        return "never forgets"
    if table.forgetting == 1:
        return "remembers only the last round"
    return f"forgets {percent(table.forgetting)} each round"


def learning_words(table: BuiltTable) -> str:
    if table.kind == COUNTS:
        counted = {
            NO_ORIGIN: "the opponent's moves",
            "own": "the steps from its own last move to the opponent's next",
            "opponent": "the opponent's steps",
        }[table.origin]
        start = number_words(table.start)
        return f"counts {counted}, starting at {start}, expects {credit_words(table)}"
    played = "move" if table.origin == NO_ORIGIN else f"step from {CUES[table.origin].name}"
    habit = ", which makes a habit" * (table.win == table.tie == table.loss > 0)
    if table.kind == AVERAGES:
        way = f"{percent(table.rate)} of the way to {credit_words(table)}"
        return f"moves its value for each {played} {way}"
    return f"credits each {played} with {credit_words(table)}{habit}"


def bias_words(table: BuiltTable) -> str:
    names = MOVES if table.origin == NO_ORIGIN else ("staying", "a step up", "a step down")
    biases = zip(map(number_words, table.numbers.values()), names, strict=True)
    start = "" if table.origin == NO_ORIGIN else f", counted from {CUES[table.origin].name}"
    return f"has a fixed bias of {listed([f'{bias} for {name}' for bias, name in biases])}{start}"


def table_sentence(table: BuiltTable, is_first: bool = True) -> str:
    rows = f"depending on {cue_words(table.context)}, " if table.context else ""
    subject = "it" if is_first else "it also"
    if table.kind == FIXED:
        return capitalised(f"{subject} {bias_words(table)}.")
    return capitalised(f"{rows}{subject} {learning_words(table)}, and {memory_words(table)}.")


def choice_sentence(agent: BuiltAgent) -> str:
    if agent.beta == 0:
        choice = "With a beta of 0, it ignores what it has learned"
    else:
        added = f"adds up its {len(agent.tables)} tables and " * (len(agent.tables) > 1)
        choice = (
            f"It {added}prefers moves of higher value, with a beta of {number_words(agent.beta)}"
        )
    lapses = f", and lapses into random play in {percent(agent.lapse)} of rounds"
    return f"{choice}{lapses * (agent.lapse > 0)}."


def answer_words(origin: str, answer: int | None) -> str:
    if answer is None:
        return "plays at random"
    if origin == NO_ORIGIN:
        return f"plays {MOVES[answer]}"
    same = "repeats" if origin == "own" else "copies"
    return f"{(same, 'steps up from', 'steps down from')[answer]} {CUES[origin].name}"


def bot_sentences(bot: BuiltBot) -> list[str]:
    by_answer: dict[int | None, list[str]] = {}
    for levels, answer in zip(situations_of(bot.looks_at), bot.answers, strict=True):
        by_answer.setdefault(answer, []).append(f"if {situation_words(bot.looks_at, levels)}")
    if len(by_answer) == 1:
        return [f"It {answer_words(bot.origin, bot.answers[0])}, whatever has happened."]
    commonest = max(by_answer, key=lambda answer: len(by_answer[answer]))
    otherwise = []
    if len(by_answer[commonest]) > MOST_SITUATIONS_NAMED:
        del by_answer[commonest]
        otherwise = [f"Otherwise it {answer_words(bot.origin, commonest)}."]
    rules = [
        f"It {answer_words(bot.origin, answer)} {listed(situations, 'or')}."
        for answer, situations in by_answer.items()
    ]
    return [f"It looks at {cue_words(bot.looks_at)}.", *rules, *otherwise]


def sentences_of(player: BuiltPlayer) -> list[str]:
    """For an agent: a sentence for each table, and then one on how it chooses."""
    if isinstance(player, BuiltBot):
        return bot_sentences(player)
    tables = [table_sentence(table, place == 0) for place, table in enumerate(player.tables)]
    return [*tables, choice_sentence(player)]


def summary_of(player: BuiltPlayer) -> str:
    """One short sentence, for where a built-in player's description would stand."""
    if isinstance(player, BuiltBot):
        if len(set(player.answers)) == 1:
            return capitalised(f"{answer_words(player.origin, player.answers[0])}.")
        return f"Follows a rule that looks at {cue_words(player.looks_at)}."
    if len(player.tables) > 1:
        return f"Adds up {len(player.tables)} tables."
    table = player.tables[0]
    column = "move" if table.origin == NO_ORIGIN else "step"
    kept = {
        COUNTS: f"Counts the opponent's {column}s",
        AVERAGES: f"Averages the credit for each {column}",
        FIXED: f"Has a fixed bias for each {column}",
    }.get(table.kind, f"Credits each {column}")
    return f"{kept}, by {cue_words(table.context)}." if table.context else f"{kept}."
