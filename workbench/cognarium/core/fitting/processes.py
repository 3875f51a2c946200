"""A process that does parts of a fit. scipy's optimisers hold the GIL, so threads would take turns.

`multiprocessing` would not do, since it imports a user's main script again.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import NoReturn

from cognarium.core.base.lazy import load
from cognarium.core.fitting.parts import WorkOrder
from cognarium.core.user_code.process import start_python

FLAG = "--fit-parts"  # by which a bundle, having no Python of its own, is asked to be one
DO_PART = "cognarium.core.fitting.work:do_part"


class HelperLostError(Exception):
    """The process has ended, and has not done its part."""


class HelperProcess:
    """Serves one thread, but `stop` may be called from any, and ends it at once."""

    def __init__(self) -> None:
        arguments = [FLAG] if getattr(sys, "frozen", False) else ["-P", "-m", __name__]
        paths = os.pathsep.join(filter(None, sys.path))
        self._process = start_python(arguments, {"PYTHONPATH": paths}, subprocess.DEVNULL)

    def ask(self, request: WorkOrder | str) -> bytes | str:
        """The name of a task's code has it loaded, ahead of any order."""
        assert self._process.stdin
        assert self._process.stdout
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            answer: bytes | str = pickle.load(self._process.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError) as error:
            raise HelperLostError from error
        return answer

    def stop(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.stop()
        self._process.wait()
        for stream in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                stream.close()


def serve() -> NoReturn:
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(OSError, EOFError):  # Cognarium has gone
        while True:
            request, do_part = pickle.load(sys.stdin.buffer), load(DO_PART)
            pickle.dump(
                load(request).name if isinstance(request, str) else do_part(request), replies
            )
            replies.flush()
    os._exit(0)


if __name__ == "__main__":
    serve()
