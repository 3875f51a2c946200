"""A game of binary choice. Time counts trials, and the digit 1 is the commoner side."""

from typing import ClassVar

import numpy as np

from cognarium.core.base.errors import InputError
from cognarium.core.charts import Numbers
from cognarium.core.games.game import GameModel
from cognarium.core.interventions import Edit
from cognarium.core.model import Arrays
from cognarium.experiments.animats.game.game import SIDES, ChoiceScene, ChoiceSettings, Guess, Votes
from cognarium.experiments.animats.game.rivals import rivals_on
from cognarium.experiments.animats.model.sequences import drawn_pattern


class ChoiceModel(GameModel[ChoiceSettings, ChoiceScene]):
    """A sequence of lights, and the guesses made of it."""

    readout = "cognarium.experiments.animats.game.readout:ChoiceReadout"
    units: ClassVar = {"votes": "votes"}

    def __init__(self, settings: ChoiceSettings, seed: int, inputs: Arrays) -> None:
        super().__init__(settings, seed, inputs)
        self.end = settings.trials
        # The side is drawn too, so that a neighbour's screen is no help.
        side, kind = self.rng.random(2) < 0.5
        self.commoner = int(side)
        self.is_patterned = {"pattern": True, "random": False}.get(settings.sequence, bool(kind))
        self.pattern = drawn_pattern(settings.pattern_length, settings.pattern_ones, self.rng)
        drawn = (self.rng.random(self.end) < settings.probability).astype(np.int8)
        self.sequence = np.resize(self.pattern, self.end) if self.is_patterned else drawn
        self.votes = np.zeros((self.end, len(SIDES)), np.int32)

    @property
    def share_of_ones(self) -> float:
        """In the long run."""
        return float(self.pattern.mean()) if self.is_patterned else self.settings.probability

    def side_of(self, digit: int) -> int:
        return self.commoner if digit else 1 - self.commoner

    def edit(self, edit: Edit) -> None:
        if isinstance(edit, Guess) and not self.settings.is_show_of_hands:
            self.votes[self.time, SIDES.index(edit.side)] = 1
        elif not (isinstance(edit, Votes) and self.settings.is_show_of_hands):
            raise InputError("a show of hands gives votes, and one person guesses")
        elif edit.left + edit.right == 0:
            raise InputError("enter at least one vote")
        else:
            self.votes[self.time] = edit.left, edit.right

    def run_to(self, until: int) -> None:
        """The whole sequence was fixed before the first guess."""

    def warm_up(self) -> None:
        """The debrief needs the animats' kernel."""
        rivals_on(self.sequence, np.arange(2))

    def responses(self) -> Numbers:
        """For each trial so far, the share of votes for the commoner side."""
        votes = self.votes[: self.reached]
        shares: Numbers = votes[:, self.commoner] / votes.sum(axis=1)
        return shares

    def hits(self) -> Numbers:
        responses = self.responses()
        return np.where(self.sequence[: self.reached] == 1, responses, 1 - responses)

    def arrays(self) -> Arrays:
        return {"series/votes": self.votes, "state/sequence": self.sequence}

    def results(self) -> dict[str, float]:
        return {"accuracy": float(self.hits().mean()), "response": float(self.responses().mean())}

    def moment(self, time: int) -> str:
        return f"Trial {time:,}"

    def clock(self) -> str:
        return f"{self.moment(self.reached)} of {self.end:,}"

    def scene(self) -> ChoiceScene:
        last = self.reached - 1
        lit = self.side_of(self.sequence[last]) if self.reached else None
        left, right = self.votes[last].tolist()
        correct, most = float(self.hits().sum()), int(self.votes.sum(axis=1).max())
        return ChoiceScene(
            self.settings.is_show_of_hands, self.reached, correct, lit, (left, right), most
        )
