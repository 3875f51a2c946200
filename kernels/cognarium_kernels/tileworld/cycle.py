"""An agent's turn: reconsider, perform, learn, and decide again."""

import numpy as np

from cognarium_kernels.chance import roulette
from cognarium_kernels.compiling import subroutine
from cognarium_kernels.portable import power
from cognarium_kernels.records import Record
from cognarium_kernels.tileworld.chrest import associate, recognise, reinforce
from cognarium_kernels.tileworld.codes import (
    ACTIONS,
    CREDITS_SOLVER_TOO,
    MOVE_TO_TILE,
    NO_NODE,
    PINNED,
    SOLVER_ONLY,
    USE_PROBLEM_SOLVER,
    Fate,
    Rule,
    System,
)
from cognarium_kernels.tileworld.solver import NOTHING, solve
from cognarium_kernels.tileworld.state import RECENT_DECISIONS, Memory, Minds, Rules, View, World
from cognarium_kernels.tileworld.views import are_equal, copy_view, look, offset_of, wrap
from cognarium_kernels.tileworld.world import act, thing_at


@subroutine
def decisions_made(agent: Record) -> int:
    made: int = agent.problem_solving_use + agent.pattern_recognition_use
    return made


@subroutine
def clear(decision: Record, tick: int) -> None:
    decision.tick, decision.fate, decision.rule = tick, Fate.PENDING, Rule.NONE
    decision.tile = decision.hole = NOTHING
    decision.chunk = NO_NODE
    decision.draw = decision.credit = decision.credit_kept = 0.0
    for action in range(ACTIONS):
        decision.shares[action] = 0.0


@subroutine
def draw_production(
    memory: Memory, number: int, view: View, decision: Record, rng: np.random.Generator
) -> int:
    """Draw from the recognised chunk's productions by rating; with none rated, use the solver."""
    decision.chunk = recognise(memory, number, view)
    ratings = memory.ratings[decision.chunk]
    total = 0.0
    for rating in ratings:
        total += max(rating, 0.0)
    if total == 0:
        return USE_PROBLEM_SOLVER
    for action in range(ACTIONS):
        decision.shares[action] = max(ratings[action], 0.0) / total
    decision.draw = rng.random()
    return roulette(decision.shares, decision.draw)


@subroutine
def set_target(world: World, agent: Record, decision: Record) -> None:
    if decision.tile == NOTHING:
        return
    if decision.hole != NOTHING:
        agent.target = PINNED
        return
    east, north = offset_of(decision.tile)
    size = len(world.squares)
    row = thing_at(world, wrap(agent.east + east, size), wrap(agent.north + north, size))
    agent.target = world.things[row].serial


@subroutine
def decide(
    world: World, memory: Memory, minds: Minds, number: int, rules: Rules, rng: np.random.Generator
) -> None:
    agent, tick = world.agents[number], world.tally[0].tick
    agent.view_length = look(world.squares, agent, rules.sight_radius, minds.views[number])
    view = minds.views[number][: agent.view_length]
    decision = minds.decisions[number, decisions_made(agent) % RECENT_DECISIONS]
    clear(decision, tick)

    action = USE_PROBLEM_SOLVER
    if agent.agent_type != SOLVER_ONLY and len(view) > 0:
        action = draw_production(memory, number, view, decision, rng)
    if action == USE_PROBLEM_SOLVER:
        decision.rule, action = solve(view, rules.sight_radius, rules.stall, decision, rng)
        set_target(world, agent, decision)
        decision.system = System.PROBLEM_SOLVING
        agent.problem_solving_use += 1
        agent.due_tick = tick + rules.problem_solving_ticks
    else:
        decision.system = System.PATTERN_RECOGNITION
        agent.pattern_recognition_use += 1
        agent.due_tick = tick + rules.pattern_recognition_ticks
    decision.action = action


@subroutine
def remember(minds: Minds, number: int, agent: Record, decision: Record, tick: int) -> None:
    """Append the pending decision to episodic memory, over the oldest episode if it is full."""
    slot = agent.episodes % minds.episodes.shape[1]
    agent.episodes += 1
    episode = minds.episodes[number, slot]
    episode.tick, episode.decision = tick, decisions_made(agent) - 1
    episode.action = decision.action
    episode.from_solver = decision.system == System.PROBLEM_SOLVING
    episode.view_length = agent.view_length
    copy_view(minds.views[number][: agent.view_length], minds.episode_views[number, slot])


@subroutine
def give_credit(
    memory: Memory, minds: Minds, number: int, agent: Record, tick: int, rules: Rules
) -> None:
    """Credit every episode, discounted by its age in seconds, and empty episodic memory."""
    capacity = minds.episodes.shape[1]
    for count in range(max(agent.episodes - capacity, 0), agent.episodes):
        episode = minds.episodes[number, count % capacity]
        view = minds.episode_views[number, count % capacity][: episode.view_length]
        age_s = (tick - episode.tick) * rules.tick_ms / 1000
        credit = rules.reward * power(rules.discount, age_s)
        kept = reinforce(memory, number, view, episode.action, credit)
        if agent.agent_type == CREDITS_SOLVER_TOO and episode.from_solver:
            kept += reinforce(memory, number, view, USE_PROBLEM_SOLVER, credit)
        if decisions_made(agent) - episode.decision <= RECENT_DECISIONS:
            decision = minds.decisions[number, episode.decision % RECENT_DECISIONS]
            decision.credit, decision.credit_kept = credit, kept
    agent.episodes = 0


@subroutine
def perform_or_drop(
    world: World,
    memory: Memory,
    minds: Minds,
    number: int,
    rules: Rules,
    space: View,
    rng: np.random.Generator,
) -> None:
    """Intention reconsideration: the pending action stands only if the view has not changed."""
    agent, tick = world.agents[number], world.tally[0].tick
    decision = minds.decisions[number, (decisions_made(agent) - 1) % RECENT_DECISIONS]
    view = minds.views[number][: agent.view_length]
    if not are_equal(view, space[: look(world.squares, agent, rules.sight_radius, space)]):
        decision.fate = Fate.DROPPED
        return

    is_random_move = decision.action < MOVE_TO_TILE
    learns = agent.agent_type != SOLVER_ONLY and not is_random_move
    if learns:
        remember(minds, number, agent, decision, tick)
        offers_solver = rng.random() < rules.ps_offer_probability
        offered = USE_PROBLEM_SOLVER if offers_solver else decision.action
        associate(memory, number, view, offered, tick * rules.tick_ms, rules.costs)
    scored = act(world, agent, decision.action)
    decision.fate = Fate.SCORED if scored else Fate.PERFORMED
    if scored and learns:
        give_credit(memory, minds, number, agent, tick, rules)
