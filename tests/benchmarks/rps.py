"""Five reinforcement learners replaying people's games, against numpy vectorised across games."""

import time

import numpy as np

from cognarium.core.base.errors import InputError
from cognarium.experiments.rps.data.replay_inputs import file_named
from cognarium.experiments.rps.model.model import RpsModel
from cognarium.experiments.rps.model.seating import built_in_rule, rules_for
from cognarium.experiments.rps.people.slider import LEARNERS
from cognarium.experiments.rps.settings import RpsSettings
from cognarium_kernels.rps.replays import replay_scores
from tests.benchmarks._rps_in_numpy import replay_in_numpy
from tests.experiments.runs import finish

TARGET = 5
ROUNDS = 15
TOLERANCE = 1e-9
NO_GAMES = "  Skipped, because people's games are missing. To get them, run: cognarium fetch-data"


def fetched_moves():
    try:
        return np.stack([game.moves for game in file_named(None).games])
    except InputError:
        return None


def learners_scores(moves, settings):
    """By the kernel behind the slider."""
    rules = rules_for(settings)
    return {name: replay_scores(built_in_rule(name, settings), moves, rules) for name in LEARNERS}


def replay_as_runs(moves, settings):
    """As a run does it, with the bot's rule and the inspector's records."""
    each = {name: settings.model_copy(update={"agent": name}) for name in LEARNERS}
    return {name: finish(RpsModel(each[name], 0, {"moves": moves})).wins for name in LEARNERS}


def check_agreement(moves, settings):
    sides = (replay_in_numpy, learners_scores, replay_as_runs)
    theirs, ours, runs = (np.array(list(side(moves, settings).values())) for side in sides)
    gap = np.abs(theirs - ours).max()
    if not (gap < TOLERANCE and np.array_equal(ours, runs)):
        raise SystemExit(f"The replays disagree: numpy's block scores differ by {gap:.1e}.")
    return f"every game's block scores within {gap:.0e}"


def cpu_seconds(function, *arguments):
    start = time.thread_time()
    function(*arguments)
    return time.thread_time() - start


def report():
    if (moves := fetched_moves()) is None:
        print(NO_GAMES)
        return
    settings = RpsSettings(mode="replay")
    agreement = check_agreement(moves, settings)  # this also compiles
    sides = (replay_in_numpy, learners_scores, replay_as_runs)
    theirs, ours, runs = np.transpose(
        [[cpu_seconds(side, moves, settings) for side in sides] for _ in range(ROUNDS)]
    )
    ratio = np.median(theirs / ours)
    print(
        f"  Five learners replay {len(moves)} games, in CPU time on one core; "
        f"medians of {ROUNDS} paired rounds.\n"
        f"  numpy {1000 * np.median(theirs):.1f} ms, kernel {1000 * np.median(ours):.1f} ms, "
        f"{ratio:.1f} times as fast; the target of {TARGET} is "
        f"{'met' if ratio >= TARGET else 'missed'}\n"
        f"    As whole runs, with the inspector's records, {np.median(theirs / runs):.1f} times. "
        f"All agree: {agreement}."
    )
