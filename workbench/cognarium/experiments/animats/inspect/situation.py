"""Whose life the inspector shows, and how that parts from the run."""

from cognarium.core.base.values import listed, uncapitalised
from cognarium.experiments.animats.inspect.anatomy import INPUT, Anatomy
from cognarium.experiments.animats.inspect.explanation import Moment
from cognarium.experiments.animats.inspect.inspection import Lesion
from cognarium.experiments.animats.inspect.scene import animat_name


def parts_in(lesion: Lesion, anatomy: Anatomy) -> list[str]:
    parts = ["learning"] * lesion.no_learning
    return parts + [anatomy.names[n] for n in sorted(lesion.silenced) if n < anatomy.output]


def is_replay(now: Moment) -> bool:
    """Whether it differs in any way from what the canvas shows."""
    return now.trial != now.seen.trial or now.seen.lesioned or not now.seen.is_runs_task


def situation(now: Moment, island_size: int) -> list[str]:
    """From the longest wording to the shortest."""
    seen, task = now.seen, f"the {uncapitalised(now.seen.task)}"
    if is_replay(now):
        return replay_words(now, task)
    if seen.animat is None:
        who = f"generation {seen.generation:,}'s champion"
        return [f"This copy of {who} guesses beside its children.", f"This is a copy of {who}."]
    who, generation = animat_name(seen.animat, island_size), f"generation {seen.generation:,}"
    return [
        f"{who}, of {generation}, is doing {task}.",
        f"It is doing {task} in {generation}.",
        who,
    ]


def replay_words(now: Moment, task: str) -> list[str]:
    seen = now.seen
    parts = parts_in(seen.question.lesion, seen.anatomy)
    parts = ["its input" if part == seen.anatomy.names[INPUT] else part for part in parts]
    without = f" without {listed(parts)}" * seen.lesioned
    replay = f"This is a replay{f' on {task}' * (not seen.is_runs_task)}{without}."
    wordings = [replay]
    if seen.is_runs_task and now.trial != seen.trial:
        wordings.insert(0, f"{replay} The run is at trial {seen.trial:,}.")
    return [*wordings, "This is a replay, and not the run.", "This is a replay."]
