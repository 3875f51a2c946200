"""Making sense of a direction's words, which may be ids or the window's own words."""

import difflib
import re
from collections.abc import Iterable, Mapping

from cognarium.core.base.errors import InputError
from cognarium.core.base.names import find_id, key_of, plain
from cognarium.core.base.values import format_value, parse_number, quoted
from cognarium.core.lessons.lesson import END
from cognarium.core.settings import Setting, Settings

SECONDS = {"s": 1, "min": 60, "h": 3600}
UNIT_WORDS = {
    **dict.fromkeys(("sec", "secs", "second", "seconds"), "s"),
    **dict.fromkeys(("mins", "minute", "minutes"), "min"),
    **dict.fromkeys(("hr", "hrs", "hour", "hours"), "h"),
}
AMOUNT = re.compile(r"(?P<count>.*\d)\s*(?P<unit>[^\d\s]+)")
UNIT_FIRST = re.compile(r"(?P<unit>[^\d\s]+)\s+(?P<count>\d[\d\s.,]*)")
CLOCK = re.compile(r"(?:(\d{1,6}):)?(\d{1,6}):(\d\d(?:\.\d{1,6})?)")
GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
MOST_OFFERED, MOST_COMMAS_IN_A_NAME = 12, 3


def offer_for(words: str, names: Mapping[str, str]) -> str:
    """The nearest name, or id if one was typed, or else the first few names."""
    if not names:
        return "This experiment has none."
    is_id = re.fullmatch(r"\S*[_-]\S*", words)
    spelled = {
        key_of(each): key if is_id else name for key, name in names.items() for each in (key, name)
    }
    if near := difflib.get_close_matches(key_of(words), spelled, n=1):
        return f"Did you mean {spelled[near[0]]}?"
    others = " and others" * (len(names) > MOST_OFFERED)
    return f"Choose from {', '.join([*names.values()][:MOST_OFFERED])}{others}."


def id_of(words: str, names: Mapping[str, str], kind: str) -> str:
    if (found := find_id(words, names)) is None:
        raise InputError(f"{quoted(words)} is not {kind}. {offer_for(words, names)}")
    return found


def one_of(word: str, known: Iterable[str], kind: str) -> str:
    return id_of(word, {each: each for each in known}, kind)


def shortened(words: str) -> str:
    """A leading “the”, and anything from a bracket on, may be left out."""
    return plain(words).partition("(")[0].strip().removeprefix("the ")


def find_shortened(words: str, names: Mapping[str, str]) -> str | None:
    return find_id(shortened(words), {key: shortened(name) for key, name in names.items()})


def labels_of(declared: type[Settings]) -> dict[str, str]:
    return {name: setting.label for name, setting in declared.declared().items()}


def listed(words: str, names: Iterable[str] = ()) -> list[str]:
    """Commas or an “and” part the items, unless they are within one of the `names`."""
    pieces, keys = re.split(r"(,|\sand\s)", words), set(map(key_of, names))
    items, start = [], 0
    while start < len(pieces):
        ends = range(start + 1 + 2 * MOST_COMMAS_IN_A_NAME, start + 1, -2) if keys else ()
        is_name = (end for end in ends if key_of("".join(pieces[start:end])) in keys)
        end = next(is_name, start + 1)
        items.append("".join(pieces[start:end]).strip())
        start = end + 1
    return [item for item in items if item]


def unit_of(word: str, known: Iterable[str]) -> str:
    word = word.casefold()
    return f"{word}s" if f"{word}s" in known else UNIT_WORDS.get(word, word)


def clock_seconds(words: str) -> float | None:
    """Of a time as the window's clock shows it."""
    if not (clock := CLOCK.fullmatch(words)):
        return None
    return 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3])


def in_its_unit(words: str, setting: Setting) -> str:
    """“10 minutes” gives 600 for a setting in seconds, and “70%” gives 0.7 for a share."""
    words = words.strip("\"'“” ")
    if setting.choices is not None or setting.between is None:
        return words
    if setting.unit == "s" and (seconds := clock_seconds(words)) is not None:
        return format_value(seconds)
    if not (amount := AMOUNT.fullmatch(words)):
        return words
    unit = unit_of(amount["unit"], [setting.unit])
    if unit == "%" and setting.between[1] <= 1:
        return format_value(parse_number(amount["count"]) / 100)
    if setting.unit == "s" and unit in SECONDS:
        return format_value(round(parse_number(amount["count"]) * SECONDS[unit], 9))
    names_itself = unit.removesuffix("s") in plain(f"{setting.unit} {setting.label}")
    return amount["count"] if len(unit) > 2 and names_itself else words


def assignments(
    words: str, declared: type[Settings], has_levels: bool = False
) -> dict[str, list[str]]:
    """Each setting's levels, or its one value. The error has a line for every mistake."""
    values, mistakes = {}, []
    # A comma may also be a decimal one, or part the levels.
    for part in filter(str.strip, re.split(r";|,\s+(?=[^,;=]{1,60}=)", words)):
        name, equals, value = (each.strip() for each in part.partition("="))
        try:
            if not equals or "=" in value:
                raise InputError("write NAME = VALUE, with a semicolon before any other")
            setting = declared.declared()[id_of(name, labels_of(declared), "a setting")]
            typed = listed(value, (setting.choices or {}).values()) if has_levels else [value]
            values[setting.name] = levels = [in_its_unit(each, setting) for each in typed]
            if setting.kind == "file" or any(map(setting.names_file, levels)):
                raise InputError(f"{setting.label} names a file, and a lesson opens no other file")
            if not has_levels:
                declared.parse_each({setting.name: levels[0]})
        except ValueError as error:
            mistakes.append(declared.with_labels(str(error)))
    if mistakes:
        raise InputError("\n".join(mistakes))
    return values


def values_in(words: str, declared: type[Settings]) -> dict[str, str]:
    return {name: levels[0] for name, levels in assignments(words, declared).items()}


def parse_time(words: str, settings: Settings) -> int:
    if named := {"start": "0", "end": str(END)}.get(plain(words).removeprefix("the ")):
        return int(named)
    units = settings.time_units()
    if "s" in units and (seconds := clock_seconds(words)) is not None:
        count, unit = seconds, "s"
    elif found := AMOUNT.fullmatch(words) or UNIT_FIRST.fullmatch(words):
        unit = one_of(unit_of(found["unit"], units), units, "a unit of time")
        # The clock groups a count's thousands, and no such count has a fraction.
        is_grouped = unit not in SECONDS and GROUPED.fullmatch(found["count"])
        count = parse_number(found["count"].replace(",", "") if is_grouped else found["count"])
    else:
        raise InputError(f"write start, end, or a number and one of {', '.join(units)}")
    if count < 0:
        raise InputError("a time cannot be negative")
    return round(min(units[unit].time_at(count), END))


def time_words(time: int, settings: Settings) -> str:
    """What `parse_time` reads as exactly this time, in the largest unit that needs no fraction."""
    if time in (0, END):
        return "end" if time else "start"
    scales = sorted(settings.time_units().items(), key=lambda it: -it[1].steps_per_unit)
    counts = [(round(float(scale.x_at(time)), 9), unit) for unit, scale in scales]
    count, unit = next((it for it in counts if it[0] and it[0].is_integer()), counts[-1])
    return f"{format_value(count)} {unit.removesuffix('s') if count == 1 and unit != 's' else unit}"
