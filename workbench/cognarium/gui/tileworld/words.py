"""The kernels' records, in plain words."""

from cognarium.core.base.values import count_of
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
    LearningStep.PRIMITIVE: "chunk {chunk}, which holds one new item",
    LearningStep.CHUNK: "chunk {chunk}, a new branch of the tree",
    LearningStep.IMAGE: "one more item of chunk {chunk}",
    LearningStep.END_MARKER: "that a view can end at chunk {chunk}",
    LearningStep.ACTION_MET: "that there is an action “{action}”",
    LearningStep.ACTION_LEARNED: "the action “{action}” in full",
    LearningStep.PRODUCTION: "to link chunk {chunk} to the action “{action}”",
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
    return f"In its place the problem solver would {action}, because it {REASONS[rule]}."


def left_words(scene: TileworldScene, tick: int) -> str:
    return seconds((tick - scene.tick) * scene.settings.tick_s)


def score_words(scene: TileworldScene, number: int) -> str:
    return f"{scene.agents['holes_filled'][number] * scene.settings.reward:g}"


def starting_words(scene: TileworldScene) -> str:
    """What the board holds before the first tick."""
    kinds, settings = scene.things["kind"].tolist(), scene.settings
    has_births = any(each.birth_probability for each in settings.turnovers(settings.complexity))
    if not kinds:
        return "This world starts empty." + " Tiles and holes appear as it runs." * has_births
    tiles = count_of(kinds.count(codes.TILE), "tile")
    holes = count_of(kinds.count(codes.HOLE), "hole")
    return f"This world starts with {tiles} and {holes}." + " More appear as it runs." * has_births


def agent_words(scene: TileworldScene, number: int) -> str:
    agent, pending = scene.agents[number], scene.pending[number]
    is_own = number == scene.settings.own_number
    kind = "the Python agent" if is_own else f"of type {agent['agent_type']}"
    who = f"Agent {number + 1}, {kind}, has scored"
    doing = "It has not decided yet."
    if pending["system"] != System.UNDECIDED:
        doing = (
            f"It chose by {SYSTEMS[pending['system']]} to {action_words(pending)}, "
            f"and will act in {left_words(scene, agent['due_tick'])}."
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


def lesson_words(seen: TileworldInspection) -> str:
    """What its memory is learning, or learned last."""
    lesson = seen.lesson
    if lesson.kind == LearningStep.NONE:
        return "No learning is on record yet."
    what = LESSONS[lesson.kind].format(chunk=lesson.node, action=ACTIONS[lesson.action])
    if lesson.kind == LearningStep.END_MARKER and lesson.node == 0:
        what = "that views have an end"
    return f"It is learning {what}." if seen.busy_ms else f"It last learned {what}."


def chunk_words(seen: TileworldInspection, chunk: int) -> str:
    if chunk == 0:
        return "This is the root, where every recognition starts."
    lines = [
        f"Chunk {chunk:,} fits a view that begins with {view_words(seen.tree.contents(chunk))}.",
        f"Its image, which is all that it recalls, holds {view_words(seen.tree.image(chunk))}.",
    ]
    _, actions, ratings = (column[seen.productions.chunks == chunk] for column in seen.productions)
    rated = [f"“{ACTIONS[a]}”, rated {it:.6g}" for a, it in zip(actions, ratings, strict=True)]
    links = f"Productions link it to {'; '.join(rated)}."
    return "\n".join([*lines, links if rated else "No production links it to an action."])


def sentence(seen: TileworldInspection) -> str:
    """Why the agent is about to do what it is about to do."""
    who = f"Agent {seen.number + 1}"
    if (decision := seen.pending) is None:
        return f"{who} has not decided yet. Press Run or Step to see its first decision."
    action, left = action_words(decision), seconds(seen.left_s)
    due = f"It will act in {left}."
    if seen.own:
        return f"The code in {seen.own.file_name} chose to {action}. {due}"
    reason = f"{who} {REASONS[decision.rule]}"
    if not decision.shares.any():
        return f"{reason}, so its problem solver chose to {action}. {due}"
    if decision.system == System.PROBLEM_SOLVING:
        chance = percent(decision.shares[codes.USE_PROBLEM_SOLVER])
        drawn = f"The solver won the draw, with a chance of {chance}."
        return f"{drawn} {reason}, so it will {action} in {left}."
    view = "this view" if seen.tree.contents(seen.chunk) == seen.view else "part of this view"
    return f"{who} recognised {view}{habit_words(seen)}. {due}"


def habit_words(seen: TileworldInspection) -> str:
    """How it came by the pending action, as the end of a sentence."""
    decision, note = seen.decisions[-1], seen.notes[-1]
    action, share = action_words(decision), decision.shares[decision.action]
    if note.unrated:
        return f", but has rated no action for it, so it chose at random to {action}"
    if share < 1:
        return f", and drew the habit “{action}”, which had a chance of {percent(share)}"
    return f", and its {'best-rated ' * bool(note.selection == codes.GREEDY)}habit is to {action}"
