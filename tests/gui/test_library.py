"""The library's rows: what they say, and renaming and searching them."""

from datetime import datetime
from unittest import mock

from PySide6.QtWidgets import QInputDialog

import cognarium
from cognarium.core.storage.library import Entry
from cognarium.core.storage.study_folder import StudyFolder, rename
from cognarium.core.studies.study import Study
from cognarium.core.studies.study_file import read_presets, truly_titled
from cognarium.experiments import EXPERIMENTS, GAMES
from cognarium.gui.shell.library.row_words import words_of_rows

SMALL = {"games": 1, "rounds": 30}


def test_a_row_says_its_experiment_and_what_sets_it_apart(tmp_path):
    presets, rps = read_presets(EXPERIMENTS), EXPERIMENTS["rps"]
    secret = {"bot": "win_nil_lose_positive"}
    studies = [
        presets["tileworld-stocked"],
        truly_titled(presets["rps-demo"].changed({"beta": 2})),
        Study.design(rps, {"games": 3}, title="Mine"),
        Study.design(rps, {"games": 4}, {"beta": [1, 2]}, title="Mine"),
        Study.design(GAMES["rps-game"], secret, title="Your game"),
        Study.design(GAMES["rps-game"], title="Your game"),
    ]
    when = datetime(2030, 5, 4, 9, 5)
    rows = words_of_rows([Entry(tmp_path, when, it, it.run_count) for it in studies])
    assert rows[:5] == [
        f"Tileworld: {studies[0].title}\n4 May 09:05 · seed {studies[0].seed}",
        "Rock-paper-scissors: Demo (changed)\nBeta: 2\n4 May 09:05 · seed 1",
        "Rock-paper-scissors: Mine\nGames: 3\n4 May 09:05 · seed 1",
        "Rock-paper-scissors: Mine\nGames: 4 · varies beta\n4 May 09:05 · 2 runs",
        "Rock-paper-scissors: Your game\n0 moves\n4 May 09:05 · seed 1",
    ]


def test_a_renamed_study_is_found_by_its_name_and_still_extends_and_verifies(launch, library):
    first, second = (cognarium.run("rps", library / name, settings=SMALL) for name in "ab")
    user = launch()
    panel = user.library
    user.select_in_library(0, 1)
    assert panel.rename.accessibleDescription() == "Choose only one thing in the list."
    user.select_in_library(1)
    with mock.patch.object(QInputDialog, "getText", return_value=(" Für\nMonday ", True)):
        user.click(panel.rename)
    user.wait(lambda: panel.list.item(1).text().startswith("Für Monday\nRock-paper-scissors"))
    assert [entry.path for entry in panel.entries] == [second, first]

    user.select_in_library(0, 1)
    user.type(panel.search, "MONDAY rock")
    assert [panel.list.isRowHidden(row) for row in (0, 1)] == [True, False]
    assert (panel.open.isEnabled(), panel.compare.isEnabled()) == (True, False)
    user.click(panel.open)
    user.wait(lambda: user.source.title == "Für Monday")

    cognarium.run("rps", first, settings=SMALL, repeats=2)
    assert list(cognarium.verify(first).values()) == ["", ""]
    study = StudyFolder.open(first, EXPERIMENTS).study
    assert (study.title, study.repeats) == ("Für Monday", 2)
    rename(first, "")
    assert StudyFolder.open(first, EXPERIMENTS).study.title == ""
