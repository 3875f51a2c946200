"""The events and series of a game of binary choice."""

from collections.abc import Callable, Iterator
from typing import ClassVar

import numpy as np

from cognarium.core.readouts.readout import Columns, Readout, in_words
from cognarium.experiments.animats.game.game import SIDES
from cognarium.experiments.animats.game.model import ChoiceModel


class ChoiceReadout(Readout[ChoiceModel]):
    """The trials that a person or a room played."""

    event_columns: ClassVar = {
        "trial": "The trial, from 1.",
        "light": "The side that lit up: `left` or `right`.",
        "guess": "The side that was guessed, or that most of a room voted for. A tie is empty.",
        **{f"votes_{side}": f"The votes for the {side}. One person has one." for side in SIDES},
        "correct": "The share of the votes that were right.",
    }
    series_columns: ClassVar = {
        "trial": "The trial, from 1.",
        "accuracy": "The share of guesses so far that were right.",
        "response": "The share so far that were of the commoner side.",
    }

    def events(self, start: Callable[[], ChoiceModel]) -> Iterator[Columns]:
        game, played = self.model, self.model.reached
        votes = game.votes[:played]
        yield {
            "trial": np.arange(played) + 1,
            "light": in_words(game.sequence[:played], [SIDES[game.side_of(d)] for d in (0, 1)]),
            "guess": in_words(np.sign(votes[:, 1] - votes[:, 0]), {-1: SIDES[0], 1: SIDES[1]}),
            **{f"votes_{side}": votes[:, at] for at, side in enumerate(SIDES)},
            "correct": game.hits(),
        }

    def series(self) -> Iterator[Columns]:
        trials = np.arange(self.model.reached) + 1
        yield {
            "trial": trials,
            "accuracy": self.model.hits().cumsum() / trials,
            "response": self.model.responses().cumsum() / trials,
        }
