"""Serving a room: one thread answers the phones, and others write files and work out debriefs."""

import asyncio
import logging
import queue
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from cognarium.core.base.error_log import is_unexpected, log_error
from cognarium.core.base.errors import explain
from cognarium.core.base.lazy import load
from cognarium.core.charts import Chart
from cognarium.core.games.game import Game, Games
from cognarium.core.games.overview import live_chart
from cognarium.core.rooms import limits
from cognarium.core.rooms.addresses import listen, ports_to_try
from cognarium.core.rooms.control import GameStatus, RoomCommand, RoomStatus
from cognarium.core.rooms.files import RoomSaver
from cognarium.core.rooms.room import Room
from cognarium.core.rooms.routes import PhoneRoutes
from cognarium.core.rooms.state import RoomGame

TICK_S, STATUS_S, SAVE_S, PROBLEM_S = 0.05, 0.5, 1.0, 10.0
SPARE_FILES = 100


class LimitedConnection(H11Protocol):
    """Is dropped if it is one too many, or goes too long without a whole request."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        is_surplus = len(self.connections) > limits.MOST_CONNECTIONS
        self._dropping = self.loop.call_later(
            0 if is_surplus else limits.SILENCE_S, transport.abort
        )

    def on_response_complete(self) -> None:
        self._dropping.cancel()
        self._dropping = self.loop.call_later(limits.SILENCE_S, self.transport.abort)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._dropping.cancel()
        super().connection_lost(exc)


def allow_many_connections() -> None:
    """macOS starts a program with room for only 256 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.MOST_CONNECTIONS + SPARE_FILES
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard)
                )


def prepare(game: Game) -> None:
    """What had to be compiled or imported for a student's first move would hold everyone up."""
    game.compile()
    load(game.curves)


class RoomServer:
    """Runs a room until it is stopped. `send` and `stop` may be called from any thread."""

    def __init__(self, room: Room, listener: socket.socket) -> None:
        self.room, self._listener = room, listener
        self._commands: queue.SimpleQueue[RoomCommand] = queue.SimpleQueue()
        self.send = self._commands.put
        self._saver, self._worker = RoomSaver(room), ThreadPoolExecutor(1)
        self._saving: Future[None] | None = None
        self._compiling: dict[str, Future[None]] = {}
        self._problem, self._problem_until = "", 0.0
        self._chart: tuple[tuple[int, int], Chart | None] = ((0, 0), None)
        self._server = uvicorn.Server(
            uvicorn.Config(
                PhoneRoutes(room, self._worker, self._on_fault).application(),
                http=LimitedConnection,
                ws="none",
                lifespan="off",
                # Its log would name the phones' addresses.
                log_config=None,
                log_level=logging.CRITICAL,
                access_log=False,
                proxy_headers=False,
                server_header=False,
                timeout_keep_alive=limits.SILENCE_S,
                timeout_graceful_shutdown=1,
                h11_max_incomplete_event_size=limits.LONGEST_HEADERS,
            )
        )

    def stop(self) -> None:
        self._server.should_exit = True

    def run(self, publish: Callable[[RoomStatus], object]) -> None:
        """`publish` hears at once that the room is open, and then twice a second."""
        allow_many_connections()
        if threading.current_thread() is threading.main_thread():
            # Uvicorn sends a signal on once it has stopped, which would cut the last save short.
            for each in (signal.SIGINT, signal.SIGTERM):
                signal.signal(each, lambda *_: self.stop())
        try:
            asyncio.run(self._serve(publish))
        finally:
            self._worker.shutdown(wait=False, cancel_futures=True)
            with self._saver.thread:
                self._obey()
                self._saver.save(is_last=True).result()

    async def _serve(self, publish: Callable[[RoomStatus], object]) -> None:
        serving = asyncio.create_task(self._server.serve([self._listener]))
        status_due = save_due = 0.0
        while not serving.done():
            now, was_told = time.monotonic(), self._obey()
            self._make_ready()
            if (was_told or now > save_due) and self._may_save_again():
                self._saving, save_due = self._saver.save(), now + SAVE_S
            if was_told or now > status_due:
                publish(self._status())
                status_due = now + STATUS_S
            await asyncio.wait([serving], timeout=TICK_S)
        serving.result()

    def _on_fault(self, error: BaseException) -> None:
        if is_unexpected(error) and explain(error) != self._problem:
            log_error(error)
        self._problem, self._problem_until = explain(error), time.monotonic() + PROBLEM_S

    def _obey(self) -> bool:
        was_told = not self._commands.empty()
        while not self._commands.empty():
            try:
                self.room.obey(self._commands.get())
            except Exception as error:
                self._on_fault(error)
        return was_told

    def _may_save_again(self) -> bool:
        """Whether the last save is over. One that failed is tried again with the next."""
        if self._saving and self._saving.done() and (error := self._saving.exception()):
            self._on_fault(error)
        return self._saving is None or self._saving.done()

    def _make_ready(self) -> None:
        if (played := self.room.state.game) and not played.is_ready:
            if (name := played.game.name) not in self._compiling:
                self._compiling[name] = self._worker.submit(prepare, played.game)
            played.is_ready = self._compiling[name].done()

    def _game_status(self, played: RoomGame) -> GameStatus:
        models = list(played.begun.values())
        moves = sum(model.applied for model in models)
        if self._chart[0] != (played.number, moves):
            self._chart = (
                (played.number, moves),
                live_chart(played.game, models) if models else None,
            )
        return GameStatus(
            played.choice,
            played.phase,
            self.room.folder / played.folder_name,
            played.is_ready,
            len(models),
            sum(model.reached == model.end for model in models),
            moves,
            sum(model.reached / model.end for model in models) / max(len(models), 1),
            self._saver.has_saved(played),
            self._chart[1],
        )

    def _status(self) -> RoomStatus:
        state = self.room.state
        prompts = state.prompts.values()
        return RoomStatus(
            state.code,
            state.port,
            tuple((student.code_name, student.typed_name) for student in state.students),
            state.admits,
            self._game_status(state.game) if state.game else None,
            {prompt.key: state.tally(prompt) for prompt in prompts if prompt.choices},
            {
                key: sum(s.answers.get(key, "") != "" for s in state.students)
                for key in state.current
            },
            self._problem if time.monotonic() < self._problem_until else "",
        )


@contextmanager
def opened_room(folder: Path, games: Games, address: str, port: int | None) -> Iterator[RoomServer]:
    """Opens the room in the folder, or a new one. With no `port`, any usual one that is free."""
    room = Room(folder, games)
    try:
        with listen(address, ports_to_try(room.state.port) if port is None else [port]) as listener:
            room.open_on(listener.getsockname()[1])
            yield RoomServer(room, listener)
    finally:
        room.journal.close()
