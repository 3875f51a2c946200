"""The place of a user's own agent in the world, for a Python file and for Gymnasium alike.

The kernel takes this agent's turn as it takes that of type 1: in the same random order, with the
same view, and dropping its action by the same rule. A decision does nothing until it falls due, so
once that tick has run, the user's move can replace the problem solver's.
"""

from cognarium.experiments.tileworld.inspect.own_moves import action_of, outcome_of, plain_view
from cognarium.experiments.tileworld.inspect.scene import Items
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.records import Record, record, table
from cognarium_kernels.tileworld.codes import NOTHING, PINNED, Rule, System
from cognarium_kernels.tileworld.state import Minds, World, decision_slot, decisions_made

OWN_RECORD = record(
    solver_action="i1",  # what the problem solver would have done in place of the pending move
    solver_rule="i1",
    digest="i8",  # of all that a Python agent has been told and has answered
)


class OwnSeat:
    """The last of the world's agents, whose moves come from outside the kernel."""

    def __init__(self, world: World, minds: Minds) -> None:
        # Whole arrays, since a deep copy of the model would cut a row off from its array.
        self._agents, self._minds = world.agents, minds
        self.records = table(1, OWN_RECORD)

    @property
    def record(self) -> Record:
        return self.records[0]

    @property
    def due_tick(self) -> int:
        """That of its next turn."""
        return int(self._agents[-1]["due_tick"])

    @property
    def turns(self) -> int:
        return int(decisions_made(self._agents[-1]))

    @property
    def items(self) -> Items:
        """What it saw in its latest turn."""
        return tuple(self._minds.views[-1, : self._agents[-1]["view_length"]].tolist())

    @property
    def pending_action(self) -> int:
        """The problem solver's, until `choose` is called."""
        return int(self._pending["action"])

    @property
    def _pending(self) -> Record:
        return self._minds.decisions[-1, decision_slot(self._agents[-1], 1)]

    @property
    def outcome(self) -> str:
        """Of the move that fell due in its latest turn. Its first turn has none."""
        if self.turns < 2:
            return ""
        last, latest = (decision_slot(self._agents[-1], back) for back in (2, 1))
        notes = self._minds.notes[-1]
        return outcome_of(self._minds.decisions[-1, last], notes[last], notes[latest])

    def choose(self, move: int, settings: TileworldSettings) -> None:
        """Call this straight after the tick of its turn, with a place in `MOVES`."""
        agent, decision = self._agents[-1], self._pending
        self.record["solver_action"] = decision["action"]
        self.record["solver_rule"] = decision["rule"]
        decision["action"] = action_of(move, plain_view(self.items))
        decision["system"], decision["rule"] = System.OWN_AGENT, Rule.NONE
        decision["tile"] = decision["hole"] = NOTHING
        # Only a habit's push is meant to fail for lack of a target.
        agent["target"] = PINNED
        agent["due_tick"] = decision["tick"] + settings.own_move_ticks
