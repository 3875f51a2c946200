"""Made-up recorded games, in the columns of the public data."""

import random

import numpy as np

HEADER = "game_id,player_id,round_index,is_bot,bot_strategy,player_move,player_outcome"
BOT, OTHER_BOT = "prev_move_positive", "opponent_prev_move_nil"
ROUNDS = 6
TIMEOUT, VOID = -1, -2
MOVES = {0: "rock", 1: "paper", 2: "scissors", TIMEOUT: "none", VOID: "NA"}
OUTCOMES = ("tie", "win", "loss")


def made_up_moves(seed=0):
    """(game, round, person or bot) for three games, with one timeout and one void round."""
    rng = random.Random(seed)
    moves = np.array([rng.randrange(3) for _ in range(3 * ROUNDS * 2)]).reshape(3, ROUNDS, 2)
    moves[0, 1, 0], moves[1, 3, 0] = TIMEOUT, VOID
    return moves


def games_text(seed=0):
    """Games 1 and 2 are against BOT, and game 3 against OTHER_BOT."""
    lines = [HEADER]
    for game, rounds in enumerate(made_up_moves(seed), start=1):
        name = OTHER_BOT if game == 3 else BOT
        for number, (person, bot) in enumerate(rounds, start=1):
            played = OUTCOMES[(person - bot) % 3], OUTCOMES[(bot - person) % 3]
            outcomes = {TIMEOUT: ("loss", "win"), VOID: ("NA", "NA")}.get(person, played)
            lines.append(f"{game},{2 * game - 1},{number},0,{name},{MOVES[person]},{outcomes[0]}")
            lines.append(f"{game},{2 * game},{number},1,{name},{MOVES[bot]},{outcomes[1]}")
    return "\n".join(lines) + "\n"
