"""The rules of the source's shape that import-linter and ruff cannot hold."""

import ast
import pkgutil
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from PySide6.QtWidgets import QMainWindow

from cognarium.core.base.lazy import load
from cognarium.core.fitting.models import ChoiceTask
from cognarium.experiments import EXPERIMENTS

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "workbench" / "cognarium"
SOURCES = sorted([*PACKAGE.rglob("*.py"), *(ROOT / "kernels").rglob("*.py")])
MOST_FILES = 15


def nodes_of(kind, files=SOURCES):
    for file in files:
        yield from (
            node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, kind)
        )


def test_all_code_that_is_named_in_a_string_is_there():
    texts = (str(node.value) for node in nodes_of(ast.Constant))
    named = {text for text in texts if re.fullmatch(r"cognarium[\w.]*:\w+", text)}
    assert {each.model for each in EXPERIMENTS.values()} <= named
    for name in named:
        found = load(name)
        is_code = callable(found) or isinstance(found, ChoiceTask)
        assert is_code or all(callable(claim.judge) for claim in found), name


def test_what_the_fuzzers_benchmarks_and_build_scripts_import_is_there():
    """Most of them run outside CI, where a moved name would go unnoticed."""
    scripts = [*(ROOT / "tests").rglob("*.py"), *(ROOT / "packaging").rglob("*.py")]
    names = {
        f"{node.module}.{alias.name}"
        for node in nodes_of(ast.ImportFrom, scripts)
        for alias in node.names
        if node.module.startswith("cognarium")
    }
    assert "cognarium.core.games.debrief.debrief_of" in names
    for name in sorted(names):
        pkgutil.resolve_name(name)


def test_the_window_is_made_without_the_slow_libraries(tmp_path):
    code = """
import sys
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from cognarium.gui.app import make_window
application, window = QApplication([]), make_window(QSettings("a.ini", QSettings.Format.IniFormat))
print(*{"numba", "pandas", "scipy", "matplotlib", "distributed"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True) == "\n"


def test_no_two_classes_share_a_name():
    counts = Counter(node.name for node in nodes_of(ast.ClassDef))
    assert [name for name, count in counts.items() if count > 1] == []


def test_no_folder_is_crowded():
    counts = Counter(file.parent for file in SOURCES if file.name != "__init__.py")
    assert [folder for folder, count in counts.items() if count > MOST_FILES] == []


def test_the_experiments_have_the_same_folders():
    def folders(*within):
        return {file.parent.name for file in PACKAGE.joinpath(*within).glob("*/__init__.py")}

    for name in ("animats", "rps", "tileworld"):
        users_own = {"data", "definitions", "maps", "own", "editors", "people"}
        assert folders("experiments", name) - users_own == {"model", "inspect", "analysis", "game"}
        assert folders("gui", name) - users_own == {"canvas", "inspector"}


def test_only_user_knows_the_parts_of_the_window():
    tests = (file for file in (ROOT / "tests" / "gui").rglob("*.py") if file.name != "user.py")
    used = {
        name for file in tests for name in re.findall(r"\bwindow\.(\w+)", file.read_text("utf-8"))
    }
    assert {name for name in used if not hasattr(QMainWindow, name)} == {"start"}
