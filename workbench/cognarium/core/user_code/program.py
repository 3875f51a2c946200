"""A user's class at work: its objects, which live in a process of their own."""

import itertools
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

from cognarium.core.definitions import Definition
from cognarium.core.user_code.errors import CodeRaisedError, CodeStoppedError, UserCodeError
from cognarium.core.user_code.process import ChildProcess
from cognarium.core.user_code.reading import NO_METHODS, Methods, read_class
from cognarium.core.user_code.stopping import is_code_unwanted

# For one call of a method; and for running the file, with its imports, and the constructor.
CALL_LIMIT_S, START_LIMIT_S = 10.0, 60.0
CALLS_AT_ONCE = 2000


class Call(NamedTuple):
    """A method, its arguments (of Python's or numpy's own types), and which object to ask."""

    method: str
    arguments: tuple[Any, ...] = ()
    on: int = 0


class Program:
    """Nothing runs until `start`. After any error the objects are gone, and must be started anew.

    They are never saved. To go back in time, `start` again and `replay` the calls. `place` is the
    owner's note of how far they have got, and becomes None whenever they are lost.
    """

    def __init__(
        self, definition: Definition, methods: Methods, optional: Methods = NO_METHODS
    ) -> None:
        self.definition, self.user_class = definition, read_class(definition, methods, optional)
        self.place: Hashable = None
        self._process: ChildProcess | None = None

    def start(self, seed: object, parameters: Mapping[str, float], count: int = 1) -> None:
        """Run the file afresh and make its objects. `seed` is numbers or words, or a tuple of them.

        It seeds `random`, `numpy.random` and any generator of theirs that is given no seed.
        """
        self._ask(
            ("start", *self._opening(seed, parameters, count)), START_LIMIT_S, self.user_class.line
        )

    def _opening(
        self, seed: object, parameters: Mapping[str, float], count: int
    ) -> tuple[Any, ...]:
        self.place = None
        self._process = self._process or ChildProcess(self.definition)
        source = self.definition.text, self.definition.file_name, self.user_class.name
        return *source, str(seed), dict(parameters), count

    def gather(
        self, seed: object, parameters: Mapping[str, float], calls: list[tuple[Any, ...]], kept: str
    ) -> list[Any]:
        """Start, make calls that are plain tuples, and return each answer of one method. One trip.

        An error in the user's code leaves the process running, since a fit may go on from it.
        """
        request = ("gather", self._opening(seed, parameters, 1), calls, kept)
        assert self._process
        try:
            line = self.user_class.answer_lines[kept]
            return list(self._process.ask(request, START_LIMIT_S, line, is_quiet=True))
        except BaseException as error:
            if not isinstance(error, CodeRaisedError):
                self.close()
            raise

    def call(self, *calls: Call) -> Any:
        """The last one's answer, as plain numbers, words, lists and dicts. One trip serves all."""
        return self._call(calls, is_quiet=False)

    def replay(self, calls: Iterable[Call]) -> None:
        """Make calls that were made before. What they print is not shown again."""
        remaining = iter(calls)
        while batch := list(itertools.islice(remaining, CALLS_AT_ONCE)):
            self._call(batch, is_quiet=True)
            if len(batch) == CALLS_AT_ONCE and is_code_unwanted():
                self.place = None
                raise CodeStoppedError

    def wrong_answer(self, method: str, cause: str) -> UserCodeError:
        """An error to raise, which points at where the method returns."""
        self.close()
        return UserCodeError.at(self.definition, self.user_class.answer_lines[method], cause)

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = self.place = None

    def _call(self, calls: Iterable[Call], is_quiet: bool) -> Any:
        plain = [tuple(call) for call in calls]
        line = self.user_class.answer_lines.get(str(plain[-1][0]), 0)
        return self._ask(("call", plain), CALL_LIMIT_S, line, is_quiet)

    def _ask(
        self, request: tuple[Any, ...], limit_s: float, line: int, is_quiet: bool = False
    ) -> Any:
        assert self._process
        try:
            return self._process.ask(request, limit_s, line, is_quiet)
        except BaseException:  # Ctrl-C too, after which an answer would come out of turn
            self.close()
            raise
