"""Taking words and numbers from one table of a file, and noting what is wrong with them."""

from collections.abc import Collection, Mapping
from typing import Any

from cognarium.core.base.errors import suggestion
from cognarium.core.base.names import key_of
from cognarium.core.base.values import check_range, format_value, parse_number, quoted
from cognarium.core.studies.toml_entries import TomlEntries
from cognarium.experiments.rps.definitions.built import BuiltNumber
from cognarium.experiments.rps.definitions.cues import CUES

NUMBER_KEYS = ("value", "fit")


def number_between(given: object, between: tuple[float, float]) -> float:
    number = parse_number(format_value(given) if isinstance(given, bool) else given)
    check_range(number, *between)
    return number


class Entries(TomlEntries):
    """The keys of one table of a file. A faulty value is noted, and its default stands in."""

    def one_of(self, key: str, given: object, known: Collection[str], noun: str) -> str | None:
        if isinstance(given, str) and key_of(given) in known:
            return key_of(given)
        self.fault(key, f"{quoted(given)} is not {noun}. {suggestion(str(given)[:60], known)}")
        return None

    def word(self, key: str, known: Collection[str], noun: str, default: str) -> str | None:
        if (*self.path, key) in self.read.unread:
            return None
        return self.one_of(key, self.table.get(key, default), known, noun)

    def cues(self, key: str, most: int, rows: str) -> tuple[str, ...] | None:
        given = self.table.get(key, [])
        if isinstance(given, str):
            given = [word for word in given.split(",") if word.strip()]
        if not isinstance(given, list):
            self.fault(key, f'{key} must be a list, such as ["own", "opponent"]')
            return None
        if len(given) > most:
            limit = f"the limit is {most}, which makes {3**most} {rows}"
            self.fault(key, f"{key} has {len(given):,} entries; {limit}")
            return None
        found = [self.one_of(key, word, CUES, f"allowed in {key}") for word in given]
        cues = tuple(dict.fromkeys(filter(None, found)))
        for cue in cues:
            if found.count(cue) > 1:
                self.fault(key, f"{key} has {cue} twice")
        return (
            cues if len(cues) == len(given) and (*self.path, key) not in self.read.unread else None
        )

    def numbers(self, declared: Mapping[str, BuiltNumber]) -> dict[str, Any]:
        """The numbers that are given, and under "fits" the range of each that has one."""
        found: dict[str, Any] = {"fits": {}}
        for key in filter(self.table.__contains__, declared):
            given, between = self.table[key], declared[key].between
            if is_table := isinstance(given, dict):
                self.within(key).allow_only(NUMBER_KEYS, key, {})
                if "value" not in given:
                    self.fault(key, f"{key} needs a value, as in {{ value = 0.1, fit = [0, 1] }}")
                    continue
            try:
                found[key] = number_between(given["value"] if is_table else given, between)
            except ValueError as error:
                self.fault(key, f"{key} {error}")
            if is_table and "fit" in given:
                try:
                    found["fits"][key] = fit_range(given["fit"], between, found.get(key))
                except ValueError as error:
                    self.within(key).fault("fit", f"the fit range of {key} {error}")
        return found


def fit_range(
    given: object, between: tuple[float, float], value: float | None
) -> tuple[float, float]:
    if not isinstance(given, list) or len(given) != 2:
        raise ValueError("must be two numbers, such as [0, 1]")
    low, high = (number_between(end, between) for end in given)
    if low >= high:
        raise ValueError("must go from a lower number to a higher one")
    if value is not None and not low <= value <= high:
        raise ValueError(f"must hold its value, {format_value(value)}")
    return low, high
