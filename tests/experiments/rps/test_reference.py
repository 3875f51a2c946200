"""Whole studies, run and read back as a user would, against the reference win rates."""

from importlib import resources

import numpy as np
import pandas as pd
import pytest

import cognarium
from cognarium.experiments.rps.players import AGENTS, STABLE_BOTS

NAMES = {"model": "agent", "bot_strategy": "bot"}
CURVE = ["win_rate", "se", "n"]


def reference(shared, name):
    table = pd.read_csv(shared / f"reference/rps/{name}.csv").rename(columns=NAMES)
    return table.assign(lookahead=table["variant"] == "lookahead") if "variant" in table else table


def assert_same(ours, theirs, keys, rows):
    ours, theirs = (table.set_index(keys).sort_index()[CURVE] for table in (ours, theirs))
    assert len(ours) == rows
    assert ours.index.tolist() == theirs.index.tolist()
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-9, equal_nan=False)


def replay_study(shared, folder, vary, **settings):
    settings |= {"mode": "replay", "data": shared / "data/rps_v2_games.csv.gz"}
    return cognarium.run("rps", folder, settings=settings, vary={"bot": list(STABLE_BOTS), **vary})


@pytest.fixture(scope="module")
def replays(shared, tmp_path_factory):
    vary = {"agent": [a for a in AGENTS if a[:2] == "rl"], "lookahead": [False, True]}
    return replay_study(shared, tmp_path_factory.mktemp("replay") / "study", vary)


def test_agents_by_block(shared, replays):
    theirs = reference(shared, "model_win_rates").query("agent.str.startswith('rl_')")
    keys = ["agent", "lookahead", "bot", "block"]
    assert_same(cognarium.table(replays, "blocks"), theirs, keys, rows=700)


def test_agents_overall(shared, replays):
    theirs = reference(shared, "overall_win_rates").query("agent.str.startswith('rl_')")
    ours = cognarium.table(replays).rename(columns={"win_rate_se": "se", "games_played": "n"})
    assert_same(ours, theirs, ["agent", "lookahead", "bot"], rows=70)


def test_people_by_block(shared, replays):
    theirs = reference(shared, "human_win_rates")
    assert_same(cognarium.table(replays, "people"), theirs, ["bot", "block"], rows=70)


def test_people_overall(shared, tmp_path):
    study = replay_study(shared, tmp_path / "study", {}, block_rounds=300)
    theirs = reference(shared, "overall_win_rates").query("agent == 'human'")
    assert_same(cognarium.table(study, "people"), theirs, ["bot"], rows=7)


def test_the_shipped_curves_are_the_reference(shared):
    shipped = resources.files("cognarium_resources") / "published" / "rps_people.csv"
    theirs = reference(shared, "human_win_rates")[["bot", "block", *CURVE]]
    pd.testing.assert_frame_equal(pd.read_csv(shipped)[:70], theirs, check_exact=True)


def test_free_play_is_within_four_standard_errors(shared, tmp_path):
    study = cognarium.run("rps-free-play", tmp_path / "study")
    overall = cognarium.table(study).rename(columns={"win_rate_se": "se"}).assign(block="all")
    ours = pd.concat([overall, cognarium.table(study, "blocks").astype({"block": str})])
    keys = ["agent", "bot", "block"]
    ours, theirs = ours.set_index(keys), reference(shared, "free_play").set_index(keys)
    apart = (ours["win_rate"] - theirs["win_rate"]) / np.hypot(ours["se"], theirs["se"])
    assert len(apart) == 385
    assert apart[~(apart.abs() <= 4)].to_dict() == {}
