"""Giving animats another task in the window, and saving what their inspector shows."""

import numpy as np
import pandas as pd

import cognarium
from cognarium.experiments.animats.inspect.inspection import PATTERN, THE_TEST
from cognarium.gui.animats.inspector.lesions_page import NO_LEARNING

SMALL = {"generations": 3, "trials": 40}


def start(user, **settings):
    user.choose("animats")
    user.set(**SMALL | settings)
    return user.run_to_the_end()


def test_a_typed_pattern_and_a_chosen_file_give_the_results_that_they_give_in_python(
    user, tmp_path
):
    (file := tmp_path / "lights.csv").write_text("light\n1\n1\n0\n")
    tasks = {
        "task": "typed",
        "typed_pattern": "0010",
        "test_task": "file",
        "test_digits_file": file,
    }
    ended = start(user, **tasks)
    (alone := cognarium.simulation("animats", settings=SMALL | tasks)).run()
    assert ended.results["test_accuracy"] == alone.results()["test_accuracy"]
    assert [(tape.task, tape.digits[:4].tolist()) for tape in ended.scene.tapes[::2]] == [
        ("Task (typed pattern)", [0, 0, 1, 0]),
        ("Test (file of digits)", [1, 1, 0, 1]),
    ]
    user.set(typed_pattern="00x")
    assert "'x' after digit 2 is not a 0 or a 1" in user.field("typed_pattern").remark.text()


def test_the_inspector_offers_the_runs_own_task_and_test(user):
    results, inspector = start(user, task="markov", test_task="drift").results, user.inspect()
    for task, words, result in (
        (PATTERN, "Task: the Markov sequence", "best_task_accuracy"),
        (THE_TEST, "Task: the test", "best_test_accuracy"),
    ):
        user.pick(inspector.tasks.task, task)
        user.settle()
        assert inspector.tasks.task.currentText() == words
        assert inspector.seen.life.score.accuracy == results[result]
    start(user, task="drawn", test_task="none")
    user.wait(lambda: inspector.tasks.task.currentText() == "Task: as in the run")
    assert user.inspect().tasks.task.count() == 4


def test_a_study_varies_typed_patterns(user):
    user.choose("animats")
    user.set(task="typed")
    user.tab("Study")
    user.pick(user.study_tab.design.adder, "typed_pattern")
    factor = user.study_tab.design.factors["typed_pattern"]
    user.type(factor.editor.list, "0011, 011,11")
    user.wait(lambda: factor.remark.text() == "3 levels: 0011,  011,  11")


def test_every_page_of_the_inspector_has_its_numbers_for_saving(user):
    results, inspector = start(user).results, user.inspect()
    datasets = inspector.datasets()
    assert {each.page for each in datasets} == {"network", "weights", "guesses", "take_away"}
    nodes, synapses, weights, bands, guesses, lesions = (
        pd.DataFrame(each.columns()) for each in datasets
    )
    assert guesses["Accuracy so far"].iloc[-1] == results["best_random_accuracy"]
    assert guesses["Guess"].iloc[-1] == (nodes["Activity"].iloc[-1] >= 0)
    by_trial = weights.set_index("After trial").loc[[0, 39, 40]].to_numpy().T
    columns = ["Inherited weight", "Weight used", "Weight after learning"]
    assert np.array_equal(by_trial, synapses[columns])
    assert bands["Highest weight"].max() == weights.iloc[:, 1:].max().max()
    user.go_to(inspector.pages, "Take away")
    user.settle()
    user.click(inspector.pages.currentWidget().parts[NO_LEARNING])
    user.settle()
    without = lesions.set_index("Taken away")["Accuracy"]
    assert without["nothing"] == results["best_random_accuracy"]
    assert without["learning"] == inspector.seen.life.score.accuracy
    assert pd.DataFrame(inspector.datasets()[-1].columns()).equals(lesions)
