import random
import tomllib

import pytest
from hypothesis import given, settings

from cognarium.core.base.errors import InputError
from cognarium.core.base.toml_lines import read_lined_toml, with_tidy_keys
from cognarium.core.definitions import Definition, MistakesError, definition_from
from cognarium.core.storage.working_file import WorkingFile, stem_for
from cognarium.experiments.rps.definitions.built import BuiltAgent, BuiltBot, BuiltTable
from cognarium.experiments.rps.definitions.originals import built_agent, built_bot
from cognarium.experiments.rps.definitions.parameters import parameters_of, with_parameters
from cognarium.experiments.rps.definitions.reading import (
    agent_parameters,
    bot_parameters,
    read_player,
)
from cognarium.experiments.rps.definitions.writing import toml_of
from tests.experiments.rps.definitions.players import agents, bots
from tests.fuzz.texts import STUDIES, built_player

AGENT = """\
name = "Café habit"
beta = { value = 0.5, fit = [0, 20] }

[[table]]
context = ["outcome", "own_step"]
origin = "own"
loss = -2

[[table]]
kind = "counts"
start = 2
"""
MEANT = BuiltAgent(
    "Café habit",
    (BuiltTable(("outcome", "own_step"), "own", loss=-2), BuiltTable(kind="counts", start=2)),
    beta=0.5,
    fits={"beta": (0, 20)},
)
BOT = """\
name = "Sore loser"
looks_at = ["outcome"]

[rule]
win = "rock"
tie = "random"
loss = "scissors"
"""


def mistakes_in(text):
    with pytest.raises(MistakesError) as caught:
        read_player(text, "a.toml")
    return caught.value.mistakes


def test_files_are_read_with_their_defaults():
    assert read_player(AGENT, "a.toml") == MEANT
    assert (MEANT.lapse, *MEANT.tables[0].numbers.values()) == (0, 3, 0, -2, 0)
    assert read_player(BOT, "b.toml") == BuiltBot("Sore loser", ("outcome",), "none", (None, 0, 2))


def test_the_reference_agents_are_read(shared):
    files = sorted((shared / "reference" / "fitting").glob("*.toml"))
    habit, rich, win_stay = (read_player(file.read_text("utf-8"), file.name) for file in files)
    assert habit.tables == (BuiltTable(("own", "opponent"), win=1, tie=1, loss=1),)
    assert sum(len(table.fits) for table in rich.tables) == 24
    assert (win_stay.lapse, win_stay.fits["lapse"], win_stay.tables[0].forgetting) == (
        0.2,
        (0, 1),
        1,
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "typed",
    [
        AGENT.replace("\n", "  \r\n"),
        AGENT.replace("[[table]]", "  [[ Table ]] # one").replace('"own_step"', '" Own step "'),
        AGENT.replace("loss = -2", 'LOSS = "-2,0"').replace("start = 2", "start = 2.0"),
        AGENT.replace('["outcome", "own_step"]', '[\n"outcome", # why\n"own_step",\n]'),
        AGENT.replace('["outcome", "own_step"]', '"outcome, own_step"'),
        AGENT.replace(
            "beta = { value = 0.5, fit = [0, 20] }", "[beta]\nvalue = 0.5\nfit = [0, 20]"
        ),
        "format_version = 1\n" + AGENT.rstrip(),
    ],
    ids=["windows", "capitals", "numbers", "long list", "one string", "heading", "version"],
)
def test_a_file_as_people_save_it_means_the_same(typed, encoding, tmp_path):
    (path := tmp_path / "a.toml").write_bytes(typed.encode(encoding))
    assert read_player(definition_from(path, "agent").text, path.name) == MEANT


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(agents() | bots())
def test_what_is_written_is_toml_and_reads_back_equal(player):
    assert tomllib.loads(toml_of(player))["name"] == player.name
    assert read_player(toml_of(player), "a.toml") == player


def test_reading_by_statements_agrees_with_reading_the_whole():
    for text in (AGENT, BOT, *(path.read_text("utf-8") for path in STUDIES)):
        read = read_lined_toml(text)
        assert (read.document, read.mistakes) == (with_tidy_keys(tomllib.loads(text)), [])


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("rate = 0.5", 'rate is only for a table with kind = "averages"'),
        ("rock = 1", 'rock is only for a table with kind = "fixed"'),
        ('up = 1\nkind = "fixed"', "this fixed table takes rock, paper and scissors, and not up"),
        ('context = "own"\nkind = "fixed"', "a fixed table has one row, so it takes no context"),
    ],
)
def test_a_key_of_another_kind_of_table_is_a_mistake(lines, cause):
    assert mistakes_in(f'name = "A"\n[[table]]\n{lines}') == [(3, cause)]


def test_every_mistake_is_listed_with_its_line():
    text = """\
name = “Mine”
beta = -1
[[table]]
context = ["own", "oponent"]
forgeting = 0.1
win = 0,5
lapse = 0.1
[[table]
origin = own
tie = { value = 3, fit = [0, 1] }
tie = 2
start = 2
"""
    assert mistakes_in(text) == [
        (1, 'this line has curly quotes; type " instead'),
        (2, "beta must be from 0 to 1000, not -1"),
        (4, "'oponent' is not allowed in context. Did you mean opponent?"),
        (5, "'forgeting' is not a key of a table. Did you mean forgetting?"),
        (6, "this line has a comma or a space in a number; write 0.5 or 28800"),
        (7, "lapse belongs at the top, above the first [[table]]"),
        (8, "this line is not TOML: expected ']]' at the end of an array declaration"),
        (9, "this line has a word without quotes; put text in quotes"),
        (10, "the fit range of tie must hold its value, 3"),
        (11, "tie is given twice"),
        (12, 'start is only for a table with kind = "counts"; sums start at 0'),
    ]


SIX = '["own", "opponent", "outcome", "own_step", "opponent_step", "opponent_outcome"]'


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (AGENT + "[[table]]\n" * 7, 18, "the agent has 9 tables; the limit is 8"),
        (AGENT + f"context = {SIX}", 12, "the limit is 5, which makes 243 rows"),
        (BOT.replace('["outcome"]', SIX), 2, "the limit is 3, which makes 27 situations"),
        (AGENT + "#" * 50_000, 0, "the limit is 50,000"),
        (AGENT.replace("Café", "x" * 60), 1, "the limit is 60"),
        (AGENT.replace("Café", r"\u0000"), 1, "control character"),
        (AGENT.partition("\n")[2], 1, "such as name ="),
        ('name = "x"', 1, "an agent needs a line [[table]]"),
        ('name = "x"\ntable = 3', 2, "headed by a line [[table]]"),
        ("win = 1\n" + AGENT, 1, "win belongs in a table"),
        (AGENT + "win = nan", 12, "win must be a number"),
        (AGENT + "win = true", 12, "win must be a number"),
        (AGENT + "win = " + "9" * 5000, 12, "too long"),
        (AGENT + "win = " + "[" * 5000, 12, "too long"),
        (AGENT + "win = .5", 12, "write 0.5"),
        (AGENT + "win = { fit = [0, 1] }", 12, "win needs a value"),
        (AGENT + "win = { value = 1, fit = [2, 0] }", 12, "from a lower number to a higher"),
        (AGENT + "win = { value = 1, fit = 2 }", 12, "must be two numbers"),
        (AGENT + "forgetting = { value = 1, fit = [0, 2] }", 12, "must be from 0 to 1, not 2"),
        (AGENT + 'context = ["own", "Own"]', 12, "context has own twice"),
        (AGENT + 'context = ["own"\nwin = 1', 12, "never closed"),
        (AGENT + 'origin = "bot"', 12, "Choose from none, own, opponent"),
        (AGENT.replace("start = 2", "start = 0"), 11, "start must be from 0.001"),
        ("format_version = 2\nnew = 1\n" + AGENT, 1, "from a newer Cognarium"),
        ('experiment = "rps"\n[settings]', 1, "this is a study"),
        (BOT + "[[table]]", 8, "and not both"),
        (BOT.replace('"rock"', '"up"'), 5, "'up' is not a move"),
        (BOT.replace('"rock"', "rock"), 5, "without quotes"),
        (BOT.replace('tie = "random"', ""), 4, "the rule has no answer for tie"),
        (
            BOT + 'lose = "rock"',
            8,
            "'lose' is not one of this bot's situations. Did you mean loss?",
        ),
        (BOT + 'origin = "own"', 8, "origin belongs at the top"),
        (BOT.partition("[rule]")[0], 1, "a bot needs a line [rule]"),
    ],
    ids=lambda each: each[-20:] if isinstance(each, str) else "",
)
def test_one_fault_is_one_mistake(text, line, cause):
    (mistake,) = mistakes_in(text)
    assert mistake.line == line
    assert cause in mistake.cause


def test_the_bots_seat_takes_both_kinds_and_the_agents_seat_refuses_a_bot():
    agent, bot = Definition("bot", "a.toml", AGENT), Definition("bot", "b.toml", BOT)
    assert bot_parameters(agent) == agent_parameters(agent) == parameters_of(MEANT)
    assert bot_parameters(bot) == ()
    with pytest.raises(MistakesError, match=r"b\.toml, line 4: this is a bot"):
        agent_parameters(bot)


def test_every_number_is_a_parameter_that_can_be_set():
    parameters = parameters_of(MEANT)
    each = ("win", "tie", "loss", "forgetting")
    names = ["beta", "lapse", *(f"table{n}_{key}" for n in (1, 2) for key in each), "table2_start"]
    assert [parameter.name for parameter in parameters] == names
    assert [parameter.name for parameter in parameters if not parameter.live] == ["table2_start"]
    assert {type(parameter.default) for parameter in parameters} == {float}
    values = {name: number / 16 for number, name in enumerate(names, 1)}
    assert {it.name: it.default for it in parameters_of(with_parameters(MEANT, values))} == values
    assert with_parameters(MEANT, {}) == MEANT
    assert with_parameters(MEANT, {"beta": 30}).fits == {"beta": (0, 30)}


def test_damaged_files_are_refused_or_read_back_equal(tmp_path):
    refused = 0
    for seed in range(300):
        try:
            built_player(random.Random(seed), tmp_path)
        except InputError:
            refused += 1
    assert 100 < refused < 300


def test_a_working_file_replaces_only_what_it_wrote(tmp_path):
    (theirs := tmp_path / "café-habit.toml").write_text("theirs")
    file = WorkingFile(tmp_path, "player", toml_of)
    assert file.unused_name("Café habit") == "Café habit 2"
    first = file.save(MEANT)
    assert file.save(with_parameters(MEANT, {"beta": 2})) == first == tmp_path / "café-habit-2.toml"
    first.write_text("edited by hand")
    assert file.save(MEANT).name == "café-habit-3.toml"
    assert (theirs.read_text(), first.read_text()) == ("theirs", "edited by hand")
    file.save(built_agent("rl_null"))
    file.let_go()
    file.save(built_bot("prev_move_positive"))
    names = {"café-habit", "café-habit-2", "no-memory-learner", "bot-1-steps-up"}
    assert {path.stem for path in tmp_path.glob("*.toml")} == names


@pytest.mark.parametrize(
    ("name", "stem"),
    [("../../a b", "a-b"), ("C:\\x", "c-x"), ("Con", "con-player"), ("🙂", "player")],
)
def test_any_name_makes_a_plain_file_name(name, stem):
    assert stem_for(name, "player") == stem
