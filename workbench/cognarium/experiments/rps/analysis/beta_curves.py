"""The replay curves of the five learners and of a built agent at one beta, beside people's."""

from typing import NamedTuple

import numpy as np

from cognarium.core.base.file_consent import FileConsent
from cognarium.core.base.values import count_of
from cognarium.core.charts import INK, Chart, Numbers, Series
from cognarium.experiments.rps import EXPERIMENT
from cognarium.experiments.rps.data.replay_inputs import games_in
from cognarium.experiments.rps.data.win_rates import block_lengths, human_rates, over_games
from cognarium.experiments.rps.inspect.contestant import AGENT
from cognarium.experiments.rps.model.curves import CHANCE
from cognarium.experiments.rps.model.likelihood import after_following
from cognarium.experiments.rps.model.seating import built_in_rule, contestant_in, rules_for
from cognarium.experiments.rps.players import AGENTS, BOTS, NAMES
from cognarium.experiments.rps.settings import RpsSettings
from cognarium_kernels.rps.replays import replay_scores

LEARNERS = tuple(name for name, kind in AGENTS.items() if not kind.model_based)


class BetaCurves(NamedTuple):
    """What the Beta tab draws for one beta."""

    chart: Chart
    caption: str
    bots: tuple[str, ...]  # all that the data hold
    bot: str | None  # the one shown, or None for all


def learners_scores(moves: Numbers, settings: RpsSettings) -> dict[str, Numbers]:
    """Each learner's (game, block) sums, as a replay with these settings would give them."""
    rules = rules_for(settings.model_copy(update={"bot": next(iter(BOTS))}))  # any will do
    return {name: replay_scores(built_in_rule(name, settings), moves, rules) for name in LEARNERS}


def own_agents_scores(
    moves: Numbers, settings: RpsSettings, consent: FileConsent
) -> tuple[dict[str, Numbers], str]:
    """The sums of a built agent at the beta of `settings`, by its name, and a remark on it."""
    if (path := settings.file_of("agent")) is None:
        return {}, ""
    if settings.is_python("agent"):
        return {}, "\nA Python agent is not drawn, since this beta is not its own."
    agent = contestant_in(settings, EXPERIMENT.read_definition("agent", path, consent), AGENT)
    assert agent.rule
    rule = agent.rule._replace(beta=settings.beta)
    looks_ahead = settings.lookahead and not any(table.counts for table in rule.tables)
    scores = after_following(rule, moves, settings.block_rounds, looks_ahead).scores
    name = f"{agent.name} (built)"  # it may bear a learner's name
    return {name: scores}, f"\nIn a run, “{agent.name}” has a beta of {agent.rule.beta:g}."


def beta_curves(settings: RpsSettings, bot: str | None, consent: FileConsent) -> BetaCurves:
    """Over the games against `bot`, or over all if the data have none against it."""
    consent.check("data", settings.data)
    games = games_in(settings.data)
    rounds = min(settings.rounds, *(len(game.moves) for game in games))
    held = {game.bot for game in games}
    bot = bot if bot in held else None
    moves = np.stack([game.moves[:rounds] for game in games if bot in (None, game.bot)])

    lengths = block_lengths(rounds, settings.block_rounds)
    blocks = np.arange(len(lengths)) + 1
    people = over_games(human_rates(moves, settings.block_rounds))
    series = [Series("People", blocks, people.win_rate, INK, "line and points", error=people.se)]
    overall = []
    own, remark = own_agents_scores(moves, settings, consent)
    learners = {NAMES[name]: scores for name, scores in learners_scores(moves, settings).items()}
    for colour, (name, scores) in enumerate((learners | own).items()):
        rates = scores.mean(axis=0) / lengths
        series.append(Series(name, blocks, rates, colour, "line and points"))
        words = f"{name} {np.average(rates, weights=lengths):.2f}"
        overall.append(words.replace(" ", "\N{NO-BREAK SPACE}"))

    against = f"“{NAMES[bot]}”" if bot else "all bots"
    count = count_of(len(moves), "recorded game")
    chart = Chart(
        f"Replay of {count} against {against} (bars: standard error)",
        f"Block of {settings.block_rounds} rounds",
        "Win rate",
        tuple(series),
        (CHANCE,),
        x_range=(0.5, 1.04 * len(blocks) + 0.5),  # with room for the reference's label
        y_range=(0, 1),
    )
    fault = ", with look-ahead" if settings.lookahead else ""
    caption = (
        f"At beta {settings.beta:g}{fault}, the win rates over {rounds:,} rounds are:\n"
        f"{', '.join(overall)}{remark}"
    )
    return BetaCurves(chart, caption, tuple(name for name in BOTS if name in held), bot)
