"""Figures and tables as files. Each is written whole or not at all, from any thread."""

import io
import logging
import math
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from cognarium.core.base.errors import InputError
from cognarium.core.base.files import parse_path, write_in_parts, write_whole, writing_to
from cognarium.core.base.lazy import importing
from cognarium.core.base.values import as_text
from cognarium.core.charts import Figure, failed

FIGURE_KINDS = ("pdf", "svg", "png")
TABLE_KINDS = ("csv", "xlsx")
SMALLEST_MM, LARGEST_MM = 30, 1000
# A spreadsheet keeps 15 digits of a number.
LONGEST_NUMBER = 10**15 - 1
MOST_SHEET_ROWS, LONGEST_SHEET_NAME = 2**20 - 1, 31


def kind_of(path: Path, kinds: tuple[str, ...]) -> str:
    if (kind := path.suffix.lower().removeprefix(".")) not in kinds:
        raise InputError(f"{path} must end in {' or '.join(f'.{kind}' for kind in kinds)}")
    return kind


def table_path(out: str) -> Path:
    kind_of(path := parse_path(out, "out"), TABLE_KINDS)
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"out: {path} is a folder, or lies in one that does not exist")
    return path


def check_size(width_mm: float, height_mm: float | None) -> None:
    for name, size in (("width", width_mm), ("height", height_mm)):
        if size is not None and not SMALLEST_MM <= size <= LARGEST_MM:
            raise InputError(f"{name}: must be from {SMALLEST_MM} to {LARGEST_MM} mm, not {size:g}")


def figure_bytes(figure: Figure, kind: str, width_mm: float, height_mm: float | None) -> bytes:
    check_size(width_mm, height_mm)
    with importing():
        from cognarium.core.output.mpl_figure import render
    return render(figure, kind, width_mm, height_mm)


def figure_files(
    figures: Iterable[Figure], draw: Callable[[Figure, str], bytes]
) -> tuple[list[Figure], dict[str, bytes]]:
    """A report's figures and their files. One that cannot be drawn comes back `failed`."""
    shown = []
    files: dict[str, bytes] = {}
    for figure in figures:
        try:
            kinds = FIGURE_KINDS if figure.charts else ()
            files |= {f"figures/{figure.name}.{kind}": draw(figure, kind) for kind in kinds}
            shown.append(figure)
        except Exception as error:
            shown.append(failed(figure, error))
    return shown, files


def warn_of_failures(figures: Iterable[Figure]) -> None:
    """On standard error, unless a program that calls us has set up logging."""
    for figure in figures:
        if not figure.charts:
            logging.getLogger("cognarium").warning(
                "cognarium: the report lacks a figure. %s", figure.caption
            )


def save_figure(
    figure: Figure, path: Path, width_mm: float = 170, height_mm: float | None = None
) -> None:
    """As PDF, SVG or PNG, by the suffix. With no height, the figure takes what it needs."""
    write_whole(path, figure_bytes(figure, kind_of(path, FIGURE_KINDS), width_mm, height_mm))


def save_tables(tables: Mapping[str, pd.DataFrame], path: Path) -> None:
    """As CSV, which holds one table, or as xlsx with a sheet for each, by the suffix."""
    kind = kind_of(path, TABLE_KINDS)
    if not tables:
        raise InputError("there is no table to save")
    if kind == "csv" and len(tables) > 1:
        raise InputError(f"a CSV file holds one table, not {len(tables)}. Save them as .xlsx.")
    first, *_ = tables.values()
    write_whole(path, as_xlsx(tables) if kind == "xlsx" else as_csv(first).encode())


def save_columns(name: str, columns: Mapping[str, Any], path: Path) -> None:
    """Excel reads a CSV file as UTF-8 only if it starts with a mark, and headings hold signs."""
    table = pd.DataFrame(dict(columns))
    if kind_of(path, TABLE_KINDS) == "csv":
        text = as_csv(table)
        write_whole(path, text.encode("ascii" if text.isascii() else "utf-8-sig"))
    else:
        save_tables({name: table}, path)


def save_blocks(name: str, blocks: Iterable[pd.DataFrame], path: Path) -> None:
    """One table that comes a block at a time. As CSV, only one block is ever held."""
    if kind_of(path, TABLE_KINDS) == "csv":
        write_in_parts(path, csv_parts(blocks))
        return
    held, rows = [], 0
    for block in blocks:
        held.append(block)
        if (rows := rows + len(block)) > MOST_SHEET_ROWS:
            break
    save_tables({name: pd.concat(held)}, path)


def csv_parts(blocks: Iterable[pd.DataFrame]) -> Iterator[bytes]:
    return (as_csv(block, header=not number).encode() for number, block in enumerate(blocks))


def as_csv(table: pd.DataFrame, header: bool = True) -> str:
    """CSV in which no text can be taken for a formula by a spreadsheet."""
    safe = table.rename(columns=as_text)
    for name in safe.select_dtypes(exclude=["number", "bool"]):
        if any(isinstance(it, str) and cell_text(it) != it for it in safe[name].unique()):
            safe[name] = pd.Series(list(map(cell_text, safe[name])), safe.index, dtype=object)
    return safe.to_csv(index=False, header=header, lineterminator="\n")


def cell_text(cell: object) -> object:
    # A negative number, as in a column of published values, is no formula and needs no guard.
    return cell if re.fullmatch(r"-\d+(\.\d+)?", str(cell)) else as_text(cell)


def as_xlsx(tables: Mapping[str, pd.DataFrame]) -> bytes:
    with importing():
        from openpyxl import Workbook
    book = Workbook(write_only=True)
    for name, table in tables.items():
        if len(table) > MOST_SHEET_ROWS:
            raise InputError(f"{name} has more rows than a sheet holds. Save it as .csv.")
    content = io.BytesIO()
    try:
        with writing_to(f"the workbook's scratch file in {tempfile.gettempdir()}"):
            for name, table in tables.items():
                sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]]", "-", name)[:LONGEST_SHEET_NAME])
                fill_sheet(sheet, table)
                sheet.close()
            book.save(content)
    except OSError:
        with suppress(Exception):  # left open, it would print a traceback when it is collected
            book.worksheets[-1].close()
        raise
    return content.getvalue()


def fill_sheet(sheet: Any, table: pd.DataFrame) -> None:
    with importing():
        from openpyxl.cell import WriteOnlyCell
        from openpyxl.utils import get_column_letter

    def stored(value: Any) -> object:
        if isinstance(value, float) and math.isinf(value):
            value = str(value)
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        # XML cannot hold control characters.
        cell = WriteOnlyCell(sheet, re.sub(r"[\0-\x08\x0b\x0c\x0e-\x1f]", "\ufffd", value))
        cell.data_type = "s"  # whatever it starts with
        return cell

    table = table.copy()
    for name in table.select_dtypes("integer"):
        if (table[name].abs() > LONGEST_NUMBER).any():
            table[name] = table[name].astype(str)
    for number, name in enumerate(table, start=1):
        longest = max(len(str(cell)) for cell in [name, *table[name].head(100)])
        sheet.column_dimensions[get_column_letter(number)].width = min(longest + 2, 60)
    sheet.freeze_panes = "A2"
    sheet.append([stored(name) for name in table.columns])
    for row in table.astype(object).itertuples(index=False):
        sheet.append([stored(value) for value in row])
