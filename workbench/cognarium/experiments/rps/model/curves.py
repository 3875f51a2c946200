"""The charts of one agent against one bot."""

import math
from collections.abc import Sequence

import numpy as np

from cognarium.core.charts import INK, Chart, Marks, Numbers, Reference, Series, TimeScale
from cognarium.core.people.surprises import surprise_chart
from cognarium.experiments.rps.data.win_rates import (
    CHANCE_RATE,
    PUBLISHED_BLOCK_ROUNDS,
    Curve,
    published_people,
)
from cognarium.experiments.rps.definitions.cues import MOVES
from cognarium.experiments.rps.settings import RpsSettings
from cognarium_kernels.records import Records

CHANCE = Reference("Chance", CHANCE_RATE)
MOST_POINTS = 120
SIDES = {"Agent": 0, "Bot": 2}  # the colour of each


def curve_series(label: str, curve: Curve, colour: int, block_ratio: float = 1) -> Series:
    """`block_ratio` is the size of the curve's blocks over the size of the axis's."""
    x = (np.arange(len(curve.n)) + 0.5) * block_ratio + 0.5
    label = f"{label} (n = {int(curve.n.max()):,})"
    return Series(label, x, curve.win_rate, colour, "line and points", error=curve.se)


def switch_marks(settings: RpsSettings) -> Marks | None:
    at = settings.first_bots_rounds / settings.block_rounds + 0.5
    return Marks("Bot switches rule", (at,)) if settings.switches else None


def win_rate_chart(
    settings: RpsSettings,
    game: int,
    this_game: Numbers | None,
    means: Sequence[Curve],
    people: Curve | None,
) -> Chart:
    """`means` has the agent's, and then that of an agent in the bot's seat, if there is one.

    `people` are those being replayed. In free play the published ones stand in, if any met the bot.
    """
    series = []
    if people is not None:
        series = [
            curve_series("These people" if settings.player is None else "This person", people, INK)
        ]
    elif settings.bot in published_people():
        ratio = PUBLISHED_BLOCK_ROUNDS / settings.block_rounds
        label, people = "People", published_people()[settings.bot]
        if settings.switches:
            # No person met a switch, so their curve ends where the first bot's rounds do.
            blocks = settings.first_bots_rounds // PUBLISHED_BLOCK_ROUNDS
            label, people = "People, first bot", Curve(*(column[:blocks] for column in people))
        series = [curve_series(label, people, INK, ratio)] if len(people.n) else []
    for (side, colour), mean in zip(SIDES.items(), means, strict=False):
        if mean.n.max() > 0:
            series.append(curve_series(f"{side}, mean of games", mean, colour))
    if this_game is not None:
        x = np.arange(len(this_game)) + 1
        series.append(Series("Agent, this game", x, this_game, 1, "line and points", dash=1))
    # Block k is drawn at k, so the game begins at a half.
    scale = TimeScale(settings.block_rounds, game * settings.rounds - settings.block_rounds / 2)
    return Chart(
        "Win rate by block (bars: standard error)",
        f"Block of {settings.block_rounds} rounds",
        "Win rate",
        tuple(series),
        (CHANCE,),
        switch_marks(settings),
        x_range=(0.5, settings.blocks + 0.5),
        y_range=(0, 1),
        time_scale=None if this_game is None else scale,
    )


def first_blocks(games: int, blocks: int) -> Numbers:
    """Where each stretch of the run starts, in blocks counted across games.

    A stretch is part of one game or some whole games, since each game's learning starts afresh.
    """
    if 2 * games > MOST_POINTS:
        return np.arange(0, games, math.ceil(games / MOST_POINTS)) * blocks
    within = np.arange(0, blocks, math.ceil(blocks / (MOST_POINTS // games)))
    return (np.arange(games)[:, None] * blocks + within).ravel()


def whole_run_chart(settings: RpsSettings, wins: Numbers, time: int) -> Chart:
    """`wins` is (game, block), and holds nothing for the rounds to come."""
    firsts = first_blocks(*wins.shape)
    game, block = np.divmod(firsts, settings.blocks)
    starts = game * settings.rounds + block * settings.block_rounds
    edges = np.append(starts[starts < time], time)
    rates = np.add.reduceat(wins.ravel(), firsts)[: len(edges) - 1] / np.diff(edges)
    scale = TimeScale(settings.rounds if len(wins) > 1 else 1)
    heights = np.append(rates, rates[-1] if time else np.nan)
    return Chart(
        "Win rate over the whole run",
        "Games played" if len(wins) > 1 else "Rounds played",
        "Win rate",
        (Series("Agent", scale.x_at(edges), heights, 0, "steps"),),
        (CHANCE,),
        x_range=(0, scale.x_at(len(wins) * settings.rounds)),
        y_range=(0, 1),
        time_scale=scale,
    )


def persons_chart(settings: RpsSettings, game: int, rounds: Records) -> Chart:
    """One person's game so far, with the moves that surprised the agent."""
    given = rounds["probabilities"][np.arange(len(rounds)), rounds["own"]]
    chances, scale = (
        np.where(rounds["own"] >= 0, given, np.nan),
        TimeScale(1, game * settings.rounds),
    )
    return surprise_chart(chances, settings.rounds, len(MOVES), "Round", scale)
