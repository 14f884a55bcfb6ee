"""Runs a query on all of a suite's databases at once, which spares planning it for each.

`FROM databases d, LATERAL (<query>)` means the query once for each `d`, with each table's name
bound to that database's rows. `QueryShape.can_be_combined` says which queries mean the same there.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import duckdb

from grader.bank.databases import identifier, identifiers, inserts
from grader.languages.sql.database import (
    OpenSchema,
    bare_tables,
    connection,
    open_schema,
    preloaded,
)
from grader.model.submission import Schema
from grader.runner import limits

_KEY = "dsdrill_database"  # the column that says which database a row is of
_SMALL = 20_000  # characters of inserts; running on more costs more than planning does
_SURVIVES_TEXT = re.compile(r"[A-Z ]+|DECIMAL\(.*")  # unlike lists and structs


class CombinedTables(NamedTuple):
    """Many databases of one schema, and the statements that store them in one set of tables."""

    databases: list[str]  # the inserts of each
    script: str


def combine(tables: Schema, databases: Iterable[str]) -> CombinedTables | None:
    """Of those that are preloaded, whose cells are read back as DuckDB has stored them."""
    schema = open_schema(tables)
    kinds = (kind for columns in schema.types.values() for kind in columns.values())
    small = (one for one in dict.fromkeys(databases) if len(one) < _SMALL)
    chosen = [one for one in small if (schema.name, one) in preloaded]
    if len(chosen) < 2 or not all(map(_SURVIVES_TEXT.fullmatch, kinds)):
        return None
    types = {_KEY: {_KEY: "INTEGER"}}
    rows: dict[str, list[dict[str, Any]]] = {_KEY: [{_KEY: n} for n in range(len(chosen))]}
    for table, columns in schema.types.items():
        types[_stored(table)] = {_KEY: "INTEGER"} | columns
        (as_text,) = schema.cursor.extract_statements(
            f"SELECT COLUMNS(*)::VARCHAR FROM {identifier(table)}"
        )
        rows[_stored(table)] = [
            dict(zip(types[_stored(table)], (number, *row), strict=True))
            for number, one in enumerate(chosen)
            for row in preloaded[schema.name, one].execute(as_text).fetchall()
        ]
    return CombinedTables(chosen, bare_tables(types) + inserts(rows))


class CombinedRunner:
    """Holds the combined tables in a transaction of its own, so that no other query sees them."""

    def __init__(self, schema: OpenSchema, tables: CombinedTables) -> None:
        self._databases = tables.databases
        self._script = tables.script
        self._cursor: duckdb.DuckDBPyConnection | None = None
        self._views = ", ".join(
            f"{identifier(table)} AS NOT MATERIALIZED (SELECT {identifiers(columns)} "
            f"FROM {identifier(_stored(table))} own WHERE own.{_KEY} = {_KEY}.{_KEY})"
            for table, columns in schema.columns.items()
        )

    def filled(self) -> duckdb.DuckDBPyConnection:
        self._cursor = self._cursor or connection().cursor().execute(f"BEGIN; {self._script}")
        return self._cursor

    def rows(
        self, sql: str, types: Sequence[object], order: Sequence[tuple[int, str]]
    ) -> dict[str, list[list[Any]]]:
        """By each database's inserts. Nothing if DuckDB refuses, or gives other types than these.

        `order` has the position and the direction of each sort key, since a subquery has no order.
        """
        if _KEY in sql.casefold():
            return {}
        keys = ", ".join(["1", *(f"{position + 2} {direction}" for position, direction in order)])
        try:
            result = self.filled().execute(
                f"FROM {_KEY}, LATERAL (WITH {self._views} FROM ({sql}\n)) ORDER BY {keys}"
            )
            given = [column[1] for column in result.description[1:]]
            rows = result.fetchmany(limits.RESULT_ROWS + 1)
        except (duckdb.InternalException, duckdb.FatalException, duckdb.OutOfMemoryException):
            raise  # after which this process is not fit to grade
        except duckdb.Error:
            return {}
        if given != list(types) or len(rows) > limits.RESULT_ROWS:
            return {}
        found: list[list[list[Any]]] = [[] for _ in self._databases]
        for number, *row in rows:
            found[number].append(row)
        return dict(zip(self._databases, found, strict=True))


runners: dict[str, CombinedRunner] = {}
"""By the schema's name. Only the last that was loaded is kept."""


def load(schema: Schema, tables: CombinedTables | None) -> None:
    runners.clear()
    if tables:
        opened = open_schema(schema)
        runners[opened.name] = CombinedRunner(opened, tables)


def _stored(table: str) -> str:
    return f"{_KEY} {table}"
