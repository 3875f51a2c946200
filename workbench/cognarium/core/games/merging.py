"""A class: every game in some files and folders, and a notice for each that needs one."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cognarium.core.base.errors import InputError, explain
from cognarium.core.base.lazy import importing
from cognarium.core.base.values import capitalised, count_of, listed
from cognarium.core.games.class_files import find_files, games_in, printable
from cognarium.core.games.debrief import Debrief, debrief_of, longest
from cognarium.core.games.game import Game, GameModel, Games
from cognarium.core.games.handin import HandIn

if TYPE_CHECKING:
    import pandas as pd

DUPLICATE, UNFINISHED, UNREADABLE, NAMESAKE = "Duplicate", "Unfinished", "Unreadable", "Same name"
LATER_ATTEMPT, ENDED, SET_ASIDE = "Later attempt", "Ended early", "Set aside"
COUNTED = (NAMESAKE, LATER_ATTEMPT, ENDED)
# Of a game that the lecturer ended. No game can be set to have fewer.
FEWEST_MOVES = 10
POOLED = "These games had different options. Each comparison is made for the longest game's."


class Notice(NamedTuple):
    """Why a file was left out of a class, or needs a look."""

    file: str
    kind: str
    counted: bool
    reason: str


def notice_of(file: str, kind: str, reason: str) -> Notice:
    words = printable(capitalised(reason.replace("\n", "; ")).removesuffix(".") + ".")
    return Notice(file, kind, kind in COUNTED, words)


class Member(NamedTuple):
    """One player of a group, with the file that their game came from."""

    code_name: str
    file: str
    model: GameModel


def options_of(game: Game, model: GameModel) -> dict[str, str]:
    """Those that must agree before games are averaged, in words and by their labels."""
    settings = model.settings
    return {
        setting.label: setting.words(getattr(settings, name))
        for name, setting in settings.declared().items()
        if name not in {"fixed_seed", *game.pooled}
    }


@dataclass
class Group:
    """Those who played one game with the same options, or whom the lecturer has pooled."""

    game: Game
    members: list[Member] = field(default_factory=list)
    difference: str = ""  # from the other groups that played this game

    @property
    def models(self) -> list[GameModel]:
        return [member.model for member in self.members]

    @cached_property
    def option_levels(self) -> dict[str, list[str]]:
        each = [options_of(self.game, model) for model in self.models]
        return {label: sorted({options[label] for options in each}) for label in each[0]}

    def options_words(self, labels: Collection[str]) -> str:
        return "; ".join(f"{label}: {listed(self.option_levels[label])}" for label in labels)

    @property
    def options(self) -> str:
        return self.options_words(self.option_levels)

    @property
    def title(self) -> str:
        difference = f" ({self.difference})" if self.difference else ""
        return f"{self.game.title}{difference}: {count_of(len(self.members), 'player')}"

    @property
    def caution(self) -> str:
        if any(levels[1:] for levels in self.option_levels.values()):
            return POOLED
        reached = longest(self.models).reached
        if short := sum(model.reached < reached for model in self.models):
            return f"{count_of(short, 'game')} ended early, so later points rest on fewer players."
        return ""

    @cached_property
    def debrief(self) -> Debrief:
        debrief = debrief_of(self.game, self.models, alone=False)
        return replace(debrief, caution=f"{debrief.caution} {self.caution}".strip())

    def tables(self) -> dict[str, "pd.DataFrame"]:
        """They name no file, since a course's web site names files after their students."""
        rows = [
            {"code_name": name, **row, "seed": model.seed, "attempt": model.attempt.number}
            for (name, _, model), row in zip(self.members, self.debrief.players, strict=True)
        ]
        with importing():
            import pandas as pd
        return {"players": pd.DataFrame(rows), **self.debrief.tables}


def name_apart(groups: Sequence[Group]) -> None:
    for group in groups:
        others = [each.option_levels for each in groups if each.game is group.game]
        own = group.option_levels
        differing = [label for label in own if any(it[label] != own[label] for it in others)]
        group.difference = group.options_words(differing)


@dataclass(frozen=True)
class Class:
    """The games that were merged, and what the lecturer has chosen to do with them."""

    games: Sequence[tuple[str, HandIn]]  # that can count, each with its file
    identities: Mapping[str, str]  # by file; they hold even if the files are read again, or moved
    file_notices: Sequence[Notice]
    is_pooled: bool = False  # whether games with different options share a group
    set_aside: frozenset[str] = frozenset()  # identities

    @cached_property
    def files_set_aside(self) -> set[str]:
        return {file for file, each in self.identities.items() if each in self.set_aside}

    @cached_property
    def groups(self) -> list[Group]:
        """The largest first."""
        found: dict[object, Group] = {}
        for file, (name, game, model) in self.games:
            if file not in self.files_set_aside:
                key = (game.name, *(() if self.is_pooled else options_of(game, model).values()))
                found.setdefault(key, Group(game)).members.append(Member(name, file, model))
        for group in found.values():
            group.members.sort(key=lambda member: member.code_name.casefold())
        name_apart(groups := sorted(found.values(), key=lambda group: -len(group.members)))
        return groups

    @property
    def can_pool(self) -> bool:
        return self.is_pooled or any(group.difference for group in self.groups)

    @cached_property
    def notices(self) -> list[Notice]:
        notices = [each for each in self.file_notices if each.file not in self.files_set_aside]
        notices += [
            notice_of(file, SET_ASIDE, f"the lecturer left out the game of “{hand_in.code_name}”")
            for file, hand_in in self.games
            if file in self.files_set_aside
        ]
        for group in self.groups:
            first_files: dict[str, str] = {}
            for name, file, _ in group.members:
                if (first := first_files.setdefault(name.casefold(), file)) != file:
                    reason = f"“{name}” also played another game, {first}"
                    notices.append(notice_of(file, NAMESAKE, reason))
        return sorted(notices, key=lambda notice: (notice.kind, notice.file))

    @property
    def needs_a_look(self) -> bool:
        return any(notice.kind != ENDED for notice in self.notices)

    @property
    def summary(self) -> str:
        games = sum(len(group.members) for group in self.groups)
        left_out = [notice.kind for notice in self.notices if not notice.counted]
        kinds = ", ".join(f"{left_out.count(k)} {k.lower()}" for k in sorted(set(left_out)))
        rest = f" {count_of(len(left_out), 'file')} left out: {kinds}." if left_out else ""
        if later := sum(notice.kind == LATER_ATTEMPT for notice in self.notices):
            rest += f" The notices name {count_of(later, 'later attempt')}."
        return f"{count_of(games, 'game')} loaded.{rest}"


def identity(hand_in: HandIn) -> str:
    """With one seed for all, two people may well make the same moves, so the name counts too."""
    name, game, model = hand_in
    moves = [each.document() for each in model.log]
    who = None if model.settings.fixed_seed is None else name.casefold()
    return json.dumps([game.name, model.seed, model.settings.values(), moves, who])


def can_count(model: GameModel) -> bool:
    """A player who stops may be hiding a bad game. One whom the lecturer stops is not."""
    was_cut_short = model.finished and model.was_ended_by_lecturer
    return model.reached == model.end or (was_cut_short and model.applied > FEWEST_MOVES)


class ClassBuilder:
    """Takes games as they are read, and notes those that cannot count or need a look."""

    def __init__(self) -> None:
        self.games: list[tuple[str, HandIn]] = []
        self.notices: list[Notice] = []
        self.first_files: dict[str, str] = {}  # by identity

    def note(self, file: str, kind: str, reason: str) -> None:
        self.notices.append(notice_of(file, kind, reason))

    def add(self, file: str, hand_in: HandIn) -> None:
        name, _, model = hand_in
        how_far = f"“{name}” got as far as {model.clock().lower()}"
        if not can_count(model):
            self.note(file, UNFINISHED, how_far)
            return
        if (first := self.first_files.setdefault(identity(hand_in), file)) != file:
            self.note(file, DUPLICATE, f"the same game as {first}")
            return
        if model.reached < model.end:
            self.note(file, ENDED, f"{how_far}, when the lecturer ended the game")
        if (attempt := model.attempt).number > 1:
            seen = "had already" if attempt.after_debrief else "had not yet"
            where = f"this was attempt {attempt.number} on the device that “{name}” used"
            self.note(file, LATER_ATTEMPT, f"{where}, which {seen} shown a debrief")
        self.games.append((file, hand_in))


def merge_class(
    paths: Sequence[Path],
    games: Games,
    on_progress: Callable[[float], None] = lambda share: None,
    stopped: Callable[[], bool] = lambda: False,
) -> Class:
    files, register = find_files(paths), ClassBuilder()
    if not files:
        raise InputError(f"there are no files in {', '.join(map(str, paths))}")
    named = {path.absolute() for path in paths}
    found = games_in(files, named)
    for done, (place, read) in enumerate(found):
        if stopped():
            break
        on_progress(done / len(found))
        try:
            hand_in = read(games)
        except Exception as error:  # whatever is wrong with one game, the rest still load
            register.note(place, UNREADABLE, explain(error))
        else:
            register.add(place, hand_in)
    on_progress(1)
    identities = {file: each for each, file in register.first_files.items()}
    return Class(register.games, identities, register.notices)
