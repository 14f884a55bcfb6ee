"""Reads CSV files as tables, each named after its file."""

import csv
import io
import re
from pathlib import Path

import duckdb

from grader.bank.databases import identifier, literal
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.authoring.databases.tables import (
    STAGED,
    Declared,
    SourceTable,
    store,
    types_of,
)
from grader.services.classroom.sheets.files import read_file

SUFFIXES = (".csv", ".tsv")


def files_in(folder: Path) -> list[Path]:
    named = (path for path in sorted(folder.iterdir()) if path.suffix.lower() in SUFFIXES)
    return [path for path in named if path.is_file() and not path.name.startswith((".", "~$"))]


def read(
    files: list[Path], cursor: duckdb.DuckDBPyConnection, scratch: Path, notes: list[str]
) -> list[SourceTable]:
    tables: dict[str, SourceTable] = {}
    for path in files:
        if path.stem.lower() in tables:
            raise DsdrillError(tr("Two files would make the table {name}.", name=path.stem))
        delimiter = _stage(path, cursor, scratch / "table.csv", notes)
        columns: dict[str, Declared] = dict.fromkeys(types_of(cursor, STAGED), "")
        size = store(cursor, path.stem, columns, notes, has_decimal_comma=delimiter == ";")
        tables[path.stem.lower()] = SourceTable(path.stem, size)
    return list(tables.values())


def _stage(path: Path, cursor: duckdb.DuckDBPyConnection, copy: Path, notes: list[str]) -> str:
    """Gives the delimiter, which is the one that the first line has most of."""
    file = read_file(path)
    if not file.encoding.startswith("utf"):
        notes.append(tr("{file} was read as {encoding}.", file=path.name, encoding=file.encoding))
    text = re.sub(r'\A\ufeff?("?sep=.*[\r\n])?\s*', "", next(iter(file.sheets.values()), ""))
    delimiter = max(",;\t|", key=re.split("[\r\n]", text, maxsplit=1)[0].count)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        names = [name.strip() for name in next(reader, [])]
        while names and not names[-1]:
            names.pop()
        if not names:
            raise DsdrillError(tr("{path} is empty. It needs a line of column names.", path=path))
        # DuckDB is given one plain form, so that it has nothing to guess.
        with copy.open("w", encoding="utf-8", newline="") as plain:
            writer, width = csv.writer(plain), len(names)
            writer.writerow(names)
            for row in filter(any, reader):
                if len(row) < width or any(row[width:]):
                    why = tr("It has {n} cells, and the first line {due}.", n=len(row), due=width)
                    raise csv.Error(why)
                writer.writerow(map(str.strip, row[:width]))
    except csv.Error as error:
        why = tr("{path}, line {n}: {why}", path=path, n=reader.line_num, why=error)
        advice = tr("The first line must name the columns, and each other line be one row.")
        raise DsdrillError(f"{why} {advice}") from None
    cursor.execute(
        f"CREATE OR REPLACE TEMP TABLE {identifier(STAGED)} AS FROM read_csv({literal(str(copy))}, "
        """header = true, all_varchar = true, delim = ',', quote = '"', escape = '"', """
        "comment = '', skip = 0)"
    )
    return delimiter
