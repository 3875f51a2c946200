"""An animat's trials, the islands' curves and the state, as users read them."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import cognarium

SMALL = {"generations": 4, "trials": 60, "islands": 2, "island_size": 6, "migration_interval": 2}
RELEASE = Path(__file__).parents[2] / "release" / "2f157fe"


def simulation(**settings):
    return cognarium.simulation("animats", settings=SMALL | settings)


def scores(events):
    """Accuracy and response, by life."""
    lives = events.assign(right=events["outcome"] == "right").groupby("life", sort=False)
    return {life: (rows["right"].mean(), rows["guess"].mean()) for life, rows in lives}


def results_of(results, *names):
    return [(results[f"best_{it}_accuracy"], results[f"best_{it}_response"]) for it in names]


def test_the_final_champions_trials_add_up_to_its_results():
    (run := simulation(task="markov", test_task="typed")).run()
    events = run.events()
    expected = results_of(run.results(), "task", "random", "test")
    assert scores(events) == dict(zip(("task", "shuffle", "test"), expected, strict=True))
    assert events["trial"].tolist() == [*range(1, 61)] * 3
    assert events["digit"].tolist()[120:] == [0, 0, 1, 1] * 15
    assert {*events["animat"], *events["generation"]} == {run.state("champion"), 4}
    assert (events["guess"] == (events["output"] >= 0)).all()
    first = events[:60]
    assert first["input"].tolist() == [0, *np.where(first["outcome"] == "right", 5, -5)[:-1]]
    for row in events.itertuples():
        cause = f"{row.led_by} did most to push its output {('below', 'above')[row.guess]} 0"
        assert row.reason.endswith(f"{cause}, so it guessed {row.guess}, which was {row.outcome}.")


def test_any_animats_trials_so_far_give_its_fitness():
    run = simulation(random_lives=0.5)
    run.step(60 + 25, "trial")
    fitness = run.state("fitness")
    for animat in (1, 8, 12):
        events = run.events(animat)
        assert (len(events), events["island"][0]) == (25, 1 + (animat > 6))
        assert scores(events)["shuffle"][0] == fitness.flat[animat - 1]
    champion = run.events()
    assert (len(champion), champion["generation"][0]) == (60, 0)
    assert scores(champion)["task"][0] == run.table("series")["best_fitness"].max()


def test_a_long_life_has_every_trial_once():
    (run := simulation(generations=0, trials=6500)).run()
    events = run.events()
    assert events["trial"].tolist() == [*range(1, 6501)] * 2
    assert list(scores(events).values()) == results_of(run.results(), "pattern", "random")
    assert (events["guess"] == (events["output"] >= 0)).all()


def test_the_series_end_in_the_results():
    (run := simulation()).run()
    series = run.table("series")
    assert series[["generation", "island"]].values.tolist()[:3] == [[0, 1], [0, 2], [1, 1]]
    assert set(series["generation"][series["migration"]]) == {2}
    assert series["mean_fitness"][-2:].mean() == pytest.approx(run.results()["pattern_accuracy"])
    assert series["best_fitness"][-2:].max() == run.results()["best_pattern_accuracy"]


def test_release_1s_runs_have_events(tmp_path):
    folder = shutil.copytree(RELEASE / "study-animats", tmp_path / "study")
    events, runs = cognarium.table(folder, "events"), cognarium.table(folder)
    for _, run in runs.iterrows():
        own = scores(events[events["seed"] == run["seed"]])
        assert list(own.values()) == results_of(run, "pattern", "random")
