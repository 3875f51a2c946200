"""A class's score, as the world's time goes by."""

from collections.abc import Mapping, Sequence

import numpy as np

from cognarium.core.charts import Chart, Numbers, Series
from cognarium.core.games.debrief import longest
from cognarium.core.games.overview import LIVE_POINTS, ClassCurves
from cognarium.experiments.tileworld.game import debrief
from cognarium.experiments.tileworld.game.model import SteeringModel


class SteeringCurves(ClassCurves[SteeringModel]):
    """The points so far, beside the pace of practised agents."""

    def __init__(self, models: Sequence[SteeringModel], is_live: bool) -> None:
        super().__init__(models, is_live)
        self._span_s = self.longest.settings.duration_s if is_live else self.longest.played_s
        self.x = np.linspace(0, self._span_s, (LIVE_POINTS if is_live else debrief.POINTS) + 1)

    def of(self, models: Sequence[SteeringModel]) -> Numbers:
        return debrief.score_curves(models, self.x)

    def frame(self) -> Chart:
        words = ("Score as the game went on", "Time in the world (s)", "Score (points)")
        return Chart(*words, (), x_range=(0, self._span_s), y_range=(0, 4))

    def rivals(self) -> Mapping[str, str]:
        return {name: name for name in debrief.rivals_in(self.longest.settings.world())}

    def first_rivals(self, models: Sequence[SteeringModel]) -> tuple[str, ...]:
        return tuple(self.rivals())[:2]

    def rival(self, name: str, models: Sequence[SteeringModel]) -> Series:
        return debrief.rival_series(longest(models).settings.world(), name, self._span_s)

    def sentence(self, models: Sequence[SteeringModel]) -> str:
        solver, habits = (self.rival(name, models).y[-1] for name in self.first_rivals(models))
        own = debrief.at_full_length(models, "score").mean()
        return (
            f"The class averaged {own:.1f} points in {self._span_s:g} s, where the problem solver "
            f"averages {solver:.1f}, and {habits:.1f} once it has habits."
        )
