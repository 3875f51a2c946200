"""Running a study's missing runs, one to a thread. Kernels release the GIL."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from cognarium.core.archive import encode_run
from cognarium.core.errors import explain
from cognarium.core.folder import StudyFolder
from cognarium.core.slicing import Slicer
from cognarium.core.study import PlannedRun, parse_count

MOST_WORKERS = 1024


def parse_workers(given: object) -> int:
    """The number asked for, or else every core that this process may use."""
    if given is not None:
        return parse_count("workers", given, 1, MOST_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_missing(
    folder: StudyFolder, workers: int, on_progress: Callable[[float], None]
) -> dict[str, str]:
    """Run and save what the folder lacks. Returns the cause of each failed run, by its label.

    `on_progress` is called from the workers with each fraction of a run that gets done.
    """
    experiment = folder.study.experiment
    stopping = threading.Event()

    def complete(run: PlannedRun) -> None:
        model = experiment.build(run.settings, run.seed)
        slicer = Slicer(model)
        while not model.finished:
            if stopping.is_set():
                return
            before = model.time
            slicer.advance_toward(model.end)
            on_progress((model.time - before) / model.end)
        folder.save(run, encode_run(experiment, model, run.repeat))

    failures = {}
    pool = ThreadPoolExecutor(workers)
    try:
        futures = {pool.submit(complete, run): run for run in folder.missing()}
        for future, run in futures.items():
            if error := future.exception():
                failures[run.label] = explain(error)
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)
    return failures
