"""A room in a process of its own, so that a hall of phones never holds the window's GIL."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from cognarium.core.base.errors import InputError, explain
from cognarium.core.base.lazy import importing
from cognarium.core.games.game import Games
from cognarium.core.rooms.control import RoomCommand, RoomStatus

if TYPE_CHECKING:
    from cognarium.core.rooms.server import RoomServer

POLL_S = 0.03
STOPPED = "the room's server has stopped. Reopen the room: no move that it accepted is lost"


def pass_commands(window: Connection, server: "RoomServer") -> None:
    """The pipe also ends if the window is killed, so no room outlives its window."""
    with suppress(EOFError, OSError):
        while (command := window.recv()) is not None:
            server.send(command)
    server.stop()


def serve(window: Connection, folder: Path, find_games: Callable[[], Games], address: str) -> None:
    def publish(message: RoomStatus | str) -> None:
        with suppress(OSError):
            window.send(message)

    try:
        with importing():
            from cognarium.core.rooms.server import opened_room
        with opened_room(folder, find_games(), address, None) as server:
            threading.Thread(target=pass_commands, args=(window, server), daemon=True).start()
            server.run(publish)
    except Exception as error:
        publish(explain(error))
    os._exit(0)  # all is saved, and a compilation that is under way cannot be interrupted


class RoomProcess:
    """The window's end of a room. `find_games` must be a module's own function, to be sent."""

    def __init__(self, folder: Path, find_games: Callable[[], Games], address: str) -> None:
        self.folder, self._find_games, self.address = folder, find_games, address
        self._commands: SimpleQueue[RoomCommand | None] = SimpleQueue()
        self.pid: int | None = None

    def send(self, command: RoomCommand) -> None:
        self._commands.put(command)

    def close(self) -> None:
        self._commands.put(None)

    def run(self, publish: Callable[[RoomStatus], object]) -> None:
        """Until the room has closed and saved. If it fails, this raises."""
        context = multiprocessing.get_context("spawn")
        own, its = context.Pipe()
        process = context.Process(
            target=serve, args=(its, self.folder, self._find_games, self.address)
        )
        with own:
            with its:
                process.start()
            self.pid = process.pid
            try:
                self._relay(own, publish)
            finally:
                own.close()
                process.join()
        if process.exitcode:
            raise InputError(STOPPED)

    def _relay(self, server: Connection, publish: Callable[[RoomStatus], object]) -> None:
        with suppress(EOFError, OSError):
            while True:
                while not self._commands.empty():
                    server.send(self._commands.get())
                if server.poll(POLL_S):
                    if isinstance(message := server.recv(), str):
                        raise InputError(message)
                    publish(message)
