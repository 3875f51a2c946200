import numpy as np

from cognarium.gui.tileworld.words import change_words, sentence
from cognarium_kernels.tileworld.codes import Fate, Rule, System

SOLVERS, LEARNERS = "1", "2"


def seconds(s):
    return (s.snapshot.time - 1) * s.settings.tick_s


def squares_seen(settings):
    return (2 * settings.sight_radius + 1) ** 2 - 1


def lifespan_s(s):
    (lifespan,) = {each.lifespan_s for each in s.settings.turnovers(s.settings.complexity)}
    return lifespan


def things_alive(settings):
    """On average, were none pushed into a hole."""
    turnovers = settings.turnovers(settings.complexity)
    return sum(each.birth_probability * each.lifespan_s for each in turnovers)


def pending(s):
    return s.inspection.pending


def has_just_scored(s):
    return s.inspection.last_fate == Fate.SCORED


def credit_halves(s):
    credits = s.inspection.credits
    ages_s = (credits["given_tick"] - credits["tick"]) * s.settings.tick_s
    return len(credits) > 2 and np.allclose(credits["credit"], 0.5**ages_s)


def habit_share(s):
    habits = s.results["pattern_recognition_use"]
    return habits / (habits + s.results["problem_solving_use"])


def leads(s):
    """Of type 2 over type 1, and each lead in standard errors."""
    (solvers, _), (learners, _) = s.series(SOLVERS), s.series(LEARNERS)
    lead = learners.y - solvers.y
    return lead, lead / np.hypot(learners.error, solvers.error)


def published_hours(s):
    study = s.step.figure.study
    return study.base_settings.duration_s / 3600


def is_larger_and_emptier(s):
    published, ours = s.step.figure.study.experiment.settings(), s.settings
    same_births = published.birth_interval_s == ours.birth_interval_s
    return published.grid_size > ours.grid_size and same_births


STATED = {
    "A world that will not wait": {
        "Four agents": lambda s: s.settings.agents == 4,
        "20 seconds": lifespan_s,
    },
    "Slow reasoning": {
        "sees only the squares next to it": lambda s: s.settings.sight_radius == 1,
        "on the wrong side of a tile": lambda s: pending(s).rule == Rule.GO_AROUND,
        "decides to go round": lambda s: "around a tile" in sentence(s.inspection),
        "takes 1 second": lambda s: s.inspection.left_s,
    },
    "Too late": {
        "a hole came into view": lambda s: (
            change_words(s.inspection.notes[-2]) == "a hole came into view"
        ),
        "drops its move": lambda s: s.inspection.last_fate == Fate.DROPPED,
    },
    "Learning to recognise": {
        "10 minutes it has 79": lambda s: (seconds(s) / 60, len(s.inspection.tree.parents) - 1),
        "along the thick line": lambda s: len(s.inspection.tree.path_to(s.inspection.chunk)) > 2,
    },
    "Learning what pays": {
        "It has just scored": has_just_scored,
        "halves for each second back": credit_halves,
    },
    "A habit fires": {
        "a habit supplies the move": lambda s: pending(s).system == System.PATTERN_RECOGNITION,
        "0.2 seconds": lambda s: s.inspection.left_s,
    },
    "Habits spread": {
        "start with no habits": lambda s: s.snapshot.charts[1].series[0].y[:10].max() == 0,
        "The dashed line counts from the start": lambda s: (
            [each.label for each in s.snapshot.charts[1].series if each.dash] == ["Whole game"]
        ),
        "42% of all decisions": habit_share,
    },
    "Do habits pay?": {"like these": lambda s: s.settings.agent_type == 2},
    "Do habits pay? (revealed)": {
        "50 games": lambda s: s.step.figure.study.repeats,
        "Type 1 scores 40 points, and type 2 scores 49": lambda s: s.means(),
    },
    "Wiser, or just faster?": {
        "a full second, as reasoning does": lambda s: s.settings.problem_solving_s == 1,
    },
    "Wiser, or just faster? (revealed)": {
        "The lead shrinks as habits slow down": lambda s: (np.diff(leads(s)[0]) < 0).all(),
        "At 1 second": lambda s: s.step.figure.study.vary["pattern_recognition_s"][-1],
        "type 2 falls behind": lambda s: leads(s)[1][-1] < -2,
        "37 points against 40": lambda s: (s.means(LEARNERS)[-1], s.means(SOLVERS)[-1]),
    },
    "A quiet world": {
        "tiles and holes are rarer": lambda s: (
            things_alive(s.settings) < things_alive(s.earlier["Habits spread"].settings)
        ),
        "80 seconds": lifespan_s,
    },
    "A quiet world (revealed)": {
        "the two types are level": lambda s: abs(leads(s)[1][0]) < 2,
        "The faster the world changes, the more habits gain": lambda s: (
            np.diff(leads(s)[0]) > 0
        ).all(),
    },
    "Seeing more": {
        "24 squares instead of 8": lambda s: (
            squares_seen(s.settings),
            squares_seen(s.earlier["Habits spread"].settings),
        ),
    },
    "Seeing more (revealed)": {
        "about 1,100 a game to 7": lambda s: (round(s.means()[0], -2), s.means()[1]),
    },
    "The published world": {
        "larger and emptier": is_larger_and_emptier,
        "8 hours": published_hours,
        "habits help even when it is quiet": lambda s: leads(s)[1][0] > 2,
        "they gain most when it changes fastest": lambda s: leads(s)[0].argmax() == 2,
    },
}
