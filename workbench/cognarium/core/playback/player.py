"""Playing a pair of runs at a pace, in a worker's thread, to commands from another thread."""

import functools
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from cognarium.core.base.errors import InputError
from cognarium.core.experiment import Pace
from cognarium.core.model import Focus
from cognarium.core.playback.run_pair import Frame, InspectRequest, RunPair
from cognarium.core.stepping.event_search import next_event
from cognarium.core.user_code.consent import unagreed
from cognarium.core.user_code.errors import CodeStoppedError, UnagreedCodeError, UserCodeError
from cognarium.core.user_code.stopping import stopping_code_when

FRAME_S = 1 / 30
# Flat out, no eye can follow from frame to frame, and each takes the GIL from the run.
FLAT_OUT_FRAME_S = 0.25
# A seek shows nothing on its way, and gives way to no other, unless it takes longer than this.
PATIENCE_S = 0.25


class Command(NamedTuple):
    """One thing for the player to do. `act` may return a time to go to. Pause keeps only tasks."""

    kind: Literal["task", "seek", "step", "pace", "check"]
    act: Callable[[RunPair], int | None]


class Player:
    """Moves a pair of runs. `follow_commands` blocks its thread, and any other gives commands."""

    def __init__(self) -> None:
        self.newest: Frame | None = None
        self.refusals: deque[str] = deque()
        self.code_errors: deque[UserCodeError] = deque()
        self._inspected: tuple[InspectRequest, ...] = ()
        self.playing = self.stopped = False
        self._seeking_since: float | None = None
        self.is_resting = False  # nothing more will happen without a command
        self._pace: Pace | None = None  # None is flat out
        self._commands: deque[Command] = deque()
        self._commanded = threading.Condition()
        self._called_off = False  # the command under way is no longer wanted
        self._next_due = 0.0
        self._stop_at: int | None = None  # playing pauses once, on reaching this time

    @property
    def is_on_a_long_way(self) -> bool:
        since = self._seeking_since
        return since is not None and time.monotonic() > since + PATIENCE_S

    def _wake(self) -> None:
        self.is_resting = False
        self._commanded.notify()

    def _command(self, command: Command) -> None:
        with self._commanded:
            self._commands.append(command)
            self._wake()

    def play(self) -> None:
        with self._commanded:
            self.playing, self._next_due = True, time.monotonic()
            self._wake()

    def pause(self) -> None:
        """Whatever leads up to a task stays, or the task would be done at another time."""
        with self._commanded:
            while self._commands and self._commands[-1].kind != "task":
                self._commands.pop()
            self.playing, self._called_off = False, not self._commands
            self._wake()

    def stop(self) -> None:
        with self._commanded:
            self.stopped = True
            self.pause()

    def set_pace(self, pace: Pace | None) -> None:
        with self._commanded:
            self._pace, self._next_due = pace, time.monotonic()
            self._wake()

    def look(self, inspected: tuple[InspectRequest, ...]) -> None:
        with self._commanded:
            self._inspected = inspected
            self._wake()

    def task(self, act: Callable[[RunPair], object]) -> None:
        def stay(pair: RunPair) -> None:
            act(pair)  # whose result must not be taken for a time to go to

        self._command(Command("task", stay))

    def seek(self, moment: int) -> None:
        with self._commanded:
            self.pause()
            self._command(Command("seek", lambda _: moment))

    def step(self, step: str, back: bool = False) -> None:
        def target(pair: RunPair) -> int | None:
            model = pair.run.model
            if back:
                return model.previous_stop(step) if model.time else None
            return None if model.finished else model.next_stop(step)

        with self._commanded:
            if self.playing:
                self.pause()
            self._command(Command("seek" if back else "step", target))

    def run_until(self, event: str, request: InspectRequest) -> None:
        with self._commanded:
            self.pause()
            self._command(self.search_for(event, request))

    def go_through(
        self, moment: int, events: Iterable[tuple[str, InspectRequest]], plays_to: int | None
    ) -> None:
        """Go to a moment, on to each event in turn, and then perhaps play up to another."""
        with self._commanded:
            self.seek(moment)
            self._commands.extend(self.search_for(*each) for each in events)
            self._stop_at = plays_to
            if plays_to is not None:
                self.play()

    def search_for(self, event: str, request: InspectRequest) -> Command:
        side, agent = request.side, request.focus.agent

        def target(pair: RunPair) -> int | None:
            if side >= len(pair.histories):
                return None
            history = pair.histories[side]
            if history.is_frozen or history.model.inspect(Focus(agent)) is None:
                return None
            copy = history.copy_at(history.model.state())
            found = next_event(copy, event, agent, lambda: not self._called_off)
            if found is None and not self._called_off:
                # Asked only now, since a later intervention might have allowed the event.
                never = copy.idle_events().get(event)
                raise InputError(never or f"the run ends before {history.experiment.events[event]}")
            return found

        return Command("seek", target)

    def follow_commands(self, pair: RunPair) -> None:
        """Follow commands until stopped."""
        with self._outliving_code(pair, lambda: self.stopped):
            pair.move_toward(pair.run.model.time, lambda: self.stopped)  # levels a second run
        self.publish(pair)
        while command := self._next_command(pair):
            with self._outliving_code(pair, functools.partial(self._is_given_up, command)):
                self._follow(pair, command)
            self._seeking_since = None
            if command.kind != "check":
                pair.keep_finished()

    def _follow(self, pair: RunPair, command: Command) -> None:
        if command.kind == "check":
            self._check(pair)
            return
        self._seeking_since = time.monotonic() if command.kind == "seek" else None
        try:
            target = command.act(pair)
        except UserCodeError:
            raise
        except InputError as refusal:
            self.refusals.append(str(refusal))
            target = None
        self._move_to(pair, pair.run.model.time if target is None else max(target, 0), command)

    def _is_given_up(self, command: Command) -> bool:
        if command.kind == "check":
            return self.stopped or self.playing or bool(self._commands)
        return self.stopped or self._called_off or (command.kind == "pace" and not self.playing)

    @contextmanager
    def _outliving_code(self, pair: RunPair, is_given_up: Callable[[], bool]) -> Iterator[None]:
        """If a user's code fails or is stopped, the run pauses where it has got to."""
        was_at_its_furthest = pair.run.model.time == pair.run.reached
        try:
            with stopping_code_when(is_given_up):
                yield
        except UserCodeError as error:
            if isinstance(error, UnagreedCodeError):
                error.definitions = unagreed([*error.definitions, *pair.code()])  # to ask once
                if was_at_its_furthest and pair.run.furthest:
                    pair.run.move_toward(pair.run.reached)  # back to its last picture
            if not isinstance(error, CodeStoppedError):
                self.pause()
            self.publish(pair)
            if str(error):
                self.code_errors.append(error.with_traceback(None))  # which would hold the models

    def _check(self, pair: RunPair) -> None:
        pending = len(pair.checks)
        try:
            pair.check_further()
        except UserCodeError:
            raise
        except InputError as finding:
            self.refusals.append(str(finding))
        if len(pair.checks) < pending:
            self.publish(pair)

    def _move_to(self, pair: RunPair, target: int, command: Command) -> None:
        pace = self._pace
        frame_s = FLAT_OUT_FRAME_S if command.kind == "pace" and pace is None else FRAME_S

        def unwanted() -> bool:
            if command.kind == "pace":
                return not self.playing or bool(self._commands) or self._pace is not pace
            return self._called_off or self.stopped

        while True:
            frame_ends = time.monotonic() + (PATIENCE_S if command.kind == "seek" else frame_s)
            while True:
                pair.move_toward(target, lambda: self.stopped)
                is_over = pair.run.is_at(target) or self.stopped
                if is_over or time.monotonic() > frame_ends:
                    break
                if command.kind != "seek" and unwanted():
                    break
            self.publish(pair)
            if is_over or unwanted():
                return

    def publish(self, pair: RunPair) -> None:
        pair.inspected = self._inspected
        self.newest = pair.frame()

    def _next_command(self, pair: RunPair) -> Command | None:
        """Wait until there is something to do. None means stop."""
        with self._commanded:
            while not self.stopped:
                self._called_off, now, model = False, time.monotonic(), pair.run.model
                if self._commands:
                    return self._commands.popleft()
                if model.finished or pair.run.is_frozen:
                    self.playing = False
                if self._stop_at is not None and model.time >= self._stop_at:
                    self.playing, self._stop_at = False, None
                if self.playing and (self._pace is None or now >= self._next_due):
                    return self._paced(now)
                if pair.inspected != self._inspected:
                    return Command("task", lambda _: None)
                if pair.checks:
                    return Command("check", lambda _: None)
                self.is_resting = not self.playing
                self._commanded.wait(self._next_due - now if self.playing else None)
        return None

    def _paced(self, now: float) -> Command:
        last = self._stop_at or sys.maxsize
        if self._pace is None:
            return Command("pace", lambda pair: min(pair.run.model.end, last))
        strides_per_s, stride = self._pace.strides_per_s, self._pace.stride
        strides = max(1, round(strides_per_s * FRAME_S))
        # A model that falls behind builds up no debt to rush through later.
        self._next_due = max(self._next_due + strides / strides_per_s, now)
        return Command(
            "pace", lambda pair: min((pair.run.model.time // stride + strides) * stride, last)
        )
