"""Starting, asking and ending the process in which a user's class runs.

`multiprocessing` would not do. It refuses to start from a dask worker, and imports a user's
main script again.
"""

import json
import os
import pickle
import queue
import re
import signal
import subprocess
import sys
import threading
import time
import weakref
from contextlib import suppress
from typing import IO, Any

from cognarium.core.definitions import Definition
from cognarium.core.user_code import child
from cognarium.core.user_code.consent import require_agreed
from cognarium.core.user_code.errors import (
    CodeRaisedError,
    CodeStoppedError,
    UserCodeError,
    visible,
)
from cognarium.core.user_code.stopping import is_code_unwanted

POLL_S = 0.05
LONGEST_POLL_S = 0.5  # any more means that this computer slept, which is not the class's doing
# A call that is no longer wanted is given this long, since ending it costs a replay.
GRACE_S = 1.0
LAST_WORDS_S = 0.5

Lines = queue.SimpleQueue[bytes]


def launch() -> "subprocess.Popen[bytes]":
    # With -P, no file beside a study can stand in for a module, such as a stranger's random.py.
    arguments = [child.FLAG] if getattr(sys, "frozen", False) else ["-P", child.__file__]
    # A fixed hash seed fixes the order of a set of words.
    return start_python(arguments, {"PYTHONHASHSEED": "0"}, subprocess.STDOUT)


def start_python(
    arguments: list[str], variables: dict[str, str], errors_to: int
) -> "subprocess.Popen[bytes]":
    environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ, **variables}
    # It is kept from the terminal, where Ctrl-C is for Cognarium to act on.
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors_to,
        env=environment,
        start_new_session=True,
        creationflags=flags,
    )


def pass_on(stream: IO[bytes], lines: Lines) -> None:
    """In a thread, because Windows cannot wait on a pipe with a time limit."""
    with stream, suppress(OSError):
        for line in stream:
            lines.put(line)
    lines.put(b"")


def end(process: "subprocess.Popen[bytes]") -> None:
    """With whatever it has started, where the system knows of that."""
    if sys.platform != "win32" and process.returncode is None:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()


class ChildProcess:
    """One file's process. It ends on `close`, or when this is dropped or Cognarium ends."""

    def __init__(self, definition: Definition) -> None:
        require_agreed([definition])  # the one place where a user's code can start
        self._definition = definition
        try:
            self._process = launch()
        except OSError as error:
            cause = f"no process could be started for it ({error.strerror})"
            raise UserCodeError.at(definition, 0, cause) from error
        self.close = weakref.finalize(self, end, self._process)
        self._lines = Lines()
        self._stray_lines: list[str] = []  # a crash's stack, or why it could not start
        self._calls_begun = 0
        reading = (self._process.stdout, self._lines)
        threading.Thread(target=pass_on, args=reading, daemon=True).start()

    def ask(self, request: tuple[Any, ...], limit_s: float, line: int, is_quiet: bool) -> Any:
        """Each call in the request has `limit_s`. `line` is blamed if no better one is known."""
        assert self._process.stdin
        with suppress(OSError):  # if it has ended, the replies say how
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()
        waited_s = call_s = 0.0
        seen_at = 0
        while True:
            before, message = time.monotonic(), self._next_message()
            if message is None:
                raise self._error(self._line_in_stack() or seen_at or line, self._how_it_ended())
            if message.get("printed") and not is_quiet and sys.stderr:
                with suppress(OSError, ValueError):  # standard output is for tables
                    print(visible(message["printed"]), end="", file=sys.stderr)
            if "answer" in message:
                return message["answer"]
            if "error" in message:
                raise CodeRaisedError.at(
                    self._definition, message["line"] or line, message["error"]
                )
            took = min(time.monotonic() - before, LONGEST_POLL_S)
            waited_s, call_s, seen_at = (
                waited_s + took,
                call_s + took,
                message.get("line") or seen_at,
            )
            if message and message["call"] != self._calls_begun:
                self._calls_begun, call_s = message["call"], 0.0
            if call_s > limit_s:
                cause = f"it gave no answer in {limit_s:g} s, and was stopped here"
                raise self._error(self._interrupt() or seen_at or line, cause)
            if waited_s > GRACE_S and is_code_unwanted():
                stuck_at = (self._interrupt() or seen_at) if call_s > GRACE_S / 2 else 0
                if not stuck_at:
                    raise CodeStoppedError
                cause = "it was stopped here, before it had answered"
                raise CodeStoppedError.at(self._definition, stuck_at, cause)

    def _next_message(self) -> dict[str, Any] | None:
        """Empty if there is none yet, and None if the process has ended."""
        try:
            line = self._lines.get(timeout=POLL_S)
        except queue.Empty:
            return {}
        if line.startswith(child.MARK):
            with suppress(ValueError):  # it was cut short by a crash
                return dict(json.loads(line[1:]))
        self._stray_lines.append(line.decode(errors="replace").strip())
        return {} if line else None

    def _interrupt(self) -> int:
        """End it, and return the line that it was on. Windows does not tell."""
        self._process.terminate()
        deadline = time.monotonic() + LAST_WORDS_S
        while time.monotonic() < deadline and self._next_message() is not None:
            pass
        return self._line_in_stack()

    def _line_in_stack(self) -> int:
        name = self._definition.file_name.encode("ascii", "backslashreplace").decode()
        found = re.search(rf'File "{re.escape(name)}", line (\d+)', "\n".join(self._stray_lines))
        return int(found[1]) if found else 0

    def _how_it_ended(self) -> str:
        self.close()
        said = [line for line in self._stray_lines if line]
        fatal = [line for line in said if "fatal" in line.lower()]
        detail = (fatal or said or [f"exit status {self._process.returncode}"])[-1]
        return f"its process ended without an answer ({detail})"

    def _error(self, line: int, cause: str) -> UserCodeError:
        return UserCodeError.at(self._definition, line, cause)
