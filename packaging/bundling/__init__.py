"""Building the PyInstaller bundle, which runs where there is no Python."""

from pathlib import Path

PACKAGING = Path(__file__).resolve().parents[1]
CHECKOUT = PACKAGING.parent
SOURCE_ROOTS = [CHECKOUT / name for name in ("workbench", "kernels", "resources")]
WORK = CHECKOUT / "build" / "bundle"

# As PyInstaller lists a file: its name in the bundle, where it comes from, and its kind.
Entry = tuple[str, str, str]
