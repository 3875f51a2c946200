import numpy as np

from cognarium.experiments.animats.data.published_people import PEOPLES_PROBABILITY, published

PEOPLE = published("response")["last100"]
NEARLY_ALL = 0.9


def in_theory(shown, strategy, share):
    series, _ = shown.series(strategy)
    return np.interp(share, series.x, series.y)


def ones(shown):
    return shown.snapshot.scene.pattern.mean()


def pattern_of(shown):
    return "".join(map(str, shown.snapshot.scene.pattern))


def mean_fitness(snapshot):
    (mean,) = (each.y for each in snapshot.charts[0].series if each.label == "Mean")
    return mean


def levels_off_at_perseveration(shown):
    above = mean_fitness(shown.snapshot) - ones(shown)
    return above.max() < 0.02 and above[-100:].mean() > -0.02


def last_tape(snapshot):
    return snapshot.scene.tapes[-1]


def champions_accuracy(snapshot):
    tape = last_tape(snapshot)
    return np.mean(tape.guesses == tape.digits)


def is_nearer_matching(response, share):
    return abs(response - share) < abs(response - 1)


def zeros_right(life):
    return np.mean(life.digits[life.guesses == 0] == 0)


def trade_off(shown):
    pattern, random = shown.means("Pattern"), shown.means("Random")
    return np.all(np.diff(pattern) < 0) and np.all(np.diff(random) > 0)


def example_gap(shown):
    contest = shown.earlier["The contest (revealed)"]
    return contest.beside.results["random_accuracy"] - contest.results["random_accuracy"]


def response_with(shown, random_lives):
    level = list(shown.step.figure.study.vary["random_lives"]).index(random_lives)
    return shown.means("Random", "Response")[level]


def has_both_additions(settings):
    return settings.elite > 0 and settings.bounded_weights


STATED = {
    "A bet on the next digit": {"70% are `1`": ones},
    "A bet on the next digit (revealed)": {
        "It gets 70% right": lambda s: in_theory(s, "Perseveration", ones(s)),
        "It gets only 58%": lambda s: in_theory(s, "Matching", ones(s)),
    },
    "What people do": {
        "such a bet": lambda s: ones(s) == PEOPLES_PROBABILITY,
        "84 people": lambda s: PEOPLE["n"],
        "After 200 trials": lambda s: PEOPLE["first_trial"] - 1,
        "only 77% of the time": lambda s: s.means("84 people")[-2:].mean(),
        "would pay best of all": lambda s: (
            in_theory(bet := s.earlier["A bet on the next digit (revealed)"], "Decoding", ones(s))
            > in_theory(bet, "Perseveration", ones(s))
        ),
    },
    "Meet the animats": {
        "100 in all, on 5 islands": lambda s: (
            s.snapshot.scene.fitness.size,
            len(s.snapshot.scene.fitness),
        ),
        "a repeating pattern, `011`": lambda s: pattern_of(s) == "011",
        "most guess badly": lambda s: np.median(s.snapshot.scene.fitness) < ones(s) - 0.1,
    },
    "Inside an animat": {
        "each connection changes": lambda s: np.any(
            s.inspection.stretch.weights_after(0)
            != s.inspection.stretch.weights_after(s.inspection.trial)
        ),
    },
    "Let them evolve": {
        "the mean pass the perseveration line": lambda s: (
            mean_fitness(s.snapshot)[0] < ones(s) < mean_fitness(s.snapshot)[-1]
        ),
    },
    "Shuffle the digits": {
        "has decoded the pattern": lambda s: champions_accuracy(s.snapshot) > 0.99,
        "would get 67% right": ones,
    },
    "Shuffle the digits (revealed)": {
        "Worse": lambda s: s.results["random_accuracy"] < ones(s),
        "from 99.6% on the pattern to 53% on the shuffle": lambda s: (
            s.results["pattern_accuracy"],
            s.results["random_accuracy"],
        ),
    },
    "Why they lose": {
        "is 60%": lambda s: s.inspection.life.score.response,
        "near to matching": lambda s: is_nearer_matching(s.inspection.life.score.response, ones(s)),
        "Only 33% of those guesses are right": lambda s: zeros_right(s.inspection.life),
    },
    "A much longer pattern": {
        "the same kind of brain": lambda s: (
            s.settings.values() | {"pattern_length": 3}
            == s.earlier["Let them evolve"].settings.values()
        ),
        "729 digits": lambda s: len(s.snapshot.scene.pattern),
        "Two thirds are still `1`": lambda s: np.isclose(ones(s), 2 / 3),
    },
    "A much longer pattern (revealed)": {
        "Mean fitness stops at the perseveration line": levels_off_at_perseveration,
        "they decode next to nothing": lambda s: champions_accuracy(s.snapshot) < ones(s) + 0.03,
    },
    "The contest": {
        "guesses `1` on 95% of trials": lambda s: last_tape(s.beside).guesses.mean(),
        "The pattern finders are on the left, and the simple minds on the right": lambda s: (
            champions_accuracy(s.snapshot) > 0.99
            and last_tape(s.beside).guesses.mean() > NEARLY_ALL
        ),
    },
    "The contest (revealed)": {
        "the simple minds win, by 65% to 53%": lambda s: (
            s.beside.scene.accuracy.mean(),
            s.snapshot.scene.accuracy.mean(),
        ),
        "They seldom bet on the rare digit": lambda s: (
            s.beside.results["random_response"] > NEARLY_ALL
        ),
    },
    "Was that luck?": {
        "12 runs": lambda s: s.step.figure.study.repeats,
        "The better the animats do on their pattern, the worse they do on the shuffle": trade_off,
        "Our example was stronger than the average": lambda s: (
            example_gap(s) > np.ptp(s.means("Random"))
        ),
        "by 66% to 58%": lambda s: s.means("Random")[[-1, 0]],
    },
    "Change the ancestors' world": {
        "every ancestor lived with a pattern": lambda s: s.settings.random_lives == 0,
    },
    "Change the ancestors' world (revealed)": {
        "Few": lambda s: 1 - response_with(s, 0.2) < (1 - response_with(s, 0)) / 2,
        "averages 76%": lambda s: response_with(s, 0),
        "When 20% of generations are random, that rises to 93%": lambda s: (
            s.step.figure.study.vary["random_lives"][2],
            response_with(s, 0.2),
        ),
    },
    "What it means": {
        "The better they decoded, the nearer they came to it": lambda s: (
            np.all(np.diff(s.earlier["Was that luck?"].means("Pattern")) < 0)
            and np.all(np.diff(np.abs(s.means("Random", "Response") - ones(s))) > 0)
        ),
    },
    "What it does not show": {
        "averages 75%, and not 67%": lambda s: (
            s.earlier["What it means"].means("Random", "Response")[0],
            ones(s),
        ),
        "an elite and bounded weights": lambda s: has_both_additions(s.settings),
    },
}
