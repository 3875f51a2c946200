"""Beta fitted to each person's moves by maximum likelihood, and the agents ranked by BIC."""

import math
from typing import Any

import numpy as np
import pandas as pd
from scipy import optimize

from cognarium.core.analysis.statistics import noted
from cognarium.core.analysis.study_data import NotEnoughDataError, StudyData
from cognarium.core.base.values import Value
from cognarium.core.charts import Numbers
from cognarium.experiments.rps.analysis.conditions import (
    OWN,
    Condition,
    Levels,
    conditions_of,
    grouped,
    other_factors,
)
from cognarium.experiments.rps.analysis.tables import comparable
from cognarium.experiments.rps.players import BASELINE, NAMES
from cognarium_kernels.rps.softmax import softmax_by_round

HIGHEST_BETA = 20.0
# These change no value in a replay, so their levels all have one and the same fit.
NO_BEARING = (
    "beta",
    "block_rounds",
    "favoured_probability",
    "games",
    "later_bot",
    "mode",
    "switch_after",
)
COLUMNS = ["agent", "bot", "game", "n_choices", "beta", "log_lik", "bic", "log_lik_beta1"]
COLUMNS += ["player"]
# With equal points, a learner only repeats what the person did before in the same context.
CONTROL_AGENT = "rl_combined"
WITHOUT_REWARD = dict.fromkeys(("win_points", "tie_points", "loss_points"), 1.0)


def fit_game(values: Numbers, choices: Numbers) -> Levels:
    """`values` is (round, move), and `choices` the person's move in each of those rounds."""
    gaps = np.ascontiguousarray((values - values.max(axis=1, keepdims=True)).T)
    made = choices, np.arange(len(choices))
    chosen = gaps[made].sum()

    def log_lik(beta: float) -> float:
        _, chances = softmax_by_round(values, beta)
        # Where a chance has underflowed to 0, its logarithm follows from the likeliest move's.
        logs = np.log(chances.max(axis=0)) + beta * gaps[made]
        return float(np.log(chances[made], out=logs, where=chances[made] > 0).sum())

    def slope(beta: float) -> float:
        weights, _ = softmax_by_round(values, beta)
        return float(chosen - ((weights * gaps).sum(axis=0) / weights.sum(axis=0)).sum())

    # The log-likelihood is concave, so it peaks at a bound or where its slope is 0.
    if slope(0) <= 0:
        beta = 0.0
    elif slope(HIGHEST_BETA) >= 0:
        beta = HIGHEST_BETA
    else:
        beta = optimize.brentq(slope, 0, HIGHEST_BETA, xtol=1e-10)
    best = log_lik(beta)
    return {
        "n_choices": len(choices),
        "beta": beta,
        "log_lik": best,
        "bic": math.log(len(choices)) - 2 * best,
        "log_lik_beta1": log_lik(1),
    }


def fit_guessing(n_choices: Any) -> dict[str, Any]:
    """The baseline, which has no parameter, for one game's count of choices or a column of them."""
    log_lik = -n_choices * math.log(3)
    return {"log_lik": log_lik, "bic": -2 * log_lik}


def fit_condition(condition: Condition, **changes: Value) -> list[Levels]:
    """Only played rounds count, and a game without one has no fit."""
    numbers, moves = condition.recorded
    replayed = condition.replayed("values", **changes)
    games = zip(numbers, condition.players, replayed, moves[..., 0], strict=True)
    return [
        {"game": int(number), "player": who, **fit_game(values[person >= 0], person[person >= 0])}
        for number, who, values, person in games
        if (person >= 0).any()
    ]


def fits_by_variant(data: StudyData) -> list[tuple[Levels, pd.DataFrame]]:
    """The fits at each level of the study's other factors."""
    replays = [each for each in conditions_of(data) if each.settings.replays]
    if replays and not (replays := [each for each in replays if each.kind != OWN]):
        raise NotEnoughDataError(
            "Here beta is fitted only for the built-in agents. "
            "The People tab and cognarium fit take any agent."
        )
    parts = []
    for variant, members in grouped(replays, other_factors(data, NO_BEARING)):
        rows = [
            levels | row
            for levels, (condition, *_) in grouped(members, ["agent", "bot"])
            for row in fit_condition(condition)
        ]
        if rows:
            parts.append((variant, pd.DataFrame(rows, columns=COLUMNS)))
    if not parts:
        raise NotEnoughDataError("Fits need people's moves, which only a replay has.")
    return parts


def fits_table(data: StudyData) -> pd.DataFrame:
    """A row for each agent and recorded game."""
    parts = data.once(fits_by_variant)
    table = pd.concat([fits.assign(**levels) for levels, fits in parts], ignore_index=True)
    # It came after release 1's columns, whose places stay as they were.
    return table[[*table.columns.drop("player"), "player"]]


def ranked_agents(fits: pd.DataFrame) -> list[str]:
    return comparable({str(agent): set(part["bot"]) for agent, part in fits.groupby("agent")})


def ranking_of(fits: pd.DataFrame) -> pd.DataFrame:
    """A row an agent, best first. Sums over different games cannot be compared, so have no rank."""
    ranked = ranked_agents(fits)
    games = fits.loc[fits["agent"] == ranked[0], ["bot", "game", "n_choices"]]
    guessing = games.assign(agent=BASELINE, **fit_guessing(games["n_choices"]))
    fits = pd.concat([fits, guessing], ignore_index=True)
    by_agent = fits.groupby("agent", sort=False)
    table = by_agent.agg(
        n_games=("game", "size"),
        sum_bic=("bic", "sum"),
        sum_log_lik=("log_lik", "sum"),
        median_beta=("beta", "median"),
        n_beta_zero=("beta", lambda beta: (beta == 0).sum()),
        n_beta_at_max=("beta", lambda beta: (beta == HIGHEST_BETA).sum()),
    ).assign(sum_log_lik_beta1=by_agent["log_lik_beta1"].sum(min_count=1))
    rivals = fits[fits["agent"].isin([*ranked, BASELINE])]
    winners = rivals.loc[rivals.groupby(["bot", "game"])["bic"].idxmin(), "agent"]
    sums = table.loc[[*ranked, BASELINE], "sum_bic"]
    table.insert(0, "rank", sums.rank(method="min").astype("Int64"))
    table.insert(2, "n_best", winners.value_counts().reindex(sums.index).fillna(0).astype("Int64"))
    return table.reset_index().sort_values("rank", kind="stable", ignore_index=True)


def bic_without_reward(data: StudyData, variant: Levels, fits: pd.DataFrame) -> float:
    """The control agent's summed BIC with equal points, over the games of the ranked agents."""
    ranked = ranked_agents(fits)
    by_bot = {
        each.settings.bot: each
        for each in conditions_of(data)
        if each.settings.replays
        and (variant | {"agent": ranked[0]}).items() <= each.settings.values().items()
    }
    changes: Levels = {"agent": CONTROL_AGENT, "lookahead": False, **WITHOUT_REWARD}
    rows = (row for each in by_bot.values() for row in fit_condition(each, **changes))
    return float(pd.DataFrame(rows)["bic"].sum())


def ranking_table(data: StudyData) -> pd.DataFrame:
    """The agents and the random baseline by summed BIC, within each level of other factors."""
    rankings = [
        ranking_of(fits).assign(**levels, bic_without_reward=bic_without_reward(data, levels, fits))
        for levels, fits in data.once(fits_by_variant)
    ]
    return noted(pd.concat(rankings, ignore_index=True), without_reward_words(rankings))


def without_reward_words(rankings: list[pd.DataFrame]) -> str:
    """What to bear in mind beside a ranking: a good fit need not mean learning from reward."""
    table, *others = rankings
    control = f"The {NAMES[CONTROL_AGENT]} with all three points set to 1 ignores reward"
    if others:
        return f"{control}. Its summed BIC is in the column bic_without_reward."
    best, ours = table.iloc[0], table["bic_without_reward"].iloc[0]
    beside = f"{ours:,.0f}, against {best['sum_bic']:,.0f} for the {NAMES[best['agent']]}"
    if ours < best["sum_bic"]:
        return (
            f"{control}, yet beats every agent here (BIC {beside}). So this ranking does not show "
            "that people learn from reward."
        )
    return f"{control}, and does not beat the best here (BIC {beside})."
