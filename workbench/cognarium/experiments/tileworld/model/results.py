"""The measures of a finished game. Only `own_results` counts the user's own agent."""

import math

from cognarium.core.charts import Numbers
from cognarium.experiments.tileworld.model.curves import HOUR_S
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.records import Records
from cognarium_kernels.tileworld.codes import System

SYSTEMS = {
    "problem_solving": System.PROBLEM_SOLVING,
    "pattern_recognition": System.PATTERN_RECOGNITION,
}


def results_of(
    settings: TileworldSettings, agents: Records, learners: Records, filled_before_change: Numbers
) -> dict[str, float]:
    return {
        "score": agents_mean(agents["holes_filled"]) * settings.reward,
        "problem_solving_use": agents_mean(agents["problem_solving_use"]),
        "pattern_recognition_use": agents_mean(agents["pattern_recognition_use"]),
        "visual_nodes": agents_mean(learners["visual_nodes"]),
        "productions": agents_mean(learners["productions"]),
        **{f"score_type_{kind}": score_in_mix(settings, agents, kind) for kind in (1, 2, 3)},
        **rates_around_change(settings, agents, filled_before_change),
    }


def agents_mean(counts: Numbers) -> float:
    """A Python agent may have had the world to itself."""
    return float(counts.mean()) if len(counts) else math.nan


def own_results(settings: TileworldSettings, agents: Records) -> dict[str, float]:
    if settings.own_number is None:
        return {"own_score": math.nan, "own_dropped_share": math.nan}
    own = agents[settings.own_number]
    due = int(own["problem_solving_use"]) - 1
    return {
        "own_score": float(own["holes_filled"] * settings.reward),
        "own_dropped_share": share_of(int(own["problem_solving_dropped"]), due),
    }


def dropped_shares(agents: Records, pending: Records) -> dict[str, float]:
    """How often intention reconsideration (section 4.5) dropped an action, over all agents.

    Section 6.1 says that it strikes the problem solver most, so each system has its own share.
    An agent's last decision is still pending, and so has been neither dropped nor performed.
    """
    dropped = {name: int(agents[f"{name}_dropped"].sum()) for name in SYSTEMS}
    due = {
        name: int(agents[f"{name}_use"].sum() - (pending["system"] == system).sum())
        for name, system in SYSTEMS.items()
    }
    return {"dropped_share": share_of(sum(dropped.values()), sum(due.values()))} | {
        f"{name}_dropped_share": share_of(dropped[name], due[name]) for name in SYSTEMS
    }


def share_of(part: int, whole: int) -> float:
    return part / whole if whole else math.nan


def score_in_mix(settings: TileworldSettings, agents: Records, agent_type: int) -> float:
    if not (settings.is_mixed and agent_type in settings.types):
        return math.nan
    filled = agents["holes_filled"][agents["agent_type"] == agent_type]
    return float(filled.mean() * settings.reward)


def rates_around_change(
    settings: TileworldSettings, agents: Records, before: Numbers
) -> dict[str, float]:
    change, last_tick = settings.change_tick, settings.ticks(settings.duration_s)
    if change is None:
        return {"rate_before_change": math.nan, "rate_after_change": math.nan}
    after = agents["holes_filled"] - before
    per_hour = settings.reward * HOUR_S / settings.tick_s
    return {
        "rate_before_change": agents_mean(before) * per_hour / change,
        "rate_after_change": agents_mean(after) * per_hour / (last_tick - change),
    }
