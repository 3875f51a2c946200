"""A switch for each rule in which the authors' 2014 program parts from their paper's text.

Each is on by default, as in the program. `stall` is one too, and stands with the common settings.
"""

from cognarium.core.settings import setting
from cognarium.experiments.tileworld.parameters import PaperParameters

DEPARTURES = "The authors' program"


class DepartureSwitches(PaperParameters):
    """The paper's parameters, and which of the program's own rules hold."""

    rated_habits_only: bool = setting(
        True,
        "Rated habits only",
        "A production links a chunk, which is a learned pattern, to an action. When this is on, "
        "as in the authors' program, the problem solver decides until one of the chunk's "
        "productions is rated above 0. When it is off, the agent draws evenly among them until "
        "then. The paper does not say what happens.",
        group=DEPARTURES,
        live=True,
    )
    strict_productions: bool = setting(
        True,
        "Strict productions",
        "A production links a chunk, which is a learned pattern, to an action. When this is on, "
        "as in the authors' program, the agent must first know the action and the whole view in "
        "full. When it is off, any recognised chunk is linked to the action, since the paper sets "
        "no such conditions.",
        group=DEPARTURES,
        live=True,
    )
    exact_credit: bool = setting(
        True,
        "Exact credit",
        "When this is on, as in the authors' program, credit is lost unless the chunk, or learned "
        "pattern, that the agent recognised matches the whole view. When it is off, a chunk for "
        "part of the view is credited too, since the paper credits every episode.",
        group=DEPARTURES,
        live=True,
    )
    both_types_offer_ps: bool = setting(
        True,
        "Both types offer PS",
        "PS stands for problem solving. When this is on, as in the authors' program, types 2 and "
        "3 both learn to link views to 'use the problem solver'. When it is off, as in the paper, "
        "type 2 never does, and type 3 tries to after half of the solver's actions.",
        group=DEPARTURES,
        live=True,
    )
    double_credit: bool = setting(
        True,
        "Double credit",
        "When this is on, as in the authors' program, type 3 credits both the solver's action and "
        "'use the problem solver'. When it is off, as in the paper, a coin picks one of the two.",
        group=DEPARTURES,
        live=True,
    )
    learn_on_acting_only: bool = setting(
        True,
        "Learn on acting only",
        "When this is on, as in the authors' program, memory learns only when an action is "
        "performed. When it is off, as in the paper, it is also offered the view and the chosen "
        "action at each decision.",
        group=DEPARTURES,
        live=True,
    )
    discount_by_time: bool = setting(
        True,
        "Discount by time",
        "When this is on, as in the authors' program, credit is discounted once for each second. "
        "When it is off, it is discounted once for each action, as in the paper's example, which "
        "has one action to a unit of time.",
        group=DEPARTURES,
        live=True,
    )
    push_needs_target: bool = setting(
        True,
        "Push needs a target",
        "When this is on, as in the authors' program, a push does nothing while the problem solver "
        "has no target tile, which wastes some habits. When it is off, as in the paper, a push "
        "needs no target.",
        group=DEPARTURES,
        live=True,
    )
