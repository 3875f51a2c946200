"""The order of a round, in free play and in replay."""

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.chance import roulette
from cognarium_kernels.compiling import kernel, pasted, subroutine
from cognarium_kernels.records import Record, Records
from cognarium_kernels.rps.adaptive import adapts, anticipate, count_opponent, counter_move
from cognarium_kernels.rps.agents import find_rows, learn, start_afresh, weigh_moves
from cognarium_kernels.rps.bots import favoured_move, move_in_grid, noisy_move
from cognarium_kernels.rps.history import own_outcome, plus
from cognarium_kernels.rps.state import (
    GRID,
    LAPSE,
    LOSS,
    MISSING,
    OUTCOME_OF,
    SEATED_AGENT,
    WIN,
    Agent,
    RpsRules,
    Seat,
)


@subroutine
def apply_bots_rule(counts: NDArray[np.int32], game: Records, now: int, rules: RpsRules) -> None:
    """An adaptive bot starts with no counts, also when it takes over midway."""
    this = game[now]
    this.rule = rules.bot if now < rules.switch_after else rules.later_bot
    if now == 0 or this.rule != game[now - 1].rule:
        for cell in range(counts.size):
            counts.flat[cell] = 0
    find_favoured(counts, game, now, rules)


@subroutine
def find_favoured(counts: NDArray[np.int32], game: Records, now: int, rules: RpsRules) -> None:
    this = game[now]
    for move in range(3):
        this.bot_counts[move] = 0
    if adapts(this.rule):
        anticipate(counts, game, now)
    elif this.rule == GRID:
        this.favoured = move_in_grid(rules.grid_context, rules.grid_origin, rules.grid, game, now)
    elif this.rule == SEATED_AGENT:
        this.favoured = MISSING
    else:
        this.favoured = favoured_move(this.rule, game, now)


@subroutine
def move_bot(this: Record, workings: Record, rules: RpsRules, rng: np.random.Generator) -> None:
    if adapts(this.rule):
        this.bot = counter_move(this, rng)
    else:
        this.bot = noisy_move(this.favoured, rules.favoured_probability, workings, rng)


@subroutine
def draw_move(this: Record, rng: np.random.Generator) -> None:
    this.draw = rng.random()
    this.own = roulette(this.probabilities, this.draw)


@pasted
def close_round(agent: Agent, this: Record, workings: Record, rules: RpsRules) -> None:
    this.score = OUTCOME_OF[this.own, this.bot] == WIN
    learn(agent, this, workings, rules)


@subroutine
def answer_from_seat(
    seat: Seat, against: Record, now: int, rules: RpsRules, rng: np.random.Generator
) -> None:
    """An agent in the bot's seat plays the round. Once a later bot has taken over, it looks on."""
    this, workings = seat.game[now], seat.latest[0]
    find_rows(seat.agent, seat.game, now)
    weigh_moves(seat.agent, this, workings, None)
    if against.rule == SEATED_AGENT:
        draw_move(this, rng)
        against.bot = this.own
    this.own, this.bot = against.bot, against.own
    this.rule, this.favoured = SEATED_AGENT, MISSING
    close_round(seat.agent, this, workings, rules)


@pasted
def play_round(
    seat: Seat, bots_seat: Seat, now: int, rules: RpsRules, rng: np.random.Generator
) -> None:
    """Free play is our addition: the site's agents only follow people's games."""
    this, workings = seat.game[now], seat.latest[0]
    weigh_moves(seat.agent, this, workings, None)
    draw_move(this, rng)
    if this.rule != SEATED_AGENT:
        move_bot(this, workings, rules, rng)
    if rules.bot == SEATED_AGENT:
        answer_from_seat(bots_seat, this, now, rules, rng)
    close_round(seat.agent, this, workings, rules)


@pasted
def chance_of(outcome: int, this: Record) -> float:
    """Where the opponent made no move there is nothing to beat, so every agent is at chance."""
    return float(this.probabilities[plus(this.bot, outcome)]) if this.bot >= 0 else 1 / 3


@pasted
def replay_round(
    agent: Agent, this: Record, workings: Record, rules: RpsRules, kept: Records | None
) -> None:
    """The agent learns from the person's move in `this` (the site, "Model Details").

    The site then samples a move. We score the exact chance of beating the bot's.
    """
    # The authors' code learns first, and so sees the result that it is scored on.
    if rules.lookahead:
        learn(agent, this, workings, rules)
    weigh_moves(agent, this, workings, kept)
    this.score = chance_of(WIN, this)
    if not rules.lookahead:
        learn(agent, this, workings, rules)


@subroutine
def open_workings(agent: Agent, workings: Record, rules: RpsRules) -> None:
    for table in range(len(agent.rules)):
        workings.table_forgetting[table] = agent.rules[table].forgetting
        for outcome in range(3):
            workings.table_credits[table, outcome] = agent.rules[table].credits[outcome]
        for row in range(agent.tables.shape[1]):
            for column in range(3):
                workings.tables_before[table, row, column] = agent.tables[table, row, column]
    for part in range(3):
        workings.bot_cell[part] = MISSING
    workings.bot_draw = 0.0
    workings.beta, workings.lapse, workings.forgetting = agent.beta, agent.lapse, agent.forgetting
    workings.favoured_probability = rules.favoured_probability
    workings.lookahead = rules.lookahead


@subroutine
def tally(tallies: NDArray[np.int64], game: Records, now: int) -> None:
    this, outcome = game[now], own_outcome(game, now)
    if outcome != MISSING:
        tallies[outcome] += 1
    tallies[LAPSE] += this.favoured != MISSING and this.bot != this.favoured


@kernel
def play(
    seat: Seat,
    bots_seat: Seat,
    bot_counts: NDArray[np.int32],
    losses: NDArray[np.float64],
    tallies: NDArray[np.int64],
    recorded: NDArray[np.int8],
    rules: RpsRules,
    start: int,
    stop: int,
    rng: np.random.Generator,
) -> None:
    """Play rounds `start` to `stop` - 1, counted across games.

    `losses` is (game): the agent's, summed as its scores are. `recorded` is (game, round, person or
    bot); with no games in it, play is free. Each seat is left with the workings of the last round
    played. `bots_seat` is used only if the bot is SEATED_AGENT. An agent with no tables plays by
    the probabilities that the caller has put in its record of the round.
    """
    agent, game, workings = seat.agent, seat.game, seat.latest[0]
    # Counting spares two divisions in each round.
    number, now = divmod(start, len(game))
    block, in_block = divmod(now, rules.block_rounds)
    for time in range(start, stop):
        if now == 0:
            start_afresh(agent)
            start_afresh(bots_seat.agent)
        # Nobody can see the workings of an earlier round, and copying the tables takes time.
        if time == stop - 1:
            open_workings(agent, workings, rules)
            open_workings(bots_seat.agent, bots_seat.latest[0], rules)
        this = game[now]
        apply_bots_rule(bot_counts, game, now, rules)
        find_rows(agent, game, now)
        if len(recorded) > 0:
            this.own, this.bot = recorded[number, now, 0], recorded[number, now, 1]
            replay_round(agent, this, workings, rules, None)
            losses[number] += chance_of(LOSS, this)
        else:
            play_round(seat, bots_seat, now, rules, rng)
            losses[number] += OUTCOME_OF[this.own, this.bot] == LOSS
        count_opponent(bot_counts, game, now, workings)
        tally(tallies, game, now)
        seat.scores[number, block] += this.score
        if rules.bot == SEATED_AGENT:
            bots_seat.scores[number, block] += bots_seat.game[now].score
        now, in_block = now + 1, in_block + 1
        if now == len(game):
            number, now, block, in_block = number + 1, 0, 0, 0
        elif in_block == rules.block_rounds:
            block, in_block = block + 1, 0


@kernel
def play_against_record(
    seat: Seat, rules: RpsRules, start: int, stop: int, rng: np.random.Generator
) -> None:
    """Free play in one game, against the moves that the caller has put in its rounds."""
    if start == 0:
        start_afresh(seat.agent)
    for now in range(start, stop):
        this, workings = seat.game[now], seat.latest[0]
        find_rows(seat.agent, seat.game, now)
        weigh_moves(seat.agent, this, workings, None)
        draw_move(this, rng)
        close_round(seat.agent, this, workings, rules)
