"""A table gives the same rows however it was saved, and one that cannot be read says why."""

import gzip
import io
import zipfile

import openpyxl
import pytest

from cognarium.core.base import table_reading
from cognarium.core.base.columns import column_name
from cognarium.core.base.errors import InputError
from cognarium.core.base.table_reading import read_table

TEXT = "player_name,score,note\nzoë,1,x\nbo,2,y\n"
ROWS = [{"player_name": "zoë", "score": "1"}, {"player_name": "bo", "score": "2"}]


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook(*tables):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for rows in tables:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def read(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    wanted = ["player_name", "score"]
    table = read_table(folder / name, lambda words: len({*map(column_name, words)} & {*wanted}))
    columns = [table.column(each) for each in wanted]
    return [
        (number, {column.key: column.at(place).lower() for column in columns})
        for place, number in enumerate(table.rows)
    ]


SAVED_AS = {
    "plain.csv": TEXT,
    "semicolons.csv": TEXT.replace(",", ";"),
    "excel-hint.csv": "sep=;\n" + TEXT.replace(",", ";"),
    "tabs.txt": TEXT.replace(",", "\t"),
    "windows.csv": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "old-mac.csv": TEXT.replace("\n", "\r"),
    "no-last-newline.csv": TEXT.strip(),
    "marked.csv": TEXT.replace("player_name", '"player_name"').encode("utf-8-sig"),
    "unicode.txt": TEXT.replace(",", "\t").encode("utf-16"),
    "titled.csv": 'Scores; "spring", 2024\n\n' + TEXT,
    "empty-rows.csv": TEXT.replace("\n", "\n\n,,\n  \n"),
    "padded.csv": ' Player Name , SCORE ,note\n  Zoë\xa0, "1" ,x\nBO\t,2\n',
    "reordered.csv": 'note,score,player_name\n"a, b\nc",1,zoë\ny,2,bo\n',
    "joined.csv": "player_name,score\nzoë,1\n\ufeffplayer_name,score\nbo,2\n",
    "packed.csv.gz": gzip.compress(TEXT.replace(",", ";").encode("utf-16")),
    "PACKED.ZIP": zipped(**{"a/t.csv": TEXT.replace(",", "\t"), "__MACOSX/a/._t.csv": "twin"}),
    "book.xlsx": workbook(
        [["Notes"]], [["Title"], [], [None, "Score", "player_name"], [None, 1, "Zoë"], [0, 2, "bo"]]
    ),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_however_it_is_saved_a_table_gives_the_same_rows(name, tmp_path):
    assert [cells for _, cells in read(tmp_path, name, SAVED_AS[name])] == ROWS


@pytest.mark.parametrize(("name", "numbers"), [("titled.csv", [4, 5]), ("book.xlsx", [4, 5])])
def test_rows_are_numbered_as_in_a_spreadsheet(name, numbers, tmp_path):
    assert [number for number, _ in read(tmp_path, name, SAVED_AS[name])] == numbers


def test_a_character_cut_by_the_encoding_sample_does_no_harm(tmp_path, monkeypatch):
    monkeypatch.setattr(table_reading, "MEGABYTE", TEXT.index("ë") + 1)
    assert [cells for _, cells in read(tmp_path, "plain.csv", TEXT)] == ROWS


FAULTY = {
    "empty.csv": ("", "no table with a row of headings"),
    "lacking.csv": (
        TEXT.replace("score", "points"),
        "no column named 'score'. Choose from player_name, points, note",
    ),
    "twice.csv": (TEXT.replace("note", "Score"), "two columns named score"),
    "unclosed.csv": (TEXT.replace("x", '"x'), "quotation mark on row 2 is never closed"),
    "cut.csv.gz": (gzip.compress(TEXT.encode())[:-12], "cannot be read"),
    "text.zip": (TEXT, "cannot be read"),
    "text.xlsx": (TEXT, "cannot be read"),
    "other.xlsx": (zipped(a=TEXT), "cannot be read"),
    "two.zip": (zipped(a=TEXT, b=TEXT), "this holds 2 files"),
    "wide.csv": (TEXT + "," * 1_000_001, "line longer than the limit"),
    "cells.csv": (TEXT.replace("note", "note," * 500) + "a\n" * 900, "limit of 100,000 cells"),
    "old.xls": (TEXT, "Excel's old format. Save it as .xlsx or .csv"),
    "long.csv": (TEXT + "\n" * 2000, "more than the limit of 1,000 rows"),
    "large.zip": (zipped(a=bytes(2**20 + 1)), "more than the limit of 1 MB"),
    "large.csv.gz": (gzip.compress(bytes(2**20 + 1)), "more than the limit of 1 MB"),
}


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_is_refused_with_its_cause(name, tmp_path, monkeypatch):
    monkeypatch.setattr(table_reading, "SIZE_LIMIT_MB", 1)
    monkeypatch.setattr(table_reading, "MOST_ROWS", 1000)
    monkeypatch.setattr(table_reading, "MOST_CELLS", 100_000)
    content, cause = FAULTY[name]
    with pytest.raises(InputError, match=cause):
        read(tmp_path, name, content)


def test_a_zip_that_could_unpack_without_limit_is_refused(tmp_path):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.csv", TEXT)
    with pytest.raises(InputError, match="unusual method"):
        read(tmp_path, "a.zip", content.getvalue())
