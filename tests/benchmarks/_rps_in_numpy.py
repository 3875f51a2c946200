"""The five reinforcement learners' replay in numpy: a loop over rounds, vectorised across games."""

import numpy as np

NO_CONTEXT = 9  # a row that stays 0


def contexts(moves):
    """For each learner, a (round, game) array of rows for each of its tables."""
    before = np.full_like(moves, -1)
    before[:, 1:] = moves[:, :-1]
    own, bot = before.T.astype(np.intp, order="C")
    by_own, by_bot = np.where(own < 0, NO_CONTEXT, own), np.where(bot < 0, NO_CONTEXT, bot)
    return {
        "rl_null": [np.zeros_like(own)],
        "rl_self": [by_own],
        "rl_opponent": [by_bot],
        "rl_combined": [np.where(own < 0, NO_CONTEXT, 3 * own + bot)],
        "rl_disjunctive": [by_own, by_bot],
    }


def replay_in_numpy(moves, settings):
    """Each learner's (game, block) sums of its chance of a win."""
    games, rounds, _ = moves.shape
    own, bot = moves.T.astype(np.intp, order="C")
    points = np.array([settings.tie_points, settings.win_points, settings.loss_points])
    credits = np.where(own < 0, 0, points[(own - bot) % 3])
    played, winning, every = np.maximum(own, 0), (bot + 1) % 3, np.arange(games)
    scores = {}
    for name, rows in contexts(moves).items():
        # Moves come first, because numpy is slow to reduce along a short last axis.
        tables = [np.zeros((3, games * (NO_CONTEXT + 1))) for _ in rows]
        cells = [every * (NO_CONTEXT + 1) + row for row in rows]
        gains = [credits * (row != NO_CONTEXT) for row in rows]
        chances = np.empty((rounds, games))
        for now in range(rounds):
            values = tables[0].take(cells[0][now], axis=1)
            if len(tables) > 1:
                values += tables[1].take(cells[1][now], axis=1)
            weights = np.exp(settings.beta * (values - values.max(axis=0)))
            chances[now] = weights[winning[now], every] / weights.sum(axis=0)
            for table, cell, gain in zip(tables, cells, gains, strict=True):
                table[played[now], cell[now]] += gain[now]
        scores[name] = np.add.reduceat(chances, np.arange(0, rounds, settings.block_rounds)).T
    return scores
