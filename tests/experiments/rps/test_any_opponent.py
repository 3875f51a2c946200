"""Replaying the plain layout: any opponent, one person, and moves missed on either side."""

import numpy as np
import pytest

import cognarium
from cognarium.core.base.errors import SettingsError
from cognarium.core.model import Focus
from cognarium.experiments.rps.inspect.reasons import lesson, reason
from cognarium.experiments.rps.inspect.verdict import verdict
from tests.experiments.runs import build, finish

TEXT = """\
player,game,opponent,round,move,opponent_move
Al,a,Bo,1,rock,scissors
Al,a,Bo,2,rock,none
Al,a,Bo,3,paper,
Al,a,Bo,4,paper,scissors
Al,b,Bot 1: steps up,1,rock,rock
Al,b,Bot 1: steps up,2,none,paper
Cy,a,Bo,1,rock,rock
Cy,a,Bo,2,rock,paper
"""


@pytest.fixture
def replay(tmp_path):
    (file := tmp_path / "games.csv").write_text(TEXT)
    return {"mode": "replay", "data": str(file), "bot": "recorded", "agent": "rl_null", "rounds": 2}


def test_a_round_that_the_opponent_missed_teaches_nothing_and_scores_a_third(replay):
    run = finish(build("rps", **replay | {"player": "al", "player_game": 1, "rounds": 4}))
    assert run.game["values"].tolist() == [[0, 0, 0]] + [[3, 0, 0]] * 3
    assert run.game["score"][1:3].tolist() == [1 / 3] * 2
    assert run.people.win_rate.tolist() == [2 / 3]  # the timeout is a win, and the blank is void
    usual, surprises = run.charts()[1].series
    assert (usual.x.tolist(), surprises.x.tolist()) == ([1, 2], [3, 4])
    assert surprises.y == pytest.approx(1 / (2 + np.exp(3)))


def test_the_inspector_says_that_the_opponent_made_no_move_and_has_no_rule(replay):
    run = build("rps", **replay)
    run.advance(2)
    agent, opponent = (run.inspect(Focus(who)) for who in range(2))
    assert (lesson(agent), reason(opponent)) == (
        "It learned nothing, because the opponent made no move.",
        "The opponent made no move.",
    )
    assert "no rule is known" in verdict(agent)[1]


def test_a_named_bot_takes_only_its_own_games(replay):
    assert build("rps", **replay | {"bot": "prev_move_positive"}).recorded.tolist() == [
        [[0, 0], [-1, 1]]
    ]


def test_a_study_of_them_has_its_tables_and_report_and_verifies(replay, tmp_path):
    del replay["agent"]
    folder = cognarium.run(
        "rps", tmp_path / "s", settings=replay, vary={"agent": ["rl_null", "mb_null"]}
    )
    assert cognarium.table(folder, "fits")["player"].tolist() == ["Al", "Al", "Cy"] * 2
    assert cognarium.table(folder, "events", run=1)["opponent_move"].tolist()[:2] == [
        "scissors",
        "timeout",
    ]
    page = cognarium.report(folder).read_text("utf-8")
    assert ("We replayed 3 games of 2 people" in page, "could be made" in page) == (True, False)
    assert not any(cognarium.verify(folder).values())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"player": "All"}, "player: the data have no 'All'. Did you mean Al?"),
        ({"player": "Cy", "player_game": 2}, "player_game: is 2, but they played only 1"),
        ({"mode": "free"}, "bot: “Any recorded opponent” exists only in replay"),
        (
            {"bot": "bot_prev_move"},
            "To replay games against anyone, choose “Any recorded opponent”",
        ),
    ],
)
def test_what_the_data_lack_is_named(replay, changes, cause):
    with pytest.raises(SettingsError, match=cause.replace("?", "")):
        build("rps", **replay | changes)
