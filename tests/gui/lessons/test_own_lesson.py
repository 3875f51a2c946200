"""A lesson that a lecturer has written or edited."""

import re

import pytest
from PySide6.QtWidgets import QFileDialog

import cognarium
from cognarium.core.lessons.reading import shipped_lessons
from cognarium.core.lessons.typed import find_shortened
from cognarium.gui.shell.watch.choices import choices_in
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
    design = {"vary": {"agent": ["rl_self", "rl_opponent"]}, "repeats": 20}
    design["settings"] = {"bot": "prev_move_positive", "games": 1}
    table = cognarium.table(cognarium.run("rps-demo", tmp_path / "study", **design))
    means = user.lesson_figure.view.figure.charts[0].series[0].y
    assert means == pytest.approx(table.groupby("agent", sort=False)["win_rate"].mean().to_numpy())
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


def test_a_name_that_only_the_window_can_judge_is_reported_at_its_step(user, write):
    user.open(write("# T\n## A\n> load: rps-demo\n> figure: win-rate-nothing\n"))
    user.wait(lambda: user.message)
    assert "mine.txt: step 1, line 4: 'win-rate-nothing' is not a figure" in user.message


def test_all_mistakes_are_listed_and_reading_again_reads_the_lesson_that_failed(user, write):
    tour = user.open_lesson(next(iter(shipped_lessons())))
    user.open(write("# Mine\n## A\n> set: Agnts = 2\n> select: Agent 9\n> run to: soon"))
    listing = user.lessons.mistakes
    user.wait(listing.isVisible)
    assert user.message == "⚠ mine.txt has 3 mistakes."
    assert re.findall(r"Line (\d)", listing.list.toPlainText()) == ["3", "4", "5"]
    write("# Mine\n## A\n> set: Agents = 2")
    user.choose_from_menu("Read its file again")
    user.wait(lambda: user.lessons.lesson is not tour)
    assert (user.lessons.lesson.title, user.message, listing.isVisible()) == ("Mine", "", False)


@pytest.mark.parametrize(
    ("name", "changes"), [("tileworld", ""), ("rps", ""), ("animats", "> set: hidden_layers = 2")]
)
def test_checking_knows_every_name_that_the_inspector_has(name, changes, user, write):
    user.open_lesson(write(f"# T\n## A\n> load: {name}\n{changes}"))
    snapshot, inspector = user.see_step(), user.inspect()
    names = user.source.experiment.lesson_names(snapshot.settings)
    agents = {inspector.agent_id(n, snapshot): it for n, it in inspector.agents(snapshot).items()}
    assert {find_shortened(it, names.agents) for it in agents.values()} == set(agents)
    assert set(names.agents) == set(agents)
    for choice in choices_in(inspector):
        assert find_shortened(choice.id, names.choices), choice.id
        assert find_shortened(choice.name, names.choices), choice.name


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
    copy.write_text(lesson.text.replace("run to: 17 min", "run to: 17 mn", 1), "utf-8")
    lessons.read_again()
    user.wait(lambda: "Did you mean min?" in user.message)
    assert lessons.lesson is lesson
    copy.write_text(lesson.text.replace("run to: 17 min", "run to: 1 min", 1), "utf-8")
    lessons.read_again()
    user.wait(lambda: lessons.lesson is not lesson)
    assert (user.see_step().time, lessons.step.number, user.message) == (601, 2, "")


def test_stepping_from_the_start_of_a_comparison_keeps_both_runs(user, write):
    user.open_lesson(write("# T\n## A\n> load: rps\n> compare: beta = 2"))
    user.see_step()
    user.click(user.transport.step)
    assert user.settle().time == 1
    assert [side.snapshot.settings.beta for side in user.frame.sides] == [1, 2]
