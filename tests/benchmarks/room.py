"""A full hall plays each game in a room on loopback, while the projector draws its curve."""

import json
import subprocess
import sys
import tempfile
import time
from unittest import mock

import numpy as np
import psutil
from PySide6.QtCore import QAbstractEventDispatcher, Qt, QTimer

from cognarium.core.games.merging import merge_class
from cognarium.core.rooms import addresses
from cognarium.core.rooms.control import GameChoice, Phase
from cognarium.experiments import GAMES
from tests.benchmarks._desktop import idle, open_window
from tests.benchmarks._hall import MOVES_PER_S, PLAYERS, ROUNDS
from tests.benchmarks.frames import LEAST_FRAME_MS

TIMER_MS = 5
LENGTHS = {"binary-choice": "trials", "rps-game": "rounds", "tileworld-game": "duration_s"}


def wait_for(condition):
    while not condition():
        idle(0.1)


def spread(milliseconds):
    median, high = np.percentile(milliseconds, (50, 95))
    return f"median {median:.1f} ms, 95th percentile {high:.1f}, worst {max(milliseconds):.0f}"


def hall_plays(status, game):
    """What the hall reports, the CPU time of each frame, and the gaps of a quick timer."""
    dispatcher, turns, ticks = QAbstractEventDispatcher.instance(), [], []
    timer = QTimer(interval=TIMER_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    line = [sys.executable, "-m", "tests.benchmarks._hall", str(status.port), status.code]
    with tempfile.TemporaryFile() as told:
        hall = subprocess.Popen([*line, *(each.name for each in game.buttons)], stdout=told)
        link = dispatcher.awake.connect(lambda: turns.append(time.thread_time()))
        timer.start()
        wait_for(lambda: hall.poll() is not None)
        timer.stop()
        dispatcher.disconnect(link)
        told.seek(0)
        costs = 1000 * np.diff(turns)
        return json.load(told), costs[costs >= LEAST_FRAME_MS], 1000 * np.diff(ticks)


def measure(window, game):
    room, pages = window.room, window.room_pages
    pages.open()
    room.send(GameChoice(game.name, {**game.first_options, LENGTHS[game.name]: ROUNDS}))
    room.send(Phase.PLAYING)
    wait_for(lambda: room.status and room.status.game and room.status.game.is_ready)
    pages.page.game.shows_curve.setChecked(True)
    server, began = psutil.Process(room.process.pid), time.monotonic()
    before = sum(server.cpu_times())
    heard, frames_ms, gaps_ms = hall_plays(room.status, game)
    busy = (sum(server.cpu_times()) - before) / (time.monotonic() - began)
    folder, memory_mb = room.process.folder, server.memory_info().rss / 2**20
    room.close()
    wait_for(lambda: not server.is_running())
    (group,) = merge_class([folder], GAMES).groups
    kept = sum(
        each.action == game.move_for(button, 0.5)
        for name, _, model in group.members
        for each, button in zip(model.log, heard["moves"][name], strict=True)
    )
    began = time.monotonic()
    room.open(folder)
    wait_for(lambda: room.status)
    print(f"  {game.title}: {kept:,} of {PLAYERS * ROUNDS:,} moves are in the class's files.")
    print(f"    Replies: {spread(heard['replies_ms'])}. The target is 100.")
    print(f"    {len(frames_ms):,} frames: {spread(frames_ms)}. The target is 16.")
    print(f"    Gaps of a {TIMER_MS} ms timer: {spread(gaps_ms)}; {(gaps_ms > 16).sum()} over 16.")
    print(f"    The server took {busy:.0%} of a core and {memory_mb:.0f} MB.", end=" ")
    print(f"Reopening the room took {time.monotonic() - began:.0f} s.", flush=True)
    room.close()


def report():
    loopback = [addresses.Interface("127.0.0.1", "")]
    with mock.patch.object(addresses, "networks", return_value=loopback), open_window() as window:
        print(f"  {PLAYERS} players make {MOVES_PER_S} moves a second, for {ROUNDS} rounds.")
        window.projector.turn(True)
        window.resize(1280, 720)
        for game in GAMES.values():
            measure(window, game)
