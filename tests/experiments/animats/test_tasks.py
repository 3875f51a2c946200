"""Evolving on the tasks that the paper lacks, and testing on them."""

import math

import numpy as np
import openpyxl
import pytest

import cognarium
from cognarium.core.analysis.factor_charts import paper_figures
from cognarium.core.analysis.study_data import StudyData
from cognarium.core.base.errors import InputError
from cognarium.core.interventions import Change
from cognarium.core.model import Focus
from cognarium.core.storage.study_folder import StudyFolder
from cognarium.experiments import EXPERIMENTS
from cognarium.experiments.animats.inspect.copies import guesses_of
from cognarium.experiments.animats.inspect.inspection import THE_TEST, Question
from tests.core.commands import command, succeed
from tests.core.test_methods import paragraph
from tests.experiments.runs import build, comparable, finish

SMALL = {"generations": 4, "trials": 60, "islands": 2, "island_size": 6}
KINDS = ("drawn", "typed", "file", "markov", "drift")


@pytest.fixture
def files(tmp_path):
    (tmp_path / "lights.txt").write_text("0 0 0 1 1\n0 1\n")
    return dict.fromkeys(("digits_file", "test_digits_file"), tmp_path / "lights.txt")


def measured(model):
    return {name: result for name, result in model.results().items() if not math.isnan(result)}


def test_a_typed_pattern_and_a_short_file_repeat_and_a_long_file_is_cut(files):
    model = build(
        "animats", task="typed", typed_pattern="00, 1", test_task="file", trials=9, **files
    )
    assert model.sequence.tolist() == [0, 0, 1] * 3
    assert model.test_digits.tolist() == [0, 0, 0, 1, 1, 0, 1, 0, 0]
    assert build("animats", task="file", trials=4, **files).sequence.tolist() == [0, 0, 0, 1]
    assert "The test's file holds 7 digits, of which 43% are 1." in model.note_on(model.inputs)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"task": "typed", "typed_pattern": "012"}, "typed_pattern: '2' after digit 2"),
        ({"test_task": "typed", "test_typed_pattern": " "}, "test_typed_pattern: type some"),
        ({"task": "typed", "trials": 3}, "typed_pattern: is longer than a life of 3"),
        ({"test_task": "file"}, "test_digits_file: choose a file"),
    ],
)
def test_a_task_that_cannot_be_lived_is_refused(settings, words):
    with pytest.raises(InputError, match=words):
        build("animats", **settings)


@pytest.mark.parametrize("kind", KINDS)
def test_idle_settings_have_no_effect(kind, files):
    chosen = SMALL | files | {"task": kind, "test_task": kind}
    others = {"typed_pattern": "101", "one_after_one": 0.3, "one_after_zero": 0.4}
    others |= {"drift_from": 0, "drift_to": 1, "drift_wander": 0.1}
    others |= {f"test_{name}": value for name, value in others.items()}
    others |= {"pattern_length": 7, "majority_frequency": 0.9}
    usual = finish(build("animats", **chosen))
    for name, value in others.items():
        changed = finish(build("animats", **chosen | {name: value}))
        assert (measured(changed) == measured(usual)) == (name in usual.settings.idle()), name


@pytest.mark.parametrize("kind", KINDS[1:])
def test_each_animat_replayed_alone_earns_its_fitness(kind, files):
    model, lived = build("animats", task=kind, **SMALL, **files), set()
    for generation in range(5):
        model.advance(60 * (generation + 1))
        scene = model.scene()
        alone = [model.inspect(Focus(animat)).life.score.accuracy for animat in range(12)]
        assert alone == scene.fitness.ravel().tolist()
        assert scene.tapes[0].task.startswith("Task (")
        lived.add(scene.tapes[0].digits.tobytes())
    assert len(lived) == (5 if kind in ("markov", "drift") else 1)


@pytest.mark.parametrize("kind", KINDS)
def test_a_test_changes_no_other_result_and_is_lived_from_birth(kind, files):
    plain = finish(build("animats", task="markov", **SMALL))
    model = finish(build("animats", task="markov", test_task=kind, **SMALL, **files))
    results, digits = measured(model), model.test_digits
    assert {name: it for name, it in results.items() if "test" not in name} == measured(plain)
    guesses = np.array([guesses_of(genome, digits, model.network) for genome in model.genomes])
    assert results["test_accuracy"] == pytest.approx((guesses == digits).mean())
    assert results["test_response"] == pytest.approx(guesses.mean())
    assert results["best_test_accuracy"] == (guesses[model.champion] == digits).mean()
    assert results["test_perseveration"] == max(digits.mean(), 1 - digits.mean())
    assert model.clock() == "Test, trial 60"
    assert np.array_equal(model.scene().tapes[2].guesses, guesses[model.champion])


def test_pattern_results_exist_only_for_a_pattern():
    typed, markov = (measured(finish(build("animats", task=it, **SMALL))) for it in KINDS[1::2])
    assert typed["pattern_accuracy"] == typed["task_accuracy"]
    assert [name for name in markov if "pattern" in name or "test" in name] == []


def test_on_a_markov_sequence_evolution_passes_perseveration_but_not_the_best_rule():
    """Nothing can beat repeating the last digit, which is right 9 times in 10."""
    chain = {"one_after_one": 0.9, "one_after_zero": 0.1}
    results = finish(build("animats", task="markov", generations=60, trials=500, **chain)).results()
    assert results["task_last_digit"] == pytest.approx(0.9, abs=0.05)
    assert results["task_perseveration"] < results["task_accuracy"] < results["task_last_digit"]


def test_the_test_follows_a_change_made_during_the_shuffle_and_can_be_seen_beforehand():
    model = build("animats", test_task="typed", **SMALL)
    early = model.inspect(Focus(0, Question(THE_TEST)))
    assert (early.task, early.life.digits.tolist()) == ("Test (typed pattern)", [0, 0, 1, 1] * 15)
    model.advance(5 * 60 + 30)
    model.intervene(Change({"learning": False}))
    seen = finish(model).inspect(Focus(-1))
    assert not seen.network.learning
    assert seen.life.score.accuracy == model.results()["best_test_accuracy"]
    assert (
        model.results()["random_accuracy"]
        == (finish(build("animats", **SMALL)).results()["random_accuracy"])
    )


def test_a_saved_population_is_tested_as_it_would_have_been_in_its_own_run(tmp_path, files):
    settings = SMALL | {"task": "typed", "test_task": "file"} | files
    saved = cognarium.run("animats", tmp_path / "saved", settings=SMALL | {"task": "typed"})
    later = finish(build("animats", **settings | {"population": saved, "generations": 0}))
    own = finish(build("animats", **settings))
    for name in ("task_accuracy", "test_accuracy", "best_test_response"):
        assert later.results()[name] == own.results()[name]
    assert comparable(own.results())["test_share_of_ones"] == 25 / 60


def test_a_run_keeps_its_file_of_digits(tmp_path, files):
    folder = cognarium.run("animats", tmp_path / "run", settings=SMALL | files | {"task": "file"})
    files["digits_file"].unlink()
    assert list(cognarium.verify(folder).values()) == [""]


def test_a_study_compares_tasks_and_judges_claims_only_on_the_papers(tmp_path):
    vary = {"task": ["drawn", "markov"]}
    folder = cognarium.run("animats", tmp_path / "s", settings=SMALL, vary=vary, repeats=2)
    claims = cognarium.table(folder, "claims").groupby("task")
    assert set(claims.get_group("markov")["verdict"]) == {"not enough data"}
    assert claims.get_group("markov")["detail"].str.contains("evolved on another task").all()
    assert claims.get_group("drawn")["measured"].notna().any()
    runs, means = cognarium.table(folder), cognarium.table(folder, "means")
    expected = [runs["pattern_accuracy"].mean(), runs["task_accuracy"].mean()]
    assert means.query("measure == 'task_accuracy'")["mean"].tolist() == pytest.approx(expected)
    own, samples = paper_figures(StudyData.of(StudyFolder.open(folder, EXPERIMENTS)))
    assert own.charts[0].series[0].y == pytest.approx(expected)
    assert [chart.y_categories[0] for chart in samples.charts] == ["Pattern", "Task"]


def test_the_individual_of_twelve_networks_is_made_only_of_the_papers_runs(tmp_path):
    settings = SMALL | {"generations": 0, "task": "drift"}
    folder = cognarium.run("animats", tmp_path / "s", settings=settings, repeats=12)
    with pytest.raises(InputError, match="evolved on another task"):
        cognarium.table(folder, "individual")


def test_leading_zeros_survive_the_command_line_the_files_and_the_tables(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small = " ".join(f"--set {name}={value}" for name, value in SMALL.items())
    tasks = "--set task=typed --set test_task=typed --set test_typed_pattern=0010"
    succeed(f"run animats --out s {small} {tasks} --vary typed_pattern=0011,011,11,1")
    succeed("run s/study.toml --out again")
    succeed("table again --out runs.xlsx")
    header, *rows = openpyxl.load_workbook("runs.xlsx").active.values
    sheet = [dict(zip(header, row, strict=True)) for row in rows]
    for table in (succeed("table again").rows, sheet):
        assert [row["typed_pattern"] for row in table] == ["0011", "011", "11", "1"]
        assert {row["test_typed_pattern"] for row in table} == {"0010"}
    assert cognarium.table("again")["share_of_ones"].tolist() == [1 / 2, 2 / 3, 1, 1]
    assert cognarium.table("again", "means")["typed_pattern"][0] == "0011"
    (tmp_path / "bare.toml").write_text('experiment = "animats"\n[vary]\ntyped_pattern = [1, 0011]')
    assert 'in quotes, as "0011"' in command("run bare.toml --out bare").err


def test_the_methods_name_the_task_and_the_test(files):
    words = paragraph(
        "animats", {"task": "markov", "test_task": "drift", "test_drift_wander": 0.01}
    )
    assert "a 1 followed a 1 with probability 0.9, and followed a 0 with probability 0.2" in words
    assert (
        "from 0.9 to 0.1 over the life, plus a random walk with uniform steps of up to 0.01"
        in words
    )
    assert [it for it in ("pattern length", "own pattern", "on the pattern") if it in words] == []
    words = paragraph("animats", files | {"test_task": "file", "task": "typed"})
    assert "guesses on the repeating pattern 0011." in words
    assert "tested from birth on the digits in the file lights" in words
