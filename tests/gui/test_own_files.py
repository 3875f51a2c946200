"""The user's own files in the form and in the Study tab."""

import shutil
from unittest import mock

import pytest
from PySide6.QtWidgets import QFileDialog

import cognarium
from cognarium.gui.widgets.form import KEPT_COPY, ON_RESTART

AGENT = 'name = "Mine"\nbeta = 0.25\n\n[[table]]\ncontext = ["opponent"]\n'


@pytest.fixture
def agent(tmp_path):
    (path := tmp_path / "mine.toml").write_text(AGENT)
    return path


@pytest.fixture
def user(user):
    user.choose("rps")
    return user


def watched_text(user):
    return [each.text for each in user.request.definitions]


def test_a_chosen_file_brings_its_parameters_and_takes_them_away_again(user, agent):
    user.set(agent=agent)
    assert user.field("agent_beta").control.text() == "0.25"
    user.set(agent_table1_win=2)
    assert user.settings.model_extra == {"agent_table1_win": 2}
    user.click(user.field("agent_table1_win").undo)
    assert user.settings.model_extra == {}
    user.set(agent_lapse=2)
    assert "from 0 to 1" in user.field("agent_lapse").remark.text()
    user.set(agent="rl_null")
    assert user.settings.model_extra == {}
    assert not [name for name in user.form.fields if name.startswith("agent_")]


def test_a_parameter_changes_a_run_under_way_and_a_new_opponent_waits_for_a_restart(user, agent):
    user.set(agent=agent)
    user.wait(lambda: watched_text(user) == [AGENT])
    user.seek(10)
    user.set(agent_beta=3)
    user.wait(lambda: user.snapshot.settings.agent_beta == 3)
    user.set(agent_beta=0.25)
    user.wait(lambda: user.snapshot.settings.agent_beta == 0.25)
    for opponent in ("rl_null", agent):
        user.set(bot=opponent)
        user.click(user.transport.step)
        user.settle()
        assert user.field("bot").remark.text() == ON_RESTART
        assert user.snapshot.settings.bot == "win_nil_lose_positive"
    assert not user.banner.isVisible()


def test_saving_the_file_reloads_it_and_a_faulty_save_names_its_line(user, agent):
    user.set(agent=agent)
    user.wait(lambda: watched_text(user) == [AGENT])
    agent.write_text(AGENT + "wim = 2\n")
    user.wait(lambda: "mine.toml, line 6" in user.field("agent").remark.text())
    assert watched_text(user) == [AGENT]
    # As many editors save: a new file takes the place of the old.
    for beta in ("4", "5"):
        (aside := agent.with_suffix(".tmp")).write_text(text := AGENT.replace("0.25", beta))
        aside.replace(agent)
        user.wait(lambda text=text: watched_text(user) == [text])
        assert user.field("agent_beta").control.text() == beta


def test_a_run_from_another_computer_plays_on_from_its_own_copy(user, agent, tmp_path):
    folder = cognarium.run("rps", tmp_path / "s", settings={"agent": agent, "games": 2})
    agent.unlink()
    shutil.rmtree(tmp_path / "data")
    user.open(folder)
    user.wait(lambda: user.field("agent").remark.text() == KEPT_COPY)
    user.set(bot="prev_move_negative")
    user.click(user.transport.reset)
    user.wait(lambda: user.snapshot and user.snapshot.settings.bot == "prev_move_negative")
    with mock.patch.object(QFileDialog, "getSaveFileName", return_value=(str(agent), "")):
        user.choose_own("agent", "Save a copy…")
    user.wait(agent.exists)
    assert agent.read_text() == AGENT


def test_a_strangers_study_does_not_have_a_file_elsewhere_read(user, agent, tmp_path):
    (folder := tmp_path / "received").mkdir()
    (folder / "s.toml").write_text(f"experiment = 'rps'\n[settings]\nagent = '{agent}'")
    user.open(folder / "s.toml")
    user.wait(lambda: "is not read unless you name it" in user.field("agent").remark.text())
    assert "agent_beta" not in user.form.fields
    with mock.patch.object(QFileDialog, "getOpenFileName", return_value=(str(agent), "")):
        user.choose_own("agent", "Choose a file…")
    user.wait(lambda: watched_text(user) == [AGENT])


def run_study(user):
    user.click(user.transport.study.run)
    user.wait(lambda: user.tabs.current == "results")
    return user.study_tab.folder.path


def test_a_parameter_can_be_varied(user, agent):
    user.set(agent=agent, games=2)
    user.tab("Study")
    user.pick(user.study_tab.design.adder, "agent_table1_win")
    assert list(cognarium.table(run_study(user))["agent_table1_win"]) == [1.5, 3, 4.5]


def test_a_lecturer_holds_a_tournament_of_a_folder(user, tmp_path):
    (folder := tmp_path / "class").mkdir()
    for name, text in {"a&b.toml": AGENT, "c.toml": AGENT + "win = x", "d.py": "1 / 0"}.items():
        (folder / name).write_text(text)
    user.set(games=2)
    user.tab("Study")
    design = user.study_tab.design
    user.click(design.tournament)
    user.wait(lambda: "two or more" in design.factors["entrants"].remark.text())
    editor = design.factors["entrants"].editor
    with mock.patch.object(QFileDialog, "getExistingDirectory", return_value=str(folder)):
        user.click(editor.add_folder)
    assert "d.py" in editor.remark.text()
    user.wait(lambda: "c.toml, line 6" in design.factors["entrants"].remark.text())
    user.click(editor.boxes[str(folder / "c.toml")])
    ranking = cognarium.table(run_study(user), "tournament")
    assert set(ranking["entrant"]) == {"a&b.toml", "Both-moves learner"}


def test_the_tournament_preset_shows_its_entrants_as_one_list(user):
    user.choose("rps", "tournament")
    design = user.study_tab.design
    assert list(design.factors) == ["entrants"]
    user.wait(lambda: design.size_words.text().endswith("121 runs"))
    user.click(design.factors["entrants"].remove)
    user.wait(lambda: design.size_words.text().endswith("= 1 run"))
