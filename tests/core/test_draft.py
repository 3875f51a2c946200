"""The design being edited, with no window."""

import pytest

from cognarium.core.base.errors import InputError, SettingsError
from cognarium.core.studies.draft import StudyDraft
from cognarium.core.studies.study import Study
from cognarium.experiments import EXPERIMENTS

RPS = EXPERIMENTS["rps"]
LOG = RPS.parse_log([{"time": 5, "action": "set", "beta": 2}])
STUDY = Study.design(RPS, {"games": 3}, {"forgetting": [0, 0.5]}, 4, 7, "Mine", "About it", LOG)


def test_an_untouched_draft_gives_its_study_back():
    assert StudyDraft(STUDY).designer()() == STUDY


def test_what_is_typed_makes_the_study_and_a_later_edit_does_not_reach_one_under_way():
    draft = StudyDraft(STUDY)
    draft.give("beta", "0,5")
    draft.give("agent", "Own-move learner")
    draft.give_seed("12")
    draft.repeats_log, draft.vary["rounds"] = False, ["30", "60"]
    assert draft.run_title(draft.settings) == "Mine, Own-move learner, beta 0.5"
    design = draft.designer()
    draft.give("beta", "9")
    del draft.vary["rounds"]
    study = design()
    assert (study.base["beta"], study.base["agent"], study.seed, study.log) == (
        0.5,
        "rl_self",
        12,
        (),
    )
    assert study.vary == {"forgetting": (0, 0.5), "rounds": (30, 60)}


def test_each_mistake_is_held_by_name_until_it_is_put_right():
    draft = StudyDraft(STUDY)
    draft.give("games", "none")
    draft.give_seed("-1")
    draft.vary["beta"] = InputError("needs at least one level")
    assert (draft.settings, draft.seed, list(draft.problems)) == (None, None, ["games"])
    with pytest.raises(SettingsError) as refusal:
        draft.designer()
    assert list(refusal.value.problems) == ["beta", "seed"]
    draft.give("games", "3.0")
    assert (draft.settings, draft.differs("games", 3)) == (STUDY.base_settings, False)


def test_edits_take_the_place_of_the_logs_own_and_its_changes_stay():
    tileworld = EXPERIMENTS["tileworld"]
    tile = {"action": "place", "kind": "tile", "east": 1, "north": 1}
    early, old, change, late = tileworld.parse_log(
        [
            tile | {"time": 1},
            tile | {"time": 2},
            {"time": 5, "action": "set", "stall": False},
            tile | {"time": 9},
        ]
    )
    study = Study.design(tileworld, {}, {}, 1, 7, "Mine", "", (old, change))
    draft = StudyDraft(study)
    draft.take_edits((early, late))
    assert draft.designer()().log == (early, change, late)
    draft.look_at(study)
    assert (draft.log, draft.designed_log) == ((old, change), (early, change, late))
    draft.turn_to(design=True)
    draft.take_edits(())
    assert draft.designer()().log == (change,)
