"""What a lesson can name: the animats, all that their inspector offers, and the figures."""

import functools
from collections.abc import Mapping

import numpy as np

from cognarium.core.experiment import LessonNames, Pace
from cognarium.experiments.animats.inspect.anatomy import Anatomy, anatomy_of
from cognarium.experiments.animats.inspect.inspection import (
    AS_IN_THE_RUN,
    CHAMPION,
    PATTERN,
    RECENT_TRIALS,
    SHUFFLE,
    THE_TEST,
    TYPED,
)
from cognarium.experiments.animats.inspect.scene import animat_name
from cognarium.experiments.animats.settings import AnimatSettings
from cognarium.experiments.animats.tasks import KINDS

PAGES = {"network": "Network", "weights": "Weights", "guesses": "Guesses", "take_away": "Take away"}
TASKS = {
    AS_IN_THE_RUN: "Task: as in the run",
    PATTERN: "Task: the pattern",
    SHUFFLE: "Task: the shuffle",
    TYPED: "Task: typed",
}
WHOLE_LIFE = "whole_life"
SPANS = {WHOLE_LIFE: "Whole life", "last_30_trials": f"Last {RECENT_TRIALS} trials"}
TRIAL_PACES = [Pace.of(count, "trial") for count in (1, 3, 10, 30)]
REPEAT, FOLLOW = "repeat", "follow_run"
SWITCHES = {REPEAT: "Repeat", FOLLOW: "Follow run"}
LEARNING = "Learning"
MOST_CHARTS = 24
FIGURES = (
    "accuracy-and-response",
    "accuracy-and-response-on-the-task",
    "accuracy-and-response-on-the-test",
    "runs-that-perseverate",
    "pattern-accuracy-and-random-response",
    "sample-responses",
    "individual-of-twelve-networks",
    "strategies-in-theory",
    "what-people-do",
)


@functools.lru_cache(4)
def animat_names(animats: int, island_size: int) -> Mapping[int, str]:
    return {CHAMPION: "The champion"} | {n: animat_name(n, island_size) for n in range(animats)}


def animat_id(animat: int, island_size: int) -> str:
    island, place = divmod(animat, island_size)
    return "champion" if animat == CHAMPION else f"island_{island + 1}_animat_{place + 1}"


def tasks_of(settings: AnimatSettings) -> dict[str, str]:
    tasks = dict(TASKS)
    if not settings.evolved_on.is_pattern:
        tasks[PATTERN] = f"Task: the {KINDS[settings.task].noun}"
    if settings.test:
        tasks[THE_TEST] = "Task: the test"
    return tasks


def groups_of(anatomy: Anatomy) -> dict[str, tuple[str, list[int]]]:
    """Synapses that fit on a page together, with a name, by id."""
    if len(anatomy.sources) <= MOST_CHARTS:
        return {"all_synapses": ("All synapses", list(range(len(anatomy.sources))))}
    groups = {"from_the_input": ("From the input", anatomy.sources == 0)}
    for node in sorted({*anatomy.layers[2]} - {anatomy.output}):
        name = anatomy.names[node]
        groups[f"into_{name.lower()}"] = f"Into {name}", anatomy.targets == node
    groups["into_the_output"] = "Into the output", anatomy.targets == anatomy.output
    return {key: (name, np.flatnonzero(among).tolist()) for key, (name, among) in groups.items()}


def names_for(settings: AnimatSettings) -> LessonNames:
    size, anatomy = (
        settings.island_size,
        anatomy_of(settings.hidden_layers, settings.nodes_per_layer),
    )
    agents = {animat_id(n, size): name for n, name in animat_names(settings.animats, size).items()}
    choices = PAGES | tasks_of(settings) | SPANS | SWITCHES
    choices |= {pace.id: pace.label for pace in TRIAL_PACES}
    choices |= {key: name for key, (name, _) in groups_of(anatomy).items()}
    choices |= {part: part for part in (LEARNING, *anatomy.names[:-1])}
    return LessonNames(agents, choices, FIGURES)
