"""The model and the data in words, with a study's own settings, to open its methods paragraph."""

from collections.abc import Iterator

import numpy as np

from cognarium.core.analysis.methods_text import StatedSettings
from cognarium.core.base.values import count_of, format_value, listed
from cognarium.experiments.rps.analysis.conditions import (
    LEARNER,
    OWN,
    PREDICTOR,
    Condition,
    conditions_of,
    grouped,
    kind_of,
)
from cognarium.experiments.rps.analysis.fits import HIGHEST_BETA
from cognarium.experiments.rps.analysis.own_players import own_sentences
from cognarium.experiments.rps.data.dropped import Exclusions, exclusions_of
from cognarium.experiments.rps.data.win_rates import (
    PUBLISHED_BLOCK_ROUNDS,
    human_rates,
    over_games,
    published_people,
)
from cognarium.experiments.rps.paper import AUTHORS, PROGRAM
from cognarium.experiments.rps.players import AGENTS, BOTS, RECORDED
from cognarium.experiments.rps.settings import DEFAULT_BETA, NO_SWITCH, PAPER_ROUNDS, RpsSettings

KINDS = {
    LEARNER: "A learner summed the points that each move had earned in each context.",
    PREDICTOR: "A predictor counted the bot's steps, and valued each move by its expected points.",
}


def is_public(games: Condition) -> bool:
    """Whether these are Brockbank and Vul's people. Even the fetched file may hold a user's own."""
    if (theirs := published_people().get(games.settings.bot)) is None:
        return False
    blocks = min(games.settings.rounds, PAPER_ROUNDS) // PUBLISHED_BLOCK_ROUNDS
    ours = over_games(human_rates(games.moves, PUBLISHED_BLOCK_ROUNDS))
    same = np.allclose(ours.win_rate[:blocks], theirs.win_rate[:blocks], rtol=0, atol=1e-6)
    # Games shorter than a block have no curve to compare, and a count alone proves little.
    has_evidence = blocks > 0 or games.settings.data is None
    return bool(same and has_evidence and len(games.moves) == theirs.n.max())


def exclusion_sentence(dropped: Exclusions | None, public: bool) -> str:
    """Without the numbers, the public games are still known to have met the authors' rules."""
    unfinished = f"ended before round {PAPER_ROUNDS}"
    repeated = "followed the same student's first finished game"
    if dropped:
        return (
            f"Of the {sum(dropped):,} games in those data, we excluded {dropped.unfinished:,} that "
            f"{unfinished} and {dropped.repeated:,} that {repeated}."
        )
    if public:
        return f"Those data exclude each game that {unfinished} or {repeated}."
    return "The runs record no exclusions from that file."


def people_sentences(stated: StatedSettings) -> Iterator[str]:
    replays = [each for each in conditions_of(stated.data) if each.settings.replays]
    setting, files = RpsSettings.declared()["data"], stated.levels("data")
    for levels, members in grouped(replays, ["data"]):
        by_bot = [games for _, (games, *_) in grouped(members, ["bot"])]
        ids = [player for games in by_bot for player in games.players]
        people = count_of(len(set(ids)), "person")
        whose = (
            f"one game each of {people}"
            if len(set(ids)) == len(ids)
            else f"{len(ids):,} games of {people}"
        )
        name = setting.words(levels["data"], files)
        source = file = f"the file {name}" if levels["data"] else "an imported file"
        if public := all(map(is_public, by_bot)):
            source = "the public data (CC0) of Brockbank and Vul (2024), played against their bots"
            source += f", in {file}" if len(files) > 1 and levels["data"] else ""
        yield f"We replayed {whose}, from {source}."
        yield exclusion_sentence(exclusions_of(by_bot[0].runs[0]), public)


def replay_sentences(stated: StatedSettings) -> Iterator[str]:
    yield from people_sentences(stated)
    yield (
        "In a replay an agent learned from the person's recorded moves, and scored its probability "
        "of the winning move. Nothing in a replay is random, so a person is the unit, and repeats "
        "add nothing. A person's timeout counted as a loss, and a void round was left out."
    )
    if RECORDED in stated.levels("bot"):
        yield "Where the opponent made no move, an agent learned nothing and scored a third."
    yield stated.either(
        "lookahead",
        "An agent learned from each round before it chose in it, as in the source's code.",
        "An agent learned only from earlier rounds.",
    )
    if AGENTS.keys() & set(stated.data.study.levels("agent")):
        yield (
            "For the fits, beta was fitted to each person's played rounds by maximum likelihood, "
            f"between 0 and {HIGHEST_BETA:g}, and agents were ranked by their summed BIC."
        )


def agent_sentences(stated: StatedSettings) -> Iterator[str]:
    agents, bots = (list(map(str, stated.data.study.levels(seat))) for seat in ("agent", "bot"))
    kinds = {kind_of(agent) for agent in (*agents, *(bot for bot in bots if bot in AGENTS))}
    if kinds == {OWN}:
        yield f"The games of rock-paper-scissors had {stated['rounds']} rounds."
        return
    yield f"The {'built-in ' * (OWN in kinds)}agents are those of {AUTHORS} ({PROGRAM})."
    yield (
        f"They played rock-paper-scissors in games of {stated['rounds']} rounds, with "
        f"{stated['win_points']} points for a win, {stated['tie_points']} for a tie and "
        f"{stated['loss_points']} for a loss."
    )
    yield from (words for kind, words in KINDS.items() if kind in kinds)
    is_mirrored = stated.data.study.entrants and stated.is_always("bot_beta", None)
    if has_own_beta := any(bot in AGENTS for bot in bots) and not is_mirrored:
        betas = [
            format_value(DEFAULT_BETA if it is None else it) for it in stated.levels("bot_beta")
        ]
        yield f"In the bot's seat, they chose by softmax with beta {listed(betas, 'or')}."
    if any(agent in AGENTS for agent in agents):
        each = "In the agent's seat, each" if has_own_beta else "Each"
        beta = stated["beta"]
        yield f"{each} chose by softmax with beta {beta}, and began a game with empty tables."


def free_play_sentences(stated: StatedSettings) -> Iterator[str]:
    study = stated.data.study
    opponents = {
        "a live bot that followed the rules of Brockbank and Vul (2024)"
        if bot in BOTS
        else "the player in the bot's seat"
        for bot in study.levels("bot")
    }
    yield (
        f"In each run of free play an agent sampled its own moves in {stated['games']} games, "
        f"against {listed(sorted(opponents), 'or')}."
    )
    if study.entrants:
        yield (
            "In the tournament each entrant met every other in both seats. Its score was its win "
            "rate minus its loss rate, averaged over its opponents, with Welch's 95% interval "
            "over games. Games against itself did not count."
        )


def method(stated: StatedSettings) -> Iterator[str]:
    yield from agent_sentences(stated)
    yield from own_sentences(stated.data)
    modes = stated.levels("mode")
    if "free" in modes:
        yield from free_play_sentences(stated)
    if "replay" in modes:
        yield from replay_sentences(stated)
    else:
        stated.leave_out("lookahead")
    for name in ("player", "player_game"):
        if stated.is_always(name, None):
            stated.leave_out(name)
    if stated.is_always("later_bot", NO_SWITCH):
        stated.leave_out("later_bot")
    elif stated.matters("switch_after") and stated.is_always("switch_after", None):
        yield "The bot switched halfway through each game."
    yield (
        f"Win rates were averaged within each game and block of {stated['block_rounds']} rounds, "
        "and then over games."
    )
