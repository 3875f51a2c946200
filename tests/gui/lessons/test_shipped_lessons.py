"""Every lesson that ships, played through the real window."""

import importlib
import json

import numpy as np
import pytest
from PySide6.QtCore import Qt

from cognarium.core.batch.verify import Replay
from cognarium.core.lessons import prepared
from cognarium.core.lessons.reading import read_lesson, shipped_lessons
from cognarium.core.storage.run_file import read_run
from cognarium.core.studies.study_file import read_presets
from cognarium.experiments import EXPERIMENTS, GAMES
from tests.experiments.runs import ANY_FILE
from tests.gui.lessons.stated import Shown, check_phrase, check_prose
from tests.gui.readability import faults, main_share, wait_until_still

LESSONS = {path.stem.partition("-")[2].replace("-", "_"): path for path in shipped_lessons()}
STATED = {name: importlib.import_module(f"tests.gui.lessons.{name}").STATED for name in LESSONS}
every_lesson = pytest.mark.parametrize("name", LESSONS)


def steps_of(name):
    return read_lesson(LESSONS[name], EXPERIMENTS, read_presets(EXPERIMENTS), GAMES).steps


def key_of(lesson, index):
    step = lesson.steps[index]
    return step.title + " (revealed)" * (index > 0 and lesson.steps[index - 1].asks)


def picture_of(user):
    snapshot = user.snapshot
    curves = [series.y.tobytes() for chart in snapshot.charts for series in chart.series]
    agents = [focus.agent for focus in snapshot.inspections]
    return snapshot.time, snapshot.settings, curves, agents, user.tabs.currentIndex()


@every_lesson
def test_a_lesson_states_what_it_shows_and_is_readable_backwards_on_a_projector(
    name, user, library
):
    stated = STATED[name]
    lesson, seen, pictures = user.open_lesson(LESSONS[name]), {}, []
    assert not lesson.mistakes
    for index, step in enumerate(lesson.steps):
        if index:
            user.click(user.lesson_panel.next)
        user.see_step()
        assert not user.message
        key = key_of(lesson, index)
        assert key not in seen
        seen[key] = Shown(user, seen)
        check_prose(seen[key], stated.get(key, {}))
        if step.pointer:
            user.wait(user.pointer.isVisible)
        pictures.append(picture_of(user))
    assert set(stated) <= set(seen)
    user.project()
    unreadable = {}
    for index, picture in reversed(list(enumerate(pictures))):
        user.see_step()
        assert picture_of(user) == picture, user.lessons.step.title
        wait_until_still(user)
        if found := faults(user.window) + ["no main picture"] * (main_share(user) <= 0.5):
            unreadable[key_of(lesson, index)] = found
        user.press(user.window, Qt.Key.Key_PageUp)
    assert unreadable == {}
    assert not library.exists()


def test_the_check_of_a_lesson_catches_a_wrong_figure():
    check_phrase("from 61% to 1,200.5", (0.6149, 1200.54))
    for phrase, found in (("61%", 0.616), ("0.50", 0.51), ("more", False), ("more", 2)):
        with pytest.raises(AssertionError):
            check_phrase(phrase, found)


def test_what_is_prepared_is_just_what_the_lessons_need():
    steps = [step for name in LESSONS for step in steps_of(name)]
    figures = {prepared.figure_file(step.figure) for step in steps if step.figure}
    populations = {
        prepared.run_file(run.base_settings, run.seed, run.log)
        for step in steps
        for run in filter(None, (step.run, step.beside))
        if step.time and run.experiment.name == "animats"
    }
    assert set(prepared.PREPARED.iterdir()) == figures | populations


@pytest.mark.parametrize("file", sorted(prepared.PREPARED.glob("*.h5")), ids=lambda file: file.stem)
def test_a_population_of_the_lessons_evolves_again_bit_for_bit(file):
    run = read_run(file, EXPERIMENTS)
    assert prepared.run_file(run.settings, run.seed, run.log) == file
    replay = Replay(run.recording())
    while (outcome := replay.advance()) is None:
        pass
    assert outcome == ""


def first_runs():
    """Each with the files of the averages that it is behind."""
    runs = {}
    for step in (step for name in LESSONS for step in steps_of(name) if step.figure):
        run, file = next(step.figure.study.runs()), prepared.figure_file(step.figure)
        key = (run.settings, run.seed, repr(run.log))
        runs.setdefault(key, (step.figure.study, run, set()))[-1].add(file)
    for study, run, files in runs.values():
        marks = [pytest.mark.shared] * (run.settings.values().get("mode") == "replay")
        yield pytest.param(study.experiment, run, files, marks=marks, id=min(files).stem)


@pytest.mark.parametrize(("experiment", "run", "files"), list(first_runs()))
def test_the_first_run_behind_an_average_of_the_lessons_still_gives_its_result(
    experiment, run, files, request
):
    settings = run.settings
    if request.node.get_closest_marker("shared"):
        games = request.getfixturevalue("shared") / "data" / "rps_v2_games.csv.gz"
        settings = settings.parse(settings.values() | {"data": games})
    model = experiment.build(
        settings, run.seed, experiment.read_inputs(settings, ANY_FILE), run.log
    )
    model.advance(model.end)
    for file in files:
        # A result that is newer than the file says nothing against it.
        stored = json.loads(file.read_text())["first_results"]
        np.testing.assert_equal({name: model.results()[name] for name in stored}, stored)
