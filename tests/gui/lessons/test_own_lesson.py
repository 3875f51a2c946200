"""A lesson that a lecturer has written or edited."""

import pytest
from PySide6.QtWidgets import QFileDialog

import cognarium
from cognarium.core.lessons.reading import shipped_lessons
from tests.core.test_lesson_file import EXAMPLE


@pytest.fixture
def write(tmp_path):
    def write(text):
        (path := tmp_path / "mine.txt").write_text(text, "utf-8")
        return path

    return write


def onward(user):
    user.click(user.lesson_panel.next)
    return user.see_step()


def test_the_manuals_lesson_plays_asks_and_then_computes_its_figure(user, write, tmp_path):
    panel = user.lesson_panel
    user.open_lesson(write(EXAMPLE))
    snapshot = user.see_step()
    assert (snapshot.time, [focus.agent for focus in snapshot.inspections]) == (30, [1])
    onward(user)
    assert (panel.next.text(), user.lesson_figure.isVisible()) == ("Show the result", False)
    user.click(panel.offered.group.button(0))
    onward(user)
    assert panel.verdict.text() == "✗ You predicted: The agent's last move"
    design = {
        "settings": {"bot": "prev_move_positive"},
        "vary": {"agent": ["rl_self", "rl_opponent"]},
    }
    table = cognarium.table(cognarium.run("rps-demo", tmp_path / "study", **design))
    means = user.lesson_figure.view.figure.charts[0].series[0].y
    assert means.tolist() == table["win_rate"].tolist()
    assert means[1] > 0.5 > means[0]
    user.click(panel.next)
    assert (panel.isVisible(), user.tabs.indexOf(user.lesson_figure)) == (False, -1)


def test_a_lesson_leaves_the_readers_run_alone_until_a_step_sets_one(user, write, library):
    steps = "## A\n> load: rps-demo\n> run to: 9 rounds\n## B\nLook.\n## C\n> run to: 20 rounds"
    user.open_lesson(write(f"# T\n{steps}"))
    user.see_step()
    user.set(beta=5)
    user.seek(14)
    assert (onward(user).time, user.settle().settings.beta) == (14, 5)
    snapshot = onward(user)
    assert (snapshot.time, snapshot.settings.beta, snapshot.log) == (20, 0.3, ())
    user.wait(lambda: len(user.library.entries) == 1)


def test_an_intervention_in_a_lessons_population_drops_the_prepared_future(user, write):
    user.open_lesson(write("# T\n## A\n> load: animats-demo\n> run to: 1 generation"))
    user.see_step()
    user.set(gain=1)
    end = user.seek(user.settle().end)
    plan = user.request
    log = plan.experiment.parse_log([{"time": 2916, "action": "set", "gain": 1}])
    model = plan.experiment.build(plan.settings, plan.seed, log=log)
    model.advance(model.end)
    assert end.results == model.results()


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("> select: Agent 9", "line 4: there is no 'Agent 9' to select. There are: Agent, Bot"),
        ("> select: agent\n> choose: Rule", "line 5: there is no 'Rule' to choose"),
        ("> figure: winrate", "line 4: 'winrate' is not a figure or a result of this study"),
    ],
)
def test_a_name_in_a_lesson_that_is_not_on_screen_is_reported(lines, reason, user, write):
    user.open(write(f"# T\n## A\n> load: rps-demo\n{lines}"))
    user.wait(lambda: user.message)
    assert f"mine.txt: step 1, {reason}" in user.message


def test_markup_in_a_lesson_stays_text(user, write):
    words = '<img src="x.png"><b>bold</b> &'
    user.open_lesson(write(f"# T\n## <i>A</i>\n{words}"))
    assert user.lesson_panel.prose.toPlainText() == words
    assert user.lesson_panel.title.text() == "<i>A</i>"


def test_a_copy_of_a_lesson_is_edited_and_read_again_at_the_same_step(user, tmp_path, monkeypatch):
    lessons, copy = user.lessons, tmp_path / "copy.md"
    lesson = user.open_lesson(next(iter(shipped_lessons())))
    onward(user)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(copy), ""))
    lessons.save_copy()
    user.wait(lambda: lessons.path == copy)
    copy.write_text(lesson.text.replace("run to: 20 min", "run to: 20 mn", 1), "utf-8")
    lessons.read_again()
    user.wait(lambda: "Did you mean min?" in user.message)
    assert lessons.lesson is lesson
    copy.write_text(lesson.text.replace("run to: 20 min", "run to: 1 min", 1), "utf-8")
    lessons.read_again()
    user.wait(lambda: lessons.lesson is not lesson)
    assert (user.see_step().time, lessons.step.number, user.message) == (601, 2, "")


def test_stepping_from_the_start_of_a_comparison_keeps_both_runs(user, write):
    user.open_lesson(write("# T\n## A\n> load: rps\n> compare: beta = 2"))
    user.see_step()
    user.click(user.transport.step)
    assert user.settle().time == 1
    assert [side.snapshot.settings.beta for side in user.frame.sides] == [1, 2]
