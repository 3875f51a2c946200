"""Built players in files, and what their words mean, worked out without the kernels."""

from cognarium.experiments.rps.definitions.writing import toml_of
from cognarium_kernels.rps.state import TIMEOUT


def saved(player, folder, name="mine"):
    (path := folder / f"{name}.toml").write_text(toml_of(player), "utf-8")
    return str(path)


def cue_levels(past):
    """`past` has each round as (own, opponent). A cue that needs a missing move is None."""
    before, last = [(-9, -9), (-9, -9), *past][-2:]

    def step(new, old):
        return (new - old) % 3 if min(new, old) >= 0 else None

    return {
        "none": 0,
        "own": step(last[0], 0),
        "opponent": step(last[1], 0),
        "outcome": step(*last),
        "opponent_outcome": 1 if last[0] == TIMEOUT else step(last[1], last[0]),
        "own_step": step(last[0], before[0]),
        "opponent_step": step(last[1], before[1]),
    }


def row_and_origin(cues, origin, past):
    """Or None, if there is no row."""
    levels = cue_levels(past)
    row = tuple(levels[cue] for cue in cues)
    return None if None in (*row, levels[origin]) else (row, levels[origin])


def move_asked_for(bot, past):
    """`past` is from the bot's own side."""
    if (found := row_and_origin(bot.looks_at, bot.origin, past)) is None:
        return None
    answer = bot.answers[int("".join(map(str, (0, *found[0]))), 3)]
    return None if answer is None else (found[1] + answer) % 3
