"""What belongs in the bundle, beyond what PyInstaller finds by following imports."""

import ast
import importlib.util
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from bundling import CHECKOUT, SOURCE_ROOTS

NAMED_ATTRIBUTE = re.compile(r"([A-Za-z_][\w.]*):[A-Za-z_][\w.]*")
MANUAL = Path("cognarium_resources", "manual")


def own_modules(roots: Iterable[Path] = SOURCE_ROOTS) -> dict[str, Path]:
    return {
        ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): file
        for root in roots
        for file in sorted(root.rglob("*.py"))
    }


def modules_named_in(source: Path) -> Iterator[str]:
    """The installed modules that a string of the form `module:attribute` names."""
    for node in ast.walk(ast.parse(source.read_bytes())):
        text = node.value if isinstance(node, ast.Constant) else None
        found = NAMED_ATTRIBUTE.fullmatch(text) if isinstance(text, str) else None
        # An interaction in an analysis of variance is spelled the same way.
        if found and importlib.util.find_spec(found[1].partition(".")[0]):
            yield found[1]


def hidden_imports(roots: Iterable[Path] = SOURCE_ROOTS) -> list[str]:
    """Every module of ours, however it is loaded, and each that one of them loads by name."""
    own = own_modules(roots)
    return sorted({*own, *(name for file in own.values() for name in modules_named_in(file))})


def files_under(folder: Path, destination: Path) -> Iterator[tuple[str, str]]:
    for file in sorted(folder.rglob("*")):
        if file.is_file() and file.suffix not in (".py", ".pyc"):
            yield str(file), str(destination / file.parent.relative_to(folder))


def data_files() -> list[tuple[str, str]]:
    """Each file, with its folder in the bundle."""
    return [
        *(pair for root in SOURCE_ROOTS for pair in files_under(root, Path())),
        *files_under(CHECKOUT / "docs", MANUAL),
        (str(CHECKOUT / "README.md"), str(MANUAL)),
    ]
