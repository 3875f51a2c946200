"""The events, series and state of a game of Tileworld."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from cognarium.core.charts import Numbers
from cognarium.core.interventions import settings_after
from cognarium.core.readouts.readout import Columns, NamedState, Readout, in_words
from cognarium.experiments.tileworld.inspect.decision_table import decision_columns
from cognarium.experiments.tileworld.model.decisions import every_decision
from cognarium.experiments.tileworld.model.edits import KINDS
from cognarium.experiments.tileworld.model.model import TileworldModel
from cognarium.experiments.tileworld.model.picture import SQUARE_WORDS, draw_world

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COUNTS = {
    "problem_solving_use": "The decisions made so far by problem solving, or by a Python agent.",
    "pattern_recognition_use": "The decisions made so far by pattern recognition.",
}


def count_for_each_agent(name: str, readout: "TileworldReadout") -> Any:
    return readout.model.world.agents[name]


class TileworldReadout(Readout[TileworldModel]):
    """A game, as its user reads it. Agents count from 1, as they do on the screen."""

    event_columns: ClassVar = {
        "time_s": "When the decision was made. Its action falls due at the agent's next decision.",
        "agent": "The agent, from 1.",
        "agent_type": "Its type at that time. A Python agent has none.",
        "decision": "The decision's number among that agent's, from 1.",
        "east": "Where the agent stood, from 0 at the west edge.",
        "north": "And from 0 at the south edge.",
        "system": "`problem_solving`, `pattern_recognition`, or `own_agent` for a Python agent.",
        "action": "What it chose, in the inspector's words, such as `push north`.",
        "reason": "Why: the solver's rule that applied, or how a habit was drawn.",
        "probability": "If it drew among productions, the chance of the one that it drew.",
        "fate": "`performed`, `scored` if that filled a hole, `dropped` if the view changed "
        "first, or `pending` for each agent's last.",
        "dropped_because": "What changed in the view.",
    }
    series_columns: ClassVar = {
        "time_s": "Each time at which the game was sampled, and the time that it reached.",
        "agent": "The agent, from 1.",
        "score": "Its points so far.",
        **COUNTS,
        "visual_nodes": "The size of its memory.",
    }
    readings: ClassVar = {
        "time_s": NamedState("The time reached.", lambda it: float(it.seconds(it.model.tick))),
        "grid": NamedState(
            "The word for what each square holds, as `grid[north, east]`.",
            lambda it: in_words(it.model.world.squares, SQUARE_WORDS),
        ),
        "positions": NamedState(
            "A row for each agent: east, north.", lambda it: squares_of(it.model.world.agents)
        ),
        "tiles": NamedState("The same for each tile.", lambda it: it.things("tile")),
        "holes": NamedState("The same for each hole.", lambda it: it.things("hole")),
        "scores": NamedState(
            "Each agent's points.",
            lambda it: it.model.world.agents["holes_filled"] * it.model.settings.reward,
        ),
        **{
            name: NamedState(
                f"{meaning.removesuffix('.')}, for each agent.",
                partial(count_for_each_agent, name),
            )
            for name, meaning in COUNTS.items()
        },
        "visual_nodes": NamedState(
            "The size of each agent's memory.", lambda it: it.model.memory.learners["visual_nodes"]
        ),
        "productions": NamedState(
            "Each agent's number of productions.",
            lambda it: it.model.memory.learners["productions"],
        ),
    }

    def agents(self) -> range:
        return range(1, self.model.settings.all_agents + 1)

    def seconds(self, ticks: Any) -> Any:
        """By way of whole milliseconds, or 3 ticks of 0.1 s would be 0.30000000000000004."""
        return ticks * self.model.rules.tick_ms / 1000

    def things(self, kind: str) -> Numbers:
        things = self.model.scene().things
        return squares_of(things[things["kind"] == KINDS[kind]])

    def _types_over_time(self) -> tuple[Numbers, Numbers]:
        """The ticks from which the agents' types hold, and those types as (period, agent)."""
        settings, periods = self.model.first_settings, {}
        periods[0] = settings.agent_types
        for done in self.model.log[: self.model.applied]:
            settings = settings_after(settings, [done])
            periods[done.time] = settings.agent_types
        return np.array(list(periods)), np.array(list(periods.values()))

    def events(self, start: Callable[[], TileworldModel]) -> Iterator[Columns]:
        changes, types = self._types_over_time()
        for found in every_decision(start(), self.model.time):
            mine = found if self.agent is None else found.take(found.agents == self.agent - 1)
            ticks = mine.records["tick"]
            kinds = types[np.searchsorted(changes, ticks, "right") - 1, mine.agents]
            if (own := self.model.settings.own_number) is not None:
                kinds = np.ma.masked_array(kinds, mine.agents == own)
            yield {
                "time_s": self.seconds(ticks),
                "agent": mine.agents + 1,
                "agent_type": kinds,
                "decision": mine.numbers + 1,
                **decision_columns(mine.records, mine.notes),
            }

    def series(self) -> Iterator[Columns]:
        ticks, samples = self.model.samples()
        agents = np.array([self.agent] if self.agent else self.agents())
        samples = samples[:, agents - 1].ravel()
        yield {
            "time_s": np.repeat(self.seconds(ticks), len(agents)),
            "agent": np.tile(agents, len(ticks)),
            "score": samples["holes_filled"] * float(self.model.settings.reward),
            **{name: samples[name] for name in (*COUNTS, "visual_nodes")},
        }

    def draw(self, axes: "Axes") -> bool:
        draw_world(axes, self.model.world)
        return True


def squares_of(records: Any) -> Numbers:
    return np.column_stack([records["east"], records["north"]])
