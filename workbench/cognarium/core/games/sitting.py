"""A game under way in a worker: it takes moves, publishes turns, and saves as it goes."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from cognarium.core.archive import encode_run
from cognarium.core.errors import InputError, explain
from cognarium.core.games.game import Game, GameModel, GameSettings
from cognarium.core.hdf import blamed_on
from cognarium.core.interventions import Edit
from cognarium.core.library import Home, Parcel, library_path, save_run
from cognarium.core.opening import open_path
from cognarium.core.study import Study

# One save may be under way while the next moves are made, so a crash loses at most twice this.
MOVES_BETWEEN_SAVES = 3
PAUSE_BEFORE_SAVE_S = 1.0
TITLE = "Your game"


class Turn(NamedTuple):
    """What the player may know between two moves."""

    scene: Any
    clock: str
    share_done: float
    moves: int
    finished: bool
    refusal: str = ""  # why the last move was not taken


class Keeper:
    """Saves a game to the library in a thread of its own, so that a slow disk delays no move."""

    def __init__(self, game: Game, home: Home | None, report: Callable[[str], None]) -> None:
        self.game, self.home, self.report = game, home, report
        self.thread = ThreadPoolExecutor(1)
        self.saving: Future[None] | None = None

    def keep(self, model: GameModel[Any]) -> None:
        settings = model.settings.values()
        study = Study.design(self.game, settings, seed=model.seed, title=TITLE, log=model.log)
        parcel = Parcel(study, encode_run(self.game, model, repeat=0), model.finished)
        self.wait()
        self.saving = self.thread.submit(self.write, parcel)

    def wait(self) -> None:
        if self.saving:
            self.saving.result()

    def write(self, parcel: Parcel) -> None:
        try:
            self.home = Home.of(save_run(library_path(), parcel, self.home))
        except OSError as error:
            self.report(explain(error))
        else:
            self.report("")


class Sitting:
    """`source` is a new game's options, or a saved game's path.

    `publish` and `report` are called in other threads. After each save, `report` gets what went
    wrong, or "".
    """

    def __init__(
        self,
        game: Game,
        source: GameSettings | Path,
        publish: Callable[[Turn], None],
        report: Callable[[str], None],
    ) -> None:
        self.game, self.source, self.publish, self.report = game, source, publish, report
        self.moves: queue.SimpleQueue[Edit | None] = queue.SimpleQueue()
        self.is_over = threading.Event()

    def send(self, move: Edit) -> None:
        self.moves.put(move)

    def leave(self) -> None:
        """The moves already sent are still played and saved."""
        self.moves.put(None)

    def run(self, earlier: threading.Event | None = None) -> GameModel[Any]:
        """Until the game ends or is left. The sitting before may still be saving this game."""
        try:
            if earlier:
                earlier.wait()
            model, home = self.begin()
            keeper = Keeper(self.game, home, self.report)
            with keeper.thread:
                self.play(model, keeper)
            keeper.wait()
            return model
        finally:
            self.is_over.set()

    def begin(self) -> tuple[GameModel[Any], Home | None]:
        game, source = self.game, self.source
        if not isinstance(source, Path):
            return game.replay(source, source.seed_for_a_player()), None
        run = open_path(source, {game.name: game}).run
        if run is None:
            raise InputError(f"{source} holds no saved game")
        with blamed_on(run.path):
            model = game.replay(run.settings, run.seed, run.log)
            if model.time != run.time or (run.finished and model.results() != run.results):
                raise InputError("its moves no longer lead to its stored result")
        return model, Home.of(run.path)

    def play(self, model: GameModel[Any], keeper: Keeper) -> None:
        saved = model.applied
        self.show(model)
        while not model.finished:
            try:
                move = self.moves.get(timeout=PAUSE_BEFORE_SAVE_S)
            except queue.Empty:
                is_due = model.applied > saved
            else:
                if move is None:
                    break
                self.take(model, move)
                is_due = model.applied >= saved + MOVES_BETWEEN_SAVES
            if is_due:
                keeper.keep(model)
                saved = model.applied
        if model.applied > saved:
            keeper.keep(model)

    def take(self, model: GameModel[Any], move: Edit) -> None:
        try:
            model.intervene(move)
        except InputError as error:
            self.show(model, str(error))
        else:
            model.advance(model.end)
            self.show(model)

    def show(self, model: GameModel[Any], refusal: str = "") -> None:
        done = model.reached / model.end
        self.publish(
            Turn(model.scene(), model.clock(), done, model.applied, model.finished, refusal)
        )
