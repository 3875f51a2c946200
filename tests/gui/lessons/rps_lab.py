from cognarium.experiments.rps.game.game import DRAWN_FROM
from cognarium.experiments.rps.players import ADAPTIVE_BOTS, BOTS, STABLE_BOTS
from cognarium_kernels.rps.state import Context
from tests.gui.lessons.rps_demonstration import (
    cannot_represent,
    contexts,
    ranking,
    reliability,
    rounds_played,
    steps_up,
)


def game_rounds(s):
    return s.step.game.settings["rounds"]


def has_mastered(s):
    latest = s.snapshot.scene.rounds[-60:]
    return ((latest["own"] - latest["bot"]) % 3 == 1).mean() > 0.8


STATED = {
    "Play first": {
        "300 rounds": game_rounds,
        "a hidden rule": lambda s: s.step.main == "words",
    },
    "Play a bot that studies you": {
        "This bot is adaptive": lambda s: (
            DRAWN_FROM[s.step.game.settings["bot"]] == tuple(ADAPTIVE_BOTS)
        ),
        "210 rounds": game_rounds,
    },
    "Read the rules": {
        "The first seven entries": lambda s: list(BOTS)[:7] == list(STABLE_BOTS),
        "9 times in 10": reliability,
    },
    "Test your predictions": {
        "own last move for the Own-move learner, the bot's for the Bot-move learner": lambda s: (
            [*contexts("rl_self"), *contexts("rl_opponent"), *contexts("rl_combined")]
            == [Context.OWN_MOVE, Context.BOT_MOVE, Context.BOTH_MOVES]
        ),
    },
    "Look inside a choice": {
        "This is the Both-moves learner": lambda s: s.settings.agent == "rl_combined",
        "19 rounds": rounds_played,
        "adds 3 points": lambda s: s.settings.win_points,
        "a tie adds 0": lambda s: s.settings.tie_points,
        "a loss adds −1": lambda s: s.settings.loss_points,
    },
    "A rule that does not fit": {
        "only the bot's last move": lambda s: contexts(s.settings.agent) == [Context.BOT_MOVE],
        "300 rounds": rounds_played,
        "more practice cannot help": cannot_represent,
    },
    "Change the rule": {
        "Halfway through": lambda s: 2 * rounds_played(s) == s.settings.rounds,
        "the agent has mastered": has_mastered,
        "a bot that steps up": steps_up,
    },
    "Study forgetting": {
        "the bot switches halfway": lambda s: 2 * s.settings.first_bots_rounds == s.settings.rounds,
    },
    "Agents beside people": {
        "100 games": lambda s: next(s.step.figure.study.runs()).settings.games
    },
    "Learning from someone else's game": {
        "the bot that steps up": lambda s: (
            "Own-move learner, Bot 1: steps up" in s.figure.charts[0].title
        ),
        "33% in free play, but 60% in replay": lambda s: [
            s.means(mode).mean() for mode in ("Free play", "Replay")
        ],
    },
    "Whose curves are like people's?": {
        "11 agents": lambda s: len(ranking(s)),
        "and the Both-moves learner are far off": lambda s: (
            set(ranking(s)[-2:]) == {"rl_null", "rl_combined"}
        ),
    },
}
