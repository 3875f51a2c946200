"""Compiling kernels before they are asked for, in a process of their own.

A thread would share the GIL with the window, and could not be stopped when the window closes.
"""

import hashlib
import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from pathlib import Path

from cognarium.core.compilation import choose_cache, kernel_sources
from cognarium.core.experiment import Experiment


def mark_of(experiment: Experiment) -> Path:
    """Numba compiles anew for a copy that is moved or installed again, so each has its marks."""
    copy = [(file, file.stat().st_mtime) for file in (Path(sys.executable), *kernel_sources())]
    digest = hashlib.sha256(ascii(copy).encode()).hexdigest()[:16]
    return choose_cache() / f"{experiment.name}-{digest}.compiled"


def compile_all(experiments: list[Experiment]) -> None:
    # Ctrl-C in a terminal comes here too, but it is for the window to stop this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    for experiment in experiments:
        with suppress(OSError):  # as on a full disk, which the window reports for itself
            experiment.compile()
            mark_of(experiment).touch()


def start_compiling(experiments: list[Experiment]) -> BaseProcess | None:
    """Nothing is lost but time if it cannot start, as where a policy forbids new processes."""
    process = multiprocessing.get_context("spawn").Process(target=compile_all, args=(experiments,))
    try:
        process.start()
    # Which of the last two an experiment with a lambda raises depends on where that was made.
    except (OSError, pickle.PicklingError, AttributeError):
        return None
    return process


@contextmanager
def compiling_aside(experiments: Iterable[Experiment]) -> Iterator[BaseProcess | None]:
    cold = [experiment for experiment in experiments if not mark_of(experiment).exists()]
    process = start_compiling(cold) if cold else None
    try:
        yield process
    finally:
        if process:
            process.terminate()
            process.join()
