"""A folder that someone sent may hold links to elsewhere, and pipes that would never end."""

import stat
from pathlib import Path

from cognarium.core.errors import InputError


def check_ordinary(path: Path, name: object = "it") -> None:
    """For a file that is about to be read. Opening it will say if it is missing or a folder."""
    try:
        mode = path.stat().st_mode
    except OSError:
        return
    if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
        raise InputError(f"{name} is a pipe or a device, not an ordinary file")


def check_own(*paths: Path) -> None:
    """For what Cognarium finds or writes inside a folder, which the user has not named."""
    for path in paths:
        try:
            is_link = path.is_symlink()
        except OSError:
            continue
        if is_link:
            raise InputError(
                f"{path} is a link, and links inside a folder are not followed. "
                "Put a copy in its place."
            )
        check_ordinary(path, path)
