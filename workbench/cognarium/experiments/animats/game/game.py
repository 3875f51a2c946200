"""Binary choice: a person, or a class by a show of hands, does the animats' task."""

from collections.abc import Mapping
from typing import NamedTuple

from cognarium.core.base.names import key_of
from cognarium.core.base.values import Value, count_of
from cognarium.core.experiment import Measure
from cognarium.core.games.game import Button, Game, GameSettings, Stop
from cognarium.core.interventions import Edit
from cognarium.core.settings import setting

SIDES = ("left", "right")
MOST_VOTES, LATECOMERS = 2000, 3

INSTRUCTIONS = """\
On each trial a light comes on, on the **left** or on the **right**. Predict which, and get as
many correct as you can.

The lights may follow a pattern, or they may not. You will be told at the end.
"""
KEYS_HELP = "Press **←** or **→** (or **F** or **J**), or click a button."
BUTTONS = (Button("left", "← Left", ("F", "Left")), Button("right", "Right →", ("J", "Right")))


class ChoiceSettings(GameSettings):
    """The options of binary choice."""

    sequence: str = setting(
        "chance",
        "Sequence",
        "A pattern repeats. In a random sequence each trial is drawn afresh.",
        choices={"chance": "Leave it to chance", "random": "Random", "pattern": "Patterned"},
    )
    trials: int = setting(300, "Trials", "The published people did 300.", between=(10, 1000))
    probability: float = setting(
        0.7,
        "Commoner side's share",
        "How often the light comes on its commoner side. The published people met 0.7. In a "
        "pattern it is rounded to whole trials.",
        between=(0.5, 0.95),
    )
    pattern_length: int = setting(
        10, "Pattern length", "The trials after which it repeats.", between=(2, 729), unit="trials"
    )
    player: str = setting(
        "person",
        "Who plays",
        "In a show of hands, the lecturer enters the votes for each side on each trial.",
        choices={"person": "One person", "room": "A show of hands"},
    )

    @classmethod
    def parse_each(cls, given: Mapping[str, object]) -> dict[str, Value]:
        """A file may call a show of hands "A room", which is its name in release 1."""
        is_old_name = key_of(str(given.get("player"))) == key_of("A room")
        return super().parse_each({**given, "player": "room"} if is_old_name else given)

    @property
    def fixes_secret(self) -> bool:
        return super().fixes_secret or self.sequence != "chance"

    @property
    def is_show_of_hands(self) -> bool:
        return self.player == "room"

    @property
    def pattern_ones(self) -> int:
        """Both sides occur, and the commoner is never the rarer."""
        length = self.pattern_length
        return min(int(self.probability * length + 0.5), length - 1)


class Guess(Edit):
    """One person's guess on a trial."""

    action = "guess"
    side: str = setting("left", "Side", "The prediction.", choices={side: side for side in SIDES})

    def words(self) -> str:
        return f"Guessed {self.side}"


class Votes(Edit):
    """The hands shown on a trial."""

    action = "votes"
    left: int = setting(0, "Left", "The votes for the left.", between=(0, MOST_VOTES))
    right: int = setting(0, "Right", "The votes for the right.", between=(0, MOST_VOTES))

    def words(self) -> str:
        return f"Voted {self.left} for left and {self.right} for right"


class ChoiceScene(NamedTuple):
    """Only the last trial shows, so that the player must remember, as an animat must."""

    is_show_of_hands: bool
    trials: int
    correct: float  # so far; in a show of hands, each trial adds the share of votes that were right
    lit: int | None  # the side, on the last trial
    votes: tuple[int, int]  # on the last trial, by side
    most_votes: int = 0  # on any trial so far


def words_for(scene: ChoiceScene) -> str:
    if scene.lit is None:
        return "Which light will come on first?"
    was = f"It was on the {SIDES[scene.lit]}"
    if scene.is_show_of_hands:
        return f"{was}. Which next?"
    return f"{was}, so you were {'correct' if scene.votes[scene.lit] else 'wrong'}. Which next?"


def doubt_about(votes: Votes, scene: ChoiceScene) -> str:
    """Why a count is unlikely to come from the class that has voted so far, if it is."""
    total, last = votes.left + votes.right, sum(scene.votes)
    if scene.trials and total > scene.most_votes + max(LATECOMERS, scene.most_votes // 4):
        return f"That makes {total:,} votes, but the most so far was {scene.most_votes:,}."
    if 0 < total < last / 2:
        return f"That makes only {count_of(total, 'vote')}, but the last trial had {last:,}."
    return ""


GAME = Game(
    name="binary-choice",
    title="Binary choice",
    question="Can you predict the next light?",
    about=INSTRUCTIONS,
    settings=ChoiceSettings,
    measures={
        "accuracy": Measure("Accuracy", "The share of guesses that were right."),
        "response": Measure("Response", "The share of guesses for the commoner side."),
    },
    model="cognarium.experiments.animats.game.model:ChoiceModel",
    edits=(Guess, Votes, Stop),
    buttons=BUTTONS,
    move_for=lambda side, _: Guess(side=side),
    keys_help=KEYS_HELP,
    words_for=words_for,
    curves="cognarium.experiments.animats.game.curves:ChoiceCurves",
    page_game="cognarium.experiments.animats.game.page_game:page_game",
    debrief="cognarium.experiments.animats.game.debrief:debrief",
    pooled=("sequence",),
)
