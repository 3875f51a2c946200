"""Words for the rows and columns of a table, whether an agent's or an adaptive bot's."""

from typing import NamedTuple

from cognarium.core.base.values import listed
from cognarium.experiments.rps.definitions.cues import MOVES as MOVES
from cognarium.experiments.rps.definitions.cues import OUTCOMES, PLAYED, STEPPED, STEPS
from cognarium_kernels.rps.state import Context, Origin, TableKind


class Cue(NamedTuple):
    """One thing about the rounds just gone. `{own}` is the table's side, and `{other}` is not."""

    who: str
    noun: str
    levels: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"the {self.who}'s {self.noun}"


OWN, OTHER = SIDES = "{own}", "{other}"
OWN_MOVE, BOT_MOVE = (Cue(who, "last move", PLAYED) for who in SIDES)
OWN_BEFORE, BOT_BEFORE = (Cue(who, "move before last", PLAYED) for who in SIDES)
OWN_OUTCOME, BOT_OUTCOME = (Cue(who, "last result", OUTCOMES) for who in SIDES)
OWN_STEP, BOT_STEP = (Cue(who, "last step", STEPPED) for who in SIDES)

CUES = {
    Context.OWN_MOVE_BEFORE: OWN_BEFORE,
    Context.OWN_MOVE: OWN_MOVE,
    Context.BOT_MOVE: BOT_MOVE,
    Context.OWN_OUTCOME: OWN_OUTCOME,
    Context.BOT_OUTCOME: BOT_OUTCOME,
    Context.OWN_STEP: OWN_STEP,
    Context.BOT_STEP: BOT_STEP,
}
# The four moves of a situation, in the survey's order.
SITUATION_CUES = (OWN_BEFORE, BOT_BEFORE, OWN_MOVE, BOT_MOVE)
ORIGINS = {Origin.OWN_MOVE: OWN_MOVE, Origin.BOT_MOVE: BOT_MOVE}


def cues_of(context: Context) -> tuple[Cue, ...]:
    return tuple(CUES[cue] for cue in context)


def levels_of(context: Context, row: int) -> list[tuple[Cue, int]]:
    """A row's number has its cues' levels as digits, in base 3."""
    cues = cues_of(context)
    return [(cue, row // 3 ** (len(cues) - 1 - place) % 3) for place, cue in enumerate(cues)]


def row_words(context: Context, row: int) -> str:
    """Such as "the bot won and stepped up". Empty for a table with one row."""
    words, subject = [], ""
    for cue, level in levels_of(context, row):
        words.append(("" if cue.who == subject else f"the {cue.who} ") + cue.levels[level])
        subject = cue.who
    return (" and then " if context == Context.OWN_TWO_MOVES else " and ").join(words)


def cue_names(cues: tuple[Cue, ...]) -> str:
    """Such as "the bot's last result and last step"."""
    nouns: dict[str, list[str]] = {}
    for cue in cues:
        nouns.setdefault(cue.who, []).append(cue.noun)
    if list(nouns.values()) == [[OWN_MOVE.noun]] * 2:
        return "both last moves"
    words = " and ".join(f"the {who}'s {listed(each)}" for who, each in nouns.items())
    return words.replace(f"{OWN_BEFORE.noun} and {OWN_MOVE.noun}", "last two moves")


def column_names(table: TableKind) -> tuple[str, ...]:
    return MOVES if table.origin == Origin.ROCK else STEPS


def counted_words(table: TableKind, whose: str) -> str:
    """What a table of counts counts, such as "the bot's steps"."""
    if table.origin == Origin.ROCK:
        return f"the {whose}'s moves"
    start = ORIGINS[table.origin]
    return f"the {whose}'s steps" + ("" if start.who == whose else f" from {start.name}")
