import dataclasses

from hypothesis import given, settings

from cognarium.experiments.rps.definitions.built import BuiltAgent, BuiltBot, BuiltTable
from cognarium.experiments.rps.definitions.originals import built_agent, built_bot
from cognarium.experiments.rps.definitions.parameters import parameters_of, with_parameters
from cognarium.experiments.rps.definitions.sentences import sentences_of, summary_of
from tests.experiments.rps.definitions.players import agents, bots


def test_an_agent_is_read_back():
    tables = (
        BuiltTable(("outcome", "own_step", "opponent"), "own", forgetting=0.07),
        BuiltTable(win=1, tie=1, loss=1, forgetting=1),
        *built_agent("mb_opponent").tables,
    )
    assert sentences_of(BuiltAgent("A", tables, beta=0.5, lapse=0.2)) == [
        "Depending on its own last result, last step and the opponent's last move, it credits each "
        "step from its own last move with 3 for a win, 0 for a tie and −1 for a loss, and forgets "
        "7% each round.",
        "It also credits each move with 1 whatever the result, which makes a habit, and remembers "
        "only the last round.",
        "It also counts the steps from its own last move to the opponent's next, starting at 1, "
        "expects 3 for a win, 0 for a tie and −1 for a loss, and never forgets.",
        "It adds up its 3 tables and prefers moves of higher value, with a beta of 0.5, and lapses "
        "into random play in 20% of rounds.",
    ]


def test_averages_and_biases_are_read_back():
    tables = (
        BuiltTable(kind="averages", rate=0.25),
        BuiltTable(origin="own", kind="fixed", up=-1.5),
    )
    assert sentences_of(BuiltAgent("A", tables))[:2] == [
        "It moves its value for each move 25% of the way to 3 for a win, 0 for a tie and −1 for a "
        "loss, and never forgets.",
        "It also has a fixed bias of 0 for staying, −1.5 for a step up and 0 for a step down, "
        "counted from its own last move.",
    ]


def test_a_bot_is_read_back():
    assert sentences_of(built_bot("opponent_prev_move_nil")) == [
        "It copies the opponent's last move, whatever has happened."
    ]
    assert sentences_of(BuiltBot("B", ("own", "outcome"), "none", (2, 2, *[None] * 6, 0))) == [
        "It looks at its own last move and last result.",
        "It plays scissors if it played rock and tied or if it played rock and won.",
        "It plays rock if it played scissors and lost.",
        "Otherwise it plays at random.",
    ]


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(agents())
def test_every_number_changes_the_sentences(agent):
    assert summary_of(agent).endswith(".")
    for parameter in parameters_of(agent):
        other = with_parameters(agent, {parameter.name: 0.3 if parameter.default > 0.5 else 0.7})
        assert sentences_of(other) != sentences_of(agent)


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(bots())
def test_every_answer_changes_the_sentences(bot):
    assert summary_of(bot).endswith(".")
    for row, answer in enumerate(bot.answers):
        answers = (*bot.answers[:row], 1 if answer == 0 else 0, *bot.answers[row + 1 :])
        assert sentences_of(dataclasses.replace(bot, answers=answers)) != sentences_of(bot)
