"""How much a room takes. No limit goes by address, since a whole hall may share one."""

import time

MOST_STUDENTS = 600
LONGEST_ANSWER, MOST_CHARACTERS_SENT = 2000, 1_000_000
LONGEST_BODY, LONGEST_HEADERS = 16_384, 16_384
# For each student. A held key counts once, and quick fingers make about ten moves a second.
REQUESTS_PER_S, BURST = 30, 90
# For all who have not joined, together. A right code is let in even past this.
WRONG_PER_S, WRONG_BURST = 50, 1000
MOST_CONNECTIONS = 4000
# A phone asks every second, so a connection with no reply for this long is not one in use.
SILENCE_S = 15


class Allowance:
    """Lets requests through at a steady rate, with a burst to spare."""

    def __init__(self, per_s: float, burst: int) -> None:
        self._per_s, self._burst = per_s, burst
        self._left, self._since = float(burst), time.monotonic()

    def allows(self) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._since) * self._per_s, self._burst)
        self._since, is_allowed = now, self._left >= 1
        self._left -= is_allowed
        return is_allowed
