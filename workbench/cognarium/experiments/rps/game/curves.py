"""How often a class beats its bots, as the rounds go by."""

from collections.abc import Mapping, Sequence

import numpy as np

from cognarium.core.charts import Chart, Numbers, Series
from cognarium.core.games.debrief import LABEL_ROOM, block_means, block_middles, compared, percent
from cognarium.core.games.overview import ClassCurves, live_edges
from cognarium.experiments.rps.game import debrief
from cognarium.experiments.rps.game.fits import free_play
from cognarium.experiments.rps.game.model import MatchModel
from cognarium.experiments.rps.model.curves import CHANCE
from cognarium.experiments.rps.players import AGENTS, NAMES

PEOPLE = "people"


class MatchCurves(ClassCurves[MatchModel]):
    """The win rate in each block. A rival meets each bot as often as the class did."""

    kind_noun = "bot"

    def __init__(self, models: Sequence[MatchModel], is_live: bool) -> None:
        super().__init__(models, is_live)
        self._edges = live_edges(self.span) if is_live else np.array(debrief.edges_for(self.span))
        self.x = block_middles(self._edges)

    def of(self, models: Sequence[MatchModel]) -> Numbers:
        return block_means(debrief.wins_of(models), self._edges)

    def kind_of(self, model: MatchModel) -> str:
        return NAMES[model.bot]

    def frame(self) -> Chart:
        title, span = "Win rate as the game went on", (0, LABEL_ROOM * self.span)
        return Chart(title, "Round", "Win rate", (), (CHANCE,), x_range=span, y_range=(0, 1))

    def rivals(self) -> Mapping[str, str]:
        return {PEOPLE: debrief.PEOPLE} | {agent: NAMES[agent] for agent in AGENTS}

    def first_rivals(self, models: Sequence[MatchModel]) -> tuple[str, ...]:
        return (PEOPLE,)

    def rival(self, name: str, models: Sequence[MatchModel]) -> Series:
        bots = [model.bot for model in models]
        if name == PEOPLE:
            return debrief.people_series(bots, self.span)
        rates = [free_play(name, bot, tuple(self._edges.tolist())).mean(axis=0) for bot in bots]
        return Series(NAMES[name], self.x, np.mean(rates, axis=0), style="line and points")

    def sentence(self, models: Sequence[MatchModel]) -> str:
        won = float(np.mean([model.results()["win_rate"] for model in models]))
        people = float(np.mean([debrief.peoples_rates(model).mean() for model in models]))
        bots = "bots" if len({model.bot for model in models}) > 1 else "bot"
        return (
            f"The class won {compared(won, people, debrief.CLOSE_WIN_RATE)} the published people "
            f"did against the same {bots}. It won {percent(won)} of its rounds, and those people "
            f"won {percent(people)}."
        )
