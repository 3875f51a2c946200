"""Random valid settings and interventions through each model, looking at it on the way."""

import contextlib
import functools
import math

import numpy as np
import pytest

from cognarium.core.base.errors import InputError
from cognarium.core.batch.verify import differing
from cognarium.core.interventions import Change
from cognarium.core.model import Focus
from cognarium.core.storage.run_file import encode_run, read_run
from cognarium.experiments import EXPERIMENTS, GAMES
from cognarium.experiments.animats.inspect.inspection import (
    PATTERN,
    SHUFFLE,
    THE_TEST,
    TYPED,
    Lesion,
    Question,
)
from cognarium.experiments.rps.players import BOTS
from cognarium.experiments.tileworld.own_agent import TEMPLATE
from tests.core.games import BOT, games_text
from tests.experiments.runs import ANY_FILE

CATALOGUE = {**EXPERIMENTS, **GAMES}
# These are always set, and kept small so that a case is quick. The rest range over all they may.
SMALL = {
    "animats": {"generations": 6, "trials": 40, "pattern_length": 12, "island_size": 40},
    "rps": {"games": 4, "rounds": 80},
    "tileworld": {"duration_s": 400, "agents": 12, "grid_size": 24},
    "binary-choice": {"trials": 20},
    "rps-game": {"rounds": 20},
    "tileworld-game": {"duration_s": 15},
}
# And these are small if they are set at all, or they would seldom fit the above.
USUAL = {"elite": 8, "migration_interval": 3, "block_rounds": 90, "switch_after": 60, "east": 12}
USUAL |= {"north": 12, "to_east": 12, "to_north": 12, "change_s": 200}
MOST_STEPS, STOPS = 40_000, 4


def value_for(setting, chance, most=None):
    if setting.kind == "file" or (setting.optional and chance.random() < 0.2):
        return None
    if setting.kind == "text":
        return "".join(chance.choices("01", k=chance.randint(1, 12)))
    if setting.between is None:
        return chance.choice(list(setting.choices or (False, True)))
    low, high = setting.between[0], most or USUAL.get(setting.name, setting.between[1])
    if setting.unit == "s" and not most:
        return min(max(chance.choice((0, 0.001, 0.01, 0.1, 1, 1, 2, 5, 30, 3600)), low), high)
    number = chance.choice((low, high, *(chance.uniform(low, high) for _ in range(3))))
    return round(number) if setting.kind == "whole number" or most else number


def settings_for(experiment, chance, folder):
    small, share = SMALL[experiment.name], chance.choice((0.1, 0.3, 0.6))
    while True:
        given = {
            name: value_for(setting, chance, small.get(name))
            for name, setting in experiment.settings.declared().items()
            if name in small or chance.random() < share
        }
        for prefix in ("", "test_"):
            if given.get(f"{prefix}task") == "file":
                digits = chance.choices("01", k=chance.randint(1, 80))
                (file := folder / f"{prefix}digits.txt").write_text("\n".join(digits))
                given[f"{prefix}digits_file"] = file
        if experiment.name == "tileworld" and chance.random() < 0.25:
            (file := folder / "pusher.py").write_text(TEMPLATE)
            given |= {"own_agent": file, "duration_s": chance.randint(1, 30)}
        if given.get("mode") == "replay":
            given |= {"player": chance.choice((None, "1")), "player_game": chance.choice((None, 1))}
            bot = given.setdefault("bot", chance.choice(list(BOTS)))
            (data := folder / "games.csv").write_text(games_text().replace(f",{BOT},", f",{bot},"))
            given |= {"data": data, "rounds": chance.randint(1, 6)}
        with contextlib.suppress(InputError):
            return experiment.settings.parse(given)


def action_for(experiment, chance):
    live = [each for each in experiment.settings.declared().values() if each.live]
    if live and not (experiment.edits and chance.random() < 0.6):
        setting = chance.choice(live)
        return Change({setting.name: setting.parse(value_for(setting, chance))})
    edits = [edit for edit in experiment.edits if edit.action != "stop" or chance.random() < 0.05]
    edit = chance.choice(edits)
    return edit.parse({name: value_for(each, chance) for name, each in edit.declared().items()})


def look_at(experiment, model, chance):
    focuses = [Focus(agent) for agent in (-1, 0, 1, chance.randrange(50), 10**6)]
    if experiment.name == "animats":
        typed = bytes(chance.choices((0, 1), k=chance.randrange(70)))
        lesion = Lesion(chance.random() < 0.5, frozenset(chance.sample(range(3), 1)))
        task, near = chance.choice((PATTERN, SHUFFLE, THE_TEST, TYPED)), chance.randrange(80)
        focuses.append(Focus(0, Question(task, typed, chance.random() < 0.5, lesion, near, True)))
    model.snapshot(focuses)
    for event in experiment.events:
        model.count(event, 0)
    for step in experiment.steps:
        model.next_stop(step)
        if model.time:
            model.previous_stop(step)


def random_model(experiment, chance, folder):
    """Somewhere in its run, or at its end."""
    settings = settings_for(experiment, chance, folder)
    inputs = experiment.read_inputs(settings, ANY_FILE)
    model = experiment.build(settings, chance.randrange(2**53), inputs)
    if experiment.name in GAMES:
        model.advance(model.end)
        while not model.finished and chance.random() < 0.98:
            with contextlib.suppress(InputError):
                model.intervene(action_for(experiment, chance))
            model.advance(model.end)
        return model
    last = min(model.end, MOST_STEPS)
    for time in sorted(chance.randint(0, last) for _ in range(STOPS)):
        model.advance(time)
        for _ in range(chance.randrange(4)):
            with contextlib.suppress(InputError):
                model.intervene(action_for(experiment, chance))
        look_at(experiment, model, chance)
    if chance.random() < 0.7:
        model.advance(last)
    return model


@functools.cache
def check_the_checks():
    """A kernel that is handed too short an array must say so."""
    model = EXPERIMENTS["rps"].build(EXPERIMENTS["rps"].settings(games=2), 0)
    model._losses = np.zeros_like(model._losses)[:1]  # what it would overrun is its own memory
    animats = EXPERIMENTS["animats"].build(EXPERIMENTS["animats"].settings(generations=0), 0)
    animats.buffers = type(animats.buffers)(*(rows[:1] for rows in animats.buffers))
    for short in (model, animats):
        with pytest.raises(IndexError):
            short.advance(short.end)


def random_run(chance, folder):
    """Whatever state a run reaches passes the checks on files, and its log gives it again."""
    check_the_checks()
    experiment = chance.choice([*EXPERIMENTS.values()] * 3 + [*GAMES.values()])
    try:
        model = random_model(experiment, chance, folder)
        look_at(experiment, model, chance)
        (path := folder / "run.h5").write_bytes(encode_run(experiment, model, 0))
        recording = read_run(path, CATALOGUE).recording()
        (replayed := recording.start()).advance(model.time)
        for again in (recording.model(), replayed):
            assert differing(again.arrays(), model.arrays()) == []
    except InputError as error:
        raise AssertionError(f"a valid run was refused: {error}") from error
    assert not any(map(math.isinf, recording.run.results.values()))
