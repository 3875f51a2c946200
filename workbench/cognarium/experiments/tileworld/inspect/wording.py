"""The words for a decision's codes, which the window and the table of events share."""

from cognarium_kernels.tileworld import codes
from cognarium_kernels.tileworld.codes import Rule

HEADINGS = ("north", "east", "south", "west")  # in the order of their codes
VERBS = ("wander {}", "go {} to a tile", "go {} around a tile", "push {}")
ACTIONS = [verb.format(heading) for verb in VERBS for heading in HEADINGS]
ACTIONS += ["stay", "stay, surrounded", "use the solver"]
# A user's own agent only steps, pushes or stays, and nobody knows its reasons.
OWN_ACTIONS = [words.replace("wander", "go") for words in ACTIONS]
KINDS = {codes.TILE: "a tile", codes.HOLE: "a hole", codes.AGENT: "an agent", codes.WALL: "a wall"}
STALL = "stall"
REASONS = {
    Rule.NONE: "decided",
    Rule.SURROUNDED: "found every way blocked",
    Rule.NO_TILE: "saw no tile",
    Rule.FAR_HOLE: "saw the nearest hole far off in a corner",
    Rule.APPROACH_FOR_HOLE: "picked the tile nearest the hole",
    Rule.PUSH_TO_HOLE: "saw a hole beyond the tile",
    Rule.PUSH_BLOCKED: "found the tile blocked",
    Rule.GO_AROUND: "was on the wrong side of the tile",
    Rule.FAR_TILE: "saw the nearest tile far off in a corner",
    Rule.APPROACH: "saw a tile but no hole",
    Rule.PUSH: "had a tile at hand but no hole",
    Rule.TURN_ASIDE: "found the tile blocked",
}


def view_change_words(kind_gained: int, kind_lost: int) -> str:
    gained, lost = KINDS.get(kind_gained), KINDS.get(kind_lost)
    if gained and gained == lost:
        return f"{gained} moved"
    if gained:
        return f"{gained} came into view"
    return f"{lost} left the view" if lost else "the view changed"
