"""The place of a user's own agent in the world, for a Python file and for Gymnasium alike.

The kernel takes this agent's turn as it takes that of type 1: in the same random order, with the
same view, and dropping its action by the same rule. A decision does nothing until it falls due, so
once that tick has run, the user's move can replace the problem solver's.
"""

from cognarium.experiments.tileworld.inspect.own_moves import action_of, outcome_of, plain_view
from cognarium.experiments.tileworld.inspect.scene import Items
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.records import record, table
from cognarium_kernels.tileworld.codes import NOTHING, PINNED, RECENT_DECISIONS, Rule, System
from cognarium_kernels.tileworld.state import Minds, World, decisions_made

OWN_RECORD = record(
    solver_action="i1",  # what the problem solver would have done in place of the pending move
    solver_rule="i1",
    digest="i8",  # of all that a Python agent has been told and has answered
)


class OwnSeat:
    """The last of the world's agents, whose moves come from outside the kernel."""

    def __init__(self, world: World, minds: Minds) -> None:
        self._agent, self._view = world.agents[-1], minds.views[-1]
        self._decisions, self._notes = minds.decisions[-1], minds.notes[-1]
        self.records = table(1, OWN_RECORD)
        self.record = self.records[0]

    @property
    def due_tick(self) -> int:
        """That of its next turn."""
        return int(self._agent["due_tick"])

    @property
    def turns(self) -> int:
        return int(decisions_made(self._agent))

    @property
    def items(self) -> Items:
        """What it saw in its latest turn."""
        return tuple(self._view[: self._agent["view_length"]].tolist())

    @property
    def pending_action(self) -> int:
        """The problem solver's, until `choose` is called."""
        return int(self._decisions["action"][(self.turns - 1) % RECENT_DECISIONS])

    @property
    def outcome(self) -> str:
        """Of the move that fell due in its latest turn. Its first turn has none."""
        if (turns := self.turns) < 2:
            return ""
        last, latest = (turns - 2) % RECENT_DECISIONS, (turns - 1) % RECENT_DECISIONS
        return outcome_of(self._decisions[last], self._notes[last], self._notes[latest])

    def choose(self, move: int, settings: TileworldSettings) -> None:
        """Call this straight after the tick of its turn, with a place in `MOVES`."""
        decision = self._decisions[(self.turns - 1) % RECENT_DECISIONS]
        self.record["solver_action"] = decision["action"]
        self.record["solver_rule"] = decision["rule"]
        decision["action"] = action_of(move, plain_view(self.items))
        decision["system"], decision["rule"] = System.OWN_AGENT, Rule.NONE
        decision["tile"] = decision["hole"] = NOTHING
        # Only a habit's push is meant to fail for lack of a target.
        self._agent["target"] = PINNED
        self._agent["due_tick"] = decision["tick"] + settings.own_move_ticks
