"""A stable bot for a saved page. Its tables and draws are read off the kernel's own functions."""

import functools
import itertools

import numpy as np

from cognarium.core.games.page_game import PageGame, ReplyTables
from cognarium.experiments.rps.game.debrief import bot_words, reveal
from cognarium.experiments.rps.game.game import MatchScene, Throw, words_for
from cognarium.experiments.rps.game.model import MatchModel
from cognarium_kernels.rps import state
from cognarium_kernels.rps.bots import favoured_move
from cognarium_kernels.rps.history import plus

MOVES = range(3)
MEMORY = 2  # no stable bot looks further back


@functools.cache
def replies_of(bot: str) -> dict[str, str]:
    """A draw is the number of steps up from the favoured move, or the move if none is favoured."""
    replies = {}
    for rounds in range(MEMORY + 1):
        for moves in itertools.product(MOVES, repeat=2 * rounds):
            game = state.new_game(MEMORY + 1)
            game["own"][:rounds], game["bot"][:rounds] = moves[::2], moves[1::2]
            favoured = favoured_move(state.Bot[bot], game, rounds)
            answers = MOVES if favoured == state.MISSING else (plus(favoured, up) for up in MOVES)
            replies["".join(map(str, moves))] = "".join(map(str, answers))
    return replies


def page_game(model: MatchModel) -> PageGame:
    """A stable bot draws the same numbers whatever the player does, so any game shows them."""
    replies, history, draws = replies_of(model.bot), "", ""
    while not model.finished:
        model.play(Throw())
    for own, bot in model.moves().tolist():
        draws += str(replies[history[-2 * MEMORY :]].index(str(bot)))
        history += f"{own}{bot}"
    outcomes = state.OUTCOME_OF[:3, :3]
    scores = {
        "win_rate": (outcomes == state.WIN).astype(float).tolist(),
        "points": np.asarray(model.rules.points)[outcomes].tolist(),
    }
    words = [[words_for(MatchScene(((own, bot),), (), 0)) for bot in MOVES] for own in MOVES]
    tables = ReplyTables(replies, MEMORY, scores, words, ("win_rate",))
    return PageGame(tables, draws, (reveal(model), bot_words(model)))
