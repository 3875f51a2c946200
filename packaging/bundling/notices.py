"""Writing the licence notices of exactly what the bundle contains."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from fontTools.ttLib import TTFont

from bundling import CHECKOUT, SOURCE_ROOTS, WORK, Entry
from bundling.origins import Component, owners_of, python_itself

PREFACE = """\
Cognarium's bundle contains the work of others, listed here. The folder of each name holds its
notices and licences. Libraries that come inside a Python package are covered in that package's
folder. Libraries under the LGPL are separate files in the bundle, which you may replace.
"""
UNKNOWN = "Files whose licence was not found. Add their notices before passing the bundle on:"
# Copyright, licence, and the licence's address, in a font's table of names.
FONT_NOTICES = (0, 13, 14)


def is_ours(file: Path) -> bool:
    folders = (*SOURCE_ROOTS, WORK, CHECKOUT / "docs", CHECKOUT / "packaging")
    is_metadata = file.parent.name.startswith("cognarium-")
    return is_metadata or file.parent == CHECKOUT or any(map(file.is_relative_to, folders))


def copy_texts(component: Component, folder: Path) -> None:
    if not component.texts:
        raise SystemExit(f"{component.name} has no licence text. Add it to packaging/licences.")
    (folder / component.name).mkdir()
    for text in component.texts:
        copy, above = folder / component.name / text.name, list(text.parent.parts)
        while copy.exists():
            copy = copy.with_name(f"{above.pop()}-{copy.name}")
        shutil.copyfile(text, copy)


def font_notices(files: set[Path]) -> Iterator[str]:
    for file in sorted(file for file in files if file.suffix in (".ttf", ".otf")):
        with TTFont(file, lazy=True) as font:
            said = filter(None, map(font["name"].getDebugName, FONT_NOTICES))
            yield "\n".join([f"== {file.name}", *said, ""])


def write_notices(entries: list[Entry], folder: Path) -> None:
    sources = (source for _, source, kind in entries if kind != "SYMLINK")
    files = {Path(source).resolve() for source in sources if source and os.path.isfile(source)}  # noqa: PTH113
    files = {file for file in files if not is_ours(file)}
    owners = owners_of(files)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    lines = [PREFACE]
    for component in sorted({python_itself(), *owners.values()}):
        copy_texts(component, folder)
        lines.append(f"{component.name} {component.version}")
        lines.append(f"    licence: {component.licence or 'see its folder'}")
        lines.append(f"    source: {component.source}")
    if unknown := sorted(file.name for file in files - owners.keys()):
        lines += ["", UNKNOWN, *unknown]
        print(UNKNOWN, *unknown)
    (folder / "README.txt").write_text("\n".join([*lines, ""]), "utf-8")
    heading = "What each font says of itself. See also the folders matplotlib and qtawesome.\n"
    (folder / "fonts.txt").write_text("\n".join([heading, *font_notices(files)]), "utf-8")
