"""Build the bundle in dist/cognarium, and an archive of it. `launch.py bundle` runs this."""

import argparse
import platform
import shutil
import sys
import tarfile
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from bundling import CHECKOUT, PACKAGING, WORK

DIST = CHECKOUT / "dist"
BUNDLE = DIST / "cognarium"
ICON = CHECKOUT / "resources" / "cognarium_resources" / "icons" / "cognarium.svg"


def draw_icon() -> None:
    """PyInstaller makes the icons of Windows and macOS from a PNG."""
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(512, 512))
    if not reader.read().save(str(WORK / "cognarium.png")):
        raise SystemExit(f"cannot draw {ICON}: {reader.errorString()}")


def furnish() -> None:
    """Put beside the program what a person should find there."""
    if sys.platform == "darwin":
        shutil.rmtree(BUNDLE)  # the application holds the same files
        BUNDLE.mkdir()
        shutil.move(DIST / "Cognarium.app", BUNDLE)
    if sys.platform == "linux":
        shutil.copytree(PACKAGING / "desktop", BUNDLE, dirs_exist_ok=True)
        shutil.copy(ICON, BUNDLE)
    shutil.copytree(WORK / "licences", BUNDLE / "licences")


def pack() -> Path:
    name = f"cognarium-{metadata.version('cognarium')}-{platform.system()}-{platform.machine()}"
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(DIST / name.lower()), "zip", DIST, BUNDLE.name))
    # A zip file would lose the links, and the permission to run. The usual level takes far longer.
    with tarfile.open(path := DIST / f"{name.lower()}.tar.gz", "w:gz", compresslevel=4) as archive:
        archive.add(BUNDLE, BUNDLE.name)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(prog="launch.py bundle", description=__doc__)
    parser.add_argument("--no-archive", action="store_true", help="leave only the folder")
    options = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    draw_icon()
    places = ["--workpath", str(WORK), "--distpath", str(DIST)]
    spec = str(PACKAGING / "cognarium.spec")
    PyInstaller.__main__.run([spec, *places, "--clean", "--noconfirm", "--log-level", "WARN"])
    furnish()
    print(BUNDLE if options.no_archive else pack())


if __name__ == "__main__":
    main()
