"""Playing one run at a pace, in a worker's thread, to orders from another thread."""

import threading
import time
from collections import deque
from typing import Any

from cognarium.core.experiment import Pace
from cognarium.core.model import Model, Snapshot
from cognarium.core.slicing import Slicer

FRAME_S = 1 / 30


class Player:
    """`perform` blocks its thread. Any other thread gives orders and reads `newest`."""

    def __init__(self) -> None:
        self.newest: Snapshot | None = None
        self.playing = False
        self.pace: Pace | None = None  # None is flat out
        self.stopped = False
        self.steps: deque[str] = deque()
        self.orders = threading.Condition()
        self.overruled = False  # the stretch under way is no longer wanted
        self.next_due = 0.0

    def play(self) -> None:
        with self.orders:
            self.playing = True
            self.overrule()

    def pause(self) -> None:
        with self.orders:
            self.playing = False
            self.overrule()

    def set_pace(self, pace: Pace | None) -> None:
        with self.orders:
            self.pace = pace
            if self.playing:
                self.overrule()

    def step(self, step: str) -> None:
        with self.orders:
            if self.playing:
                self.pause()
            self.steps.append(step)
            self.orders.notify()

    def stop(self) -> None:
        with self.orders:
            self.stopped = True
            self.pause()

    def overrule(self) -> None:
        self.steps.clear()
        self.overruled, self.next_due = True, time.monotonic()
        self.orders.notify()

    def perform(self, model: Model[Any]) -> None:
        """Follow orders until the run ends or is stopped."""
        slicer = Slicer(model)
        while not model.finished and (target := self.next_target(model)) is not None:
            while model.time < target and not self.overruled:
                frame_ends = time.monotonic() + FRAME_S
                while model.time < target and not self.overruled and time.monotonic() < frame_ends:
                    slicer.advance_toward(target)
                self.newest = model.snapshot()

    def next_target(self, model: Model[Any]) -> int | None:
        """Wait until there is somewhere to go, and return that time. None means stop."""
        with self.orders:
            while not self.stopped:
                self.overruled, now = False, time.monotonic()
                if self.steps:
                    return min(model.next_stop(self.steps.popleft()), model.end)
                if not self.playing:
                    self.orders.wait()
                elif self.pace is None:
                    return model.end
                elif now < self.next_due:
                    self.orders.wait(self.next_due - now)
                else:
                    _, strides_per_s, stride = self.pace
                    strides = max(1, round(strides_per_s * FRAME_S))
                    # A model that falls behind builds up no debt to rush through later.
                    self.next_due = max(self.next_due + strides / strides_per_s, now)
                    return min((model.time // stride + strides) * stride, model.end)
        return None
