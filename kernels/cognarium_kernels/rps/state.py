"""The codes and arrays that hold a series of games. Kernels overwrite the arrays in place."""

from enum import IntEnum, IntFlag
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.records import Records, record, table

ROCK, PAPER, SCISSORS = range(3)
# In place of a recorded move: time ran out and the other side won, or the round had no outcome.
TIMEOUT, VOID = -1, -2
# A move, outcome, step or context that does not exist.
MISSING = -3

# An outcome is (own move - other move) % 3, and a step is (new move - old move) % 3.
TIE, WIN, LOSS = range(3)
# A round's outcome for the agent's side, by (own, bot). VOID and TIMEOUT count from the end.
OUTCOME_OF = np.array(
    [[*((own - bot) % 3 for bot in range(3)), MISSING, WIN] for own in range(3)]
    + [[MISSING] * 5, [LOSS, LOSS, LOSS, MISSING, MISSING]]
)

MOST_TABLES = 8
MOST_ROWS = 81  # one for each situation
# The room that the built-in players need, which is all that their run files hold.
BUILT_IN_TABLES, BUILT_IN_ROWS = 3, 9

# No rule or context looks further back than two rounds, so four moves make a situation.
OWN_BEFORE, BOT_BEFORE, OWN_LAST, BOT_LAST = range(4)
SITUATION_SHAPE = (3, 3, 3, 3)


class Bot(IntEnum):
    """The names are those of the public data's `bot_strategy`, and run files hold the numbers."""

    prev_move_positive = 0
    prev_move_negative = 1
    opponent_prev_move_positive = 2
    opponent_prev_move_nil = 3
    win_nil_lose_positive = 4
    win_positive_lose_negative = 5
    outcome_transition_dual_dependency = 6
    opponent_transitions = 7
    opponent_courn_transitions = 8
    opponent_prev_move = 9
    bot_prev_move = 10
    opponent_outcome_transitions = 11
    opponent_bot_prev_move = 12
    opponent_prev_two_moves = 13
    opponent_outcome_prev_transition_dual = 14


# In place of a `Bot`: a built bot's grid, or an agent in the bot's seat.
GRID, SEATED_AGENT = len(Bot), len(Bot) + 1


class Context(IntFlag):
    """The cues, from the rounds just gone, that choose the row of a table.

    "Own" is the agent's side. Each cue has three levels, which are the digits of the row's number,
    and the first cue here is the most significant.
    """

    SINGLE = 0
    OWN_MOVE_BEFORE = 1
    OWN_MOVE = 2
    BOT_MOVE = 4
    OWN_OUTCOME = 8  # only of a round in which both moved
    BOT_OUTCOME = 16  # a win after a timeout
    OWN_STEP = 32
    BOT_STEP = 64

    BOTH_MOVES = OWN_MOVE | BOT_MOVE
    OWN_TWO_MOVES = OWN_MOVE_BEFORE | OWN_MOVE
    OWN_OUTCOME_AND_STEP = OWN_OUTCOME | OWN_STEP
    BOT_OUTCOME_AND_STEP = BOT_OUTCOME | BOT_STEP

    @property
    def rows(self) -> int:
        return int(3 ** len(self))


class Origin(IntEnum):
    """The move from which a table counts steps. Steps from rock are plain moves."""

    ROCK = 0
    OWN_MOVE = 1
    BOT_MOVE = 2


class Learning(IntEnum):
    """What a round does to the row of a table."""

    SUMS = 0  # adds the credit to the column that the agent played
    COUNTS = 1  # adds 1 to the column that the bot played
    AVERAGES = 2  # moves the column that the agent played toward the credit: a delta rule
    FIXED = 3  # nothing: the columns hold a bias


ROUND = record(
    own="i1",  # the agent's move; in replay, the person's
    bot="i1",
    rule="i1",  # the `Bot` that played this round, or GRID or SEATED_AGENT
    favoured="i1",  # by the bot's rule, or MISSING if that singles out no move
    bot_counts=("i4", 3),  # an adaptive bot's count for each move that the agent might play
    rows=("i1", MOST_TABLES),  # the row read in each of the agent's tables, or MISSING
    origins=("i1", MOST_TABLES),  # the move from which each table counts steps, or MISSING
    values=("f8", 3),
    probabilities=("f8", 3),
    draw="f8",  # in free play, the random number that chose the move
    credit="f8",  # the game's points for the move
    score="f8",  # 1 or 0 for a win or not; in replay, the agent's chance of a win
)

# How the latest round was worked out. Only the inspector reads this, so one round is kept.
WORKINGS = record(
    tables_before=("f8", (MOST_TABLES, MOST_ROWS, 3)),  # before the round was learned
    parts=("f8", (MOST_TABLES, 3)),  # what each table added to each move's value
    weights=("f8", 3),  # softmax's terms, of which the largest is 1
    columns=("i1", MOST_TABLES),  # the column that learned in each table, or MISSING
    bot_cell=("i1", 3),  # an adaptive bot's row, origin and the column counted, or MISSING
    bot_draw="f8",  # the random number that kept a live stable bot to its rule, or did not
    # These settings may have changed since.
    beta="f8",
    forgetting="f8",
    favoured_probability="f8",
    lookahead="?",
    lapse="f8",
    table_credits=("f8", (MOST_TABLES, 3)),
    table_forgetting=("f8", MOST_TABLES),
)
ROW, ORIGIN, COLUMN = range(3)

# Tallies over the whole run: the agent's side's TIE, WIN and LOSS, and the bot's lapses.
LAPSE = 3


class RpsRules(NamedTuple):
    """The settings of a series of games, as the kernels take them."""

    bot: int
    later_bot: int
    switch_after: int  # rounds; the later bot plays the rest of each game
    favoured_probability: float
    lookahead: bool
    points: tuple[float, float, float]  # by outcome
    block_rounds: int
    # A built bot: what it looks at, and for each row its step from the origin, or MISSING.
    grid_context: int
    grid_origin: int
    grid: NDArray[np.int8]


class TableKind(NamedTuple):
    """What chooses a table's row, and the move from which its columns count steps."""

    context: Context
    origin: Origin = Origin.ROCK


# A bot is adaptive if it has a table here, and otherwise stable. Its "opponent" is the agent's
# side, which contexts and origins call "own".
ADAPTIVE_TABLES = {
    Bot.opponent_transitions: TableKind(Context.SINGLE, Origin.OWN_MOVE),
    Bot.opponent_courn_transitions: TableKind(Context.SINGLE, Origin.BOT_MOVE),
    Bot.opponent_prev_move: TableKind(Context.OWN_MOVE),
    Bot.bot_prev_move: TableKind(Context.BOT_MOVE),
    Bot.opponent_outcome_transitions: TableKind(Context.OWN_OUTCOME, Origin.OWN_MOVE),
    Bot.opponent_bot_prev_move: TableKind(Context.BOTH_MOVES),
    Bot.opponent_prev_two_moves: TableKind(Context.OWN_TWO_MOVES),
    Bot.opponent_outcome_prev_transition_dual: TableKind(
        Context.OWN_OUTCOME_AND_STEP, Origin.OWN_MOVE
    ),
}


class BotGrid(NamedTuple):
    """A built bot's rule. Its context and origin call the agent's side "own", as all do."""

    kind: TableKind
    steps: tuple[int, ...]  # for each row; MISSING where it favours no move


class TableRule(NamedTuple):
    """All that defines one of an agent's tables."""

    context: Context
    origin: Origin
    # By outcome: what a table learns from, or the points that a counting table expects. A fixed
    # table has its columns here.
    credits: tuple[float, float, float]
    forgetting: float = 0.0
    learning: Learning = Learning.SUMS
    start: float = 0.0  # what each cell holds as a game begins, and fades towards
    rate: float = 0.0  # the share of the way to the credit that an average moves

    @property
    def counts(self) -> bool:
        return self.learning == Learning.COUNTS

    @property
    def is_fixed(self) -> bool:
        return self.learning == Learning.FIXED

    @property
    def kind(self) -> TableKind:
        return TableKind(self.context, self.origin)


TABLE_RULE = record(
    context="i8",
    origin="i8",
    credits=("f8", 3),
    forgetting="f8",
    learning="i8",
    start="f8",
    rate="f8",
    rows="i8",
)


class AgentRule(NamedTuple):
    """All that defines an agent. One with no tables is played from outside the kernels."""

    tables: tuple[TableRule, ...] = ()
    beta: float = 0.0
    lapse: float = 0.0
    forgetting: float = 0.0  # at least that of any table


class Agent(NamedTuple):
    """An `AgentRule` as the kernels take it, with the agent's memory."""

    rules: Records  # (table): TABLE_RULE
    tables: NDArray[np.float64]  # (table, row, step from the origin): summed credit, or counts
    beta: float
    lapse: float
    forgetting: float
    is_plain: bool  # every table sums credit by move, as the five learners' do


class Seat(NamedTuple):
    """An agent, and the game from its own side: it is "own", even in the bot's seat."""

    agent: Agent
    game: Records  # (round): ROUND, of the game under way
    latest: Records  # (1): WORKINGS
    scores: NDArray[np.float64]  # (game, block), summed


def new_agent(rule: AgentRule, tables: NDArray[np.float64] | None = None) -> Agent:
    """With `tables`, an agent whose numbers have changed keeps its memory."""
    rules = np.array([(*each, each.context.rows) for each in rule.tables], TABLE_RULE)
    if tables is None:
        tables = np.zeros((len(rules), rules["rows"].max(initial=BUILT_IN_ROWS), 3))
    is_plain = not any(each.learning or each.origin for each in rule.tables)
    numbers = float(rule.beta), float(rule.lapse), float(rule.forgetting)
    return Agent(rules, tables, *numbers, is_plain)


def new_seat(rule: AgentRule, rounds: int, games: int, blocks: int) -> Seat:
    return Seat(new_agent(rule), new_game(rounds), new_workings(), np.zeros((games, blocks)))


def new_bot_counts() -> NDArray[np.int32]:
    """An adaptive bot's memory: (row, step)."""
    return np.zeros((BUILT_IN_ROWS, 3), np.int32)


def new_game(rounds: int) -> Records:
    return table(rounds, ROUND)


def new_workings() -> Records:
    return table(1, WORKINGS)


def new_tallies() -> NDArray[np.int64]:
    return np.zeros(LAPSE + 1, np.int64)
