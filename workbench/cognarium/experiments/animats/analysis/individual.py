"""The individual whose twelve networks "compete amongst themselves to generate a response".

The paper's Discussion imagines it, and says only that the networks share a structure and were
bred on twelve patterns of one length. Every other rule is ours:

- The networks are the champions of twelve consecutive repeats of a condition.
- The individual lives each of those runs' pattern task and random task, each from birth.
- Every network guesses on every trial, hears whether its own guess was right, and learns. So it
  lives exactly as it would alone.
- The response is the guess of the network that has been right most often so far. A tie goes to
  the earliest repeat.

A long memory favours the steadiest network, so the last rule is also tried with a short one.
"""

import functools
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from cognarium.core.analysis.study_data import NotEnoughDataError, StudyData
from cognarium.core.base.files import stamp_of
from cognarium.core.storage.run_file import StoredRun, read_run
from cognarium.experiments.animats import EXPERIMENT, TASK_MEASURES
from cognarium.experiments.animats.inspect.copies import SHORTEST_STRETCH, Copy, traced
from cognarium.experiments.animats.model.model import AnimatModel
from cognarium_kernels.animats.state import Digits, Floats, newborn

NETWORKS = 12
RECENT_TRIALS = 10
# What begins the names of the results of the individual, of the individual with a short memory,
# and of its average network.
WHOLE_LIFE, RECENT, ALONE = PREFIXES = "", "recent_", "alone_"
RESULTS = [prefix + name for prefix in PREFIXES for name in TASK_MEASURES]
INDIVIDUALS_KEPT = 1024

Results = dict[str, float]


def responses(guesses: Digits, digits: Digits, memory: int) -> Digits:
    """On each trial, the guess of the network that was right most often in the last `memory`.

    `guesses` is (network, trial).
    """
    trials = np.arange(len(digits))
    right_before = np.pad(guesses == digits, ((0, 0), (1, 0))).cumsum(axis=1)
    remembered = right_before[:, trials] - right_before[:, np.maximum(trials - memory, 0)]
    chosen: Digits = guesses[remembered.argmax(axis=0), trials]
    return chosen


def guesses_alone(copy: Copy) -> Digits:
    """A stretch at a time, since a trace holds every weight of every trial."""
    life, digits = newborn(copy.genome[None], copy.network), copy.digits
    stretches = np.split(digits, range(SHORTEST_STRETCH, len(digits), SHORTEST_STRETCH))
    return np.concatenate([traced(copy, life, stretch).guesses for stretch in stretches])


def results_on(model: AnimatModel, genomes: list[Floats]) -> Results:
    """Of the individual with these networks, in this run's two tasks."""
    results, last = {}, model.settings.generations
    tasks = {"pattern": (model.sequence, last), "random": (model.shuffle, last + 1)}
    for task, (digits, life) in tasks.items():
        network = model.network_in(life)
        guesses = np.array([guesses_alone(Copy.of(each, digits, network)) for each in genomes])
        given = {
            WHOLE_LIFE: responses(guesses, digits, len(digits)),
            RECENT: responses(guesses, digits, RECENT_TRIALS),
            ALONE: guesses,
        }
        for prefix, made in given.items():
            results[f"{prefix}{task}_accuracy"] = float(np.mean(made == digits))
            results[f"{prefix}{task}_response"] = float(np.mean(made))
    return results


@functools.lru_cache(INDIVIDUALS_KEPT)
def results_of(files: tuple[Path, ...], _stamps: tuple[object, ...]) -> list[Results]:
    """For each of an individual's runs. A study under way is analysed again and again."""
    models = []
    for file in files:
        model = read_run(file, {EXPERIMENT.name: EXPERIMENT}).model()
        assert isinstance(model, AnimatModel)
        models.append(model)
    genomes = [model.judged_genomes[model.champion] for model in models]
    return [results_on(model, genomes) for model in models]


def dozens_of(data: StudyData) -> list[list[StoredRun]]:
    """Each individual's runs. It needs all twelve, so no later run changes it."""
    if (repeats := data.study.repeats) < NETWORKS:
        raise NotEnoughDataError(
            f"The individual of twelve networks needs {NETWORKS} repeats of a condition, and "
            f"this study has {repeats}."
        )
    groups, papers = defaultdict(list), [it for it in data.runs if not it.settings.unlike_paper()]
    if data.runs and not papers:
        raise NotEnoughDataError(data.unlike_paper)
    for run in papers:
        groups[run.settings, run.repeat // NETWORKS].append(run)
    if dozens := [runs for runs in groups.values() if len(runs) == NETWORKS]:
        return dozens
    raise NotEnoughDataError(
        f"The individual of twelve networks needs a condition's first {NETWORKS} repeats, and "
        f"none has more than {max(map(len, groups.values()), default=0)} of them yet."
    )


def individual_lives(data: StudyData) -> list[tuple[StoredRun, Results]]:
    """Each run whose champion is in an individual, with that individual's results in its tasks."""
    lives: list[tuple[StoredRun, Results]] = []
    for runs in dozens_of(data):
        files = tuple(run.path for run in runs)
        lives += zip(runs, results_of(files, tuple(map(stamp_of, files))), strict=True)
    return lives


def individual_table(data: StudyData) -> pd.DataFrame:
    """A row for each individual and each of its twelve patterns."""
    own = [f"best_{name}" for name in TASK_MEASURES] + ["share_of_ones"]
    rows = [
        {name: getattr(run.settings, name) for name in data.factors}
        | {"individual": run.repeat // NETWORKS, "repeat": run.repeat}
        | {name: results[name] for name in RESULTS}
        | {name: run.results[name] for name in own}
        for run, results in data.once(individual_lives)
    ]
    return pd.DataFrame(rows)
