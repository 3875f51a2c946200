"""Checks on a state that came from a file, since kernels check no bounds."""

from typing import Any

import numpy as np

from cognarium.core.base.errors import InputError
from cognarium.core.charts import Numbers
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.records import Records
from cognarium_kernels.tileworld import codes
from cognarium_kernels.tileworld.codes import NO_NODE, NO_PRODUCTION
from cognarium_kernels.tileworld.state import (
    RECENT_DECISIONS,
    Memory,
    Minds,
    World,
    decisions_made,
    view_capacity,
)
from cognarium_kernels.tileworld.views import item_of
from cognarium_kernels.tileworld.world import NEVER

# Far above any true count or amount, and far below overflow.
HUGE = 2**53


def require(holds: Any, name: str) -> None:
    if not np.all(holds):
        raise InputError(f"its {name} holds values that no game could reach")


def within(values: Numbers, name: str, low: Any, high: Any) -> None:
    """Both ends are allowed, and NaN is not."""
    require((values >= low) & (values <= high), name)


def fields_within(records: Records, name: str, **ranges: tuple[Any, Any]) -> None:
    for field, (low, high) in ranges.items():
        within(records[field], f"{name}/{field}", low, high)


def visible_items(radius: int, has_walls: bool) -> list[int]:
    span = range(-radius, radius + 1)
    kinds = [codes.TILE, codes.HOLE, codes.AGENT] + [codes.WALL] * has_walls
    return [item_of(kind, east, north) for kind in kinds for east in span for north in span]


def check_items(items: Numbers, lengths: Any, name: str, visible: list[int]) -> None:
    """Each row starts with so many items that an agent could see. The rest are items or 0."""
    spare = np.arange(items.shape[-1]) >= np.asarray(lengths)[..., None]
    require(np.isin(items, visible) | (spare & (items == 0)), name)


def check_game(
    settings: TileworldSettings,
    time: int,
    world: World,
    memory: Memory,
    minds: Minds,
    history: Records,
    walls: Numbers,
) -> None:
    visible = visible_items(settings.sight_radius, bool(walls.any()))
    check_world(settings, time, world, walls)
    owners = check_trees(memory, visible)
    check_learning(memory, owners)
    check_decisions(settings, time, world, minds, owners, visible)
    check_episodes(time, world.agents, minds, visible)
    fields_within(history, "series", **dict.fromkeys(history.dtype.names, (0, HUGE)))


def check_own_seat(records: Records) -> None:
    ranges = {"solver_action": (0, codes.SURROUNDED), "solver_rule": (0, max(codes.Rule))}
    fields_within(records, "state/own", **ranges)


def check_world(settings: TileworldSettings, time: int, world: World, walls: Numbers) -> None:
    agents, edge, count = world.agents, (0, len(walls) - 1), (0, time)
    fields_within(
        world.tally,
        "state/world/tally",
        tick=(time, time),
        things=(0, world.squares.size - len(agents)),
        births=(0, HUGE),
        next_expiry_tick=(0, NEVER),
    )
    tally = world.tally[0]
    things = world.things[: tally.things]
    fields_within(
        things,
        "state/world/things",
        kind=(codes.TILE, codes.HOLE),
        serial=(0, tally.births - 1),
        east=edge,
        north=edge,
        born_tick=count,
        expiry_tick=(np.maximum(things["born_tick"] + 1, max(time, tally.next_expiry_tick)), HUGE),
    )
    require(len(np.unique(things["serial"])) == len(things), "state/world/things/serial")
    require(agents["agent_type"] == settings.agent_types, "state/world/agents/agent_type")
    fields_within(
        agents,
        "state/world/agents",
        **dict.fromkeys(("east", "north", "filled_east", "filled_north"), edge),
        **dict.fromkeys(("problem_solving_use", "pattern_recognition_use"), count),
        problem_solving_dropped=(0, agents["problem_solving_use"]),
        pattern_recognition_dropped=(0, agents["pattern_recognition_use"]),
        episodes=count,
        holes_filled=count,
        target=(codes.PINNED, tally.births - 1),
        due_tick=(time, HUGE),
        view_length=(0, view_capacity(settings.sight_radius)),
    )
    squares = np.where(walls, codes.WALL, codes.EMPTY)
    squares[things["north"], things["east"]] = things["kind"]
    squares[agents["north"], agents["east"]] = codes.AGENT
    require(squares == world.squares, "state/world/squares")
    occupied = len(things) + len(agents) + np.count_nonzero(walls)
    require(np.count_nonzero(squares) == occupied, "state/world/squares")


def check_trees(memory: Memory, visible: list[int]) -> Numbers:
    """Every link is rebuilt from the parents. Returns the agent who owns each node in use."""
    name, agents, positions = "state/memory/nodes", len(memory.learners), memory.items.shape[1]
    within(memory.used, "state/memory/used", agents, len(memory.nodes))
    nodes, spare = np.split(memory.nodes, memory.used)
    numbers, parents, lengths = np.arange(len(nodes)), nodes["parent"], nodes["contents_length"]
    chunks = numbers[agents:]
    # A parent is older than its child, which rules out cycles.
    require(parents[:agents] == NO_NODE, f"{name}/parent")
    within(parents[chunks], f"{name}/parent", 0, chunks - 1)

    by_family = chunks[np.argsort(parents[chunks], kind="stable")]
    older, newest = np.full((2, len(nodes)), NO_NODE)
    are_siblings = np.diff(parents[by_family]) == 0
    older[by_family[1:][are_siblings]] = by_family[:-1][are_siblings]
    np.maximum.at(newest, parents[chunks], chunks)
    require(nodes["older_sibling"] == older, f"{name}/older_sibling")
    require(nodes["newest_child"] == newest, f"{name}/newest_child")

    firsts = chunks[parents[chunks] < agents]
    within(lengths, f"{name}/contents_length", 0, np.where(numbers < agents, 0, positions))
    require(lengths[chunks] > lengths[parents[chunks]], f"{name}/contents_length")
    require(lengths[firsts] == 1, f"{name}/contents_length")
    within(nodes["image_length"], f"{name}/image_length", 0, positions)
    # A new node takes its row as it finds it.
    fields_within(spare, name, image_length=(0, 0), has_end_marker=(0, 0))
    held = np.maximum(lengths, nodes["image_length"])
    check_items(memory.items[: len(nodes)], held, "state/memory/items", visible)
    require(memory.items[len(nodes) :] == 0, "state/memory/items")
    primitives = np.full_like(memory.primitives, NO_NODE)
    primitives[parents[firsts], memory.items[firsts, 0]] = firsts
    require(primitives == memory.primitives, "state/memory/primitives")

    owners = np.where(numbers < agents, numbers, parents)
    while (owners >= agents).any():
        owners = owners[owners]
    return owners


def check_learning(memory: Memory, owners: Numbers) -> None:
    used, learners, lessons = len(owners), memory.learners, memory.lessons
    linked = memory.ratings != NO_PRODUCTION
    within(memory.ratings[linked], "state/memory/ratings", 0, HUGE)
    require(~linked[: len(learners)], "state/memory/ratings")
    require(~linked[used:], "state/memory/ratings")
    within(memory.stages, "state/memory/stages", 0, codes.FULLY_LEARNED)
    nodes = np.bincount(owners, 1 + memory.nodes["has_end_marker"][:used])
    productions = np.bincount(owners, linked[:used].sum(axis=1))
    fields_within(
        learners,
        "state/memory/learners",
        clock_ms=(0, HUGE),
        visual_nodes=(nodes, nodes),
        productions=(productions, productions),
    )
    fields_within(
        lessons,
        "state/memory/lessons",
        kind=(0, max(codes.LearningStep)),
        action=(0, codes.ACTIONS - 1),
        node=(0, used - 1),
        begun_ms=(0, learners["clock_ms"]),
        missed=(0, HUGE),
    )
    is_own = owners[lessons["node"]] == np.arange(len(lessons))
    require(is_own | (lessons["kind"] == codes.LearningStep.NONE), "state/memory/lessons/node")


def check_decisions(
    settings: TileworldSettings,
    time: int,
    world: World,
    minds: Minds,
    owners: Numbers,
    visible: list[int],
) -> None:
    name, agents, edge = "state/minds/decisions", world.agents, (0, len(world.squares) - 1)
    decisions, numbers = minds.decisions, np.arange(len(agents))
    made = decisions_made(agents)
    within(made, "state/world/agents/problem_solving_use", min(time, 1), time)
    in_use = np.arange(RECENT_DECISIONS) < made[:, None]
    is_own = numbers == settings.own_number
    require((decisions["system"] == codes.System.OWN_AGENT) == in_use & is_own[:, None], name)
    fields_within(
        decisions,
        name,
        tick=(0, max(time - 1, 0)),
        system=(in_use, in_use * max(codes.System)),
        action=(0, codes.SURROUNDED),
        rule=(0, max(codes.Rule)),
        fate=(0, max(codes.Fate)),
        chunk=(NO_NODE, len(owners) - 1),
        draw=(0, 1),
        shares=(0, 1),
        credit=(0, HUGE),
        credit_kept=(-HUGE, HUGE),
    )
    chunks = decisions["chunk"]
    require(~in_use | (chunks == NO_NODE) | (owners[chunks] == numbers[:, None]), f"{name}/chunk")
    for field in ("tile", "hole"):
        check_items(decisions[field], 0, f"{name}/{field}", visible)
    check_items(minds.views, agents["view_length"], "state/minds/views", visible)
    # Any other action is learned, which takes the view's first item.
    wanders = decisions["action"][numbers, (made - 1) % RECENT_DECISIONS] < codes.MOVE_TO_TILE
    require(wanders | is_own | (agents["view_length"] > 0), "state/world/agents/view_length")
    name = "state/minds/notes"
    fields_within(minds.notes, name, selection=(0, codes.SOFTMAX), east=edge, north=edge)
    for field in ("gained", "lost"):
        check_items(minds.notes[field], 0, f"{name}/{field}", visible)


def check_episodes(time: int, agents: Records, minds: Minds, visible: list[int]) -> None:
    _, capacity, positions = minds.episode_views.shape
    within(minds.credit_counts, "state/minds/credit_counts", 0, time)
    for name, records, views, counts in (
        ("state/minds/episode", minds.episodes, minds.episode_views, agents["episodes"]),
        ("state/minds/credit", minds.credits, minds.credit_views, minds.credit_counts),
    ):
        in_use = np.arange(capacity) < counts[:, None]
        fields_within(
            records,
            f"{name}s",
            tick=(0, time),
            action=(0, codes.SURROUNDED),
            view_length=(in_use, positions),
        )
        check_items(views, records["view_length"], f"{name}_views", visible)
    within(minds.episodes["decision"], "state/minds/episodes/decision", 0, time)
    fields_within(
        minds.credits,
        "state/minds/credits",
        given_tick=(0, time),
        reinforcement=(0, codes.Q_LEARNING),
        coin=(0, max(codes.Coin)),
        credit=(0, HUGE),
        **dict.fromkeys(("credit_kept", "solver_kept", "rating"), (-HUGE, HUGE)),
    )
