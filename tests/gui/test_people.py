"""The People tab, from a dropped file to a checked result and a person's replay."""

import threading
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

import cognarium
from cognarium.core.fitting import runner
from cognarium.experiments.rps.data.fetching import fetched_path
from tests.core.fitting.made_up import DELTA_CLASS, delta_players, guessers
from tests.core.people.test_import import CODED, INPUTS, PLAIN
from tests.core.players import hand_in, play
from tests.experiments.rps.games import ABANDONED
from tests.gui.test_games import drop
from tests.gui.test_save_data import walk
from tests.gui.test_slider import write_games


def choosing(path):
    return mock.patch.object(QFileDialog, "getOpenFileName", return_value=(str(path), ""))


def previewed(user, path=None):
    if path:
        drop(user, path)
        user.wait(lambda: user.tabs.current == "people" and user.people.importer.isVisible())
    page = user.people.importer
    user.wait(lambda: page.preview and not page.worker.busy)
    return page


def brought(user, path):
    user.click(previewed(user, path).use)
    user.wait(user.people.design.isVisible)
    return user.people


def tick_only(design, *ids):
    for place, entry in enumerate(design.entries):
        design.list.item(place).setCheckState(
            Qt.CheckState.Checked if entry.id in ids else Qt.CheckState.Unchecked
        )


def fitted(user, *ids):
    tick_only(user.people.design, *ids)
    user.click(user.people.design.start)
    user.wait(user.people.comparison.isVisible)
    return user.people.fitting.folder.path


def test_from_a_dropped_file_to_a_checked_result_and_a_replay(user, tmp_path):
    (data := delta_players(8, 60)).to_csv(file := tmp_path / "ours.csv", index=False)
    tab = brought(user, file)
    folder = fitted(user, "guessing", "delta")
    assert tab.comparison.headline.text().startswith("“Delta rule” predicts these people better")
    same = cognarium.fit(data, tmp_path / "same", models=["guessing", "delta"])
    assert cognarium.table(folder).equals(cognarium.table(same))
    user.wait(lambda: user.library.entries)
    assert user.library.list.item(0).text().startswith("Fit to ours.csv\nRock-paper-scissors")

    user.click(tab.comparison.check)
    user.wait(tab.checks.matrix.isVisible)
    assert (tab.fitting.folder.path, tab.checks.matrix.cells.rows[1]) == (
        folder,
        ["2. Guessing", 0, 100],
    )
    assert walk(user, tab) >= 8

    user.go_to(tab.pages, "Each person")
    user.press(tab.persons.people, Qt.Key.Key_Down)
    fit = cognarium.table(folder).query("model == 'delta' and player == 'P16'").iloc[0]
    assert tab.persons.estimates.cells.rows[0][:2] == ("Beta", fit["beta"])
    user.press(tab.persons.people, Qt.Key.Key_Return)
    user.wait(lambda: user.tabs.current == "watch" and user.snapshot and user.snapshot.finished)
    usual, surprises = user.snapshot.charts[1].series
    assert np.log([*usual.y, *surprises.y]).sum() == pytest.approx(fit["log_lik"])
    assert (len(surprises.y) > 0, user.columns.inspects, user.message) == (True, True, "")
    assert [entry.path for entry in user.library.entries] == [folder]


def test_codes_are_asked_for_checked_and_saved_in_a_mapping(user, tmp_path):
    CODED.to_excel(file := tmp_path / "coded.xlsx", index=False)
    page = previewed(user, file)
    assert ("holds '1', '2' and '3'" in page.status.text(), page.use.isEnabled()) == (True, False)
    for answers, words in [
        (("rock", "scissors", "paper"), "two of the codes"),
        (("rock", "paper", "scissors"), "2 people"),
    ]:
        for code, meaning in zip("123", answers, strict=True):
            user.pick(page.form.codes.pickers[code], meaning)
            previewed(user)
        assert words in page.status.text()
    mapping = tmp_path / "mapping.toml"
    with mock.patch.object(QFileDialog, "getSaveFileName", return_value=(str(mapping), "")):
        user.click(page.save)
    user.wait(mapping.exists)
    cognarium.import_data(file, out := tmp_path / "out.csv", layout=mapping)
    assert out.read_text() == PLAIN.to_csv(index=False, lineterminator="\n")
    user.open(file)
    user.wait(lambda: page.preview and page.preview.problem)
    with choosing(mapping):
        user.click(page.load)
    assert previewed(user).use.isEnabled()


def test_columns_and_the_filter_can_be_corrected(user):
    page = previewed(user, INPUTS / "row_per_round.csv")
    assert (page.form.cells.text(), page.notices.count()) == ("Keep rps", 2)
    user.pick(page.form.roles.pickers["outcome"], "")
    user.pick(previewed(user).form.filter, "game_id")
    page.form.cells.menu().actions()[0].trigger()
    assert previewed(user).status.text().startswith("1 person made 10 choices")
    user.pick(page.form.filter, "")
    assert "holds 'ice'" in previewed(user).status.text()


def test_the_raw_files_preview_has_no_identifier_and_says_who_was_left_out(user):
    page = previewed(user, ABANDONED)
    assert page.preview.headings[0::5] == ["game_id", "player_outcome"]
    assert {cell for row in page.preview.rows for cell in row}.isdisjoint(
        {"game-a", "70001", "1001"}
    )
    assert "Dropped 1 of 2 games" in page.notices.item(1).text()


def test_binary_choices_go_to_the_animats_who_guess_each_persons_sequence(user, tmp_path):
    guessers().to_csv(file := tmp_path / "lights.csv", index=False)
    tab = brought(user, file)
    assert user.source.experiment.name == "animats"
    fitted(user, "bias", "mpl")
    user.go_to(tab.pages, "Each person")
    user.wait(lambda: len(tab.persons.figures.views) == 2)
    labels = [series.label for series in tab.persons.figures.views[1].figure.charts[0].series]
    assert labels == [
        "This person",
        "Animats bred on a pattern of 3",
        "Animats bred on a pattern of 729",
    ]
    assert not tab.persons.watch.isVisible()


def test_a_fit_is_cancelled_listed_as_unfinished_and_resumed_in_another_window(
    launch, tmp_path, monkeypatch
):
    delta_players(2, 30).to_csv(file := tmp_path / "ours.csv", index=False)
    tab, do_part, cancelled = brought(user := launch(), file), runner.do_part, threading.Event()

    def held(order):
        if order.part.model.id == "guessing":
            cancelled.wait(120)
            raise runner.CancelledError
        return do_part(order)

    with monkeypatch.context() as patch:
        patch.setattr(runner, "do_part", held)
        patch.setattr(runner, "HELPERS_AFTER_S", 120)
        tick_only(tab.design, "guessing", "delta")
        user.click(tab.design.start)
        user.wait(lambda: "1 of 2 parts" in tab.status.text())
        user.click(tab.cancel)
        cancelled.set()
        user.wait(lambda: tab.resume.isVisible() and user.library.entries)
    assert "still lacks “Guessing”" in tab.comparison.sentences.text()
    assert user.library.list.item(0).text().endswith("2 models, unfinished")
    later = launch(tab.fitting.folder.path)
    later.wait(lambda: later.tabs.current == "people")
    later.click(later.people.resume)
    later.wait(lambda: len(later.people.comparison.table.cells.rows) == 2)
    assert not later.people.resume.isVisible()


def test_a_class_goes_from_its_page_to_a_fit_with_a_model_of_ones_own(user, tmp_path):
    for seed in range(2):
        hand_in(
            tmp_path / f"class/{seed}.json",
            f"otter-{seed}",
            "rps-game",
            play("rps-game", seed, rounds=20),
        )
    drop(user, tmp_path / "class")
    user.wait(lambda: user.games.page)
    user.click(user.games.page.fit)
    user.wait(lambda: user.shows_workbench and user.people.choices)
    user.click((tab := user.people).data.go_on)
    (file := tmp_path / "mine.py").write_text(DELTA_CLASS)
    with choosing(file):
        user.click(tab.design.add)
    user.wait(lambda: tab.design.entries[0].id == "mine")
    user.type(tab.design.numbers["starts"], 1)
    assert cognarium.table(fitted(user, "mine"))["player"].tolist() == ["otter-0", "otter-1"]


def test_without_the_public_games_it_offers_them_and_then_shows_them(user, tmp_path):
    user.choose("rps")
    user.tab("People")
    user.wait((tab := user.people).data.offer.isVisible)
    tab.show_page("comparison")
    assert "First bring in some people's choices" in tab.holders["comparison"].advice.text()
    user.click(tab.holders["comparison"].go)
    assert tab.current_page == "data"
    write_games(fetched_path())
    user.fetcher.fetched.emit()
    user.wait(lambda: tab.data.summary.text().startswith("5 people made 300 choices"))
    assert not tab.data.offer.isVisible()
    tab.show_page("checks")
    user.click(tab.holders["checks"].go)
    assert tab.design.isVisible()
    tab.show_page("data")
    user.set(data=tmp_path / "mine.csv")
    user.wait(lambda: "mine.csv" in tab.data.message.text())
    assert not tab.data.offer.isVisible()


def test_what_cannot_be_read_or_fitted_says_why(user, tmp_path):
    (file := tmp_path / "empty.csv").touch()
    user.open(file)
    user.wait(lambda: "empty.csv: it holds no table" in user.message)
    design = brought(user, Path(INPUTS / "letters.csv")).design
    user.type(design.numbers["folds"], 1)
    user.click(design.start)
    assert design.fault.text() == "⚠ Folds: must be from 2 to 10, not 1"
    user.type(design.numbers["folds"], 2)
    tick_only(design)
    user.click(design.start)
    assert design.fault.text() == "⚠ Tick at least one model."
