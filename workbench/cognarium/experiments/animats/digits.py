"""A sequence of digits, as someone types it or pastes it from a spreadsheet or a script."""

import re
import unicodedata

from cognarium.core.base.errors import InputError
from cognarium.core.base.values import quoted

MOST_DIGITS = 10_000
SEPARATORS = re.compile(r"[\s,;|_()\[\]{}\"'\u2018-\u201d]+|\.{2,}|(?<=[01])[-–](?=[01])|\.$")
WITH_DECIMALS = re.compile(r"[01](\.0*)?([eE]\+?0+)?")


def words_in(text: str) -> list[str]:
    """What stands between the separators, without the decimals of 1.0 and 0.00e+00."""
    plain = unicodedata.normalize("NFKC", text)
    visible = "".join(each for each in plain if unicodedata.category(each) != "Cf")
    words = filter(None, SEPARATORS.split(visible.strip()))
    return [word[0] if WITH_DECIMALS.fullmatch(word) else word for word in words]


def digits_in(text: str) -> bytes:
    """A byte for each digit. Anything that might have been meant as another value is refused."""
    digits = "".join(words_in(text))
    if stray := re.search("[^01]", digits):
        where = f"after digit {stray.start():,}" if stray.start() else "at the start"
        raise InputError(f"{quoted(stray[0])} {where} is not a 0 or a 1")
    return bytes(map(int, digits))


def parse_digits(text: str) -> bytes:
    """As `digits_in`, for a line that must hold some."""
    if not (digits := digits_in(text)):
        raise InputError("type some digits, such as 1 1 0")
    if len(digits) > MOST_DIGITS:
        raise InputError(f"that is {len(digits):,} digits; the limit is {MOST_DIGITS:,}")
    return digits
