import csv

import numpy as np
import pytest

from cognarium.core.base.errors import InputError
from cognarium.experiments.animats.data.published_people import published
from cognarium.experiments.animats.game.debrief import debrief, nearest_strategy
from cognarium.experiments.animats.game.game import SIDES, Guess, Votes
from cognarium.experiments.animats.game.rivals import evolve, rivals_on, shipped
from tests.core.players import play

NAME = "binary-choice"


def always_the_commoner(seed, **options):
    side = SIDES[play(NAME, seed, moves=0, **options).commoner]
    return play(NAME, seed, lambda scene, chance: Guess(side=side), **options)


def labels(told):
    return [series.label for series in told.figures[0].charts[0].series]


def test_perseverating_scores_the_commoner_sides_share():
    model = always_the_commoner(1, sequence="pattern")
    assert model.results() == {"accuracy": pytest.approx(0.7), "response": 1}
    assert nearest_strategy(model) == "perseverating"


def test_a_pattern_repeats_so_that_it_can_be_decoded():
    lights = []

    def decoder(scene, chance):
        lights.extend([scene.lit] * (scene.lit is not None))
        return Guess(side=SIDES[lights[-10] if len(lights) >= 10 else 0])

    model = play(NAME, 2, decoder, sequence="pattern")
    assert model.hits()[10:].all()
    assert nearest_strategy(model) == "decoding"
    assert " ".join("LR"[side] for side in lights[:10]) in debrief([model], True).headline


def test_following_the_last_light_of_a_random_sequence_is_matching():
    model = play(NAME, 3, sequence="random", trials=1000)
    # Three standard errors of a share of 1,000 are under 0.05.
    assert model.results() == pytest.approx({"response": 0.7, "accuracy": 0.58}, abs=0.05)
    assert nearest_strategy(model) == "matching"


def test_chance_deals_both_kinds_of_sequence_and_both_sides():
    models = [play(NAME, seed, moves=0) for seed in range(20)]
    assert len({(model.is_patterned, model.commoner) for model in models}) == 4


def test_a_rooms_response_is_its_share_of_votes():
    options = {"player": "room", "sequence": "pattern", "trials": 10}
    model = play(NAME, 1, moves=0, **options)
    for wrong, words in ((Votes(), "at least one vote"), (Guess(), "a show of hands gives votes")):
        with pytest.raises(InputError, match=words):
            model.intervene(wrong)
    common, rare = SIDES[model.commoner], SIDES[1 - model.commoner]
    model = play(NAME, 1, lambda scene, chance: Votes(**{common: 30, rare: 10}), **options)
    assert model.results() == pytest.approx({"response": 0.75, "accuracy": 0.7 * 0.75 + 0.3 * 0.25})
    assert labels(debrief([model], True))[0] == "The class"


@pytest.mark.parametrize(
    ("sequence", "probability", "shown"),
    [("random", 0.7, True), ("random", 0.8, False), ("pattern", 0.7, False)],
)
def test_the_published_people_appear_only_beside_their_own_task(sequence, probability, shown):
    told = debrief([play(NAME, sequence=sequence, probability=probability)], True)
    assert ("84 people" in labels(told)) == shown
    assert ("77% of the time (SD 10" in told.remarks[1]) == shown
    assert not told.caution


def test_the_published_figures_are_the_reference(shared):
    with (shared / "reference/rps/binary_choice.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["measure"] != "outcome"]
    assert len(rows) == 14
    for row in rows:
        assert published(row["measure"])[row["span"]]["mean"] == float(row["mean"])


def test_the_shipped_animats_are_those_that_evolution_gives():
    assert np.array_equal(evolve(3, seed=1), shipped()[0, 0])


def test_animats_bred_on_a_short_pattern_match_and_on_a_long_one_perseverate():
    sequence = play(NAME, moves=0, sequence="random", trials=1000).sequence
    whole, split = (rivals_on(sequence, np.array(e)) for e in ([0, 1000], [0, 500, 1000]))
    short, long = whole["response"].mean(axis=(1, 2))
    assert short == pytest.approx(0.7, abs=0.08)
    assert long > 0.93
    assert split["accuracy"].mean(axis=2) == pytest.approx(whole["accuracy"][..., 0])
