"""Where things are drawn between two scenes. It runs on the wall clock, and never on the model."""

import math

import numpy as np

from cognarium.core.charts import Numbers
from cognarium.experiments.tileworld.scene import TileworldScene
from cognarium.experiments.tileworld.settings import TileworldSettings

GLIDE_S = 0.05  # the time constant of the approach to a new square
LONGEST_GLIDE = 3  # squares; anything further has jumped, since frames were skipped
FLASH_S = 0.7
MOST_FLASHES = 30
LONGEST_STRIDE_S = 300  # of model time; no watchable pace goes further between two frames


def follows_on(old_tick: int, tick: int, settings: TileworldSettings) -> bool:
    """False after a jump in time, across which nothing should be animated."""
    return 0 <= (tick - old_tick) * settings.tick_s <= LONGEST_STRIDE_S


def squares_of(records: Numbers) -> Numbers:
    return np.column_stack([records["east"], records["north"]]).astype(float)


class Motion:
    """`agent_lag` and `thing_lag` are how far each is drawn from its true square."""

    def __init__(self, scene: TileworldScene) -> None:
        self.scene = scene
        self.agent_lag = np.zeros((len(scene.agents), 2))
        self.thing_lag = np.zeros((len(scene.things), 2))
        self.flashes: list[tuple[int, int, int, float]] = []  # agent, east, north, age

    @property
    def moving(self) -> bool:
        return bool(self.flashes or self.agent_lag.any() or self.thing_lag.any())

    def lag(self, drawn: Numbers, records: Numbers) -> Numbers:
        """The shortest way round the grid, which wraps."""
        size = self.scene.settings.grid_size
        lag: Numbers = (drawn - squares_of(records) + size / 2) % size - size / 2
        lag[np.abs(lag).max(axis=1, initial=0) > LONGEST_GLIDE] = 0
        return lag

    def follow(self, scene: TileworldScene) -> None:
        old, self.scene = self.scene, scene
        self.agent_lag = self.lag(squares_of(old.agents) + self.agent_lag, scene.agents)
        _, was, now = np.intersect1d(
            old.things["serial"], scene.things["serial"], return_indices=True
        )
        drawn = (squares_of(old.things) + self.thing_lag)[was]
        self.thing_lag = np.zeros((len(scene.things), 2))
        self.thing_lag[now] = self.lag(drawn, scene.things[now])
        for number in np.flatnonzero(scene.agents["holes_filled"] > old.agents["holes_filled"]):
            agent = scene.agents[number]
            self.flashes.append((int(number), agent["filled_east"], agent["filled_north"], 0.0))
        del self.flashes[:-MOST_FLASHES]

    def pass_time(self, seconds: float) -> None:
        for lag in (self.agent_lag, self.thing_lag):
            lag *= math.exp(-seconds / GLIDE_S)
            lag[np.abs(lag) < 0.02] = 0
        aged = [(*flash[:3], flash[3] + seconds) for flash in self.flashes]
        self.flashes = [flash for flash in aged if flash[3] < FLASH_S]
