"""What a user does to a run under way: change a live setting, or edit the model's world."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from cognarium.core.base.errors import InputError, SettingsError, suggestion
from cognarium.core.base.values import UNSET, Value, parse_whole_number, quoted
from cognarium.core.settings import Settings

SET = "set"
MOST_INTERVENTIONS = 5000
EDITS_SKIPPED = "edits_skipped"  # the result of an experiment whose logged edits may not fit


class EditKeeper(NamedTuple):
    """A file setting that can hold an edited world, so that every run of a study starts with it."""

    setting: str
    label: str  # of the command, among that setting's editors, that makes such a file
    advice: str  # a sentence


class Edit(Settings):
    """A change to a model's state. An experiment declares each kind's details as settings."""

    action: ClassVar[str]
    kept_by: ClassVar[EditKeeper | None] = None

    def words(self) -> str:
        """What was done, as a short sentence without its full stop."""
        raise NotImplementedError

    def label(self) -> str:
        """The same in two or three words, for a mark on a chart."""
        return self.words()


@dataclass(frozen=True)
class Change:
    """New values for some live settings."""

    values: Mapping[str, Value]


Action = Edit | Change


@dataclass(frozen=True)
class Intervention:
    """An action at a time. It acts once the model has got there, before the next step."""

    time: int
    action: Action

    def document(self) -> dict[str, Any]:
        """As study files and run files hold it."""
        action = self.action
        name, details = (
            (SET, action.values) if isinstance(action, Change) else (action.action, action.values())
        )
        stored = {key: UNSET if value is None else value for key, value in details.items()}
        return {"time": self.time, "action": name, **stored}

    def words(self, declared: type[Settings]) -> str:
        if isinstance(self.action, Edit):
            return self.action.words()
        settings = declared.declared()
        return "; ".join(
            f"{settings[name].label} set to {settings[name].words(value)}"
            for name, value in self.action.values.items()
        )

    def label(self, declared: type[Settings]) -> str:
        if isinstance(self.action, Edit):
            return self.action.label()
        settings, values = declared.declared(), self.action.values
        return ", ".join(settings[name].level_words(value) for name, value in values.items())


Log = tuple[Intervention, ...]


def edits_in(log: Iterable[Intervention]) -> Log:
    """Without the changes of settings."""
    return tuple(each for each in log if isinstance(each.action, Edit))


def keeper_of(log: Log) -> EditKeeper | None:
    return next((each.action.kept_by for each in log if isinstance(each.action, Edit)), None)


class Parent(NamedTuple):
    """Where a branch left its original. The name is for people: it is never opened."""

    name: str
    time: int


def parse_parent(given: Mapping[str, object] | None) -> Parent | None:
    if given is None:
        return None
    name, time = given.get("name"), given.get("time")
    if not (isinstance(name, str) and isinstance(time, int) and time >= 0):
        raise InputError("its parent needs a name in quotes and a time")
    return Parent(name, time)


def changed(settings: Any, change: Change) -> Any:
    """Settings with a change made, or a `SettingsError`."""
    declared = settings.declared()
    if fixed := [name for name in change.values if name in declared and not declared[name].live]:
        raise SettingsError(dict.fromkeys(fixed, "cannot change during a run"))
    after = settings.parse({**settings.values(), **change.values})
    if files := [name for name in change.values if after.file_of(name) != settings.file_of(name)]:
        raise SettingsError(dict.fromkeys(files, "cannot change to or from a file during a run"))
    return after


def parse_intervention(
    given: object, declared: type[Settings], edits: Iterable[type[Edit]]
) -> Intervention:
    if not isinstance(given, dict) or not {"time", "action"} <= given.keys():
        raise InputError("needs a time and an action")
    details, kinds = dict(given), {edit.action: edit for edit in edits}
    name = str(details.pop("action")).strip().lower()
    try:
        time = parse_whole_number(details.pop("time"))
    except ValueError as error:
        raise InputError(f"time: {error}") from None
    if name == SET:
        if not details:
            raise InputError("names no setting")
        return Intervention(time, Change(declared.parse_each(details)))
    if name not in kinds:
        raise InputError(f"{quoted(name)} is not an action. {suggestion(name, [SET, *kinds])}")
    if missing := [detail for detail in kinds[name].declared() if detail not in details]:
        raise InputError(f"needs {' and '.join(missing)}")
    return Intervention(time, kinds[name].parse(details))


def parse_log(given: list[object], declared: type[Settings], edits: Iterable[type[Edit]]) -> Log:
    if len(given) > MOST_INTERVENTIONS:
        raise InputError(f"there are more than {MOST_INTERVENTIONS:,} interventions")
    log: list[Intervention] = []
    for number, each in enumerate(given, 1):
        try:
            log.append(parse_intervention(each, declared, edits))
            if log[-1].time < (log[-2].time if number > 1 else 0):
                raise InputError("time: must not be negative, or earlier than the one before")
        except InputError as error:
            raise InputError(f"intervention {number}: {error}") from error
    return tuple(log)


def settings_after(first: Any, log: Iterable[Intervention]) -> Any:
    """The settings in force after these interventions, each of which must be allowed."""
    for each in log:
        if isinstance(each.action, Change):
            first = changed(first, each.action)
    return first
