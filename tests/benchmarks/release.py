"""The built-in experiments against release 1, which git provides. The two run in turn."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

CHECKOUT = Path(__file__).parents[2]
RELEASE = "2f157fe"
ROOTS = ("workbench", "kernels", "resources")
TARGET, PAIRS = 1.05, 31
CASES = {
    "Animats, 100 generations": ("animats", {"generations": 100}),
    "Tileworld, type 1": ("tileworld", {"agent_type": 1}),
    "Tileworld, type 3": ("tileworld", {"agent_type": 3}),
    "Rock-paper-scissors, a learner": ("rps", {"agent": "rl_combined", "games": 1000}),
    "Rock-paper-scissors, a predictor": ("rps", {"agent": "mb_dual", "games": 1000}),
}
# Answers each case that it reads with a run's CPU time and results.
RUNNER = """
import json, sys, time
from cognarium.experiments import EXPERIMENTS

for line in sys.stdin:
    name, given = json.loads(line)
    experiment, start = EXPERIMENTS[name], time.thread_time()
    model = experiment.build(experiment.settings.parse(given), 1)
    model.advance(model.end)
    results = {name: repr(float(value)) for name, value in model.results().items()}
    print(json.dumps([time.thread_time() - start, results]), flush=True)
"""


def has_release():
    if subprocess.call(["git", "cat-file", "-e", RELEASE], cwd=CHECKOUT):
        print("  This needs the repository's history.")
        return False
    return True


@contextlib.contextmanager
def released_source():
    with tempfile.TemporaryDirectory() as name:
        folder, archive = Path(name, "release"), Path(name, "release.zip")
        subprocess.check_call(["git", "archive", "-o", archive, RELEASE, *ROOTS], cwd=CHECKOUT)
        shutil.unpack_archive(archive, folder)
        yield folder


def importing_from(folder):
    """The environment of a process that uses the source in this folder."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(str(folder / root) for root in ROOTS)}


@contextlib.contextmanager
def runner_in(folder):
    """A function that runs a case with the source in this folder."""
    line, pipe = [sys.executable, "-c", RUNNER], subprocess.PIPE
    with subprocess.Popen(line, stdin=pipe, stdout=pipe, env=importing_from(folder)) as process:

        def run(case):
            process.stdin.write(f"{json.dumps(case)}\n".encode())
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        yield run


def ratio(case, released, present):
    if not released(case)[1].items() <= present(case)[1].items():  # this also compiles
        raise SystemExit(f"{case} no longer gives the results of release 1.")
    return np.median([present(case)[0] / released(case)[0] for _ in range(PAIRS)])


def report():
    if not has_release():
        return
    print(f"  CPU time over that of release 1, medians of {PAIRS} pairs; target {TARGET}")
    with released_source() as folder, runner_in(folder) as released, runner_in(CHECKOUT) as present:
        for words, case in CASES.items():
            print(f"    {words}: {ratio(case, released, present):.2f}", flush=True)
