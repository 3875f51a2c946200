"""A few words for each of several runs or studies, which say how it differs from the others."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cognarium.core.base.values import Value, count_of
from cognarium.core.interventions import Log
from cognarium.core.settings import Setting, Settings

MOST_DIFFERENCES = MOST_LEVELS = 2


class Compared(NamedTuple):
    """What determines one run or study. A run has one level of each setting."""

    levels: Mapping[str, Sequence[Value]]
    seed: int
    log: Log


def levels_words(setting: Setting, levels: Sequence[Value], among: Sequence[Value]) -> str:
    if len(levels) > MOST_LEVELS:
        return f"{setting.label}: {count_of(len(levels), 'level')}"
    first, *rest = levels
    return " or ".join(
        [setting.level_words(first, among), *(setting.words(it, among) for it in rest)]
    )


def shared_length(logs: Sequence[Log]) -> int:
    """How many interventions they all begin with."""
    steps = enumerate(zip(*logs, strict=False))
    parted = (at for at, (first, *rest) in steps if any(first != other for other in rest))
    return next(parted, min(map(len, logs)))


def differences(kind: type[Settings], members: Sequence[Compared]) -> list[str]:
    """Settings come first, then interventions. The seed is named only if no setting differs."""
    declared, found = kind.declared(), [list[str]() for _ in members]
    for name in dict.fromkeys(name for member in members for name in member.levels):
        # A file's own parameter is missing from a member that has another file.
        each = [member.levels.get(name, ()) for member in members]
        if len({frozenset(levels) for levels in each if levels}) > 1:
            among = [level for levels in each for level in levels]
            for words, levels in zip(found, each, strict=True):
                words += [levels_words(declared[name], levels, among)] if levels else []
    names_seeds = not any(found) and len({member.seed for member in members}) > 1
    shared, phrases = shared_length([member.log for member in members]), []
    for words, member in zip(found, members, strict=True):
        words += [f"Seed {member.seed}"] * names_seeds
        count = len(words) + len(member.log) - shared
        words += [it.label(kind) for it in member.log[shared : shared + MOST_DIFFERENCES]]
        more = [f"and {count - MOST_DIFFERENCES:,} more"] * (count > MOST_DIFFERENCES)
        phrases.append(", ".join(words[:MOST_DIFFERENCES] + more))
    return phrases


def caption_of(name: str, difference: str) -> str:
    """“A: Own-move learner”, or where that would have two colons, “A (Stall: off)”."""
    if not difference:
        return name
    return f"{name} ({difference})" if ":" in difference else f"{name}: {difference}"
