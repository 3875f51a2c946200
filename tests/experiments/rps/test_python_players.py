"""Python agents and bots in the two seats."""

import math
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import cognarium
from cognarium.core.base.file_consent import FileConsent
from cognarium.core.batch.runner import Execution
from cognarium.core.batch.verify import differing
from cognarium.core.model import Focus
from cognarium.core.storage.study_folder import StudyFolder
from cognarium.core.studies.study import Study
from cognarium.core.user_code import process
from cognarium.core.user_code.errors import UserCodeError
from cognarium.experiments import EXPERIMENTS
from cognarium.experiments.rps.model.python_seat import chances_from
from tests.core.games import ROUNDS, VOID, games_text, made_up_moves
from tests.core.studies import running, wait_until
from tests.core.user_code.agents import TINY, agent_file, agents_at_work, endless_file

RPS = EXPERIMENTS["rps"]
# It draws from every generator, and each question changes its next answer.
RESTLESS = "return random.random(), np.random.rand(), np.random.default_rng().random() * self.asked"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def named(*paths):
    (consent := FileConsent()).allow(paths)
    return consent


def model_of(seed=1, **given):
    settings = RPS.settings.parse({"games": 2, "rounds": ROUNDS} | given)
    return RPS.build(settings, seed, RPS.read_inputs(settings, named(*given.values())))


def test_each_seat_is_told_the_game_from_its_own_side_and_made_anew_for_each(capsys):
    rock = agent_file("rock.py", learn="print('rock', self.asked, self.seen[-1])")
    paper = agent_file("paper.py", "return 0, self.rate, 0", "print('paper', *self.seen)")
    (model := model_of(agent=rock, bot=paper, rounds=2)).advance(model.end)
    game = ["rock 1 (0, 1)", "paper (1, 0)", "rock 2 (0, 1)", "paper (1, 0) (1, 0)"]
    assert capsys.readouterr().err.splitlines() == game * 2
    assert (model.results()["win_rate"], model.results()["loss_rate"]) == (0, 1)
    assert not agents_at_work()


def test_one_seed_gives_one_result_however_it_is_stepped_inspected_or_rewound():
    restless = agent_file("restless.py", RESTLESS, "random.random()")
    whole, stepped, other = (model_of(seed, agent=restless, bot=restless) for seed in (1, 1, 2))
    whole.advance(whole.end)
    other.advance(other.end)
    states = []
    while stepped.time < stepped.end - 1:
        stepped.advance(stepped.time + 1)
        stepped.snapshot([Focus(0), Focus(1)])
        states.append(stepped.state())
    for state in (states[-1], states[2], states[ROUNDS + 1]):
        stepped.restore(*state)
        stepped.advance(stepped.end - 1)
        assert not differing(states[-1].arrays, stepped.arrays())
    stepped.advance(stepped.end)
    assert not differing(whole.arrays(), stepped.arrays())
    assert differing(whole.arrays(), other.arrays())
    agent, bot = (whole.rounds_of(who)["probabilities"] for who in range(2))
    assert (agent != bot).all()


def test_in_replay_it_learns_from_the_person_and_is_scored_on_its_chances(capsys):
    (data := Path("games.csv")).write_text(games_text())
    agent = agent_file("a.py", "return 1, 3, 4", "print(move, opponent_move)")
    (model := model_of(agent=agent, mode="replay", data=data)).advance(model.end)
    moves = made_up_moves()[:2].reshape(-1, 2)
    assert capsys.readouterr().err.splitlines() == [f"{a} {b}" for a, b in moves if a >= 0]
    assert VOID in moves
    expected = [(1, 3, 4)[(bot + 1) % 3] / 8 for _, bot in moves]
    assert model.results()["win_rate"] == pytest.approx(sum(expected) / len(expected))


def test_answers_are_taken_in_proportion():
    assert chances_from([2, 6, 0]) == (0.25, 0.75, 0)
    assert chances_from([True, False, -1e-17]) == (1, 0, 0)


@pytest.mark.parametrize(
    ("answer", "wanted"),
    [
        *((each, "three numbers") for each in (None, 1, "abc", [1, 1], [1, 1, "1"], [[1]] * 3)),
        *(([1, 1, each], "finite and not negative") for each in (-0.1, math.nan, math.inf)),
        ([1e308] * 3, "finite"),
        ([0, 0, 0], "above 0"),
    ],
)
def test_other_answers_are_refused(answer, wanted):
    with pytest.raises(ValueError, match=wanted):
        chances_from(answer)


def test_a_wrong_answer_stops_the_run_at_that_round():
    model = model_of(agent=agent_file("a.py", "return [1] * (3 if self.asked < 3 else 2)"))
    with pytest.raises(UserCodeError, match=r"a.py, line 7: .*three numbers.* returned \[1, 1\]"):
        model.advance(model.end)
    assert model.time == 2


def test_a_run_cannot_end_on_a_lesson_that_failed():
    model = model_of(agent=agent_file("a.py", learn=f"1 / ({ROUNDS} - self.asked)"), games=1)
    for _ in range(2):
        with pytest.raises(UserCodeError, match=r"a.py, line 10: ZeroDivisionError"):
            model.advance(model.end)
        assert model.time == ROUNDS - 1


def test_a_study_keeps_the_runs_that_did_not_fail():
    settings = {"agent": agent_file("a.py", "return 1 / self.rate, 1, 1"), "games": 2, "rounds": 6}
    with pytest.raises(cognarium.RunsFailedError, match=r"a.py, line 7: ZeroDivisionError"):
        cognarium.run("rps", "out", settings=settings, vary={"rate": [0, 1]})
    assert cognarium.table("out")["agent_rate"].tolist() == [1]


def test_a_study_is_cancelled_during_an_endless_loop(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "GRACE_S", 0.2)
    consent = named(agent := endless_file("a.py", trace := tmp_path / "trace"))
    study = Study.design(RPS, {"agent": agent})
    execution = Execution(StudyFolder.prepare(Path("out"), study, EXPERIMENTS, consent), 1, consent)
    with running(execution) as failures:
        wait_until(trace.exists)
    assert failures.result() == {}
    assert not agents_at_work()


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_stops_an_endless_loop(tmp_path):
    endless_file("a.py", trace := tmp_path / "trace")
    line = [sys.executable, "-m", "cognarium", *f"run rps --out o --set agent=a.py {TINY}".split()]
    heeding = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True, preexec_fn=heeding) as command:
        wait_until(trace.exists)
        (agent,) = agents_at_work()
        command.send_signal(signal.SIGINT)
        assert "cognarium: stopped" in command.stderr.read()
    assert not agent.is_running()
