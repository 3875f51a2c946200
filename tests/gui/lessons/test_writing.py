"""Writing a lesson in the window, and teaching it."""

from unittest import mock

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QTabWidget

from cognarium.core.interventions import Change
from cognarium.core.lessons.reading import FOLDER
from cognarium.experiments.tileworld.model.edits import Place
from cognarium.gui.shell.writing.recovery import unsaved_lessons
from tests.gui.lessons.author import Author
from tests.gui.readability import faults, main_share, wait_until_still

Key = Qt.Key


@pytest.fixture
def author(user):
    user.choose_from_menu("Write a lesson")
    return Author(user)


def write_five_steps(author, user, picture, look=lambda name: None):
    form = author.form
    user.type(author.panel.title, "Habits")
    author.add_words("Why have habits?", "> Habit is a second nature.")
    user.press(form.words, Key.Key_Return)
    user.qtbot.keyClicks(form.words, "> - A proverb")
    Image.new("RGB", (800, 500), "teal").save(picture)
    author.add_picture(picture)
    author.write("A maze", "Rats learn a route.")
    user.type(form.caption, "A teal box")
    look("picture")
    user.tab("Watch")
    author.settings()
    user.set(agents=2, duration_s=600)
    look("settings")
    user.seek(1201)
    author.add_screen("A busy world", "Two agents push tiles into holes.")
    user.pick(form.playing, "to_here")
    user.type(form.notes, "Point at agent 2.")
    user.see_step_in_editor()
    user.go_to(user.inspect(1).findChild(QTabWidget), "Memory")
    author.add_screen("Will it go on?", "It has learned some chunks. Will its score go on rising?")
    author.add("A prediction")
    for box, words in zip(form.choices.words, ("Yes", "No"), strict=True):
        user.type(box, words)
    look("prediction")
    author.select(4)
    user.go_to(user.columns.right, "About and library")
    user.seek(10**6)
    author.use_screen()
    author.write(words="It does.")
    user.pick(form.main, "curve 1")
    user.tab("Study")
    user.study_tab.show_study(user.source.changed(vary={"agent_type": [1, 2]}))
    author.add_screen("Was that luck?", "These are means.")
    user.pick(form.main, "chart score")
    author.add("A question")
    user.type(form.questions.words[0], "Which type wins?")
    user.type(form.questions.answers[0], "Type 2.")
    look("question")


def test_a_lesson_is_written_with_the_mouse_and_taught_with_a_clicker(author, user, tmp_path):
    write_five_steps(author, user, tmp_path / "maze.png")
    text = author.save(path := tmp_path / "habits.md")
    assert "> set: agents = 2; duration_s = 600\n> play to: 2 min\n" in text
    assert "> select: agent_2\n> choose: memory\n" in text
    user.click(author.panel.close_button)
    (tmp_path / "maze.png").unlink()
    user.open_lesson(path)
    user.project()
    seen = []
    for _ in range(6):
        snapshot = user.see_step()
        wait_until_still(user)
        assert (faults(user.window), user.message) == ([], "")
        assert main_share(user) > 0.5
        seen.append((user.lessons.step.main, snapshot.time))
        if user.lessons.index == 4:
            panel = user.lesson_panel
            assert panel.question.text().endswith("Will its score go on rising?")
            assert [it.mark.text() for it in panel.revealed.options] == ["✓", "✗"]
        user.press(QApplication.focusWidget() or user.window, Key.Key_PageDown)
    mains = ["words", "", "canvas", "inspector", "curves", ""]
    assert ([main for main, _ in seen], [time for _, time in seen[2:5]]) == (
        mains,
        [1201, 1201, 6001],
    )
    assert user.lessons.steps.picture.view.image.size().toTuple() == (800, 500)
    assert (user.lesson_figure.isVisible(), user.lessons.step.figure.study.repeats) == (True, 20)
    assert not user.transport.run.isVisible()


def test_a_step_replays_what_was_changed_and_placed_by_hand(author, user):
    user.seek(300)
    user.watched.intervene(Place(kind="hole", east=0, north=0))
    user.seek(500)
    user.watched.intervene(Change({"complexity": "low"}))
    shown = user.seek(2000)
    author.add_screen("Mine")
    assert user.settle().time == 2000
    user.seek(0)
    user.click(author.panel.preview)
    user.wait(lambda: user.lessons.lesson)
    again = user.see_step()
    assert (again.time, again.log, len(again.log)) == (2000, shown.log, 2)
    assert again.scene.agents.tobytes() == shown.scene.agents.tobytes()
    assert not author.panel.isVisible()
    user.click(user.lesson_panel.to_editor)
    assert author.panel.isVisible()


def test_steps_are_reordered_duplicated_deleted_and_all_is_undone(author, user):
    panel = author.panel
    for title in "ABC":
        author.add_words(title)
    orders = []
    for tool in (
        panel.up,
        panel.duplicate,
        panel.down,
        panel.delete,
        *[panel.undo] * 5,
        panel.redo,
    ):
        user.click(tool)
        orders.append("".join(title or "?" for title in author.titles))
    assert orders == ["ACB", "ACCB", "ACBC", "ACB", "ACBC", "ACCB", "ACB", "ABC", "AB?", "ABC"]
    author.add("A poll")
    user.type(author.form.choices.words[0], "Tea")
    author.add("A game")
    dialog = author.writing.editor.game_dialog
    user.pick(dialog.picker, "rps-game")
    user.type(dialog.form.fields["rounds"].control, 60)
    user.click(dialog.accept_button)
    user.click(panel.preview)
    user.wait(lambda: user.lessons.lesson)
    step = user.lessons.step
    assert (step.title, step.asks, [it.words for it in step.choices]) == ("C", False, ["Tea"])
    assert (step.game.name, step.game.settings["rounds"]) == ("rps-game", 60)


def test_a_screen_that_no_lesson_can_hold_is_refused_with_the_reason(author, user, tmp_path):
    user.seek(100)
    author.settings()
    user.set(agents=3)
    author.add_screen()
    assert "apply only on restart" in user.message
    user.banner.hide()
    (agent := tmp_path / "mine.toml").write_text(
        (FOLDER.parent / "models" / "habit.toml").read_text()
    )
    user.choose("rps")
    user.set(agent=agent)
    user.click(user.transport.reset)
    user.settle()
    author.add_screen()
    assert ("a lesson opens no other file" in user.message, author.titles) == (True, [])


def test_work_in_progress_survives_a_crash_and_goes_once_it_is_saved(author, launch, tmp_path):
    author.add_words("Half done", "Some words")
    author.user.wait(lambda: [it for it in unsaved_lessons() if "Some words" in it.read_text()])
    user = launch()  # while the first window has had no chance to tidy up
    assert "has not been saved" in user.message
    user.click(user.banner.offer)
    user.wait(lambda: user.writing.is_open)
    later = Author(user)
    assert (later.titles, later.form.words.toPlainText()) == (["Half done"], "Some words")
    with mock.patch.object(QMessageBox, "question", return_value=QMessageBox.StandardButton.Cancel):
        user.click(later.panel.close_button)
    assert later.panel.isVisible()
    later.save(tmp_path / "done.md")
    user.wait(lambda: not unsaved_lessons())


LAB = """# A lab
## Play
> main: words
> game: rps-game; bot = prev_move_negative; rounds = 60
> note: Keep the rule to yourself.

**Question 1.** What was <b>its</b> rule?
> answer: It steps down.
## Predict
> load: rps-demo
Who wins?
> right choice: The agent
> choice: The bot
> reveal
> run to: 30 rounds
The agent is far ahead.
"""


def test_the_presenter_has_notes_options_and_sheets_that_students_do_not(user, tmp_path):
    (path := tmp_path / "lab.md").write_text(LAB)
    user.open_lesson(path)
    user.choose_from_menu("Presenter's view")
    view = user.presenter
    assert view.notes.toPlainText() == "Keep the rule to yourself.\nQuestion 1. It steps down."
    assert view.coming_title.text() == "Next: Predict"
    user.go_to(view.tabs, "Lecturer's options")
    user.type(view.options.form.fields["rounds"].control, 90)
    assert user.lessons.game.settings["rounds"] == 90
    saved = {}
    for name in ("worksheet.html", "answers.html", "hand_out.md"):
        with (
            mock.patch.object(
                QFileDialog, "getSaveFileName", return_value=(str(tmp_path / name), "")
            ),
            mock.patch.object(QDesktopServices, "openUrl"),
        ):
            user.click(getattr(view, name.partition(".")[0]))
            user.wait(lambda name=name: user.status == f"Saved to {tmp_path / name}")
        text = (tmp_path / name).read_text("utf-8")
        saved[name] = [
            it in text for it in ("&lt;b&gt;its", "It steps down", "far ahead", "☑", "Keep the")
        ]
    assert list(saved.values()) == [[1, 0, 0, 0, 0], [1, 1, 1, 1, 0], [0, 0, 1, 0, 0]]
    user.click(view.steps.viewport(), view.steps.visualItemRect(view.steps.item(2)).center())
    assert (user.see_step().time, view.next.isEnabled()) == (30, False)
    user.open_lesson(tmp_path / "hand_out.md")
    assert (view.options.form, view.notes.toPlainText()) == (None, "This step has no notes.")
    user.choose_from_menu("Edit this lesson")
    assert not user.writing.is_open
