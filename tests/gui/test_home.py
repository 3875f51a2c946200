"""The first screen, and what a returning user gets back."""

import json
from dataclasses import replace

import pytest
from PIL import Image, ImageStat
from PySide6.QtCore import QSettings

import cognarium
from cognarium.core.base.file_consent import FileConsent
from cognarium.core.lessons.reading import shipped_lessons
from cognarium.core.studies.study import Study
from cognarium.core.studies.study_file import read_presets
from cognarium.experiments import EXPERIMENTS
from cognarium.gui.shell.home.offers import offers_of
from cognarium.gui.shell.home.page import HomePage
from cognarium.gui.shell.home.picture import picture_path
from cognarium.gui.shell.home.visit import VISIT, Visit, read_visit
from tests.gui.readability import faults
from tests.gui.test_keyboard import nameless
from tests.gui.user import Key

AGENT = """
open(r"{ran}", "w").close()

class Agent:
    def probabilities(self):
        return 1, 0, 0

    def learn(self, move, opponent_move):
        pass
"""


@pytest.fixture
def preferences(tmp_path):
    return QSettings(str(tmp_path / "preferences.ini"), QSettings.Format.IniFormat)


def come_back(user, launch):
    user.window.close()
    later = launch(recalls=True)
    later.wait(lambda: not later.visits.worker.busy)
    return later


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_each_experiment_has_pictures_two_lessons_and_its_paper(name):
    presets = read_presets(EXPERIMENTS)
    offers = offers_of(EXPERIMENTS[name], presets, shipped_lessons())
    assert (
        offers.to_watch is presets["tileworld-stocked" if name == "tileworld" else f"{name}-demo"]
    )
    assert offers.to_study is presets[f"{name}-paper"]
    assert [path.stem[2:] for path in offers.lessons] == [f"{name}-demonstration", f"{name}-lab"]
    for is_dark in (False, True):
        with Image.open(picture_path(name, is_dark)) as picture:
            assert (ImageStat.Stat(picture.convert("L")).mean[0] < 128) == is_dark


def test_an_experiment_with_no_picture_lesson_or_preset_has_a_card(qtbot):
    experiments = [*EXPERIMENTS.values(), replace(EXPERIMENTS["rps"], name="fourth")]
    qtbot.addWidget(page := HomePage(offers_of(it, {}, shipped_lessons()) for it in experiments))
    page.resize(1280, 720)
    page.grab()
    card, asked = page.cards["fourth"], []
    assert card.y() > page.cards["rps"].y()
    assert card.teach.accessibleDescription() == "This experiment has no lesson yet."
    card.watch_asked.connect(asked.append)
    card.watch.click()
    assert asked[0].experiment.name == "fourth"


def test_the_first_screen_leads_to_motion_a_study_and_a_lesson_and_all_comes_back(launch):
    user = launch(recalls=True)
    cards = user.home.page.cards
    assert not user.shows_workbench
    assert not nameless(user.window)
    assert user.window.focusWidget() is cards["tileworld"].watch
    user.projector.turn(True)
    user.window.showNormal()
    user.wait(lambda: not faults(user.window))
    user.projector.turn(False)

    user.press(cards["rps"].watch, Key.Key_Return)
    user.wait(lambda: user.time)
    assert (user.request.experiment.name, user.watched.playing) == ("rps", True)

    user.click(user.home.button)
    assert not user.watched.playing
    cards["rps"].teach.menu().actions()[0].trigger()
    user.wait(lambda: user.lessons.lesson)
    user.lessons.move(1)
    number = user.lessons.step.number

    user = come_back(user, launch)
    user.wait(lambda: user.lessons.lesson)
    assert (user.lessons.path.stem, user.lessons.step.number) == ("3-rps-demonstration", number)
    assert number > 1

    user.choose_from_menu("Home")
    user.click(user.home.page.cards["tileworld"].study)
    assert (user.tabs.current, user.source.run_count) == ("study", 270)
    assert user.lessons.lesson is None
    user.set(stall=False)
    user.type(user.transport.seed_box, 77)
    user.type(user.study_tab.design.repeats, 3)
    user.type(user.field("duration_s").control, "soon")
    user.columns.setSizes([333, 600, 300])
    widths = user.columns.sizes()

    user = come_back(user, launch)
    assert user.settings_panel.preset.currentData() == "tileworld-paper"
    assert (user.tabs.current, user.seed, user.request.seed) == ("study", 77, 77)
    assert [name for name, it in user.form.fields.items() if it.is_changed] == ["stall"]
    design = user.study_tab.design
    assert (design.repeats.text(), design.title.text()) == ("3", "The paper (changed)")
    assert user.columns.sizes()[0] == widths[0]
    assert not user.message


def test_an_opened_study_comes_back_with_its_results_and_what_has_gone_is_passed_over(
    launch, tmp_path, preferences
):
    folder = cognarium.run("rps", tmp_path / "s", settings={"games": 1, "rounds": 30}, repeats=2)
    user = launch(folder, recalls=True)
    assert user.shows_workbench
    user.wait(lambda: user.tabs.current == "results")
    user = come_back(user, launch)
    assert (user.tabs.current, user.study_tab.folder.path) == ("results", folder)

    user.window.close()
    (folder / "study.toml").write_text("damaged")
    visit = json.loads(preferences.value(VISIT))
    visit["settings"]["agent"], visit["lesson"] = (str(tmp_path / it) for it in ("a.toml", "a.md"))
    preferences.setValue(VISIT, json.dumps(visit))
    user = come_back(user, launch)
    assert user.settle().settings.rounds == 30
    assert not user.message


def test_code_that_has_changed_since_the_last_visit_does_not_run(launch, tmp_path, preferences):
    (file := tmp_path / "mine.py").write_text(AGENT.format(ran=tmp_path / "before"))
    study = Study.design(EXPERIMENTS["rps"], {"agent": file})
    (consent := FileConsent()).allow([file])
    study.experiment.read_inputs(study.base_settings, consent)  # as when the user chose it
    file.write_text(AGENT.format(ran=tmp_path / "ran"))
    visit = Visit(experiment="rps", preset="rps-demo", settings=dict(study.base))
    preferences.setValue(VISIT, visit.model_dump_json())
    user = launch(recalls=True)
    assert user.settings.agent == str(file)
    user.click(user.transport.step)
    user.wait(lambda: "will not run until you have read it" in user.message)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("stored", ["{", "[]", ["a", "b"], '{"experiment": "rps", "step": 0}'])
def test_a_damaged_visit_is_no_visit(stored, preferences):
    preferences.setValue(VISIT, stored)
    assert read_visit(preferences) is None
