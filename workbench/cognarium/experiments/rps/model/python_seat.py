"""Asking a Python agent or bot for its chances, round by round.

Its object is never saved. After a jump in time, a new one is told the game so far.
"""

import math
import reprlib
from collections.abc import Iterator, Mapping
from typing import Any

from cognarium.core.definitions import Definition
from cognarium.core.user_code.program import Call, Program
from cognarium.experiments.rps.definitions.python_class import METHODS
from cognarium_kernels.records import Records
from cognarium_kernels.rps.state import ROCK

PROBABILITIES = Call("probabilities")
ROUNDING = 1e-9  # by which 1 - a - b may fall below zero


def chances_from(answer: Any) -> tuple[float, ...]:
    """Three numbers in proportion, scaled to add up to 1. Raises ValueError with what is wanted."""
    is_three = isinstance(answer, list) and len(answer) == 3
    if not (is_three and all(isinstance(each, int | float) for each in answer)):
        raise ValueError("three numbers, for rock, paper and scissors")
    rock, paper, scissors = (max(float(each), 0.0) for each in answer)
    total = rock + paper + scissors
    if not math.isfinite(total) or min(answer) < -ROUNDING:
        raise ValueError("numbers that are finite and not negative")
    if total == 0:
        raise ValueError("at least one number above 0")
    return rock / total, paper / total, scissors / total


def wrong_chances(wanted: ValueError, answer: Any) -> str:
    return f"probabilities must return {wanted}, and it returned {reprlib.repr(answer)}"


def lessons_of(move: int, opponent_move: int) -> tuple[Call, ...]:
    """A round that either side missed has nothing to learn from."""
    return () if min(move, opponent_move) < ROCK else (Call("learn", (move, opponent_move)),)


class PythonSeat:
    """One seat's Python class. In each round it is asked once and then told once, and no more."""

    def __init__(self, definition: Definition, parameters: Mapping[str, float], seed: int) -> None:
        self._program, self._parameters, self._seed = Program(definition, METHODS), parameters, seed
        self._untold: tuple[Call, ...] = ()

    def chances(self, game: int, now: int, rounds: Records) -> tuple[float, ...]:
        """For round `now` of a game, whose earlier ones are in `rounds`, from this seat's side."""
        program = self._program
        if program.place != (game, now):
            self._untold = ()
            program.start((self._seed, program.definition.setting, game), self._parameters)
            program.replay(self._calls_in(rounds[:now]))
        untold, self._untold, program.place = self._untold, (), None
        answer = program.call(*untold, PROBABILITIES)
        try:
            return chances_from(answer)
        except ValueError as wanted:
            raise program.wrong_answer(
                PROBABILITIES.method, wrong_chances(wanted, answer)
            ) from None

    def note(self, game: int, now: int, rounds: Records) -> None:
        """That round has been played. It is told with the next question, which saves a trip."""
        self._untold = lessons_of(int(rounds["own"][now]), int(rounds["bot"][now]))
        self._program.place = game, now + 1

    def tell(self) -> None:
        """No question follows for now."""
        untold, self._untold = self._untold, ()
        if untold:
            self._program.call(*untold)

    def lose_place(self) -> None:
        self._program.place, self._untold = None, ()

    def close(self) -> None:
        self._program.close()

    @staticmethod
    def _calls_in(rounds: Records) -> Iterator[Call]:
        for moves in zip(rounds["own"].tolist(), rounds["bot"].tolist(), strict=True):
            yield PROBABILITIES
            yield from lessons_of(*moves)
