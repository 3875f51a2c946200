"""The model in words, with a study's own settings, to open its methods paragraph."""

from collections.abc import Iterator

from cognarium.core.analysis.methods_text import StatedSettings
from cognarium.core.base.values import listed
from cognarium.experiments.animats.tasks import (
    DRAWN,
    FILE,
    MARKOV,
    NO_TEST,
    TEST,
    TYPED_PATTERN,
    Task,
)


def kind_words(stated: StatedSettings, kind: object, prefix: str) -> str:
    if kind == DRAWN:
        return "a newly drawn repeating pattern" if prefix else "a repeating pattern"
    if kind == TYPED_PATTERN:
        patterns = list(map(str, stated.levels(prefix + "typed_pattern")))  # whole, however long
        return f"the repeating pattern {listed(patterns, 'or')}"
    if kind == FILE:
        file = stated[prefix + "digits_file"]
        return f"the digits in the file {file} (repeated or cut to fill a life)"
    if kind == MARKOV:
        after_one, after_zero = stated[prefix + "one_after_one"], stated[prefix + "one_after_zero"]
        return (
            f"a Markov sequence (in which a 1 followed a 1 with probability {after_one}, and "
            f"followed a 0 with probability {after_zero})"
        )
    first, last = stated[prefix + "drift_from"], stated[prefix + "drift_to"]
    walk = f", plus a random walk with uniform steps of up to {stated[prefix + 'drift_wander']}"
    walk = "" if stated.is_always(prefix + "drift_wander", 0) else f"{walk}, reflected at 0 and 1"
    return (
        f"a drifting probability (of a 1, which moved in a straight line from {first} to {last} "
        f"over the life{walk})"
    )


def task_words(stated: StatedSettings, prefix: str = "") -> str:
    kinds = [kind for kind in stated.levels(prefix + "task") if kind != NO_TEST]
    return listed([kind_words(stated, kind, prefix) for kind in kinds], "or")


def lives(stated: StatedSettings) -> Iterator[str]:
    tasks = [Task.of(settings) for _, settings in stated.data.study.conditions]
    task = "pattern" if all(each.is_pattern for each in tasks) else "task"
    if not stated.is_always("task", DRAWN):
        yield "The paper has no task but a repeating pattern that is drawn at random."
    if any(each.is_by_chance for each in tasks):
        yield "Digits that were left to chance were drawn afresh for each generation."
    yield (
        f"The last generation then lived the {task} and a shuffle of the same digits. A run's "
        "accuracy (the share of right guesses) and response (the share of guesses that are 1) are "
        f"means over that generation, and its champion is the animat most accurate on the {task}."
    )
    if test := task_words(stated, TEST):
        some = "Where there was a test, that" if NO_TEST in stated.levels("test_task") else "That"
        yield f"{some} generation was then tested from birth on {test}, which is not in the paper."


def method(stated: StatedSettings) -> Iterator[str]:
    yield (
        "Each animat was a feedforward network of tanh nodes that guessed the next digit of a "
        f"binary sequence, in a life of {stated['trials']} trials. Its only input said whether its "
        "last guess had been right."
    )
    yield stated.either(
        "learning", "Its weights learned by Hebb's rule.", "Its weights did not learn."
    )
    if stated.matters("weight_limit"):
        some = "With bounded weights they" if len(stated.levels("bounded_weights")) > 1 else "They"
        limit = stated["weight_limit"]
        yield f"{some} were clipped at plus and minus {limit}, a bound that is not in the paper."
    else:
        yield stated.either("bounded_weights", "", "They were not bounded, as in the paper.")
    yield (
        f"A population of {stated['islands']} islands with {stated['island_size']} animats each "
        f"evolved for {stated['generations']} generations. Starting weights, learning rates and "
        "biases changed by tournament selection, uniform crossover, mutation and migration, and "
        f"fitness was the number of right guesses on {task_words(stated)}."
    )
    if stated.levels("elite") == (0,):
        yield "There was no elite, as in the paper."
    elif stated.matters("elite"):
        yield (
            f"Each island kept its best animats unchanged, as an elite of {stated['elite']}, which "
            "is not in the paper."
        )
    if 1 in stated.levels("elite") and True in stated.levels("bounded_weights"):
        yield "The elite and the bound were chosen because together they give the paper's result."
    if any(stated.levels("population")):
        yield f"The first generation came from the saved run {stated['population']}."
    else:
        pattern = "its own pattern and " * stated.is_always("task", DRAWN)
        yield f"Each run drew {pattern}its own first generation."
        stated.leave_out("keep_pattern")
    yield from lives(stated)
