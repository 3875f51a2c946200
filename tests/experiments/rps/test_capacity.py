"""The verdict on whether an agent can represent a bot, against a search that shares no code."""

import itertools

import numpy as np
import pytest

from cognarium.core.model import Focus
from cognarium.experiments.rps.definitions.built import COUNTS, BuiltAgent, BuiltBot, BuiltTable
from cognarium.experiments.rps.definitions.cues import CUES, ORIGINS
from cognarium.experiments.rps.definitions.originals import built_agent, built_bot
from cognarium.experiments.rps.inspect.contestant import AGENT
from cognarium.experiments.rps.inspect.verdict import verdict
from cognarium.experiments.rps.players import AGENTS, STABLE_BOTS
from tests.experiments.rps.own_players import move_asked_for, row_and_origin, saved
from tests.experiments.runs import build

PASTS = list(itertools.product(itertools.product(range(3), repeat=2), repeat=2))
BOTH = ("own", "opponent")
# Paper if either player has just played rock, and otherwise scissors.
EITHER_ROCK = BuiltBot("Either rock", BOTH, "none", (1, 1, 1, 1, 2, 2, 1, 2, 2))


def search(agent, bot):
    """A perceptron. It ends with cells that answer every situation, or else goes in circles."""
    cells, gaps = {}, set()
    for past in PASTS:
        if (move := move_asked_for(bot, [each[::-1] for each in past])) is None:
            continue
        read = [row_and_origin(table.context, table.origin, past) for table in agent.tables]
        winning, *others = (
            tuple(
                cells.setdefault((at, row, (move + step - origin) % 3), len(cells))
                for at, (row, origin) in enumerate(read)
            )
            for step in (1, 2, 0)
        )
        gaps |= {(winning, other) for other in others}
    one_hot = np.eye(len(cells), dtype=int)
    gaps = np.array([one_hot[[*one]].sum(0) - one_hot[[*other]].sum(0) for one, other in gaps])
    contents, met = np.zeros(len(cells), int), set()
    while (wrong := gaps @ contents <= 0).any():
        if contents.tobytes() in met:
            return False
        met.add(contents.tobytes())
        contents += gaps[wrong].sum(axis=0)
    return True


def seen_of(agent, bot, folder):
    names = {
        seat: it if isinstance(it, str) else saved(it, folder, seat)
        for seat, it in (("agent", agent), ("bot", bot))
    }
    return build("rps", **names, games=1).inspect(Focus(AGENT))


def can(agent, bot, folder):
    answer = (seen := seen_of(agent, bot, folder)).comparison.capacity.can_represent
    assert verdict(seen)[0] == f"The agent {'can' if answer else 'cannot'} represent this bot"
    return answer


def random_agent(rng, most_cues):
    def table():
        cues = rng.choice(list(CUES), rng.integers(most_cues + 1), replace=False)
        return BuiltTable(tuple(cues.tolist()), str(rng.choice(ORIGINS)))

    return BuiltAgent("Random", tuple(table() for _ in range(rng.integers(1, 4))))


def random_bot(rng):
    cues = tuple(rng.choice(list(CUES), rng.integers(1, 3), replace=False).tolist())
    answers = [(0, 0, 0, 1, 2, None)[rng.integers(6)] for _ in range(3 ** len(cues) - 1)]
    return BuiltBot("Random", cues, str(rng.choice(ORIGINS)), (0, *answers))


@pytest.mark.parametrize("bot", STABLE_BOTS)
def test_the_verdict_on_a_built_agent_against_a_stable_bot(bot, tmp_path):
    rng = np.random.default_rng(1)
    agents = [random_agent(rng, most_cues) for most_cues in (0, 1, 2, 4) * 3]
    agents += [BuiltAgent("One", (BuiltTable((cue,), it),)) for cue in CUES for it in ORIGINS]
    agents.append(built_agent("mb_dual"))
    found = [search(agent, built_bot(bot)) for agent in agents]
    assert [can(agent, bot, tmp_path) for agent in agents] == found
    assert set(found) == {True, False}


def test_the_verdict_on_any_agent_against_a_built_bot(tmp_path):
    rng, by_sum = np.random.default_rng(1), 0
    for name in [*AGENTS, *[None] * 50]:
        agent, bot = built_agent(name) if name else random_agent(rng, 1), random_bot(rng)
        capacity = seen_of(name or agent, bot, tmp_path).comparison.capacity
        assert capacity.can_represent == search(agent, bot), (agent, bot)
        by_sum += capacity.needs_the_sum
    assert by_sum > 0


def test_two_tables_together_can_hold_a_rule_that_neither_can(tmp_path):
    assert not any(can(agent, EITHER_ROCK, tmp_path) for agent in ("rl_self", "rl_opponent"))
    assert verdict(seen_of("rl_disjunctive", EITHER_ROCK, tmp_path)) == (
        "The agent can represent this bot",
        "The rule depends on both last moves. No one table can hold it, but their sum can.",
    )


@pytest.mark.parametrize("third", [("outcome", "opponent"), ("own_step", "own")])
def test_tables_can_follow_an_adaptive_bot_only_if_they_hold_all_that_it_may_learn(third, tmp_path):
    # Bot 10 may come to answer each of the agent's last moves with any move.
    kinds = [((), "none"), ((), "own"), ((third[0],), third[1])]
    agent = BuiltAgent("Three", tuple(BuiltTable(*kind) for kind in kinds))
    rules = (
        BuiltBot("", ("opponent",), "none", it) for it in itertools.product(range(3), repeat=3)
    )
    assert can(agent, "opponent_prev_move", tmp_path) == all(search(agent, it) for it in rules)


def test_credits_that_cannot_teach_the_rule_are_named(tmp_path):
    def why(**table):
        agent = BuiltAgent("Mine", (BuiltTable(("opponent",), **table),))
        return " ".join(verdict(seen_of(agent, "prev_move_positive", tmp_path)))

    assert why(win=1, tie=1, loss=1).endswith("so it may never learn that.")
    for blank in (why(win=0, loss=0), why(kind=COUNTS, win=1, tie=1, loss=1)):
        assert blank.startswith("The agent cannot")
        assert blank.endswith("but the agent's credits give every move the same value.")


@pytest.mark.parametrize(("bot", "why"), [("rl_self", "learns too"), (BuiltBot("Dice"), "no move")])
def test_there_is_no_verdict_without_a_rule(bot, why, tmp_path):
    seen = seen_of("rl_combined", bot, tmp_path)
    assert seen.comparison.capacity.can_represent is None
    assert why in verdict(seen)[1]
