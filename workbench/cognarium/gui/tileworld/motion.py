"""Where things are drawn between two scenes. It runs on the wall clock, and never on the model."""

import math
from dataclasses import dataclass

import numpy as np

from cognarium.core.charts import Numbers
from cognarium.experiments.tileworld.inspect.scene import TileworldScene
from cognarium_kernels.tileworld.codes import Fate

GLIDE_S = 0.05  # the time constant of the approach to a new square
LONGEST_GLIDE = 3  # squares; anything further has jumped, since frames were skipped
FLASH_S = 0.7
FLASH_MODEL_S = 10  # a flash also ages with the world, so it is briefer at speed
LONGEST_FLASHING_STRIDE_S = 0.5  # about 30 times real time
MOST_FLASHES = 6
LONGEST_STRIDE_S = 2  # of model time between two frames; anything longer is a jump


def follows_on(elapsed_s: float) -> bool:
    return 0 <= elapsed_s <= LONGEST_STRIDE_S


def is_news(elapsed_s: float, scored_at_this_tick: bool) -> bool:
    """Whether a rise in score is worth marking. At speed, scores come too fast to follow."""
    return 0 <= elapsed_s <= LONGEST_FLASHING_STRIDE_S or (elapsed_s > 0 and scored_at_this_tick)


def squares_of(records: Numbers) -> Numbers:
    return np.column_stack([records["east"], records["north"]]).astype(float)


@dataclass
class Flash:
    """The mark of a hole that has just been filled."""

    east: int
    north: int
    spent: float = 0


class Motion:
    """Glides things between scenes. Each lag is how far a thing is drawn from its true square."""

    def __init__(self, scene: TileworldScene) -> None:
        self._scene = scene
        self.agent_lag = np.zeros((len(scene.agents), 2))
        self.thing_lag = np.zeros((len(scene.things), 2))
        self.flashes: dict[int, Flash] = {}  # one to an agent, so that they cannot pile up

    @property
    def moving(self) -> bool:
        return bool(self.flashes or self.agent_lag.any() or self.thing_lag.any())

    def _lag(self, drawn: Numbers, records: Numbers) -> Numbers:
        """The shortest way round the grid, which wraps."""
        size = self._scene.side
        lag: Numbers = (drawn - squares_of(records) + size / 2) % size - size / 2
        lag[np.abs(lag).max(axis=1, initial=0) > LONGEST_GLIDE] = 0
        return lag

    def follow(self, scene: TileworldScene) -> None:
        old, self._scene = self._scene, scene
        elapsed_s = (scene.tick - old.tick) * scene.settings.tick_s
        things_drawn = squares_of(old.things) + self.thing_lag
        self.thing_lag = np.zeros((len(scene.things), 2))
        if follows_on(elapsed_s):
            self.agent_lag = self._lag(squares_of(old.agents) + self.agent_lag, scene.agents)
            _, was, now = np.intersect1d(
                old.things["serial"], scene.things["serial"], return_indices=True
            )
            self.thing_lag[now] = self._lag(things_drawn[was], scene.things[now])
            self._age_flashes(elapsed_s / FLASH_MODEL_S)
        else:
            self.agent_lag[:] = 0
            self.flashes.clear()
        rose = np.flatnonzero(scene.agents["holes_filled"] > old.agents["holes_filled"])
        for number in rose.tolist():
            is_now = scene.pending["tick"][number] == scene.tick
            if is_news(elapsed_s, is_now and scene.last_fates[number] == Fate.SCORED):
                agent = scene.agents[number]
                self.flashes[number] = Flash(int(agent["filled_east"]), int(agent["filled_north"]))
        self.flashes = dict(list(self.flashes.items())[-MOST_FLASHES:])

    def pass_time(self, seconds: float) -> None:
        for lag in (self.agent_lag, self.thing_lag):
            lag *= math.exp(-seconds / GLIDE_S)
            lag[np.abs(lag) < 0.02] = 0
        self._age_flashes(seconds / FLASH_S)

    def _age_flashes(self, share: float) -> None:
        for flash in self.flashes.values():
            flash.spent += share
        self.flashes = {number: flash for number, flash in self.flashes.items() if flash.spent < 1}
