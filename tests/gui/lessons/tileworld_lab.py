from cognarium.experiments import GAMES
from cognarium.gui.tileworld.words import sentence
from cognarium_kernels.tileworld.codes import Rule, System
from tests.gui.lessons.tileworld_demonstration import (
    has_just_scored,
    is_larger_and_emptier,
    pending,
    published_hours,
    seconds,
)


def game_of(s):
    return GAMES[s.step.game.name].settings.parse(s.step.game.settings)


def move_and_game_s(s):
    game = game_of(s)
    world = game.world()
    costs = {"solving": world.problem_solving_s, "recognition": world.pattern_recognition_s}
    return costs[game.cost], game.duration_s


def is_the_lessons_world(s):
    return game_of(s).world().values() | {"duration_s": 0} == s.settings.values() | {
        "duration_s": 0
    }


STATED = {
    "Play slowly": {
        "1 second of the world's time, and you have 480 seconds": move_and_game_s,
        "This world": is_the_lessons_world,
    },
    "Play quickly": {"0.2 seconds, and you have 120 seconds": move_and_game_s},
    "Watch an agent reason": {
        "see what you saw": lambda s: (
            s.settings.sight_radius == game_of(s.earlier["Play slowly"]).world().sight_radius
        ),
        "only the squares next to them": lambda s: s.settings.sight_radius == 1,
        "takes 1 second": lambda s: s.inspection.left_s,
        "why does it not push": lambda s: pending(s).rule == Rule.GO_AROUND,
    },
    "Interrupt it": {
        "has decided to push a tile south": lambda s: "push south" in sentence(s.inspection),
    },
    "Who gets the credit?": {
        "as it just has": has_just_scored,
        "Some of this credit was lost": lambda s: (s.inspection.credits["credit_kept"] == 0).any(),
    },
    "Look at its habits": {
        "0.2 seconds": lambda s: s.inspection.left_s,
        "This is pattern recognition": lambda s: pending(s).system == System.PATTERN_RECOGNITION,
    },
    "Do habits pay?": {"the four agents": lambda s: s.settings.agents == 4},
    "Take the speed away": {
        "half over": lambda s: round(2 * seconds(s)) == s.settings.duration_s,
        "habits have formed": lambda s: (
            s.snapshot.scene.agents["pattern_recognition_use"].min() > 0
        ),
        "15 minutes": lambda s: seconds(s) / 60,
        "`1`, and run on": lambda s: s.settings.problem_solving_s == 1,
    },
    "Study the price of thought": {"0.2 seconds": lambda s: s.settings.pattern_recognition_s},
    "The published world": {
        "larger and emptier": is_larger_and_emptier,
        "8 hours": published_hours,
    },
}
