"""A Python agent as a model to fit. It follows a whole game in one trip to its process."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from cognarium.core.base.errors import InputError
from cognarium.core.base.values import format_value, listed, quoted
from cognarium.core.charts import Numbers
from cognarium.core.definitions import Definition, Parameter
from cognarium.core.fitting.design import FreeNumber, ModelEntry
from cognarium.core.fitting.models import FittableModel, Likelihood
from cognarium.core.people.choices import OWN, Games, Moves, RecordedGame
from cognarium.core.user_code.errors import CodeRaisedError, UserCodeError
from cognarium.core.user_code.program import Program
from cognarium.core.user_code.reading import read_class
from cognarium.experiments.rps.definitions.python_class import METHODS, stated_ranges
from cognarium.experiments.rps.model.python_seat import (
    PROBABILITIES,
    ROUNDING,
    PythonSeat,
    chances_from,
    lessons_of,
    wrong_chances,
)
from cognarium.experiments.rps.people.opponents import NOBODY, played_freely
from cognarium_kernels.records import Records

# One move that a class rules out would otherwise make all values equally impossible.
LEAST_CHANCE = 1e-12
WIDENING = 20
OUT_OF_RANGE = re.compile(r"OverflowError|ZeroDivisionError|FloatingPointError|math domain error")
ADVICE = 'To set the ranges, give the class a line such as fit = {"rate": (0, 1)}.'
TRIAL_GAME = np.random.default_rng(0).integers(0, 3, (30, 2), np.int8)


class NoChancesError(UserCodeError):
    """At some values the class overflows, or returns numbers that are no chances."""


def usual_range(default: float) -> tuple[float, float]:
    if 0 <= default < 1:
        return 0.0, 1.0
    reach = float(WIDENING * abs(default))
    return (0.0 if default > 0 else -reach), reach


def calls_for(moves: Moves) -> list[tuple[Any, ...]]:
    pairs = moves.tolist()
    return [tuple(call) for pair in pairs for call in (PROBABILITIES, *lessons_of(*pair))]


def takes_fractions(program: Program, parameter: Parameter) -> bool:
    """`beta=1` does, and `depth=2` may not."""
    with contextlib.suppress(CodeRaisedError):
        trial = {parameter.name: parameter.default + 0.5}
        program.gather(0, trial, calls_for(TRIAL_GAME), PROBABILITIES.method)
        return True
    return False


def python_entry(model_id: str, definition: Definition) -> ModelEntry:
    """Unless the class states its ranges, this runs it, to learn which numbers must be whole."""
    parameters, ranges = read_class(definition, METHODS).parameters, stated_ranges(definition)
    if ranges is None:
        with contextlib.closing(Program(definition, METHODS)) as program:
            program.gather(0, {}, calls_for(TRIAL_GAME), PROBABILITIES.method)
            smooth = (
                it for it in parameters if type(it.default) is float or takes_fractions(program, it)
            )
            ranges = {it.name: usual_range(it.default) for it in smooth}
    free = (
        FreeNumber(it.name, it.name, float(it.default), *ranges[it.name])
        for it in parameters
        if it.name in ranges
    )
    name = definition.file_name.rpartition(".")[0]
    return ModelEntry(model_id, name, tuple(free), definition.file_name, definition.text)


class PythonModel(FittableModel):
    """An agent that is a user's class."""

    def __init__(self, entry: ModelEntry) -> None:
        super().__init__(entry)
        self._program = Program(entry.definition, METHODS)
        defaults = {it.name: it.default for it in self._program.user_class.parameters}
        if strange := [it.name for it in entry.free if it.name not in defaults or it.is_whole]:
            raise InputError(f"{quoted(entry.id)} cannot be fitted in its {quoted(strange[0])}")
        self._parameters: dict[str, float] = {}
        self._seat = PythonSeat(entry.definition, self._parameters, 0)

    def _named(self, values: Numbers) -> dict[str, float]:
        return {it.name: float(value) for it, value in zip(self.entry.free, values, strict=True)}

    @contextlib.contextmanager
    def _at(self, values: Numbers) -> Iterator[None]:
        """An error names the values, unless they are the class's own."""
        try:
            yield
        except (CodeRaisedError, NoChancesError) as error:
            if np.array_equal(values, self.entry.values):
                raise UserCodeError(str(error)) from error
            named = listed([f"{n} = {format_value(it)}" for n, it in self._named(values).items()])
            is_range = isinstance(error, NoChancesError) or OUT_OF_RANGE.search(str(error))
            kind = NoChancesError if is_range else UserCodeError
            raise kind(f"{error} (with {named}). {ADVICE}") from error

    def chances(self, calls: list[tuple[Any, ...]], values: Numbers) -> Numbers:
        """(round, move). Any random numbers of the class's are the same each time."""
        with self._at(values):
            answers = self._program.gather(0, self._named(values), calls, PROBABILITIES.method)
            with contextlib.suppress(ValueError, TypeError), np.errstate(all="ignore"):
                given = np.array(answers)
                shares = np.maximum(given, 0.0) / np.maximum(given, 0.0).sum(axis=1, keepdims=True)
                if (
                    given.shape[1:] == (3,)
                    and np.isfinite(shares).all()
                    and given.min() >= -ROUNDING
                ):
                    return np.asarray(shares)
            try:
                return np.array([chances_from(answer := each) for each in answers])
            except ValueError as wanted:
                line = self._program.user_class.answer_lines[PROBABILITIES.method]
                raise NoChancesError.at(
                    self.entry.definition, line, wrong_chances(wanted, answer)
                ) from None

    def on(self, games: Games) -> Likelihood:
        return PythonLikelihood(self, games)

    def play(self, game: RecordedGame, values: Numbers, rng: np.random.Generator) -> Moves:
        self._parameters.update(self._named(values))
        self._seat.lose_place()
        number = int(rng.integers(2**53))  # seeds the class's own random numbers

        def chances(now: int, rounds: Records) -> tuple[float, ...]:
            if now:
                self._seat.note(number, now - 1, rounds)
            return self._seat.chances(number, now, rounds)

        with self._at(values):
            return played_freely(NOBODY, game, rng, chances)

    def close(self) -> None:
        self._program.close()
        self._seat.close()


class PythonLikelihood(Likelihood):
    """Holds the calls that some games make."""

    has_gradient = False

    def __init__(self, model: PythonModel, games: Games) -> None:
        self._model, self._calls = model, [calls_for(game.moves) for game in games]
        self._own = np.concatenate([game.moves[:, OWN] for game in games])

    def log_likelihood(self, values: Numbers, counted: Numbers) -> tuple[float, Numbers]:
        try:
            return float(self.log_chances(values)[counted].sum()), np.zeros(0)
        except NoChancesError:
            return -np.inf, np.zeros(0)

    def log_chances(self, values: Numbers) -> Numbers:
        chances = np.concatenate([self._model.chances(calls, values) for calls in self._calls])
        made = chances[np.arange(len(chances)), self._own]
        return np.where(self._own >= 0, np.log(np.maximum(made, LEAST_CHANCE)), 0.0)
