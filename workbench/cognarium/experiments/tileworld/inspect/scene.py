"""What the Tileworld canvas and inspector draw."""

from dataclasses import dataclass
from typing import NamedTuple

from cognarium.core.charts import Numbers
from cognarium.core.model import Snapshot
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.records import Record, Records
from cognarium_kernels.tileworld.codes import NO_NODE, Fate, System

Items = tuple[int, ...]


@dataclass(frozen=True)
class TileworldScene:
    """The world at one tick, as the canvas draws it."""

    settings: TileworldSettings
    tick: int  # the last one run
    things: Records
    agents: Records
    pending: Records  # each agent's latest decision
    last_fates: Numbers  # of each agent's decision before that
    walls: Numbers  # (north, east): true for a wall. All of a run's scenes share one array

    @property
    def side(self) -> int:
        return len(self.walls)


def systems_in(scene: TileworldScene) -> list[int]:
    """What gives each agent its mark. The user's own is known even before it has decided."""
    systems: list[int] = scene.pending["system"].tolist()
    if (number := scene.settings.own_number) is not None:
        systems[number] = System.OWN_AGENT
    return systems


class Tree(NamedTuple):
    """One agent's CHREST tree. The root is 0, and chunk n is the nth that the agent learned."""

    parents: Numbers
    items: Numbers  # (chunk, position): contents and image both start a row
    contents_lengths: Numbers
    image_lengths: Numbers

    def contents(self, chunk: int) -> Items:
        return tuple(self.items[chunk, : self.contents_lengths[chunk]].tolist())

    def image(self, chunk: int) -> Items:
        return tuple(self.items[chunk, : self.image_lengths[chunk]].tolist())

    def path_to(self, chunk: int) -> list[int]:
        """From the root down. Empty for NO_NODE."""
        path = []
        while chunk != NO_NODE:
            path.append(chunk)
            chunk = int(self.parents[chunk])
        return path[::-1]


class Productions(NamedTuple):
    """An agent's productions, highest rated first."""

    chunks: Numbers
    actions: Numbers
    ratings: Numbers


class OwnInspection(NamedTuple):
    """What there is to know of a Python agent, whose memory is its own affair."""

    file_name: str
    learns: bool
    solver_action: int  # what the problem solver would do in place of the pending move, and why
    solver_rule: int


@dataclass(frozen=True)
class TileworldInspection:
    """One agent's mind. Records run from oldest to newest, and number chunks as `tree` does."""

    number: int
    settings: TileworldSettings
    tick: int
    agent: Record
    view: Items  # behind the pending action
    decisions: Records
    notes: Records  # one for each decision
    tree: Tree
    productions: Productions
    lesson: Record
    clock_ms: int
    episodes: Records  # since the last score
    episode_views: tuple[Items, ...]
    credits: Records  # from the last score, or Q-learning's last updates
    credit_views: tuple[Items, ...]
    own: OwnInspection | None = None

    @property
    def pending(self) -> Record | None:
        return self.decisions[-1] if len(self.decisions) else None

    @property
    def last_fate(self) -> int:
        """That of the decision before the pending one."""
        return int(self.decisions["fate"][-2]) if len(self.decisions) > 1 else Fate.PENDING

    @property
    def chunk(self) -> int:
        """The one recognised for the pending decision: 0 if none was, NO_NODE if none was tried."""
        return int(self.decisions["chunk"][-1]) if len(self.decisions) else NO_NODE

    @property
    def chunks_with_habits(self) -> Numbers:
        """Those that have a production which could be drawn. A chunk may be listed twice."""
        chunks, _, ratings = self.productions
        return chunks[ratings > 0] if self.settings.rated_habits_only else chunks

    @property
    def left_s(self) -> float:
        """Until the pending action falls due."""
        return float((self.agent.due_tick - self.tick) * self.settings.tick_s)

    @property
    def waited(self) -> float:
        """The share of the pending action's delay that has passed."""
        decided = self.decisions["tick"][-1]
        return float((self.tick - decided) / (self.agent.due_tick - decided))

    @property
    def busy_ms(self) -> int:
        """Until the learning clock is free."""
        return max(self.clock_ms - round(1000 * self.tick * self.settings.tick_s), 0)


TileworldSnapshot = Snapshot[TileworldSettings, TileworldScene, TileworldInspection]
