"""Binary choice for a saved page. Each draw is the side that lights."""

from cognarium.core.games.page_game import PageGame, ReplyTables
from cognarium.experiments.animats.game.debrief import reveal
from cognarium.experiments.animats.game.game import ChoiceScene, words_for
from cognarium.experiments.animats.game.model import ChoiceModel

SIDES = range(2)


def page_game(model: ChoiceModel) -> PageGame:
    scores = {
        "accuracy": [[float(guess == lit) for lit in SIDES] for guess in SIDES],
        "response": [[float(guess == model.commoner)] * 2 for guess in SIDES],
    }
    words = [
        [words_for(ChoiceScene(False, 1, 0, lit, (1 - guess, guess))) for lit in SIDES]
        for guess in SIDES
    ]
    draws = "".join(str(model.side_of(digit)) for digit in model.sequence)
    return PageGame(
        ReplyTables({"": "01"}, 0, scores, words, tuple(scores)), draws, (reveal(model),)
    )
