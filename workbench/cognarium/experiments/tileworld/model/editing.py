"""Carrying out interventions. Each is checked in full before anything changes."""

import numpy as np

from cognarium.core.base.errors import InputError, SettingsError
from cognarium.core.interventions import Edit, Log
from cognarium.experiments.tileworld.inspect import wording
from cognarium.experiments.tileworld.model.edits import (
    KEEP_AS_MAP,
    KINDS,
    Move,
    Place,
    SquareEdit,
    square_words,
)
from cognarium.experiments.tileworld.model.start import lifespan_of
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium_kernels.tileworld.codes import AGENT, EMPTY
from cognarium_kernels.tileworld.state import TileworldRules, World
from cognarium_kernels.tileworld.world import (
    move_thing,
    place_agent,
    place_thing,
    random_empty_square,
    thing_at,
    vanish,
)

HELD = {EMPTY: "nothing"} | wording.KINDS


def check_on_grid(world: World, east: int, north: int) -> None:
    if max(east, north) >= (size := len(world.squares)):
        square = square_words(east, north)
        raise InputError(f"square {square} is off the grid, which runs from 0 to {size - 1}")


def check_log(world: World, log: Log) -> None:
    """The settings alone decide this, so it is refused before a run starts and never skipped."""
    for number, each in enumerate(log, 1):
        for square in each.action.squares if isinstance(each.action, SquareEdit) else ():
            try:
                check_on_grid(world, *square)
            except InputError as error:
                raise InputError(f"intervention {number}: {error}. {KEEP_AS_MAP.advice}") from None


def make_way(world: World, edit: Edit, rng: np.random.Generator) -> None:
    """Move an agent off the square that an edit fills, so that a drawing holds under any seed."""
    if not isinstance(edit, Place | Move):
        return
    (east, north), squares = edit.squares[-1], world.squares
    has_thing = isinstance(edit, Place) or squares[edit.north, edit.east] == KINDS[edit.kind]
    if has_thing and squares[north, east] == AGENT and (squares == EMPTY).any():
        agent = next(it for it in world.agents if (it.east, it.north) == (east, north))
        place_agent(world, agent, *random_empty_square(world, rng))
        squares[north, east] = EMPTY


def expect(world: World, east: int, north: int, kind: int) -> None:
    check_on_grid(world, east, north)
    square = square_words(east, north)
    if (found := int(world.squares[north, east])) == kind:
        return
    if kind == EMPTY:
        raise InputError(f"square {square} already holds {HELD[found]}")
    raise InputError(f"square {square} holds {HELD[found]}, not {HELD[kind]}")


def apply_edit(world: World, edit: Edit, rules: TileworldRules) -> None:
    """What is placed is as if born at the next tick, and what is removed as if it expired."""
    assert isinstance(edit, SquareEdit)
    kind, east, north = KINDS[edit.kind], edit.east, edit.north
    expect(world, east, north, EMPTY if isinstance(edit, Place) else kind)
    if isinstance(edit, Place):
        place_thing(world, kind, east, north, lifespan_of(kind, rules))
    elif isinstance(edit, Move):
        expect(world, edit.to_east, edit.to_north, EMPTY)
        move_thing(world, thing_at(world, east, north), edit.to_east, edit.to_north)
    else:
        vanish(world, thing_at(world, east, north))


def check_timely(old: TileworldSettings, new: TileworldSettings, time: int) -> None:
    """The mid-game change can be planned while it lies ahead. Results rest on it afterwards."""

    def is_past(settings: TileworldSettings) -> bool:
        return settings.change_tick is not None and time > settings.change_tick + 1

    if not is_past(old):
        if is_past(new):
            raise SettingsError({"change_s": "that time has passed. Set a later time first"})
        return
    passed = "the mid-game change has already happened"
    if new.complexity != old.complexity:
        raise SettingsError({"complexity": f"{passed}, so set the complexity that it changes to"})
    if new.change_tick != old.change_tick:
        name = "later_complexity" if new.change_tick is None else "change_s"
        raise SettingsError({name: f"{passed}. Go back to before it"})
    if new.forget_at_change != old.forget_at_change:
        raise SettingsError({"forget_at_change": f"{passed}. Go back to before it"})
