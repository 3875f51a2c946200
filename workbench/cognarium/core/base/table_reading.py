"""Reading a table from CSV (plain, gzipped or zipped) or xlsx, as people really save it."""

import collections
import contextlib
import csv
import gzip
import io
import itertools
import operator
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO, cast

import numpy as np

from cognarium.core.base.columns import Column, Table, column_name
from cognarium.core.base.errors import InputError, explain
from cognarium.core.base.files import MEGABYTE, encoding_of, read_bytes

SIZE_LIMIT_MB = 200
MOST_ROWS, MOST_CELLS, LONGEST_LINE = 2_000_000, 50_000_000, 1_000_000
# Few enough rows to be gone before the garbage collector comes to look at them.
CELLS_AT_ONCE, CHARACTERS_AT_ONCE = 4000, 20_000
HEADER_WITHIN_ROWS = 50
DELIMITERS = ",;\t|"
ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
NOT_ASCII = bytes(range(128, 256))
SIGNS_OF_DAMAGE = (
    *(OSError, EOFError, SyntaxError),
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),  # from openpyxl
)

Rows = Iterator[Sequence[object]]
Score = Callable[[list[str]], int]


def cell_text(cell: object) -> str:
    return "" if cell is None else str(cell).replace("\ufeff", "").strip()


def check_size(size: int) -> None:
    if size > SIZE_LIMIT_MB * MEGABYTE:
        raise InputError(f"it unpacks to more than the limit of {SIZE_LIMIT_MB} MB")


def opened_zip(file: IO[bytes]) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(file)
    # Python unpacks the other methods without limit, whatever size the archive states.
    if any(member.compress_type not in ZIP_METHODS for member in archive.infolist()):
        raise InputError("it is packed by an unusual method. Unpack it first")
    check_size(sum(member.file_size for member in archive.infolist()))
    return archive


def only_table(archive: zipfile.ZipFile) -> IO[bytes]:
    # macOS adds a hidden twin of each file that it zips.
    names = [
        name
        for name in archive.namelist()
        if not name.endswith("/") and not Path(name).name.startswith(".")
    ]
    if len(names) != 1:
        raise InputError(f"a zip must hold one table, and this holds {len(names)} files")
    return archive.open(names[0])


def readings(content: bytes, path: Path) -> Iterator[Rows]:
    """Each way to see the file as rows: a workbook's sheets, or text by each delimiter."""
    suffix = path.suffix.lower()
    file: IO[bytes] = io.BytesIO(content)
    if suffix == ".xls":
        raise InputError("it is in Excel's old format. Save it as .xlsx or .csv")
    if suffix in (".zip", ".xlsx"):
        archive = opened_zip(file)
        if suffix == ".xlsx":
            import openpyxl

            for sheet in openpyxl.load_workbook(io.BytesIO(content), True, data_only=True):
                sheet.reset_dimensions()
                yield sheet.iter_rows(values_only=True)
            return
        file = only_table(archive)
    elif suffix == ".gz":
        file = cast(IO[bytes], gzip.GzipFile(fileobj=file))
        check_size(file.seek(SIZE_LIMIT_MB * MEGABYTE + 1))
    # Text is decoded as it is read, so that a large table takes little memory.
    with io.TextIOWrapper(
        file, encoding_of(start_of(file), "it"), "backslashreplace", newline=""
    ) as text:
        for delimiter in DELIMITERS:
            text.seek(0)
            yield csv_rows(itertools.chain.from_iterable(short_lines(text)), delimiter)


def start_of(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read(MEGABYTE).rstrip(NOT_ASCII)  # the cut may have split a character


def short_lines(text: IO[str]) -> Iterator[list[str]]:
    """Many at a time, which is quicker."""
    while part := text.read(CHARACTERS_AT_ONCE):
        lines = io.StringIO(part + text.readline(LONGEST_LINE + 1), newline="").readlines()
        if len(lines[-1]) > LONGEST_LINE:
            raise InputError(f"it has a line longer than the limit of {LONGEST_LINE:,} characters")
        yield lines


def csv_rows(lines: Iterable[str], delimiter: str) -> Rows:
    # A quote that is never closed swallows the rest of the file, this last empty line included.
    reader = csv.reader(itertools.chain(lines, ["\n"]), delimiter=delimiter, skipinitialspace=True)
    count, row = 0, []
    for row in reader:
        count += 1
        yield row
    if row:
        raise csv.Error(f"a quotation mark on row {count} is never closed")


def first_rows(rows: Rows) -> Rows:
    # With the wrong delimiter, sound text can look malformed.
    with contextlib.suppress(csv.Error):
        yield from itertools.islice(rows, HEADER_WITHIN_ROWS)


@contextlib.contextmanager
def as_input_errors() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except SIGNS_OF_DAMAGE as error:
        raise InputError(f"it cannot be read ({explain(error)})") from error
    except (csv.Error, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise InputError(f"it cannot be read ({error})") from error


def find_header(content: bytes, path: Path, score: Score) -> tuple[int, int]:
    """Which reading has the likeliest header, and on which row. Words are likelier than numbers."""
    best, place = (0, 0), None
    for way, rows in enumerate(readings(content, path)):
        for number, row in enumerate(first_rows(rows), start=1):
            words = [text for text in map(cell_text, row) if re.search(r"[^\W\d_]", text)]
            if (merit := (score(words), len(words))) > best:
                best, place = merit, (way, number)
    if place is None:
        raise InputError("it holds no table with a row of headings")
    return place


def read_table(path: Path, score: Score, on_rows: Callable[[int], None] = lambda _: None) -> Table:
    """The rows under the header, which is the row whose words `score` highest.

    `on_rows` is told now and then how many have been read. Errors do not name the file, so that
    the caller can add it to these and to its own.
    """
    content = read_bytes(path, SIZE_LIMIT_MB)
    with as_input_errors():
        way, number = find_header(content, path, score)
        ways = readings(content, path)  # kept, since the file closes with it
        rows = next(itertools.islice(ways, way, None))
        header = [cell_text(cell) for cell in next(itertools.islice(rows, number - 1, None))]
    cells, count = DistinctCells(len(header)), 0
    while True:
        on_rows(count)
        with as_input_errors():
            batch = list(itertools.islice(rows, max(CELLS_AT_ONCE // len(header), 1)))
        if not batch:
            break
        # A small workbook can claim any number of empty rows.
        if number + (count := count + len(batch)) > MOST_ROWS:
            raise InputError(f"it has more than the limit of {MOST_ROWS:,} rows")
        if count * len(header) > MOST_CELLS:
            raise InputError(f"it has more than the limit of {MOST_CELLS:,} cells")
        cells.add(batch)
    return without_filler(Table(cells.columns(header), np.arange(count) + number + 1))


class DistinctCells:
    """Gathers rows, and keeps each column's distinct cells once."""

    def __init__(self, width: int) -> None:
        self._places: list[dict[object, int]] = [
            collections.defaultdict(itertools.count().__next__) for _ in range(width)
        ]
        self._parts = [np.zeros(0, np.int32)]

    def add(self, rows: Sequence[Sequence[object]]) -> None:
        width = len(self._places)
        if set(map(len, rows)) != {width}:
            rows = [[*row[:width], *[None] * (width - len(row))] for row in rows]
        cells = itertools.chain.from_iterable(rows)
        places = map(operator.getitem, itertools.cycle(self._places), cells)
        self._parts.append(np.fromiter(places, np.int32, len(rows) * width))

    def columns(self, header: Sequence[str]) -> tuple[Column, ...]:
        by_column = np.concatenate(self._parts).reshape(-1, len(header)).T
        return tuple(
            Column(name, list(map(cell_text, cells)), places)
            for name, cells, places in zip(header, self._places, by_column, strict=True)
            if name
        )


def without_filler(table: Table) -> Table:
    """Without empty rows, or the header that files repeat when they are joined end to end."""
    is_empty, is_header = np.ones((2, len(table.rows)), bool)
    for column in table.columns:
        is_empty &= column.mapped(operator.not_, bool)
        if is_header.any():
            is_header &= column.mapped(lambda it, key=column.key: column_name(it) == key, bool)
    return table.where(~(is_empty | is_header))
