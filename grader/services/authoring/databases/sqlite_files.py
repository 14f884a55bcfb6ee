"""Reads a SQLite file through Python's own sqlite3, since DuckDB would download an extension."""

import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from duckdb import DuckDBPyConnection

from grader.bank.databases import identifier
from grader.bank.foreign_keys import ForeignKey
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.authoring.databases.tables import STAGED, Declared, SourceTable, store

_ROWS_AT_ONCE = 50_000


def read(path: Path, cursor: DuckDBPyConnection, notes: list[str]) -> list[SourceTable]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source:
            source.text_factory = lambda data: data.decode("utf-8", "replace")
            listed = source.execute(
                "SELECT name, type = 'view' OR sql LIKE 'CREATE VIRTUAL%' FROM sqlite_master "
                "WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite!_%' ESCAPE '!'"
            ).fetchall()
            if views := ", ".join(name for name, is_view in listed if is_view):
                notes.append(tr("Left out, as they are not plain tables: {names}.", names=views))
            names = [name for name, is_view in listed if not is_view]
            return [_copy(source, name, cursor, notes) for name in names]
    except sqlite3.Error as error:
        raise DsdrillError(tr("Cannot read {path}: {why}", path=path, why=error)) from None


def _copy(
    source: sqlite3.Connection, name: str, cursor: DuckDBPyConnection, notes: list[str]
) -> SourceTable:
    import pandas as pd

    columns = source.execute(
        'SELECT name, type, "notnull", pk FROM pragma_table_xinfo(?)', [name]
    ).fetchall()
    declared = {column: _declared(kind) for column, kind, *_ in columns}
    staged = ", ".join(f"{identifier(column)} VARCHAR" for column in declared)
    cursor.execute(f"CREATE OR REPLACE TEMP TABLE {identifier(STAGED)} ({staged})")
    kinds = ", ".join(f"max(typeof({identifier(column)}) = 'blob')" for column in declared)
    has_bytes = source.execute(f"SELECT {kinds} FROM {identifier(name)}").fetchone()
    declared |= {column: "blob" for column, found in zip(declared, has_bytes, strict=True) if found}
    cells = (
        f"iif({cell} IS NULL, NULL, hex({cell}))" if found else cell
        for cell, found in zip(map(identifier, declared), has_bytes, strict=True)
    )
    rows = source.execute(f"SELECT {', '.join(cells)} FROM {identifier(name)}")
    while chunk := rows.fetchmany(_ROWS_AT_ONCE):
        # A column may hold any mix of types. Python's text of a float loses no digit.
        texts = [[cell if cell is None else str(cell) for cell in row] for row in chunk]
        cursor.register("some rows", pd.DataFrame(texts, dtype=object))
        cursor.execute(f'INSERT INTO {identifier(STAGED)} FROM "some rows"')
        cursor.unregister("some rows")
    ranked = sorted((rank, column) for column, _, _, rank in columns if rank)
    return SourceTable(
        name,
        store(cursor, name, declared, notes),
        tuple(column for _, column in ranked),
        _unique(source, name),
        {column for column, _, is_required, _ in columns if is_required},
        _foreign_keys(source, name),
    )


def _declared(kind: str) -> Declared:
    if re.search("INT|REAL|FLOA|DOUB|NUM|DEC", kind, re.IGNORECASE):
        return "number"
    return "text" if re.search("CHAR|CLOB|TEXT", kind, re.IGNORECASE) else ""


def _unique(source: sqlite3.Connection, table: str) -> list[tuple[str, ...]]:
    indexes = source.execute(
        "SELECT name FROM pragma_index_list(?) WHERE \"unique\" AND NOT partial AND origin <> 'pk'",
        [table],
    )
    query = "SELECT name FROM pragma_index_info(?) ORDER BY seqno"
    keys = [tuple(name for (name,) in source.execute(query, index)) for index in indexes.fetchall()]
    return [key for key in keys if all(key)]  # an expression has no name


def _foreign_keys(source: sqlite3.Connection, table: str) -> list[ForeignKey]:
    """One that names no column of its parent means the primary key, and has none here."""
    pairs = defaultdict(list)
    query = 'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id, seq'
    for number, parent, ours, theirs in source.execute(query, [table]):
        pairs[number, parent].append((ours, theirs))
    return [
        ForeignKey(table, tuple(a for a, _ in both), parent, tuple(b for _, b in both if b))
        for (_, parent), both in pairs.items()
    ]
