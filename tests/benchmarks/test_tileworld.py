import importlib.util

import pytest

from tests.benchmarks import tileworld

needs_mesa = pytest.mark.skipif(not importlib.util.find_spec("mesa"), reason="Mesa is optional")
GAME = {"duration_s": 3000, "agents": 4, "grid_size": 15, "discrimination_s": 1, "stall": False}


@needs_mesa
@pytest.mark.parametrize("agent_type", [1, 2, 3])
def test_mesa_plays_the_same_game_and_another_would_be_caught(agent_type):
    ours, other = (tileworld.play(seed, GAME | {"agent_type": agent_type}) for seed in (1, 2))
    theirs = tileworld.in_mesa(ours)
    theirs.run_model()
    tileworld.check_agreement(ours, theirs)
    assert (ours.results()["pattern_recognition_use"] > 0) == (agent_type > 1)
    with pytest.raises(SystemExit, match="disagree"):
        tileworld.check_agreement(other, theirs)


def test_without_mesa_the_benchmark_says_how_to_get_it(monkeypatch, capsys):
    tileworld.play(1, {"duration_s": 1})  # numba must load before the search is blinded
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    monkeypatch.setattr(tileworld, "WORLDS", [("low", 2)])
    tileworld.report()
    assert "benchmark --baselines tileworld" in capsys.readouterr().out
