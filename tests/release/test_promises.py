"""What a release offered keeps working, and what it stored opens whole."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import cognarium
from cognarium.core.games.handin import read_hand_in
from cognarium.core.lessons.reading import read_lesson
from cognarium.core.opening import open_path
from cognarium.core.setup_file import read_layout
from cognarium.core.study_file import read_presets
from cognarium.experiments import EXPERIMENTS, GAMES
from tests.release.offers import columns, offers

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/offers.txt"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


def test_every_name_flag_setting_and_column_is_still_offered(release):
    now = {*offers(), *(c for n in EXPERIMENTS for c in columns(release / f"study-{n}", n))}
    promised = (release / "offers.txt").read_text("utf-8").splitlines()
    assert [line for line in promised if line not in now] == []


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_study_opens_whole_and_its_seeds_give_its_results(release, name):
    folder = release / f"study-{name}"
    stored = list(csv.DictReader(folder.with_suffix(".csv").read_text().splitlines()))
    table = cognarium.table(folder)
    for column in {"seed", *EXPERIMENTS[name].measures} & set(stored[0]):
        np.testing.assert_equal(table[column].tolist(), [float(r[column] or "nan") for r in stored])
    assert list(cognarium.verify(folder).values()) == [""] * 4


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_an_unfinished_branch_opens_whole_and_goes_on(release, name):
    folder = release / f"unfinished-{name}"
    run = open_path(folder, EXPERIMENTS).run
    assert (len(run.log), len(run.recording().checkpoints)) == (1, 1)
    assert run.parent.name == "an original, seed 7"
    assert list(cognarium.verify(folder).values()) == [""]
    assert list(cognarium.verify(cognarium.run(folder, folder))) == ["repeat 0"]


def test_a_set_up_and_a_lesson_open_whole(release):
    layout = read_layout(release / "set-up.h5")
    assert (layout.title, layout.time, layout.projector) == ("Monday", 900, True)
    assert open_path(release / "set-up.h5", EXPERIMENTS).run.model().time == 1334
    lesson = read_lesson(release / "lesson.md", EXPERIMENTS, read_presets(EXPERIMENTS), GAMES)
    assert (lesson.step_count, lesson.steps[1].time) == (6, 12_001)
    assert lesson.steps[5].figure.study.run_count == 90


@pytest.mark.parametrize("name", GAMES)
def test_a_class_file_and_an_unfinished_game_open_whole(release, name):
    file = release / "class" / f"{name}.json"
    code_name, _, model = read_hand_in(file, GAMES)
    assert code_name == "wren"
    assert model.results().items() >= json.loads(file.read_text())["results"].items()
    game = open_path(release / f"unfinished-{name}", GAMES).run.model()
    assert (game.waiting, game.log) == (True, model.log[:5])
