"""Running a study on dask.distributed. Inputs go with each task, and a run file's bytes come back.

So workers need Cognarium, but no disk in common with this machine.
"""

import functools
import hashlib
import inspect
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cognarium.core.compilation import kernel_digest, load
from cognarium.core.errors import InputError, explain
from cognarium.core.experiment import Experiment
from cognarium.core.model import Arrays
from cognarium.core.runner import Execution
from cognarium.core.study import PlannedRun
from cognarium.core.values import quoted
from cognarium.core.working import complete_run

CONNECT_TIMEOUT_S = 5
POLL_S, CENSUS_S = 0.01, 1
# With one more run waiting behind each thread, no thread idles during a round trip.
RUNS_PER_THREAD = 2
SAME_VERSION = "Install this same version of Cognarium on every worker."


class OtherCodeError(InputError):
    """A worker's code might give other results."""


@functools.cache
def code_digest(model: str) -> str:
    """Of the kernels, and of the module that drives them. Kept, as is the code that was loaded."""
    source = Path(inspect.getfile(load(model))).read_text("utf-8")
    return hashlib.sha256((kernel_digest() + source).encode()).hexdigest()


def check_worker(model: str, digest: str) -> None:
    """Runs on a worker."""
    if code_digest(model) != digest:
        address = load("distributed:get_worker")().address
        raise OtherCodeError(f"scheduler: the worker {address} has other kernels. {SAME_VERSION}")


def work(experiment: Experiment, run: PlannedRun, inputs: Arrays, digest: str) -> bytes | str:
    """Runs on a worker. Returns the run file, or else the cause of its failure."""
    check_worker(experiment.model, digest)
    worker = load("distributed:get_worker")()
    task = worker.state.tasks[worker.get_current_task()]
    try:
        model = experiment.build(run.settings, run.seed, inputs, run.log)
        # dask cannot stop a thread, so a run that nobody wants any more must stop itself.
        content = complete_run(experiment, run, model, lambda: task.state != "cancelled")
        return content or "it was cancelled"
    except Exception as error:
        return explain(error)


@contextmanager
def connected(address: str) -> Iterator[Any]:
    try:
        new_client = load("distributed:Client")
    except ImportError as error:
        advice = "Install Cognarium's cluster extra: pip install '.[cluster]' in its folder."
        raise InputError(f"scheduler: this needs dask.distributed. {advice}") from error
    if not address.strip():
        raise InputError("scheduler: needs an address, such as tcp://127.0.0.1:8786")
    try:
        client = new_client(address.strip(), timeout=CONNECT_TIMEOUT_S, set_as_default=False)
    except (OSError, ValueError, TypeError, OverflowError, RuntimeError) as error:
        raise InputError(f"scheduler: cannot reach {quoted(address)} ({error})") from error
    try:
        yield client
    finally:
        client.close()


def check_workers(client: Any, experiment: Experiment) -> None:
    """Those that join later are checked by each task."""
    answers = client.run(code_digest, experiment.model, on_error="return")
    for address, answer in answers.items():
        # One that has just died is no reason to refuse the rest.
        if answer != code_digest(experiment.model) and not isinstance(answer, OSError):
            fault = "has other kernels"
            if isinstance(answer, BaseException):
                fault = f"cannot load the model ({explain(answer)})"
            raise OtherCodeError(f"scheduler: the worker {address} {fault}. {SAME_VERSION}")


def check_cluster(address: str, experiment: Experiment) -> None:
    """Raises InputError if the experiment cannot be run there."""
    with connected(address) as client:
        check_workers(client, experiment)


def run_on_cluster(execution: Execution, address: str) -> None:
    with connected(address) as client:
        check_workers(client, execution.folder.study.experiment)
        Dispatcher(execution, client).run()


class Dispatcher:
    """Keeps the cluster's threads fed. In a pause it sends nothing, and stores what comes back."""

    def __init__(self, execution: Execution, client: Any) -> None:
        self.execution, self.client = execution, client
        self.missing = execution.missing()
        self.sent: dict[Any, PlannedRun] = {}
        self.all_sent = False
        self.threads, self.next_census = 0, 0.0

    def run(self) -> None:
        while not self.execution.cancelled and (self.sent or not self.all_sent):
            self.count_threads()
            self.send()
            for future in [future for future in self.sent if future.done()]:
                self.collect(future, self.sent.pop(future))
            time.sleep(POLL_S)

    def lost(self) -> ConnectionError:
        return ConnectionError(0, "the scheduler was lost. Run the study again to resume it.")

    def count_threads(self) -> None:
        """Workers come and go, as a batch queue starts and ends their jobs."""
        if self.client.status != "running":
            raise self.lost()
        if time.monotonic() < self.next_census:
            return
        try:
            self.threads = sum(self.client.nthreads().values())
        except (OSError, AttributeError) as error:  # the latter once the client has let go
            raise self.lost() from error
        self.next_census = time.monotonic() + CENSUS_S
        self.execution.waiting = not self.threads
        if self.threads and self.execution.began is None:
            self.execution.start_clock()

    def send(self) -> None:
        experiment = self.execution.folder.study.experiment
        # One is sent even to no threads, since that is what makes an adaptive cluster grow.
        while len(self.sent) < max(RUNS_PER_THREAD * self.threads, 1) and not self.execution.paused:
            if (run := next(self.missing, None)) is None:
                self.all_sent = True
                return
            try:
                inputs = self.execution.inputs_for(run)
            except InputError as error:
                self.execution.record(run, explain(error))
                continue
            # As a partial, the arguments are not searched for the keys of other tasks.
            task = functools.partial(work, experiment, run, inputs, code_digest(experiment.model))
            self.sent[self.client.submit(task, pure=False)] = run

    def collect(self, future: Any, run: PlannedRun) -> None:
        try:
            outcome = future.result()
            if isinstance(outcome, bytes):
                self.execution.save(run, outcome)
        except OtherCodeError:
            raise
        except Exception as error:
            if future.cancelled() or self.client.status != "running":
                raise self.lost() from error
            outcome = explain(error)
        self.execution.record(run, outcome if isinstance(outcome, str) else None)
