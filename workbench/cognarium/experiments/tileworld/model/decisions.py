"""Every decision of a game, collected from the agents' short rings while it is replayed."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cognarium.core.charts import Numbers
from cognarium.experiments.tileworld.model.model import TileworldModel
from cognarium_kernels.records import Records
from cognarium_kernels.tileworld.codes import RECENT_DECISIONS
from cognarium_kernels.tileworld.state import decisions_made

# Rings are sorted out several at a time, since numpy's cost is mostly for each call.
RINGS_AT_ONCE = 256


class Decisions(NamedTuple):
    """Some decisions, with an entry for each in every array."""

    agents: Numbers  # from 0
    numbers: Numbers  # among that agent's, from 0
    records: Records
    notes: Records

    def take(self, which: Numbers | slice) -> "Decisions":
        return Decisions(*(column[which] for column in self))

    def then(self, later: "Decisions") -> "Decisions":
        # Left to itself, numpy would pack the records, and then copy them field by field.
        pairs = zip(self, later, strict=True)
        return Decisions(*(np.concatenate(pair, dtype=pair[0].dtype) for pair in pairs))


def safe_stop(model: TileworldModel) -> int:
    """A time before which no agent can overwrite its pending decision in its ring."""
    rules = model.rules
    quickest = min(rules.problem_solving_ticks, rules.pattern_recognition_ticks)
    if model.own_seat:
        quickest = min(quickest, model.settings.own_move_ticks)
    stop = int(model.world.agents["due_tick"].min()) + (RECENT_DECISIONS - 1) * quickest
    # An intervention may make decisions quicker.
    return min([stop, *(due.time for due in model.log[model.applied : model.applied + 1])])


def settled_by(model: TileworldModel, end: int) -> Decisions:
    """Run on a little. Gives the decisions that met their fate, and at `end` the pending too."""
    agents, minds = model.world.agents, model.minds
    counts, notes = [decisions_made(agents)], []
    rings: list[bytes] = []
    while model.time < end and len(rings) * len(agents) < RINGS_AT_ONCE:
        model.advance(min(safe_stop(model), end))
        counts.append(decisions_made(agents))
        rings.append(minds.decisions.tobytes())
        notes.append(minds.notes.tobytes())
    made = np.array(counts)[:, :, None]
    latest = made[1:] - 1
    held = latest - (latest - np.arange(RECENT_DECISIONS)) % RECENT_DECISIONS
    unsettled = latest.copy()
    unsettled[-1] += model.time == end
    wanted = (held >= np.maximum(made[:-1] - 1, 0)) & (held < unsettled)
    assert (np.diff(made, axis=0) < RECENT_DECISIONS).all()
    return Decisions(
        np.nonzero(wanted)[1],
        held[wanted],
        np.frombuffer(b"".join(rings), minds.decisions.dtype)[wanted.ravel()],
        np.frombuffer(b"".join(notes), minds.notes.dtype)[wanted.ravel()],
    )


def every_decision(model: TileworldModel, end: int) -> Iterator[Decisions]:
    """Run a model from time 0 to `end`. Decisions come in the order of their ticks, then agents."""
    waiting = None
    while model.time < end:
        found = settled_by(model, end)
        found = found if waiting is None else waiting.then(found)
        found = found.take(np.lexsort((found.agents, found.records["tick"])))
        # Those after the oldest pending decision must wait until its fate is known.
        oldest = model.scene().pending["tick"].min() if model.time < end else end
        ready = int(np.searchsorted(found.records["tick"], oldest))
        waiting = found.take(slice(ready, None))
        yield found.take(slice(ready))
