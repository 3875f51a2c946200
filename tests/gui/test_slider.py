"""The People tab's slider, worked by keys on made-up games."""

import csv
import gzip
import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from cognarium.core.fit_results import slider
from cognarium.experiments.rps.data.columns import MOVES
from cognarium.experiments.rps.data.fetching import fetched_path
from cognarium.experiments.rps.data.recorded import AUTHORS_COLUMNS
from cognarium.experiments.rps.definitions.built import COUNTS, BuiltAgent, BuiltTable
from cognarium.experiments.rps.people.slider import LEARNERS
from cognarium.experiments.rps.people.task import TASK
from cognarium.experiments.rps.players import NAMES
from cognarium.experiments.rps.settings import RpsSettings
from cognarium.gui.services.services import Services
from cognarium.gui.shell.people.slider_page import SliderPage
from tests.experiments.rps.own_players import saved
from tests.experiments.runs import build, finish

BOTS = ["prev_move_positive"] * 3 + ["opponent_prev_move_nil"] * 2
ROUNDS, PATIENCE_MS = 60, 120_000
Key = Qt.Key


def write_games(path):
    rng, words = np.random.default_rng(2), list(MOVES)
    path.parent.mkdir(exist_ok=True)
    with gzip.open(path, "wt", newline="") as file:
        csv.writer(file).writerows(
            [list(AUTHORS_COLUMNS.values())]
            + [
                (game + 1, now + 1, is_bot, BOTS[game], words[rng.integers(3)])
                for game, now, is_bot in np.ndindex(len(BOTS), ROUNDS, 2)
            ]
        )


@pytest.fixture
def services(qtbot):
    qtbot.addWidget(owner := QWidget())
    yield (services := Services(owner))
    services.jobs.close()


@pytest.fixture
def bare_tab(qtbot, services):
    qtbot.addWidget(tab := SliderPage(services))
    tab.resize(620, 590)
    return tab


@pytest.fixture
def settle(qtbot, bare_tab):
    return lambda: qtbot.waitUntil(lambda: not bare_tab.busy, timeout=PATIENCE_MS)


@pytest.fixture
def tab(bare_tab, settle, services):
    write_games(fetched_path())
    bare_tab.offer_models(list(TASK.shipped().values()))
    bare_tab.show_settings(RpsSettings())
    bare_tab.show_choices(TASK, TASK.usual_data(RpsSettings(), services.consent))
    bare_tab.show()
    settle()
    return bare_tab


def drawn(tab):
    return {series.label: series.y for series in tab.view.chart.series}


def type_beta(qtbot, tab, text):
    tab.number.selectAll()
    qtbot.keyClicks(tab.number, text)


def test_the_curves_are_those_of_a_replay_at_the_typed_beta(qtbot, tab, settle):
    type_beta(qtbot, tab, "0.037")
    settle()
    assert list(drawn(tab)) == ["People", *map(NAMES.get, LEARNERS)]
    for agent in LEARNERS:
        run = finish(build("rps", agent=agent, mode="replay", rounds=ROUNDS, beta=0.037))
        assert drawn(tab)[NAMES[agent]] == pytest.approx(run.wins.mean(axis=0) / 30, abs=1e-12)
    assert drawn(tab)["People"] == pytest.approx(run.people.win_rate)
    assert tab.caption.text().startswith("At beta 0.037, the mean win rate is 0.3")
    assert " for “No-memory learner”, " in tab.caption.text()


def test_a_built_agent_is_drawn_beside_the_learners(qtbot, tab, settle, services, tmp_path):
    file = saved(BuiltAgent("Mine", (BuiltTable(origin="own", kind=COUNTS),), 7, 0.2), tmp_path)
    services.consent.allow([file])
    tab.show_settings(RpsSettings.parse({"agent": file, "bot": "rl_self"}))
    type_beta(qtbot, tab, "2")
    settle()
    runs = [
        finish(build("rps", agent=file, bot=bot, mode="replay", rounds=ROUNDS, agent_beta=2)).wins
        for bot in set(BOTS)
    ]
    assert drawn(tab)["Mine (built)"] == pytest.approx(np.vstack(runs).mean(axis=0) / 30)


def test_keys_move_the_slider_from_random_play_to_firm_play(qtbot, tab, settle):
    for key, beta in [(Key.Key_Right, "1.08"), (Key.Key_End, "10"), (Key.Key_Home, "0")]:
        qtbot.keyClick(tab.slider, key)
        settle()
        assert tab.number.text() == beta
        assert tab.caption.text().startswith(f"At beta {beta},")
    assert drawn(tab)["Both-moves learner"] == pytest.approx([1 / 3, 1 / 3])


def test_a_bad_beta_is_explained_and_leaves_the_curves(qtbot, tab, settle):
    type_beta(qtbot, tab, "-3")
    settle()
    assert "Beta" in tab.fault.text()
    assert tab.caption.text().startswith("At beta 1,")
    type_beta(qtbot, tab, "500")
    settle()
    assert (tab.fault.isVisible(), tab.slider.value()) == (False, tab.slider.maximum())
    assert tab.caption.text().startswith("At beta 500,")


def test_one_bot_or_all_can_be_chosen(qtbot, tab, settle):
    for key, words in [(Key.Key_Down, "2 recorded games"), (Key.Key_Home, "5 recorded games")]:
        qtbot.keyClick(tab.opponents, key)
        settle()
        assert words in tab.view.title.text()
    assert "against" not in tab.view.title.text()


def test_settings_replace_the_tabs_own_beta_and_bot_only_as_they_change(qtbot, tab, settle):
    type_beta(qtbot, tab, "0.2")
    tab.show_settings(RpsSettings(block_rounds=20))
    settle()
    assert (tab.number.text(), len(drawn(tab)["People"])) == ("0.2", 3)
    tab.show_settings(RpsSettings(beta=3, bot="bot_prev_move"))  # which nobody here has played
    settle()
    assert (tab.number.text(), tab.opponents.currentText()) == ("3", "All")


def test_a_drag_draws_what_was_under_way_and_then_the_newest(qtbot, tab, settle, monkeypatch):
    real, gate, asked, shown = slider.slider_curves, threading.Event(), [], []

    def held(task, choices, request, consent):
        asked.append(
            (request.values["beta"], threading.current_thread() is threading.main_thread())
        )
        gate.wait(PATIENCE_MS / 1000)
        return real(task, choices, request, consent)

    monkeypatch.setattr(slider, "slider_curves", held)
    monkeypatch.setattr(tab.view, "show_chart", shown.append)
    for key in (Key.Key_Home, Key.Key_Right, Key.Key_PageUp, Key.Key_End):
        qtbot.keyClick(tab.slider, key)
    gate.set()
    settle()
    assert (asked, len(shown)) == ([(0, False), (10, False)], 2)


def test_it_works_only_while_visible(tab, settle):
    tab.hide()
    tab.show_settings(RpsSettings(beta=2))
    assert not tab.jobs.running
    tab.show()
    settle()
    assert tab.caption.text().startswith("At beta 2,")


def test_it_moves_any_number_of_any_model_and_keeps_those_already_moved(
    qtbot, tab, settle, tmp_path
):
    def choose(picker, key):
        picker.choose(key)
        picker.activated.emit(picker.currentIndex())
        settle()

    choose(tab.models, "delta")
    assert (tab.parameters.currentText(), tab.number.text()) == ("Beta", "1")
    type_beta(qtbot, tab, "3")
    choose(tab.parameters, "table1_rate")
    assert tab.number.text() == "0.2"
    qtbot.keyClick(tab.slider, Key.Key_End)
    settle()
    (file := tmp_path / "delta.toml").write_text(TASK.shipped()["delta"].text)
    numbers = {"agent_beta": 3, "agent_table1_rate": 1}
    run = finish(build("rps", agent=str(file), mode="replay", rounds=ROUNDS, **numbers))
    assert drawn(tab)["Delta rule"] == pytest.approx(run.wins.mean(axis=0) / 30, abs=1e-12)
    assert tab.caption.text().startswith("At table 1 learning rate 1,")
    assert "a typical chance of 0." in tab.caption.text()


def test_the_learners_forgetting_moves_for_all_five(qtbot, tab, settle):
    tab.parameters.choose("forgetting")
    tab.parameters.activated.emit(1)
    settle()
    type_beta(qtbot, tab, "0.3")
    settle()
    for agent in LEARNERS:
        run = finish(build("rps", agent=agent, mode="replay", rounds=ROUNDS, forgetting=0.3))
        assert drawn(tab)[NAMES[agent]] == pytest.approx(run.wins.mean(axis=0) / 30, abs=1e-12)
