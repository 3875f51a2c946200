"""Compiling kernels before they are asked for, in a process of their own.

A thread would share the GIL with the window, and could not be stopped when the window closes.
"""

import multiprocessing
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from pathlib import Path

from cognarium.core.compilation import choose_cache
from cognarium.core.experiment import Experiment


def mark_of(experiment: Experiment) -> Path:
    return choose_cache() / f"{experiment.name}.compiled"


def compile_all(experiments: list[Experiment]) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    for experiment in experiments:
        experiment.compile()
        mark_of(experiment).touch()


@contextmanager
def compiling_aside(experiments: Iterable[Experiment]) -> Iterator[BaseProcess | None]:
    cold = [experiment for experiment in experiments if not mark_of(experiment).exists()]
    if not cold:
        yield None
        return
    process = multiprocessing.get_context("spawn").Process(target=compile_all, args=(cold,))
    process.start()
    try:
        yield process
    finally:
        process.terminate()
        process.join()
