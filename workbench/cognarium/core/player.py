"""Playing a stage at a pace, in a worker's thread, to orders from another thread."""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from cognarium.core.errors import InputError
from cognarium.core.experiment import Pace
from cognarium.core.model import Focus
from cognarium.core.searching import next_event
from cognarium.core.stage import Frame, Gaze, Stage

FRAME_S = 1 / 30
# Flat out, no eye can follow from frame to frame, and each takes the GIL from the run.
FLAT_OUT_FRAME_S = 0.25
# A seek shows nothing on its way, and gives way to no other, unless it takes longer than this.
PATIENCE_S = 0.25


class Order(NamedTuple):
    """`act` may return a time to go to. Pause calls off any but an errand."""

    kind: Literal["errand", "seek", "step", "pace", "check"]
    act: Callable[[Stage], int | None]


class Player:
    """`perform` blocks its thread. Any other gives orders, and reads `newest` and `refusals`."""

    def __init__(self) -> None:
        self.newest: Frame | None = None
        self.refusals: deque[str] = deque()
        self.gazes: tuple[Gaze, ...] = ()
        self.playing = self.stopped = False
        self.seeking_since: float | None = None
        self.is_resting = False  # nothing more will happen without an order
        self.pace: Pace | None = None  # None is flat out
        self.orders: deque[Order] = deque()
        self.ordered = threading.Condition()
        self.called_off = False  # the order under way is no longer wanted
        self.next_due = 0.0
        self.stop_at: int | None = None  # playing pauses once, on reaching this time

    @property
    def is_on_a_long_way(self) -> bool:
        since = self.seeking_since
        return since is not None and time.monotonic() > since + PATIENCE_S

    def wake(self) -> None:
        self.is_resting = False
        self.ordered.notify()

    def order(self, order: Order) -> None:
        with self.ordered:
            self.orders.append(order)
            self.wake()

    def play(self) -> None:
        with self.ordered:
            self.playing, self.next_due = True, time.monotonic()
            self.wake()

    def pause(self) -> None:
        """Whatever leads up to an errand stays, or the errand would be done at another time."""
        with self.ordered:
            while self.orders and self.orders[-1].kind != "errand":
                self.orders.pop()
            self.playing, self.called_off = False, not self.orders
            self.wake()

    def stop(self) -> None:
        with self.ordered:
            self.stopped = True
            self.pause()

    def set_pace(self, pace: Pace | None) -> None:
        with self.ordered:
            self.pace, self.next_due = pace, time.monotonic()
            self.wake()

    def look(self, gazes: tuple[Gaze, ...]) -> None:
        with self.ordered:
            self.gazes = gazes
            self.wake()

    def errand(self, act: Callable[[Stage], None]) -> None:
        self.order(Order("errand", act))

    def seek(self, moment: int) -> None:
        with self.ordered:
            self.pause()
            self.order(Order("seek", lambda _: moment))

    def step(self, step: str, back: bool = False) -> None:
        def target(stage: Stage) -> int | None:
            model = stage.run.model
            if back:
                return model.previous_stop(step) if model.time else None
            return None if model.finished else model.next_stop(step)

        with self.ordered:
            if self.playing:
                self.pause()
            self.order(Order("seek" if back else "step", target))

    def run_until(self, event: str, gaze: Gaze) -> None:
        with self.ordered:
            self.pause()
            self.order(self.search_for(event, gaze))

    def tour(self, moment: int, events: Iterable[tuple[str, Gaze]], plays_to: int | None) -> None:
        """Go to a moment, on to each event in turn, and then perhaps play up to another."""
        with self.ordered:
            self.seek(moment)
            self.orders.extend(self.search_for(*each) for each in events)
            self.stop_at = plays_to
            if plays_to is not None:
                self.play()

    def search_for(self, event: str, gaze: Gaze) -> Order:
        side, agent = gaze.side, gaze.focus.agent

        def target(stage: Stage) -> int | None:
            if side >= len(stage.courses):
                return None
            course = stage.courses[side]
            if course.is_frozen or course.model.inspect(Focus(agent)) is None:
                return None
            scout = course.copy_at(course.model.state())
            found = next_event(scout, event, agent, lambda: not self.called_off)
            if found is None and not self.called_off:
                # Asked only now, since a later intervention might have allowed the event.
                never = scout.settings.idle_events().get(event)
                raise InputError(never or f"the run ends before {course.experiment.events[event]}")
            return found

        return Order("seek", target)

    def perform(self, stage: Stage) -> None:
        """Follow orders until stopped."""
        stage.move_toward(stage.run.model.time, lambda: self.stopped)  # levels a second run
        self.publish(stage)
        while order := self.next_order(stage):
            if order.kind == "check":
                self.check(stage)
                continue
            self.seeking_since = time.monotonic() if order.kind == "seek" else None
            try:
                target = order.act(stage)
            except InputError as refusal:
                self.refusals.append(str(refusal))
                target = None
            self.travel(stage, stage.run.model.time if target is None else max(target, 0), order)
            self.seeking_since = None
            stage.keep_finished()

    def check(self, stage: Stage) -> None:
        pending = len(stage.checks)
        try:
            stage.check_further()
        except InputError as finding:
            self.refusals.append(str(finding))
        if len(stage.checks) < pending:
            self.publish(stage)

    def travel(self, stage: Stage, target: int, order: Order) -> None:
        pace = self.pace
        frame_s = FLAT_OUT_FRAME_S if order.kind == "pace" and pace is None else FRAME_S

        def unwanted() -> bool:
            if order.kind == "pace":
                return not self.playing or bool(self.orders) or self.pace is not pace
            return self.called_off or self.stopped

        while True:
            frame_ends = time.monotonic() + (PATIENCE_S if order.kind == "seek" else frame_s)
            while True:
                stage.move_toward(target, lambda: self.stopped)
                is_over = stage.run.is_at(target) or self.stopped
                if is_over or time.monotonic() > frame_ends:
                    break
                if order.kind != "seek" and unwanted():
                    break
            self.publish(stage)
            if is_over or unwanted():
                return

    def publish(self, stage: Stage) -> None:
        stage.gazes = self.gazes
        self.newest = stage.frame()

    def next_order(self, stage: Stage) -> Order | None:
        """Wait until there is something to do. None means stop."""
        with self.ordered:
            while not self.stopped:
                self.called_off, now, model = False, time.monotonic(), stage.run.model
                if self.orders:
                    return self.orders.popleft()
                if model.finished or stage.run.is_frozen:
                    self.playing = False
                if self.stop_at is not None and model.time >= self.stop_at:
                    self.playing, self.stop_at = False, None
                if self.playing and (self.pace is None or now >= self.next_due):
                    return self.paced(now)
                if stage.gazes != self.gazes:
                    return Order("errand", lambda _: None)
                if stage.checks:
                    return Order("check", lambda _: None)
                self.is_resting = not self.playing
                self.ordered.wait(self.next_due - now if self.playing else None)
        return None

    def paced(self, now: float) -> Order:
        last = self.stop_at or sys.maxsize
        if self.pace is None:
            return Order("pace", lambda stage: min(stage.run.model.end, last))
        _, strides_per_s, stride = self.pace
        strides = max(1, round(strides_per_s * FRAME_S))
        # A model that falls behind builds up no debt to rush through later.
        self.next_due = max(self.next_due + strides / strides_per_s, now)
        return Order(
            "pace", lambda stage: min((stage.run.model.time // stride + strides) * stride, last)
        )
