"""The reveal, a player's curve beside people's and the agents', and the model that fits best."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cognarium.core.base.values import Value, count_of, listed, uncapitalised
from cognarium.core.charts import GREY, INK, Chart, Figure, Numbers, Series
from cognarium.core.games.debrief import (
    PLAYERS,
    Debrief,
    block_edges,
    block_means,
    block_middles,
    compared,
    longest,
    mean_and_error,
    percent,
    picture_from,
    player_series,
)
from cognarium.experiments.rps.data.win_rates import PUBLISHED_BLOCK_ROUNDS, published_people
from cognarium.experiments.rps.game.fits import FREE_GAMES, fits_of, free_play, free_win_rate
from cognarium.experiments.rps.game.model import MatchModel
from cognarium.experiments.rps.model.curves import CHANCE
from cognarium.experiments.rps.players import AGENTS, BASELINE, BOTS, NAMES, STABLE_BOTS
from cognarium_kernels.rps.state import WIN, Bot

FEW_ROUNDS, SHORT_BLOCK = 200, 10
# Below this gap in BIC, the evidence for one model over another is by convention negligible.
CLOSE_BIC = 2
CLOSE_WIN_RATE = 0.05
DESCRIPTIONS = {name: kind.description for name, kind in AGENTS.items()} | {
    BASELINE: "Plays each move a third of the time, and learns nothing."
}
STEPS = "A step up goes from rock to paper to scissors to rock, and a step down the other way."
# By the bot's number. Release 1 showed these, and the files' column `opponent` still holds them.
LETTERS = "CGEAFBDMIKOHLNJ"

PEOPLE = "Published people"

Edges = tuple[int, ...]


def edges_for(rounds: int) -> Edges:
    size = PUBLISHED_BLOCK_ROUNDS if rounds >= 3 * PUBLISHED_BLOCK_ROUNDS else SHORT_BLOCK
    return tuple(block_edges(rounds, size).tolist())


def wins_of(models: Sequence[MatchModel]) -> list[Numbers]:
    return [model.outcomes() == WIN for model in models]


def people_series(bots: Sequence[str], rounds: int) -> Series:
    """The mean over these bots, of which each counts as often as it is named."""
    curves = [published_people()[bot] for bot in bots]
    starts = np.arange(len(curves[0].n)) * PUBLISHED_BLOCK_ROUNDS
    met, at = starts < rounds, np.minimum(starts + PUBLISHED_BLOCK_ROUNDS / 2, rounds)
    mean = np.mean([curve.win_rate[met] for curve in curves], axis=0)
    error = curves[0].se[met] if len(set(bots)) == 1 else None
    return Series(PEOPLE, at[met], mean, INK, "line and points", 0, error)


def curve_chart(models: Sequence[MatchModel], fitted: str, alone: bool) -> Chart:
    """Of games against one bot. `fitted` is the agent that best predicts the moves."""
    bot, rounds = models[0].bot, longest(models).reached
    edges = edges_for(rounds)
    x, rates = block_middles(np.array(edges)), block_means(wins_of(models), np.array(edges))
    series = [*player_series(x, rates, "You" if alone else None), people_series([bot], rounds)]
    strongest = max(AGENTS, key=lambda agent: free_win_rate(agent, bot, edges))
    roles = {"Strongest": strongest, "Closest": fitted}
    if alone and strongest == fitted:
        roles = {"Strongest and closest": fitted}
    for number, (role, agent) in enumerate(roles.items(), 1):
        # In a class the panels share one legend, and the strongest agent differs between them.
        label = f"{role} agent" + (f" ({NAMES[agent]})" if alone or role == "Closest" else "")
        mean, error = mean_and_error(free_play(agent, bot, edges))
        series.append(Series(label, x, mean, number, "line and points", number, error))
    title = "" if alone else f"{NAMES[bot]} (n = {len(models)})"
    series.append(Series(CHANCE.label, np.array([0, rounds]), np.full(2, CHANCE.y), GREY, dash=1))
    return Chart(title, "Round", "Win rate", tuple(series), x_range=(0, rounds), y_range=(0, 1))


def curves_figure(by_bot: dict[str, list[MatchModel]], fitted: str, alone: bool) -> Figure:
    charts = tuple(curve_chart(models, fitted, alone) for models in by_bot.values())
    size = edges_for(longest(next(iter(by_bot.values()))).reached)[1]
    counts = sorted({int(published_people()[bot].n.max()) for bot in by_bot})
    people = " to ".join(map(str, sorted({counts[0], counts[-1]})))
    caption = (
        f"Each point is a block of {size} rounds, and bars are standard errors. Brockbank and Vul "
        f"(2024) tested {people} people against a bot, in blocks of 30. Each agent played "
        f"{FREE_GAMES} games of its own. Its beta, which says how strongly it favours its best "
        "move, was 1. The strongest agent won most, and the closest best predicts the moves that "
        "were made here."
    )
    return Figure("win-rates", "Win rate as the game went on", caption, charts, min(len(charts), 4))


def fit_figure(table: pd.DataFrame, players: int) -> Figure:
    gains = (table.set_index("model")["bic"][BASELINE] - table["bic"].to_numpy()) / players
    series = (
        Series("", np.zeros(2), np.array([-0.5, len(table) - 0.5]), GREY, dash=1, whole=list),
        Series("", gains, np.arange(len(table)), PLAYERS, "points", name="Fit"),
    )
    axis = "Drop in BIC from random play (further right fits better)"
    chart = Chart("", axis, "", series, y_categories=tuple(table["model"].map(NAMES)))
    caption = (
        "Each agent learns from the player's moves and predicts the next one, with the beta that "
        "predicts them best. BIC scores how well it predicts them, with a penalty for fitting "
        "beta, and lower is better. "
        + (
            "One game has no error bars."
            if players == 1
            else f"These are means of {players} players."
        )
    )
    return Figure("fits", "Which model best fits the moves?", caption, (chart,), 1)


def models_table(fits: list[pd.DataFrame], models: Sequence[MatchModel]) -> pd.DataFrame:
    """Best first, by BIC summed over the players."""
    by_model = pd.concat(fits).groupby(level=0, sort=False)
    edges = edges_for(longest(models).reached)
    table = by_model[["bic", "log_lik"]].sum().assign(beta=by_model["beta"].median())
    if len(fits) > 1:
        bests = [each["bic"].idxmin() for each in fits]
        table["best_for"] = [bests.count(name) for name in table.index]
    table["own_win_rate"] = {
        agent: np.mean([free_win_rate(agent, model.bot, edges) for model in models])
        for agent in AGENTS
    }
    table["what_it_does"] = DESCRIPTIONS
    return table.sort_values("bic", kind="stable").reset_index(names="model")


def row_of(model: MatchModel, fits: pd.DataFrame) -> dict[str, Value]:
    ranked = fits["bic"].sort_values(kind="stable")
    return {
        "bot": model.bot,
        **model.results(),
        "best_model": str(ranked.index[0]),
        "bic_lead": float(ranked.iloc[1] - ranked.iloc[0]),
    }


def peoples_rates(model: MatchModel) -> Numbers:
    """In the published blocks that this game reached."""
    return published_people()[model.bot].win_rate[: -(-model.reached // PUBLISHED_BLOCK_ROUNDS)]


def bots_table(by_bot: dict[str, list[MatchModel]]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "opponent": LETTERS[Bot[bot]],
            "bot": bot,
            "players": len(models),
            "win_rate": np.mean([model.results()["win_rate"] for model in models]),
            "published_win_rate": peoples_rates(longest(models)).mean(),
            "rule": BOTS[bot],
        }
        for bot, models in by_bot.items()
    )


def reveal(model: MatchModel) -> str:
    return f"This was the bot's rule: {BOTS[model.bot]}"


def bot_words(model: MatchModel) -> str:
    habit = (
        "It kept to this nine times in ten." if model.bot in STABLE_BOTS else "It never strayed."
    )
    steps = f" {STEPS}" if "step" in BOTS[model.bot].lower() else ""
    return f"That was “{NAMES[model.bot]}”. {habit}{steps}"


def own_remarks(model: MatchModel) -> list[str]:
    won, people = model.results()["win_rate"], peoples_rates(model)
    return [
        f"You won {percent(won)} of your rounds. That is "
        f"{compared(won, people.mean(), CLOSE_WIN_RATE)} the people in the published study won "
        "against this bot.",
        bot_words(model),
        f"You played {count_of(model.reached, 'round')}. The published people won "
        f"{percent(people.mean())} of their first {len(people) * PUBLISHED_BLOCK_ROUNDS}, and "
        "random play wins a third.",
    ]


def fit_words(best: str, whose: str) -> str:
    if best == BASELINE:
        return f"No agent fits {whose} better than random play does."
    does = DESCRIPTIONS[best]
    return f"The model that best fits {whose} is the {NAMES[best]}. It {uncapitalised(does)}"


def close_fit_words(table: pd.DataFrame) -> str:
    close = table["model"][table["bic"] < table["bic"][0] + CLOSE_BIC][1:]
    names = [NAMES[it].lower() if it == BASELINE else f"the {NAMES[it]}" for it in close]
    return f" The fit is about as good for {listed(names)}." if names else ""


def caution_for(rounds: int) -> str:
    if rounds >= FEW_ROUNDS:
        return ""
    return (
        f"With only {count_of(rounds, 'round')}, much of this may be luck, and the models are hard "
        "to tell apart."
    )


def debrief(models: Sequence[MatchModel], alone: bool) -> Debrief:
    first, fits = longest(models), [fits_of(model.moves()) for model in models]
    table = models_table(fits, models)
    best, fitted = table["model"][0], next(name for name in table["model"] if name != BASELINE)
    by_bot = {bot: some for bot in BOTS if (some := [m for m in models if m.bot == bot])}
    tables = {"models": table}
    if alone:
        headline, remarks = reveal(first), own_remarks(first)
    else:
        won = percent(float(np.mean([model.results()["win_rate"] for model in models])))
        headline = f"The class won {won} of its rounds, against {count_of(len(by_bot), 'bot')}."
        remarks, tables = [], {"bots": bots_table(by_bot)} | tables
    whose = "your moves" if alone else "the class's moves"
    remarks.append(fit_words(best, whose) + close_fit_words(table))
    curves = curves_figure(by_bot, fitted, alone)
    return Debrief(
        headline,
        tuple(remarks),
        picture_from(curves, lambda label: label in ("You", PEOPLE, CHANCE.label)),
        (curves, fit_figure(table, len(models))),
        [row_of(model, each) for model, each in zip(models, fits, strict=True)],
        tables,
        caution_for(first.reached),
    )
