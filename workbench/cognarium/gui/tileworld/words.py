"""The kernels' records, in plain words."""

from cognarium.experiments.tileworld.inspect.scene import Items, TileworldInspection, TileworldScene
from cognarium.experiments.tileworld.inspect.wording import ACTIONS as ACTIONS
from cognarium.experiments.tileworld.inspect.wording import (
    KINDS,
    OWN_ACTIONS,
    REASONS,
    STALL,
    view_change_words,
)
from cognarium_kernels.records import Record
from cognarium_kernels.tileworld import codes
from cognarium_kernels.tileworld.codes import Fate, LearningStep, System, kind_of, offset_of

SYSTEMS = {
    System.PATTERN_RECOGNITION: "pattern recognition",
    System.PROBLEM_SOLVING: "problem solving",
    System.OWN_AGENT: "its own code",
}
MOST_ITEMS_NAMED = 8
LESSONS = {
    LearningStep.NONE: "nothing yet",
    LearningStep.PRIMITIVE: "chunk {chunk}, for one new item",
    LearningStep.CHUNK: "chunk {chunk}, a new branch",
    LearningStep.IMAGE: "one more item of chunk {chunk}",
    LearningStep.END_MARKER: "that a view can end at chunk {chunk}",
    LearningStep.ACTION_MET: "the action “{action}”, step 1 of 2",
    LearningStep.ACTION_LEARNED: "the action “{action}”, step 2 of 2",
    LearningStep.PRODUCTION: "a production from chunk {chunk} to “{action}”",
}
FATES = {
    Fate.PENDING: "It is still pending.",
    Fate.PERFORMED: "It was performed.",
    Fate.DROPPED: "It was dropped, because {change}.",
    Fate.SCORED: "It filled a hole.",
}


def seconds(time_s: float) -> str:
    return f"{time_s:,.3f}".rstrip("0").rstrip(".") + " s"


def percent(share: float) -> str:
    """Never 0% or 100% unless it is exactly so."""
    if 0 < share < 0.01 or 0.99 < share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def amount(points: float) -> str:
    if 0 < abs(points) < 0.005:
        return "<0.01" if points > 0 else "−0.00"
    return f"{points:,.2f}" if abs(points) < 100 else f"{points:,.0f}"


def action_words(decision: Record) -> str:
    stalls = decision["rule"] in codes.STALLS
    names = OWN_ACTIONS if decision["system"] == System.OWN_AGENT else ACTIONS
    return STALL if stalls else names[int(decision["action"])]


def solver_instead(seen: TileworldInspection) -> str:
    """What a Python agent's move can be set against."""
    assert seen.own
    rule = codes.Rule(seen.own.solver_rule)
    action = STALL if rule in codes.STALLS else ACTIONS[seen.own.solver_action]
    return f"In its place the problem solver would {action}, as it {REASONS[rule]}."


def left_words(scene: TileworldScene, tick: int) -> str:
    return seconds((tick - scene.tick) * scene.settings.tick_s)


def score_words(scene: TileworldScene, number: int) -> str:
    return f"{scene.agents['holes_filled'][number] * scene.settings.reward:g}"


def agent_words(scene: TileworldScene, number: int) -> str:
    agent, pending = scene.agents[number], scene.pending[number]
    is_own = number == scene.settings.own_number
    kind = "the Python agent" if is_own else f"of type {agent['agent_type']}"
    who = f"Agent {number + 1}, {kind}, has scored"
    doing = "It has not decided yet."
    if pending["system"] != System.UNDECIDED:
        doing = (
            f"By {SYSTEMS[pending['system']]}, it will {action_words(pending)} "
            f"in {left_words(scene, agent['due_tick'])}."
        )
    return f"{who} {score_words(scene, number)}. {doing}"


def item_words(item: int) -> str:
    east, north = offset_of(int(item))
    ways = ((north, "north", "south"), (east, "east", "west"))
    place = " and ".join(f"{abs(by)} {on if by > 0 else back}" for by, on, back in ways if by)
    return f"{KINDS[kind_of(int(item))]} {place}"


def view_words(items: Items) -> str:
    named = [item_words(item) for item in items[:MOST_ITEMS_NAMED]]
    more = [f"{len(items) - len(named)} more"] if len(items) > len(named) else []
    return "; ".join(named + more) or "nothing"


def change_words(note: Record) -> str:
    """Why an action was dropped."""
    return view_change_words(kind_of(int(note.gained)), kind_of(int(note.lost)))


def fate_words(decision: Record, note: Record) -> str:
    return FATES[decision.fate].format(change=change_words(note))


def lesson_words(lesson: Record) -> str:
    if lesson.kind == LearningStep.END_MARKER and lesson.node == 0:
        return "that views have an end"
    return LESSONS[lesson.kind].format(chunk=lesson.node, action=ACTIONS[lesson.action])


def chunk_words(seen: TileworldInspection, chunk: int) -> str:
    if chunk == 0:
        return "The root, where every recognition starts."
    lines = [
        f"Chunk {chunk:,} fits a view that begins with {view_words(seen.tree.contents(chunk))}.",
        f"Its image: {view_words(seen.tree.image(chunk))}.",
    ]
    _, actions, ratings = (column[seen.productions.chunks == chunk] for column in seen.productions)
    rated = [f"{ACTIONS[a]} {rating:.6g}" for a, rating in zip(actions, ratings, strict=True)]
    return "\n".join([*lines, f"Its productions, with ratings: {'; '.join(rated) or 'none'}."])


def sentence(seen: TileworldInspection) -> str:
    """Why the agent is about to do what it is about to do."""
    if (decision := seen.pending) is None:
        return "Has not decided yet. Run or step to see its first decision."
    action, due = action_words(decision), f"acts in {seconds(seen.left_s)}."
    if seen.own:
        return f"{seen.own.file_name} chose to {action}: {due}"
    solved = f"{REASONS[decision.rule]} and chose to {action}: {due}"
    if not decision.shares.any():
        return f"The solver {solved}"
    if decision.system == System.PROBLEM_SOLVING:
        share = percent(decision.shares[codes.USE_PROBLEM_SOLVER])
        return f"Drew the solver ({share}), which {solved}"
    view = "this view" if seen.tree.contents(seen.chunk) == seen.view else "part of this view"
    share = decision.shares[decision.action]
    if seen.notes[-1].unrated:
        return f"Recognised {view} and drew {action} ({percent(share)}, unrated): {due}"
    if seen.notes[-1].selection == codes.GREEDY and share == 1:
        return f"Recognised {view} and took the best rated, {action}: {due}"
    return f"Recognised {view} and drew {action} ({percent(share)}): {due}"
