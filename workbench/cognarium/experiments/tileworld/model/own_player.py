"""Asking a Python agent for its moves.

Its object lives in another process and is never saved. So every turn is remembered: going over the
past again asks it nothing, and a lost object is rebuilt by telling a new one the same things.
"""

import hashlib
import reprlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cognarium.core.base.values import listed
from cognarium.core.definitions import Definition, parameters_in
from cognarium.core.model import Arrays, Model
from cognarium.core.stepping.slicing import play_to
from cognarium.core.user_code.errors import CodeStoppedError
from cognarium.core.user_code.program import Call, Program
from cognarium.core.user_code.stopping import is_code_unwanted
from cognarium.experiments.tileworld.inspect.own_moves import MOVES, plain_view, reward_for
from cognarium.experiments.tileworld.inspect.scene import Items, OwnInspection
from cognarium.experiments.tileworld.model.own_seat import OwnSeat
from cognarium.experiments.tileworld.own_agent import METHODS, OPTIONAL_METHODS
from cognarium.experiments.tileworld.settings import TileworldSettings

NOT_REPEATED = (
    "played again from the start, the agent did not repeat its moves, so this game cannot go on. "
    "Does it read the clock or a file?"
)


class OwnTurn(NamedTuple):
    """What the agent was told, what it answered, and the digest of all its turns so far."""

    items: Items
    outcome: str
    move: int
    digest: int


def turn_after(digest: int, items: Items, outcome: str, move: int) -> OwnTurn:
    hashed = hashlib.blake2b(repr((digest, items, outcome, move)).encode(), digest_size=7)
    return OwnTurn(items, outcome, move, int.from_bytes(hashed.digest()))


class OwnPlayer:
    """A Python agent, with the turns that it has taken. No code runs until a turn needs it."""

    def __init__(
        self, definition: Definition, settings: TileworldSettings, seed: int, inputs: Arrays
    ) -> None:
        self._program = Program(definition, METHODS, OPTIONAL_METHODS)
        self._settings, self._seed = settings, seed
        self._parameters = parameters_in(inputs, settings, definition.setting)
        self._turns: list[OwnTurn] = []
        self._learns = "learn" in self._program.user_class.answer_lines

    def take_turn(
        self,
        game: Model,
        seat: OwnSeat,
        run_world_to: Callable[[int], None],
        twin: Callable[[], Model],
    ) -> None:
        """Run a game through the agent's next turn. `twin` gives that game at its start."""
        if not self._remembers(seat):
            if not play_to(twin(), game.time, lambda: not is_code_unwanted()):
                raise CodeStoppedError
            if not self._remembers(seat):
                raise self._program.wrong_answer("act", NOT_REPEATED)
        tick = seat.due_tick
        run_world_to(tick + 1)
        try:
            move = self._move(seat)
        except BaseException:
            # A tick cannot be undone, and to copy the state before each would be slow.
            (earlier := twin()).advance(tick)
            game.restore(*earlier.state())
            raise
        seat.choose(move, game.settings)
        game.time = tick + 1
        if seat.due_tick >= game.end:
            self._program.close()

    def _remembers(self, seat: OwnSeat) -> bool:
        """Whether it knows the turns that led to this state, which may be from a file or a copy."""
        turns = seat.turns
        if not 0 < turns <= len(self._turns):
            return turns == 0
        return bool(self._turns[turns - 1].digest == seat.record["digest"])

    def _move(self, seat: OwnSeat) -> int:
        """For the turn that the kernel has just opened. It must remember all earlier ones."""
        number, so_far = seat.turns - 1, int(seat.record["digest"])
        told, turns = (seat.items, seat.outcome), self._turns
        if number == len(turns) or turns[number] != turn_after(so_far, *told, turns[number].move):
            del turns[number:]
            turns.append(turn_after(so_far, *told, self._ask(so_far, *told)))
            self._program.place = turns[-1].digest
        seat.record["digest"] = turns[number].digest
        return turns[number].move

    def inspect(self, seat: OwnSeat) -> OwnInspection:
        solver = int(seat.record["solver_action"]), int(seat.record["solver_rule"])
        return OwnInspection(self._program.definition.file_name, self._learns, *solver)

    def _calls(self, items: Items, outcome: str) -> Iterator[Call]:
        if outcome and self._learns:
            yield Call("learn", (reward_for(outcome, self._settings), outcome))
        yield Call("act", (plain_view(items),))

    def _ask(self, so_far: int, items: Items, outcome: str) -> int:
        program = self._program
        if program.place != so_far:
            program.start((self._seed, program.definition.setting), self._parameters)
            program.replay(call for turn in self._turns for call in self._calls(*turn[:2]))
        answer = program.call(*self._calls(items, outcome))
        if isinstance(answer, str) and (word := answer.strip().lower()) in MOVES:
            return MOVES.index(word)
        wanted = listed([f'"{move}"' for move in MOVES], "or")
        cause = f"act must return {wanted}, and it returned {reprlib.repr(answer)}"
        raise program.wrong_answer("act", cause)
