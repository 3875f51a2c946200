"""What the last generation scored in each of its lives, and the results that are made of that."""

import math
from typing import NamedTuple

from cognarium.experiments.animats import EXPERIMENT
from cognarium.experiments.animats.model.strategies import baselines
from cognarium.experiments.animats.tasks import Task
from cognarium_kernels.animats.state import Digits
from cognarium_kernels.records import Records


class ScoredLife(NamedTuple):
    """One life of the whole last generation."""

    digits: Digits
    tallies: Records

    def scores(self, champion: int, name: str) -> dict[str, float]:
        scores = {}
        for measure, count in (("accuracy", "correct"), ("response", "ones")):
            shares = self.tallies[count] / len(self.digits)
            scores[f"{name}_{measure}"] = float(shares.mean())
            scores[f"best_{name}_{measure}"] = float(shares[champion])
        return scores

    def with_baselines(self, champion: int, name: str) -> dict[str, float]:
        rules = {f"{name}_{rule}": score for rule, score in baselines(self.digits).items()}
        return self.scores(champion, name) | rules


def results_of_lives(task: Task, lives: list[ScoredLife], champion: int) -> dict[str, float]:
    """`lives` are the task, its shuffle and any test. A result that does not apply is NaN."""
    own, shuffle, *tests = lives
    results = dict.fromkeys(EXPERIMENT.measures, math.nan) | shuffle.scores(champion, "random")
    results["share_of_ones"] = float(own.digits.mean())
    if task.is_pattern:
        results |= own.scores(champion, "pattern")
    if not task.is_papers:
        results |= own.with_baselines(champion, "task")
    for test in tests:
        results |= test.with_baselines(champion, "test")
        results["test_share_of_ones"] = float(test.digits.mean())
    return results
