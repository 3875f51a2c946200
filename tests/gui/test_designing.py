"""The design and the user's choices are kept, and truly named."""

import pytest
from PySide6.QtWidgets import QFileDialog

import cognarium
from cognarium.core.charts import Chart, Figure
from tests.experiments.rps.games import ABANDONED, ABANDONED_NOTE
from tests.gui.test_studies import SMALL, run
from tests.gui.user import Key


def open_a_run(user, row=4):
    results = user.results.study
    user.tab("Results")
    user.go_to(results.tabs, "Tables")
    table = results.tables.table
    user.wait(lambda: table.cells.rows)
    user.click(table.viewport(), table.visualRect(table.cells.index(row, 0)).center())
    before = user.request
    user.press(table, Key.Key_Return)
    user.wait(lambda: user.request is not before)
    user.settle()


@pytest.fixture
def studied(launch, library):
    folder = cognarium.run(
        "rps", library / "s", settings=SMALL, vary={"beta": [0, 1]}, repeats=3, seed=5, workers=1
    )
    user = launch(folder)
    user.wait(lambda: user.results.study.analysis)
    return user, folder


def test_opening_outliers_leaves_the_design_to_be_extended(studied):
    user, folder = studied
    page, seeds = user.study_tab.design, cognarium.table(folder)["seed"]
    user.tab("Study")
    user.type(page.repeats, 4)
    for row in (1, 4):
        open_a_run(user, row)
        assert user.seed == user.request.seed == seeds[row]
    user.set(games=9)
    user.tab("Study")
    assert (user.seed, user.settings.games, list(page.factors)) == (5, 4, ["beta"])
    user.wait(lambda: page.size_words.text().endswith("8 runs, of which 6 done"))
    user.tab("Watch")
    assert (user.seed, user.settings.beta, user.settings.games) == (seeds[4], 1, 9)
    assert user.request.stored.run.seed == seeds[4]
    user.tab("Results")
    user.go_to(user.results.study.tabs, "Figures")
    user.tab("Study")
    assert run(user) == folder
    assert len(cognarium.table(folder)) == 8


def test_a_setting_changed_in_the_study_tab_is_the_designs_and_no_intervention(studied):
    user, _ = studied
    open_a_run(user)
    user.tab("Study")
    user.set(forgetting=0.5)
    user.tab("Watch")
    assert (user.seed, user.settings.forgetting) == (5, 0.5)
    assert user.seek(10).log == ()


def test_playing_two_runs_side_by_side_leaves_another_experiments_design(launch, library):
    for seed in (1, 2):
        cognarium.run("rps", library / str(seed), settings=SMALL, seed=seed)
    user = launch()
    user.choose("tileworld", "paper")
    user.select_in_library(0, 1)
    user.click(user.library.pair)
    user.wait(lambda: user.request.beside)
    assert user.settings.games == 4
    user.tab("Study")
    user.wait(lambda: user.study_tab.design.size_words.text().endswith("270 runs"))
    assert user.settings_panel.preset.currentText() == "The paper"


def test_a_preset_is_titled_as_changed_for_just_as_long_as_it_is(user):
    def titles():
        return {user.settings_panel.preset.currentText(), page.title.text()}

    page = user.study_tab.design
    user.choose("rps", "demo")
    user.tab("Study")
    user.set(games=3)
    assert titles() == {"Demo (changed)"}
    user.click(user.field("games").undo)
    assert titles() == {"Demo"}
    user.type(page.repeats, 2)
    folder = run(user)
    user.wait(lambda: user.library.entries)
    assert user.library.list.item(0).text().startswith("Rock-paper-scissors: Demo (changed)\n")
    assert 'title = "Demo (changed)"' in (folder / "study.toml").read_text("utf-8")
    user.tab("Study")
    user.type(page.title, "Mine")
    user.set(games=3)
    assert 'title = "Mine"' in (run(user) / "study.toml").read_text("utf-8")


def test_a_core_left_free_stays_free_at_the_next_start_and_for_verifying(
    launch, library, monkeypatch
):
    first = launch()
    first.tab("Study")
    first.click(first.study_tab.design.spare_core)
    first.window.close()
    asked = []
    monkeypatch.setattr("cognarium.gui.services.computing.parse_workers", lambda _: 8)
    monkeypatch.setattr(
        "cognarium.gui.services.exporter.verify_runs",
        lambda _, workers, *rest: asked.append(workers) or {"repeat 0": ""},
    )
    second = launch(cognarium.run("rps", library / "s", settings=SMALL, repeats=2))
    second.click(second.results.study.verify)
    second.wait(lambda: asked)
    page = second.study_tab.design
    assert (page.spare_core.isChecked(), page.workers, asked) == (True, 7, [7])


def test_the_offer_to_download_says_so_once(user):
    titles = [action.text().replace("&", "") for action in user.window.actions()]
    assert [title for title in titles if "Download" in title] == ["Download people's games"]


def test_messages_call_a_setting_by_its_label(user):
    user.choose("tileworld")
    user.set(duration_s=100, later_complexity="high")
    user.seek(200)
    user.set(duration_s=3600, change_s=200)
    user.wait(lambda: user.message)
    assert user.message == "⚠ Time of change: must fall inside the game's 100 s."
    user.set(problem_solving_s=0.0015)
    assert "(Tick is" in user.field("problem_solving_s").remark.text()


def test_the_games_that_are_dropped_are_told_of_in_watch_and_in_study(user, monkeypatch):
    user.choose("rps")
    user.set(mode="replay", bot="opponent_transitions", data=ABANDONED)
    user.wait(lambda: user.message == ABANDONED_NOTE)
    assert not user.banner.is_error
    user.tab("Study")
    user.wait(lambda: user.study_tab.design.remark.text().endswith(ABANDONED_NOTE))
    user.set(data="")
    user.wait(lambda: not user.message)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(ABANDONED), ""))
    user.click(user.study_tab.design.data_offer.bring)
    user.wait(lambda: "Dropped 1 of 2 games" in user.message)


@pytest.mark.parametrize("stage", ["making", "drawing"])
def test_a_figure_that_fails_costs_the_results_tab_no_other(launch, library, monkeypatch, stage):
    def people(_conditions):
        if stage == "making":
            raise ZeroDivisionError
        yield Figure("people", "People", "", (Chart("", "", "", None),))

    monkeypatch.setattr("cognarium.experiments.rps.analysis.curve_figures.people", people)
    user = launch(cognarium.run("rps", library / "s", settings=SMALL, repeats=2))
    page = user.results.study.figures
    user.wait(page.content.isVisible)
    broken, whole = page.views
    assert "a fault in Cognarium" in broken.figure.caption
    assert (broken.save.isVisible(), whole.save.isVisible()) == (False, True)
    assert whole.figure.name == "rl-agents"


def test_a_message_that_starts_with_a_files_name_does_not_capitalise_it(user, tmp_path):
    (file := tmp_path / "games.csv").write_text("no games here")
    user.choose("rps")
    user.set(mode="replay", data=file)
    user.wait(lambda: user.field("data").remark.text().startswith("⚠ games.csv: it has no column"))
