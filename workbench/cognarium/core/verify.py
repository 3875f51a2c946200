"""Running stored runs again, to see whether they come out the same, bit for bit."""

import itertools
import threading
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from cognarium.core.archive import StoredRun, versions
from cognarium.core.errors import InputError, explain
from cognarium.core.folder import StudyFolder
from cognarium.core.model import Model
from cognarium.core.study import PlannedRun
from cognarium.core.values import count_of
from cognarium.core.working import in_threads, play_to

MOST_NAMED = 3


def bits_of(value: Any) -> object:
    """Every NaN counts as the same one, since processors differ in its sign."""
    array = np.asarray(value)
    if array.dtype.kind == "f":
        array = np.where(np.isnan(array), array.dtype.type("nan"), array)
    return array.dtype, array.shape, array.tobytes()


def differing(stored: Mapping[str, Any], fresh: Mapping[str, Any]) -> list[str]:
    return [
        name
        for name in {**fresh, **stored}
        if name not in stored or name not in fresh or bits_of(stored[name]) != bits_of(fresh[name])
    ]


def difference(stored: StoredRun, model: Model[Any]) -> str:
    """How a stored run differs from a model that has reached the same time. Empty if in nothing."""
    results = {name: float(x) for name, x in (model.results() if model.finished else {}).items()}
    names = [f"results/{name}" for name in differing(stored.results, results)]
    names += differing(stored.arrays("series", "state"), model.arrays())
    if stored.rng_state() != model.rng.bit_generator.state:
        names.append("rng_state")
    if (stored.time, stored.finished) != (model.time, model.finished):
        names.append("time")
    if not names:
        return ""
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    then = [f"{name} {was}" for name, was in stored.versions.items() if versions().get(name) != was]
    note = f" (it was made with {', '.join(then)})" if then else ""
    return f"differs in {', '.join(names[:MOST_NAMED])}{more}{note}"


def verify_runs(
    folder: StudyFolder,
    workers: int,
    on_progress: Callable[[float], None] = lambda share: None,
    stopped: Callable[[], bool] = lambda: False,
) -> dict[str, str]:
    """How each stored run differs, by its label: "" if it matches.

    The callbacks are called from several threads. Once `stopped()`, the rest are left out.
    """
    runs, failing = list(folder.present()), threading.Event()
    if not runs:
        raise InputError(f"{folder.path} has no runs to verify yet")
    checked: dict[str, str] = {}
    parts: dict[str, float] = {}  # of the runs in flight

    def may_go_on() -> bool:
        on_progress(min((len(checked) + sum(parts.copy().values())) / len(runs), 1))
        return not (stopped() or failing.is_set())

    def check(run: PlannedRun) -> None:
        def on_slice() -> bool:
            parts[run.label] = model.time / model.end
            return may_go_on()

        try:
            stored = folder.read(run)
            model = stored.experiment.build(stored.settings, stored.seed, stored.inputs())
            if not play_to(model, stored.time, on_slice):
                return
            outcome = difference(stored, model)
        except Exception as error:
            outcome = f"cannot be checked: {explain(error)}"
        finally:
            parts.pop(run.label, None)
        checked[run.label] = outcome

    folder.study.experiment.compile()
    in_threads(check, itertools.takewhile(lambda _: may_go_on(), runs), workers, failing.set)
    may_go_on()
    return {run.label: checked[run.label] for run in runs if run.label in checked}


def summary(checked: Mapping[str, str]) -> str:
    runs, wrong = count_of(len(checked), "stored run"), sum(map(bool, checked.values()))
    if wrong:
        return f"{wrong:,} of {runs} {'does' if wrong == 1 else 'do'} not match."
    return f"All {runs} match bit for bit." if len(checked) != 1 else "The run matches bit for bit."
