"""The ways to install. Each fills a new folder."""

import os
import runpy
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
NOBODY = 65534


@dataclass(frozen=True)
class Installed:
    folder: Path
    program: Path
    user: int | None = None  # who runs it, if not whoever runs the trial

    @property
    def resources(self):
        return next(self.folder.rglob("cognarium_resources"))

    @property
    def megabytes(self):
        return sum(path.lstat().st_size for path in self.folder.rglob("*")) / 1e6


def bundle(folder):
    built = CHECKOUT / "dist" / "cognarium"
    if not built.is_dir():
        sys.exit("Build the bundle first: python3 packaging/launch.py bundle")
    shutil.copytree(built, folder, symlinks=True)
    subprocess.run(["chmod", "-R", "a+rX,a-w", folder], check=True)
    # Root can write anywhere.
    return Installed(folder, folder / "cognarium", NOBODY if os.geteuid() == 0 else None)


def with_pip(folder, requirement):
    """As a user would, with the newest versions and not the locked ones."""
    plain = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run([sys.executable, "-m", "venv", folder], env=plain, check=True)
    install = [folder / "bin" / "python", "-m", "pip", "install", "--quiet", requirement]
    subprocess.run(install, cwd=folder, env=plain, check=True)
    return Installed(folder, folder / "bin" / "cognarium")


def wheel(folder):
    built = folder.with_name("built")
    uv = runpy.run_path(CHECKOUT / "packaging" / "launch.py")["find_uv"]()
    # uv builds the wheel from the source archive, which tries that too.
    subprocess.run([uv, "build", "--quiet", "--out-dir", built, CHECKOUT], check=True)
    (file,) = built.glob("*.whl")
    print(f"{file.name}: {file.stat().st_size / 1e6:.1f} MB")
    return with_pip(folder, file)


def git(folder):
    return with_pip(folder, f"git+{CHECKOUT.as_uri()}")
