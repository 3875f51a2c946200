"""The Gymnasium environments, against Gymnasium's own checker and the experiments' own runs."""

import copy
import subprocess
import sys

import numpy as np
import pytest

from cognarium import InputError
from cognarium.experiments.rps.definitions.originals import built_bot
from cognarium.experiments.rps.definitions.writing import toml_of
from tests.experiments.runs import build, finish

gymnasium = pytest.importorskip("gymnasium")
check_env = pytest.importorskip("gymnasium.utils.env_checker").check_env

TILEWORLD, RPS = "cognarium/Tileworld-v0", "cognarium/RockPaperScissors-v0"
BUSY = {"complexity": "high", "grid_size": 10, "duration_s": 120}
ROCK, PAPER, SCISSORS, NONE = range(4)
COPYCAT = """
class Copycat:
    def __init__(self, step=0):
        self.step, self.move = step, 0
    def probabilities(self):
        return [float(move == self.move) for move in range(3)]
    def learn(self, move, opponent_move):
        self.move = (opponent_move + self.step) % 3
"""


def make(name, **settings):
    return gymnasium.make(f"cognarium.gym:{name}", **settings)


def episode(env, choose, seed=1):
    """What each step returned."""
    observation, info = env.reset(seed=seed)
    steps = []
    while not (steps and steps[-1][3]):
        steps.append(env.step(choose(observation, info)))
        observation, *_, info = steps[-1]
    return steps


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        (TILEWORLD, {}),
        (TILEWORLD, {"agents": 0, "sight_radius": 1, "render_mode": "rgb_array"}),
        (TILEWORLD, BUSY | {"mix": "1+2+3", "sight_radius": 4, "render_mode": "ansi"}),
        (RPS, {}),
        (RPS, {"bot": "opponent_transitions", "render_mode": "ansi"}),
        (RPS, {"bot": "rl_combined", "bot_beta": 2}),
    ],
)
def test_gymnasiums_checker_finds_nothing_to_warn_of(name, settings):
    check_env(make(name, **settings).unwrapped)  # any warning is an error here


def test_following_the_solver_gives_the_very_game_of_one_more_type_1_agent():
    """So the player has the agents' order, view, time and rules, and no other advantage."""
    settings = BUSY | {"agent_type": 1, "stall": False, "push_needs_target": False}
    env = make(TILEWORLD, agents=3, **settings)
    steps = episode(env, lambda _, info: info["solver_action"], seed=5)
    run = finish(build("tileworld", 5, agents=4, **settings))
    *others, own = run.world.agents["holes_filled"].tolist()
    info = steps[-1][4]
    assert sum(step[1] for step in steps) == info["score"] == own > 0
    assert (info["others_score"], info["time_s"]) == (np.mean(others), 120)
    assert (env.unwrapped._model.world.squares == run.world.squares).all()
    dropped = sum(step[4]["outcome"] == "dropped" for step in steps)
    assert dropped == run.world.agents["problem_solving_dropped"][-1] > 0


def test_the_observation_is_the_picture_around_the_player():
    env = make(TILEWORLD, agents=0, render_mode="ansi", **BUSY)
    env.reset(seed=2)
    for _ in range(30):
        observation, *_ = env.step(1)
    world = np.array([line.split() for line in env.render().splitlines()])
    ((row, column),) = np.argwhere(world == "@")
    around = np.roll(world, (2 - row, 2 - column), (0, 1))[:5, :5]
    around[2, 2] = "."
    assert {"T", "O"} <= set(around.flat)
    assert (np.array(list(".TOA#"))[observation] == around).all()


def test_a_map_gives_the_start_the_walls_and_a_first_score(tmp_path):
    grid = "#....\n.....\n..STH\n..#..\n.....\n"
    (file := tmp_path / "yard.toml").write_text(f'name = "Yard"\ngrid = """\n{grid}"""')
    env = make(TILEWORLD, map=file, agents=0, tile_birth_probability=0, hole_birth_probability=0)
    check_env(env.unwrapped)
    rows = ["".join(map(str, row)) for row in env.reset(seed=1)[0]]
    assert rows == ["40000", "00000", "00012", "00400", "00000"]
    steps = [env.step(move) for move in (2, 1)]
    assert [(step[1], step[4]["outcome"]) for step in steps] == [(0, "blocked"), (1, "scored")]
    with pytest.raises(InputError, match="agents"):
        make(TILEWORLD, map=file, agents=21)


@pytest.mark.parametrize(("move_s", "count"), [(None, 10), (0.2, 50), (3, 3), (10, 1)])
def test_an_episode_has_a_step_for_each_move_that_falls_due(move_s, count):
    env = make(TILEWORLD, duration_s=10, own_move_s=move_s)
    steps = episode(env, lambda *_: 4)
    assert [step[2:4] for step in steps] == [(False, False)] * (count - 1) + [(False, True)]
    assert steps[-1][4]["time_s"] == 10
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(4)


def test_rounds_worked_by_hand():
    settings = {"bot": "opponent_prev_move_positive", "favoured_probability": 1, "rounds": 4}
    env = make(RPS, render_mode="ansi", loss_points=-2, **settings)
    assert env.reset(seed=0)[0].tolist() == [NONE] * 4
    env.step(ROCK)
    steps = [env.step(move) for move in (SCISSORS, ROCK, ROCK)]
    assert [step[1:4] for step in steps] == [(3, 0, 0), (0, 0, 0), (-2, 0, 1)]
    assert steps[-1][0].tolist() == [ROCK, PAPER, ROCK, ROCK]
    assert env.render() == "Round 4: rock against paper, a loss.\n"


def test_an_agents_own_moves_meet_the_bot_of_its_run():
    settings = {"bot": "win_nil_lose_positive", "later_bot": "opponent_transitions"}
    run = finish(build("rps", 9, games=1, **settings))
    moves = iter(run.game["own"])
    steps = episode(make(RPS, **settings), lambda *_: next(moves), seed=9)
    assert [step[0][1] for step in steps] == run.game["bot"].tolist()
    assert steps[-1][4]["wins"] == run.wins.sum()


def test_a_built_bot_and_a_python_bot_play(tmp_path):
    (tmp_path / "built.toml").write_text(toml_of(built_bot("opponent_prev_move_nil")))
    (tmp_path / "copycat.py").write_text(COPYCAT)
    built = make(RPS, bot=tmp_path / "built.toml", favoured_probability=1, rounds=6)
    python = make(RPS, bot=tmp_path / "copycat.py", bot_step=1, rounds=6)
    for env, step in ((built, 0), (python, 1)):
        steps = episode(env, lambda _, info: info["round"] % 3)
        assert [each[0][1] for each in steps[1:]] == [(move + step) % 3 for move in range(5)]
        env.close()


@pytest.mark.parametrize(("name", "settings"), [(TILEWORLD, BUSY), (RPS, {})])
def test_a_seed_fixes_every_later_game_and_a_copy_goes_its_own_way(name, settings):
    def seen(env):
        return [env.step(move % 3)[0].tolist() for move in range(40)]

    def two_games(seed):
        env = make(name, **settings)
        env.reset(seed=seed)
        twin, first = copy.deepcopy(env), seen(env)
        assert seen(twin) == first
        env.reset()
        return first, seen(env)

    first, second = two_games(3)
    assert two_games(3) == (first, second)
    assert second != first != two_games(4)[0]


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        (TILEWORLD, {"complexty": "high"}, "Did you mean complexity"),
        (TILEWORLD, {"own_agent": "mine.py"}, "own_agent: has no place here"),
        (TILEWORLD, {"agents": 25, "grid_size": 5}, "26 agents"),
        (RPS, {"mode": "replay"}, "mode: has no place here"),
        (RPS, {"bot": "nobody"}, "bot: .*not a choice"),
        (RPS, {"bot": "missing.toml"}, "missing.toml"),
        (RPS, {"bot_rate": 1}, "bot_rate: there is no such setting"),
    ],
)
def test_a_wrong_setting_is_refused_by_name(name, settings, cause):
    with pytest.raises(InputError, match=cause):
        make(name, **settings)


@pytest.mark.parametrize("action", [3, -1, 1.0, "rock", None, [1]])
def test_a_wrong_action_is_refused_and_plays_no_round(action):
    env = make(RPS).unwrapped
    env.reset(seed=0)
    with pytest.raises(InputError, match=r"action: must be 0 \(rock\)"):
        env.step(action)
    assert env.step(np.array(1))[4]["round"] == 1


def test_only_importing_cognarium_gym_needs_gymnasium():
    code = "import sys; sys.modules['gymnasium'] = None\n"
    code += "import cognarium, cognarium.cli; cognarium.describe()\nimport cognarium.gym"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "line 3" in done.stderr
    assert 'pip install "gymnasium>=1.0"' in done.stderr.splitlines()[-1]
