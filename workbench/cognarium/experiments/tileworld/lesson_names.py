"""What a lesson can name in a Tileworld run. The inspector takes its own names from here."""

from itertools import permutations

from cognarium.core.experiment import LessonNames
from cognarium.experiments.tileworld.paper import LEVELS, RECOGNITION, SCORE, SOLVING
from cognarium.experiments.tileworld.settings import TileworldSettings

PAGES = {
    "decision": "Decision",
    "memory": "Memory",
    "productions": "Productions",
    "episodes": "Episodes",
}
FOLLOW_ID, FOLLOW = "follow", "Follow"
MOST_COPIES = 4  # of a figure, for the levels of the factors that it does not show
OVER_TIME = ("scoring-over-time", "recognition-over-time")
COPIED = ("own-score", "score-by-type", "scoring-after-change", "f-values")


def agent_names(settings: TileworldSettings) -> list[str]:
    kinds = [f"type {kind}" for kind in settings.agent_types[: settings.agents]]
    kinds += ["Python"] * settings.has_own_agent
    return [f"Agent {number} ({kind})" for number, kind in enumerate(kinds, 1)]


def figure_names() -> tuple[str, ...]:
    """One that is named after a measure and its factors is listed only for the paper's factors."""
    by_factors = [
        "-".join((measure, *factors)).replace("_", "-")
        for measure in (SCORE, RECOGNITION, SOLVING)
        for count in range(1, len(LEVELS) + 1)
        for factors in permutations(LEVELS, count)
    ]
    copies = ["", *(f"-{number}" for number in range(1, MOST_COPIES + 1))]
    return (*OVER_TIME, *(name + copy for name in (*COPIED, *by_factors) for copy in copies))


def lesson_names(settings: TileworldSettings) -> LessonNames:
    agents = {f"agent_{number}": name for number, name in enumerate(agent_names(settings), 1)}
    return LessonNames(agents, PAGES | {FOLLOW_ID: FOLLOW}, figure_names())
