"""A lecturer at the window, with a real room on loopback."""

import socket
import subprocess
import sys

import openpyxl
import psutil
import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from cognarium.core.lessons.reading import shipped_lessons
from cognarium.core.rooms.room import Room
from cognarium.experiments import GAMES
from tests.core.rooms.phones import Phone, wait_for
from tests.gui.test_games import save_as, words_on_screen

LESSON = """# A lesson
## A bet
> game: binary-choice; trials = 10
> choice: One
> right choice: Two

Which?

> reveal

**Question 1.** Why?
"""
OPEN_AND_WAIT = """
import sys, pathlib
from cognarium.core.rooms.process import RoomProcess
from cognarium.experiments import all_games
room = RoomProcess(pathlib.Path(sys.argv[1]), all_games, "127.0.0.1")
room.run(lambda status: print(room.pid, flush=True))
"""


@pytest.fixture(autouse=True)
def questions(monkeypatch):
    """Each is answered Yes."""
    asked = []

    def agree(_, title, question):
        asked.append(question)
        return QMessageBox.StandardButton.Yes

    monkeypatch.setattr(QMessageBox, "question", agree)
    return asked


def open_room(user):
    user.choose_from_menu("Open a room")
    user.wait(lambda: user.room.status)
    return user.room_pages.page


def join(user):
    return Phone(user.room.status.port, user.room.status.code).join()


def is_listening(port):
    with socket.socket() as link:
        return link.connect_ex(("127.0.0.1", port)) == 0


def test_a_lecturer_opens_a_room_leads_a_game_and_closes_it(user, questions):
    assert (user.room.process, user.room_bar.isVisible()) == (None, False)
    page = open_room(user)
    status = user.room.status
    assert page.joining.code.link == f"http://127.0.0.1:{status.port}/{status.code}"
    page.patience.timeout.emit()
    assert page.network.isVisible()
    assert f"blocking port {status.port}" in page.network.causes.text()
    user.type(page.network.typed, "lab.example")
    assert page.joining.code.link == f"http://lab.example:{status.port}/{status.code}"

    phones = [join(user) for _ in range(3)]
    phones[0].do("name", typed_name="<b>Rude</b>")
    user.wait(lambda: user.room.status.names[:1] == ((phones[0].name, "<b>Rude</b>"),))
    assert (page.joining.count.text(), page.game.isVisible()) == ("3 players have joined.", True)
    assert "Rude" not in words_on_screen(user)
    page.shows_typed.trigger()
    assert "<b>Rude</b>" in page.joining.names.text()
    page.shows_typed.trigger()

    user.click(page.game.choose)
    dialog = user.room_pages.game_dialog
    user.pick(dialog.picker, "rps-game")
    user.type(dialog.form.fields["rounds"].control, "12")
    user.click(dialog.accept_button)
    user.click(page.game.start)
    for phone, moves in zip(phones, (12, 12, 10), strict=True):
        phone.play(["rock"] * moves)
    user.wait(lambda: page.game.state.text() == "2 of 3 players have finished.")
    assert not page.game.curve.isVisible()
    user.click(page.game.shows_curve)
    assert (page.game.curve.isVisible(), len(page.game.curve.chart.series[0].y)) == (True, 12)
    user.click(page.game.start)
    user.wait(lambda: phones[2].do("look")["phase"] == "paused")

    user.click(page.game.reveal)
    assert "1 player still playing" in questions[-1]
    user.wait(lambda: user.games.page and user.games.page.overview.shown)
    assert user.games.page.summary.text() == "3 games loaded."
    assert phones[2].debrief()["class"]["sentence"] == user.games.page.overview.sentence.text()
    assert "Rude" not in words_on_screen(user)
    assert user.room_bar.isVisible()
    user.click(user.room_bar.show_room)
    user.click(page.close_room)
    assert (user.shows_workbench, user.room_bar.isVisible(), user.room.unclosed) == (
        True,
        False,
        None,
    )
    user.wait(lambda: not is_listening(status.port))
    assert not user.message


def test_a_lesson_polls_asks_and_plays_through_a_room_that_outlasts_a_crash(
    launch, tmp_path, monkeypatch, questions
):
    user = launch()
    (path := tmp_path / "lesson.md").write_text(LESSON)
    user.open_lesson(path)
    panel = user.lesson_panel
    assert not panel.phones.isVisible()
    user.click(open_room(user).back)
    phones = [join(user) for _ in range(3)]
    for phone, vote in zip(phones, (1, 0, 1), strict=True):
        user.wait(lambda phone=phone: phone.do("look")["room"]["prompts"])
        phone.do("answer", prompt=phone.view["room"]["prompts"][0]["key"], answer=vote)
    user.wait(lambda: panel.answered.text() == "3 of 3 players have voted.")
    assert [each.votes.text() for each in panel.offered.options] == ["1", "2"]
    user.click(panel.phones)
    user.click(user.room_pages.page.game.start)
    phones[0].play(["left"] * 4)
    user.click(user.room_pages.page.back)
    user.click(panel.next)
    assert [each.isVisible() and each.votes.text() for each in panel.revealed.options] == ["1", "2"]
    user.wait(lambda: len(phones[0].do("look")["room"]["prompts"]) == 2)
    poll, question = phones[0].view["room"]["prompts"]
    assert poll["result"] == {"right": [1], "tally": [1, 2]}
    phones[0].do("answer", prompt=question["key"], answer="Because")

    psutil.Process(user.room.process.pid).kill()
    user.wait(lambda: "server has stopped" in user.message)
    assert not user.room_bar.isVisible()
    user.window.close()
    user = launch()
    page = open_room(user)
    assert "Reopen it" in questions[-1]
    assert phones[0].play(["left"]) == 5
    sheet = save_as(monkeypatch, tmp_path / "answers.xlsx")
    page.save_answers.trigger()
    user.wait(sheet.exists)
    rows = openpyxl.load_workbook(sheet)["answers"].iter_rows(values_only=True)
    assert (phones[0].name, "Two", "Because") in [(row[0], *row[2:]) for row in rows]

    port = user.room.status.port
    user.window.close()
    assert not is_listening(port)


def test_a_room_stops_and_lets_go_of_its_folder_when_its_window_is_killed(tmp_path):
    line = [sys.executable, "-c", OPEN_AND_WAIT, tmp_path / "room"]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as lecturer:
        server = psutil.Process(int(lecturer.stdout.readline()))
        lecturer.kill()
    wait_for(lambda: not server.is_running() or server.status() == psutil.STATUS_ZOMBIE)
    room = Room(tmp_path / "room", GAMES)
    room.journal.close()
    assert not is_listening(room.state.port)


def test_a_web_page_is_saved_from_options_or_a_hand_out_but_not_for_an_adaptive_bot(
    user, tmp_path, monkeypatch
):
    file = save_as(monkeypatch, tmp_path / "game.html")
    user.choose_from_menu("Save as a web page…")
    dialog = user.room_pages.page_dialog
    assert dialog.picker.count() == 2
    user.pick(dialog.picker, "rps-game")
    user.pick(dialog.form.fields["bot"].control, "chance_adaptive")
    user.click(dialog.accept_button)
    assert "a bot that adapts" in dialog.remark.text()
    (hand_out := tmp_path / "lab.toml").write_text('experiment = "binary-choice"')
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(hand_out), ""))
    user.click(dialog.hand_out)
    user.wait(file.exists)
    assert "<title>Binary choice</title>" in file.read_text("utf-8")
    assert (dialog.isVisible(), user.room.process) == (False, None)


def test_every_lab_says_when_to_hand_in_each_game_and_its_answers():
    for path, title in shipped_lessons().items():
        if "(lab)" in title:
            steps = path.read_text("utf-8").split("\n## ")
            assert all(
                " in before the next" in it or " in too" in it for it in steps if "> game" in it
            )
            assert "Now hand in your answers" in steps[-1]
