"""The order of a tick: expiry, births, then the agents that are due."""

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.chance import shuffle
from cognarium_kernels.compiling import kernel, subroutine
from cognarium_kernels.records import Records
from cognarium_kernels.tileworld.codes import HOLE, TILE
from cognarium_kernels.tileworld.cycle import decide, perform_or_drop
from cognarium_kernels.tileworld.state import Memory, Minds, Rules, Scratch, World, decisions_made
from cognarium_kernels.tileworld.world import expire, offer_birth


@subroutine
def list_due_agents(world: World, space: NDArray[np.int64]) -> int:
    """Write the numbers of the agents that are due to `space`, and return their count."""
    count = 0
    for number in range(len(world.agents)):
        if world.agents[number].due_tick == world.tally[0].tick:
            space[count] = number
            count += 1
    return count


@subroutine
def take_sample(world: World, memory: Memory, samples: Records) -> None:
    for number in range(len(world.agents)):
        agent, sample = world.agents[number], samples[number]
        sample.holes_filled = agent.holes_filled
        sample.problem_solving_use = agent.problem_solving_use
        sample.pattern_recognition_use = agent.pattern_recognition_use
        sample.visual_nodes = memory.learners[number].visual_nodes


@kernel
def play(
    world: World,
    memory: Memory,
    minds: Minds,
    history: Records,
    scratch: Scratch,
    rules: Rules,
    until_tick: int,
    rng: np.random.Generator,
) -> None:
    """Run every tick before `until_tick`, stopping early if the pool of nodes could run out.

    `history` is (sample, agent). Row k is taken at tick k * `sample_interval_ticks`, and the
    last row at the last tick.
    """
    tally = world.tally[0]
    while tally.tick < until_tick and memory.used[0] + len(world.agents) <= len(memory.nodes):
        expire(world)
        if tally.tick % rules.birth_interval_ticks == 0:
            offer_birth(world, TILE, rules.tile_birth_probability, rules.tile_lifespan_ticks, rng)
            offer_birth(world, HOLE, rules.hole_birth_probability, rules.hole_lifespan_ticks, rng)

        # The others do nothing this tick, so shuffling these is as good as shuffling all.
        order = scratch.order[: list_due_agents(world, scratch.order)]
        shuffle(order, rng)
        for number in order:
            if decisions_made(world.agents[number]) > 0:
                perform_or_drop(world, memory, minds, number, rules, scratch.seen, rng)
            decide(world, memory, minds, number, rules, rng)

        if tally.tick == rules.last_tick:
            take_sample(world, memory, history[-1])
        elif tally.tick % rules.sample_interval_ticks == 0:
            take_sample(world, memory, history[tally.tick // rules.sample_interval_ticks])
        tally.tick += 1
