"""The process in which a user's class runs. It is run as a script, and imports nothing of ours.

Requests come pickled on standard input. Each reply is a line of JSON on standard output, where
the interpreter also writes its stack if it crashes.
"""

import faulthandler
import io
import json
import numbers
import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
import types
from collections import deque
from contextlib import suppress
from typing import Any, NoReturn

FLAG = "--run-user-class"  # by which a bundle, having no Python of its own, is asked to be this
MARK = b"\x1e"  # begins each reply
MODULE = "user_class"
REPORT_S = 0.1
# If Cognarium is killed while compiled code holds the GIL here, only this ends the process.
ORPHAN_S = 120
MOST_WRITES, LONGEST_TEXT, MOST_ITEMS, DEEPEST = 400, 2000, 1000, 3


class PrintedText(io.TextIOBase):
    """Keeps the latest of what the class prints, so that no loop can fill the memory."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._pieces: deque[str] = deque(maxlen=MOST_WRITES)

    def write(self, text: str) -> int:
        self._pieces.append(text[:LONGEST_TEXT])
        return len(text)

    def take(self) -> str:
        return "".join([self._pieces.popleft() for _ in range(len(self._pieces))])


class NoKeyboard(io.TextIOBase):
    """Standard input, for a class that calls `input`."""

    def readline(self, size: int | None = -1) -> NoReturn:
        raise EOFError("an agent has no keyboard, so it cannot ask for input")

    read = readline


def plain(value: Any, depth: int = 0) -> Any:
    """As JSON can hold it. Whatever it cannot becomes its type's name in angle brackets."""
    if type(value) is float or value is None or isinstance(value, bool):
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, str):
        return value[:LONGEST_TEXT]
    if isinstance(value, int):
        return value if value.bit_length() < 1024 else float("inf")
    if isinstance(value, numbers.Number) and not isinstance(value, complex):
        return float(value)  # type: ignore[arg-type]
    if isinstance(value, list | tuple | dict) and depth < DEEPEST and len(value) <= MOST_ITEMS:
        if isinstance(value, dict):
            return {str(key): plain(item, depth + 1) for key, item in value.items()}
        return [plain(item, depth + 1) for item in value]
    return f"<{type(value).__name__}>"


def cause_of(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "it called exit, but an agent must play on until the game ends"
    # Not the last line, since a message may have several.
    lines = traceback.format_exception_only(error)
    return next(line for line in lines if not line.startswith(" ")).strip()[:LONGEST_TEXT]


class Host:
    """Holds the user's objects, and answers for them."""

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies, self._replying = os.fdopen(os.dup(1), "wb"), threading.Lock()
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)
        self._printed = PrintedText()
        self._entropy = random.Random(0)
        self._code: types.CodeType | None = None
        self._file_name = ""
        self._objects: list[object] = []
        self._calls_begun, self._is_busy = 0, False

    def serve(self) -> NoReturn:
        faulthandler.enable(self._replies, all_threads=False)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGTERM, self._replies, chain=True)
        threading.Thread(target=self._report_slow_calls, daemon=True).start()
        sys.stdin, sys.stdout, sys.stderr = NoKeyboard(), self._printed, self._printed
        self._take_over_entropy()
        while True:
            try:
                kind, *arguments = pickle.load(self._requests)
            except (EOFError, pickle.UnpicklingError):
                os._exit(0)  # a thread of the user's must not keep it alive
            self._is_busy = True
            try:
                works = {"start": self._start, "call": self._call, "gather": self._gather}
                reply = {"answer": works[kind](*arguments)}  # type: ignore[operator]
            except BaseException as error:
                frames = reversed(list(traceback.walk_tb(error.__traceback__)))
                reply = {"error": cause_of(error), "line": self._line_among(frames)}
            self._is_busy = False
            self._send(reply)

    def _send(self, message: dict[str, Any]) -> None:
        with self._replying:
            message |= {"printed": self._printed.take(), "call": self._calls_begun}
            try:
                self._replies.write(MARK + json.dumps(message).encode() + b"\n")
                self._replies.flush()
            except OSError:
                os._exit(0)  # Cognarium has gone

    def _line_among(self, innermost_first: Any) -> int:
        lines = (n for frame, n in innermost_first if frame.f_code.co_filename == self._file_name)
        return next(lines, 0) or 0

    def _report_slow_calls(self) -> None:
        main = threading.main_thread().ident or 0
        while True:
            faulthandler.dump_traceback_later(ORPHAN_S, file=self._replies, exit=True)
            time.sleep(REPORT_S)
            if self._is_busy:
                frames = traceback.walk_stack(sys._current_frames()[main])  # noqa: SLF001
                self._send({"line": self._line_among(frames)})

    def _take_over_entropy(self) -> None:
        """A generator that is made with no seed, such as `default_rng()`, gets one of ours."""
        import numpy as np

        draw, seed = self._entropy.getrandbits, random.Random.seed

        def seeded(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed(generator, draw(128) if a is None else a, version)

        setattr(random.Random, "seed", seeded)  # noqa: B010
        random.seed = types.MethodType(seeded, random.random.__self__)  # type: ignore[attr-defined]
        setattr(np.random.bit_generator, "randbits", draw)  # noqa: B010

    def _run_file(self, seed: str) -> types.ModuleType:
        import numpy as np

        assert self._code
        self._entropy.seed(seed)
        random.seed()
        np.random.seed(self._entropy.getrandbits(32))  # noqa: NPY002
        sys.modules[MODULE] = module = types.ModuleType(MODULE)
        exec(self._code, vars(module))
        return module

    def _start(
        self, text: str, file_name: str, name: str, seed: str, keywords: dict[str, Any], count: int
    ) -> None:
        """The file is run anew each time, so that no global or class attribute carries over."""
        self._calls_begun += 1
        self._objects, self._file_name, imported = [], file_name, len(sys.modules)
        is_first = self._code is None
        self._code = self._code or compile(text, file_name, "exec", dont_inherit=True)
        module = self._run_file(seed)
        if len(sys.modules) > imported + is_first:
            # A library may draw random numbers as it loads, which it will not do next time.
            self._printed.take()
            module = self._run_file(seed)
        self._objects = [getattr(module, name)(**keywords) for _ in range(count)]

    def _call(self, calls: list[tuple[str, tuple[Any, ...], int]]) -> Any:
        answer = None
        for method, arguments, on in calls:
            self._calls_begun += 1
            answer = getattr(self._objects[on], method)(*arguments)
        return plain(answer)

    def _gather(
        self, start: tuple[Any, ...], calls: list[tuple[str, tuple[Any, ...], int]], kept: str
    ) -> list[Any]:
        """Start afresh, make the calls, and give every answer of one method."""
        self._start(*start)
        answers = []
        for method, arguments, on in calls:
            self._calls_begun += 1
            answer = getattr(self._objects[on], method)(*arguments)
            if method == kept:
                answers.append(plain(answer))
        return answers


def serve() -> NoReturn:
    with suppress(ImportError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash leaves no large file
    Host().serve()


if __name__ == "__main__":
    serve()
