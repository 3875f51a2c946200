"""Loading kernels, with a disk cache that is never stale."""

import atexit
import functools
import hashlib
import os
import pkgutil
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from typing import Any

import platformdirs

# Two threads that import numba at once can each meet the other's half-imported modules.
IMPORTING = threading.RLock()


def kernel_sources() -> list[Path]:
    return sorted(Path(str(resources.files("cognarium_kernels"))).rglob("*.py"))


def kernel_digest() -> str:
    """The same on every system, whatever git has made of the ends of lines."""
    digest = hashlib.sha256()
    for source in kernel_sources():
        digest.update(source.read_text("utf-8").encode())
    return digest.hexdigest()[:16]


@functools.cache
def choose_cache() -> Path:
    """Point numba at a folder named by all kernel sources, since it checks only one file's."""
    base = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("cognarium"))
    name = f"kernels-{kernel_digest()}"
    # A child process inherits the finished path.
    folder = base if base.name == name else base / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="cognarium-")) / name
        folder.mkdir()
        atexit.register(shutil.rmtree, folder.parent, ignore_errors=True)
    os.environ["NUMBA_CACHE_DIR"] = str(folder)
    if "numba" in sys.modules:
        sys.modules["numba"].config.reload_config()
    return folder


def load(name: str) -> Any:
    """Import `module:attribute`, where the module may load numba or pandas."""
    with IMPORTING:
        choose_cache()
        return pkgutil.resolve_name(name)


@contextmanager
def on_compiling(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` whenever a kernel has to be compiled, rather than read from the cache."""
    event = load("numba.core:event")

    class Listener(event.Listener):  # type: ignore[name-defined,misc]
        def on_start(self, _: object) -> None:
            notify()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
