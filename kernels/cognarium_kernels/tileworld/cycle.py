"""An agent's turn, which is the execution cycle of section 4.5. Steps are numbered as there.

The authors' program leaves out steps 2(b) and 2(d), so that memory learns only when an action is
performed. They are taken only with `learn_on_acting_only` off.
"""

import numpy as np

from cognarium_kernels.compiling import pasted, subroutine
from cognarium_kernels.records import Record
from cognarium_kernels.tileworld.chrest import learn_action
from cognarium_kernels.tileworld.codes import (
    CREDITS_SOLVER_TOO,
    MOVE_TO_TILE,
    Q_LEARNING,
    SOLVER_ONLY,
    STAY,
    USE_PROBLEM_SOLVER,
    Fate,
    System,
)
from cognarium_kernels.tileworld.glimpses import adopt_latest_view, look_again
from cognarium_kernels.tileworld.notes import note_change, open_decision
from cognarium_kernels.tileworld.reinforcement import give_credit, q_learn, remember
from cognarium_kernels.tileworld.selection import draw_production
from cognarium_kernels.tileworld.shortcuts import (
    associate_view,
    learn_view,
    recognise_view,
    solve_view,
)
from cognarium_kernels.tileworld.state import Actor, TileworldRules, decision_slot, decisions_made
from cognarium_kernels.tileworld.world import act, set_target


@pasted
def take_turn(actor: Actor, rules: TileworldRules, rng: np.random.Generator) -> None:
    """Step 1(a), intention reconsideration: an action stands only if the view has not changed."""
    view_has_changed = look_again(actor, rules.sight_radius)
    if decisions_made(actor.agent) > 0:
        pending = actor.minds.decisions[actor.number, decision_slot(actor.agent, 1)]
        if view_has_changed:
            drop(actor, pending)
        else:
            perform(actor, pending, rules, rng)
    adopt_latest_view(actor)
    decide(actor, rules, rng)


@subroutine
def drop(actor: Actor, decision: Record) -> None:
    """Step 1(a)ii."""
    decision.fate = Fate.DROPPED
    if decision.system == System.PATTERN_RECOGNITION:
        actor.agent.pattern_recognition_dropped += 1
    else:
        actor.agent.problem_solving_dropped += 1
    note_change(actor)


@subroutine
def offers_solver(
    agent: Record, decision: Record, rules: TileworldRules, rng: np.random.Generator
) -> bool:
    """Whether "use the problem solver" is offered for learning, in place of the action.

    Section 4.4 gives such productions to type 3 alone, and does not say when they are made. We
    take the even chance that it gives them of being credited.
    """
    if rules.switches.both_types_offer_ps:
        return rng.random() < rules.ps_offer_probability
    may_offer = agent.agent_type == CREDITS_SOLVER_TOO and decision.system == System.PROBLEM_SOLVING
    return bool(may_offer and rng.random() < 0.5)


@subroutine
def perform(
    actor: Actor, decision: Record, rules: TileworldRules, rng: np.random.Generator
) -> None:
    """Step 1(a)i: try for a production (A), act, and share out any reward (B)."""
    is_random_move = decision.action < MOVE_TO_TILE
    learns = actor.agent.agent_type != SOLVER_ONLY and not is_random_move
    if learns:
        for_solver = offers_solver(actor.agent, decision, rules, rng)
        associate_view(actor, USE_PROBLEM_SOLVER if for_solver else decision.action, rules)
    scored = act(actor.world, actor.agent, decision.action, rules.switches.push_needs_target)
    decision.fate = Fate.SCORED if scored else Fate.PERFORMED
    if decision.action < STAY:
        look_again(actor, rules.sight_radius)
    if learns and rules.reinforcement == Q_LEARNING:
        q_learn(actor, decision, rules, rng)
    elif learns:
        remember(actor, decision)
        if scored:
            give_credit(actor, rules, rng)


@subroutine
def decide(actor: Actor, rules: TileworldRules, rng: np.random.Generator) -> None:
    """Step 2: pattern recognition (section 4.3) is asked first, and then the problem solver."""
    agent, decision = actor.agent, open_decision(actor, rules.selection)
    action = USE_PROBLEM_SOLVER
    learns_now = agent.agent_type != SOLVER_ONLY and not rules.switches.learn_on_acting_only
    if agent.agent_type != SOLVER_ONLY and agent.view_length > 0:
        if learns_now:  # step 2(b)
            learn_view(actor, rules)
        decision.chunk = recognise_view(actor)
        action = draw_production(actor, decision, rules, rng)
    if action == USE_PROBLEM_SOLVER:
        decision.action = solve_view(actor, decision, rules, rng)
        set_target(actor.world, agent, decision)
        decision.system = System.PROBLEM_SOLVING
        agent.problem_solving_use += 1
        agent.due_tick = actor.tick + rules.problem_solving_ticks
    else:
        decision.action, decision.system = action, System.PATTERN_RECOGNITION
        agent.pattern_recognition_use += 1
        agent.due_tick = actor.tick + rules.pattern_recognition_ticks
    if learns_now:  # step 2(d)
        now_ms = actor.tick * rules.tick_ms
        learn_action(actor.memory, actor.number, decision.action, now_ms, rules.costs)
