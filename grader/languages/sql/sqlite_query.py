"""Runs a query in SQLite's dialect on SQLite itself, on a copy of the tables that it names."""

import re
import sqlite3
import time
from collections.abc import Mapping
from contextlib import closing
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

import duckdb

from grader.bank.databases import identifier
from grader.languages.sql.reading import Reading, first_of
from grader.languages.sql.rows import with_dates
from grader.languages.sql.text import Span, masked
from grader.runner import limits
from grader.runner.protocol import Error

SQLITE = "sqlite"
Types = Mapping[str, Mapping[str, str]]
"""DuckDB's type for each column of each table."""

_ALLOWED = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
_QUERY = re.compile(r"(SELECT|WITH|VALUES)\b", re.I)
_TOTAL = re.compile(r"\b(sum|total|avg)\s*\(", re.I)
_REST_OF_CALL = re.compile(r"\s*(?:(?:FILTER|OVER)\s*\(|OVER\s+\w+)", re.I)
_BEFORE_TOTAL, _AFTER_TOTAL = "dsdrill_exact(", " /* exact */)"
_BATCH = 10_000  # rows

# A date that is selected as it is stored comes back as a date.
sqlite3.register_converter("DSDRILL_DATE", lambda text: with_dates([[text.decode()]])[0][0])


class SqliteQuery:
    """One query. Making it raises `sqlite3.Error` if SQLite rejects it, or if it would write."""

    def __init__(self, sql: str, types: Types) -> None:
        self._types = {
            table: columns
            for table, columns in types.items()
            if re.search(rf"(?<!\w){re.escape(table)}(?!\w)", sql, re.I)
        }
        with closing(_connect(self._types)) as database:
            database.set_authorizer(_only_reading)
            database.execute(f"EXPLAIN {sql}")
        self._sql = _with_exact_totals(sql)

    def rows_to_copy(self, source: duckdb.DuckDBPyConnection) -> int:
        counts = (f"SELECT count(*) FROM {identifier(table)}" for table in self._types)
        return sum(source.execute(count).fetchall()[0][0] for count in counts)

    def result(
        self, source: duckdb.DuckDBPyConnection, seconds: float | None = None
    ) -> tuple[list[str], list[list[Any]]]:
        """Its columns, and at most one row past the limit, on the rows that `source` holds."""
        with closing(_connect(self._types)) as database:
            for table in self._types:
                self._copy(table, source, database)
            if seconds:
                end = time.monotonic() + seconds
                database.set_progress_handler(lambda: time.monotonic() > end, 10_000)
            found = database.execute(self._sql)
            names = [column[0] for column in found.description]
            names = [name.replace(_BEFORE_TOTAL, "").replace(_AFTER_TOTAL, "") for name in names]
            return names, [list(row) for row in found.fetchmany(limits.RESULT_ROWS + 1)]

    def _copy(self, table: str, source: duckdb.DuckDBPyConnection, to: sqlite3.Connection) -> None:
        columns = self._types[table]
        values = (f"CAST({identifier(name)} AS {_stored(kind)})" for name, kind in columns.items())
        found = source.execute(f"SELECT {', '.join(values)} FROM {identifier(table)}")
        insert = f"INSERT INTO {identifier(table)} VALUES ({', '.join('?' * len(columns))})"
        while rows := found.fetchmany(_BATCH):
            to.executemany(insert, rows)


def is_query(text: str, span: Span) -> bool:
    return bool(_QUERY.match(text, span[0]))


def described(error: sqlite3.Error, text: str, span: Span) -> Error:
    """SQLite's error, placed in the learner's own text."""
    why = str(error)
    words = re.findall(r'near "(.+)": ', why) or re.findall(r": ([\w.]+)", why)
    place = first_of(words, masked(text)[slice(*span)])
    is_syntax = bool(re.search("syntax error|incomplete input|unrecognized token", why))
    return Reading(text, SQLITE, []).error_at(
        "syntax" if is_syntax else "raised", why, type(error).__name__, place, span[0]
    )


def _connect(types: Types) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", detect_types=sqlite3.PARSE_DECLTYPES)
    database.execute("PRAGMA temp_store = MEMORY")
    database.create_function("dsdrill_exact", 1, _without_noise, deterministic=True)
    database.create_function("round", 2, _rounded, deterministic=True)
    for table, columns in types.items():
        typed = (
            f"{identifier(name)} {'DSDRILL_DATE ' if _is_date(kind) else ''}{_stored(kind)}"
            for name, kind in columns.items()
        )
        database.execute(f"CREATE TABLE {identifier(table)} ({', '.join(typed)})")
    return database


def _only_reading(action: int, *_: str | None) -> int:
    return sqlite3.SQLITE_OK if action in _ALLOWED else sqlite3.SQLITE_DENY


def _is_date(kind: str) -> bool:
    return kind in ("DATE", "TIMESTAMP")


def _stored(kind: str) -> str:
    """A type that both databases know."""
    if re.fullmatch(r"BOOLEAN|U?(TINY|SMALL)INT|U?INTEGER|BIGINT", kind):
        return "BIGINT"
    if re.fullmatch(r"DECIMAL\(.*\)|FLOAT|DOUBLE|U?HUGEINT|UBIGINT", kind):
        return "DOUBLE"
    return "BLOB" if kind == "BLOB" else "TEXT"


def _with_exact_totals(sql: str) -> str:
    """SQLite adds prices as floats, so the order of the rows could break a tie or miss a bound."""
    code, closers, opened = masked(sql), {}, []
    for found in re.finditer(r"[()]", code):
        if found[0] == "(":
            opened.append(found.end())
        elif opened:
            closers[opened.pop()] = found.end()
    additions = []
    for call in _TOTAL.finditer(code):
        end = closers.get(call.end(), len(code))
        while more := _REST_OF_CALL.match(code, end):
            end = closers.get(more.end(), more.end())
        if not re.match(r"(?i)\s*AS\s*(\(|(NOT\s+)?MATERIALIZED\b)", code[end:]):  # a CTE's name
            additions += [(call.start(), _BEFORE_TOTAL), (end, _AFTER_TOTAL)]
    for at, text in sorted(additions, reverse=True):
        sql = sql[:at] + text + sql[at:]
    return sql


def _without_noise(value: Any) -> Any:
    return round(float(f"{value:.14g}"), 12) if isinstance(value, float) else value


def _rounded(value: Any, digits: Any) -> float | None:
    """2.675 becomes 2.68, as a decimal does. SQLite's versions differ on it."""
    if value is None or digits is None:
        return None
    step = Decimal(10) ** -min(max(int(digits), 0), 30)
    exact = Decimal(f"{float(value):.15g}")
    return float(exact.quantize(step, ROUND_HALF_UP, Context(400)) if exact.is_finite() else exact)
