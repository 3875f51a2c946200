"""A file's parameters are settings, and a run keeps the file."""

import shutil

import pytest

import cognarium
from cognarium.core.storage.run_file import read_run
from cognarium.experiments import EXPERIMENTS
from tests.core.commands import SMALL, command, fingerprint, succeed

AGENT = 'name = "Mine"\nbeta = 0.25\n\n[[table]]\ncontext = ["opponent"]\nforgetting = 0.1\n'
QUICK = {"games": 2, "rounds": 60}


@pytest.fixture(autouse=True)
def agent(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "mine.toml").write_text(AGENT)
    return path


def win_rate(**settings):
    run = cognarium.simulation("rps", QUICK | settings)
    run.run()
    return run.results()["win_rate"]


@pytest.mark.parametrize("name", ["table1_win", "agent_table1_win", "Agent.Table1_Win"])
def test_a_parameter_gives_what_the_same_number_in_the_file_gives(agent, name):
    agent.with_name("other.toml").write_text(AGENT + "win = -2\n")
    assert win_rate(agent="mine.toml", **{name: -2}) == win_rate(agent="other.toml")
    assert win_rate(agent="mine.toml") != win_rate(agent="other.toml")


def test_the_runs_table_has_each_parameter_as_it_was_used():
    succeed(f"run rps {SMALL} --vary agent=mine.toml,rl_null --set table1_win=2 --out s")
    own, built_in = succeed("table s").rows
    names = ("agent_beta", "agent_table1_win", "agent_table1_forgetting")
    assert [float(own[name]) for name in names] == [0.25, 2, 0.1]
    assert built_in["agent_table1_forgetting"] == ""


def test_a_files_beta_holds_unless_one_is_typed_or_varied():
    betas = {"": [0.25], "--set beta=1": [1], "--vary beta=0,1": [0, 1]}
    for number, (flags, expected) in enumerate(betas.items()):
        outcome = succeed(f"run rps {SMALL} --set agent=mine.toml {flags} --out s{number}")
        assert "no effect" not in outcome.err
        # The study's own file lists every setting, and must still mean the same.
        succeed(f"run s{number}/study.toml --set agent=mine.toml --out again{number}")
        for folder in (f"s{number}", f"again{number}"):
            assert list(cognarium.table(folder)["agent_beta"]) == expected


def test_a_study_file_may_use_a_parameters_bare_name(tmp_path):
    lines = '[settings]\ngames = 2\nagent = "mine.toml"\nbeta = 2\n[vary]\nlapse = [0, 1]'
    (tmp_path / "mine-study.toml").write_text(f'experiment = "rps"\n{lines}')
    table = cognarium.table(cognarium.run("mine-study.toml", "s"))
    assert table[["agent_beta", "agent_lapse"]].to_numpy().tolist() == [[2, 0], [2, 1]]
    page = cognarium.report("s").read_text("utf-8")
    assert "The agent “Mine” was built in the file mine.toml (SHA-256 " in page
    assert "Cognarium has a fault" not in page
    assert "fault in Cognarium" not in page


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--set table1_wim=2", "mine.toml has no parameter table1_wim. Did you mean table1_win?"),
        ("--set gamse=2", "Did you mean games?"),
        ("--vary table2_win=1,2", "mine.toml has no parameter table2_win"),
        ("--set bot_lapse=0.5", "no file that bot names has a parameter lapse"),
        ("--vary lapse=0,2", "agent_lapse: must be from 0 to 1, not 2"),
        ("--set lapse=0 --set agent_lapse=0.5", "agent_lapse: is given twice"),
        ("--set lapse=0 --vary agent_lapse=0,1", "cannot be both set and varied"),
    ],
)
def test_a_wrong_parameter_is_refused_before_anything_is_written(tmp_path, flags, cause):
    outcome = command(f"run rps --set agent=mine.toml {flags} --out s")
    assert (outcome.status, cause in outcome.err) == (2, True), outcome.err
    assert not (tmp_path / "s").exists()


def test_a_parameter_goes_when_a_built_in_agent_takes_its_files_place():
    succeed(f"run rps {SMALL} --set agent=mine.toml --vary lapse=0,1 --set table1_win=2 --out s")
    succeed("run s/study.toml --set agent=rl_null --out other")
    (row,) = succeed("table other").rows
    assert not [name for name in row if name.startswith("agent_")]


def test_a_study_is_not_extended_with_a_file_that_has_changed(agent, tmp_path):
    succeed(f"run rps {SMALL} --set agent=mine.toml --out s")
    before = fingerprint(tmp_path / "s")
    agent.write_text(AGENT + "win = 1\n")
    outcome = command(f"run rps {SMALL} --set agent=mine.toml --repeats 2 --out s")
    assert (outcome.status, "mine.toml has changed since the runs" in outcome.err) == (2, True)
    assert fingerprint(tmp_path / "s") == before
    agent.write_bytes(AGENT.replace("\n", "\r\n").encode("utf-8-sig"))  # as Notepad saves it
    succeed(f"run rps {SMALL} --set agent=mine.toml --repeats 2 --out s")


def test_a_study_with_another_parameter_is_another_study():
    succeed(f"run rps {SMALL} --set agent=mine.toml --out s")
    outcome = command(f"run rps {SMALL} --set agent=mine.toml --set lapse=0.5 --out s")
    assert (outcome.status, "it has agent_lapse=auto" in outcome.err) == (2, True)


def test_a_run_stands_without_its_file(agent, tmp_path):
    succeed(f"run rps {SMALL} --set agent=mine.toml --out s")
    agent.unlink()
    shutil.rmtree(tmp_path / "data")
    assert set(cognarium.verify("s").values()) == {""}
    (file,) = (tmp_path / "s" / "runs").iterdir()
    (kept,) = read_run(file, EXPERIMENTS).recording().definitions
    assert kept.text == AGENT


def test_a_live_parameter_acts_from_its_moment_and_a_file_cannot_change():
    run = cognarium.simulation("rps", QUICK | {"agent": "mine.toml"})
    run.step(30)
    run.set(lapse=1)
    for name, value, cause in (("lapse", 2, "from 0 to 1"), ("bot", "mine.toml", "during a run")):
        with pytest.raises(cognarium.InputError, match=cause):
            run.set(**{name: value})
    run.run()
    chances = run.events().filter(regex="^p_rock$|^probability_rock$").iloc[:, 0]
    assert chances[30:].tolist() == pytest.approx([1 / 3] * 90)
    assert chances[:30].nunique() > 1


def test_a_whole_default_takes_a_fraction_and_keeps_a_whole_number_whole(tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Mine:\n"
        "    def __init__(self, weight=1, depth=1): self.chances = [weight, len(range(depth)), 0]\n"
        "    def probabilities(self): return self.chances\n"
        "    def learn(self, move, opponent_move): pass\n"
    )
    run = cognarium.simulation("rps", {"agent": "mine.py", "weight": "1/2", "depth": "2.0"})
    assert list(run.step().state("probabilities")) == [0.2, 0.8, 0]
