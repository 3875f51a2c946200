"""Compared runs look unlike each other, and their labels say how they differ."""

import pytest

from cognarium.core.charts import INK, note_labels
from cognarium.core.interventions import Change, Intervention
from cognarium.core.playback.history import RunHistory
from cognarium.core.playback.run_pair import BRANCH_NAMES, PAIR_NAMES, RunPair
from cognarium.core.readouts.chart_data import chart_columns
from cognarium.experiments import EXPERIMENTS

SOFTER = Intervention(40, Change({"beta": 0.5}))


def history(seed=1, log=(), **given):
    rps = EXPERIMENTS["rps"]
    settings = rps.settings.parse({"games": 2, "agent": "rl_self", **given})
    (model := rps.build(settings, seed, {}, log)).advance(model.end)
    return RunHistory(rps, model, "Demo")


def frame_of(*runs, names=PAIR_NAMES):
    pair = RunPair(print)
    pair.histories, pair.names = [history(**each) for each in runs], names
    return pair.frame()


@pytest.mark.parametrize(
    ("second", "captions"),
    [
        ({"agent": "rl_opponent", "seed": 2}, ["A: Own-move learner", "B: Bot-move learner"]),
        ({"seed": 2}, ["A: Seed 1", "B: Seed 2"]),
        ({"beta": 2}, ["A (Beta: 1)", "B (Beta: 2)"]),
        ({"log": (SOFTER,) * 5}, ["A", "B (Beta: 0.5, Beta: 0.5, and 3 more)"]),
        ({}, ["A", "B"]),
    ],
)
def test_each_run_is_labelled_with_its_difference_and_has_its_own_look(second, captions):
    frame = frame_of({}, second)
    assert [(side.name, side.caption) for side in frame.sides] == list(
        zip("AB", captions, strict=True)
    )
    people, *own = frame.charts[0].series
    assert (people.label[:6], people.colour) == ("People", INK)
    looks = [(it.label, it.colour, it.dash, it.faint) for it in own]
    assert looks == [(captions[0], 0, 0, False), (captions[1], 1, 1, False)]
    assert "B: Agent, mean of games (n = 2)" in chart_columns(frame.charts)["Series"]


def test_a_branch_and_its_mark_say_what_changed():
    frame = frame_of({"log": (SOFTER,)}, {}, names=BRANCH_NAMES)
    assert [side.caption for side in frame.sides] == ["Branch (Beta: 0.5)", "Original"]
    (note,) = frame.charts[1].interventions
    assert note.label == "Beta: 0.5 (Branch)"
    assert note.words.endswith("Beta set to 0.5")


@pytest.mark.parametrize(
    ("notes", "labels"),
    [
        ([(10, "Beta: 2"), (99, "Stall: on")], [(6.5, "Beta: 2"), (91, "Stall: on")]),
        ([(50, "Beta: 2"), (52, "Stall: on")], [(42, "Beta: 2; Stall: on")]),
        (
            [(40 + x / 15, "Placed a tile") for x in range(300)],
            [(37.5, "Placed a tile (300 times)")],
        ),
        ([(0, "Up"), (1, "Down"), (2, "Down"), (150, "Out")], [(0, "Down, and 2 more")]),
        ([(50, "x" * 101)], [(43, "1 intervention")]),
    ],
)
def test_the_labels_of_marks_are_joined_where_they_would_touch(notes, labels):
    assert note_labels(notes, len, 0, 100) == labels
