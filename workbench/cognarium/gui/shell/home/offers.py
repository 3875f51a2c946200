"""What the first screen offers for each experiment. All is found by the names of shipped files."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from cognarium.core.experiment import Experiment
from cognarium.core.studies.study import Study

# By the ending of a lesson's file, as in `1-animats-demonstration.md`.
LESSON_KINDS = {"demonstration": "&Demonstration, for a projector", "lab": "&Lab, for students"}


class Offers(NamedTuple):
    """The ways into one experiment."""

    experiment: Experiment
    to_watch: Study
    lessons: dict[Path, str]  # each with the words that offer it
    to_study: Study


def offers_of(
    experiment: Experiment, presets: Mapping[str, Study], lessons: Mapping[Path, str]
) -> Offers:
    own = [each for each in presets.values() if each.experiment is experiment]
    # A world that starts empty may have a demo with something in it from the first moment.
    first = presets.get(f"{experiment.name}-stocked") or (own or [Study.design(experiment)])[0]
    largest = max(own, key=lambda each: each.run_count, default=first)
    teaching = {
        path: words
        for kind, words in LESSON_KINDS.items()
        for path in lessons
        if path.stem.partition("-")[2] == f"{experiment.name}-{kind}"
    }
    return Offers(experiment, first, teaching, presets.get(f"{experiment.name}-paper", largest))
