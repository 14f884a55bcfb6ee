"""A DuckDB that cannot reach files, extensions or the network, and a schema's tables in it."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import duckdb

from grader.model.submission import Schema
from grader.runner import limits

_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    # No threads of its own, or the connection would not survive a fork.
    "threads": 1,
    "async_threads": 0,
    "memory_limit": f"{limits.MEMORY_BYTES}B",
    "temp_directory": "",
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_persistent_secrets": False,
    "python_enable_replacements": False,
}
# On a few rows, these cost a sixth of a query's time and save nothing.
_FOR_LARGE_TABLES = {
    "common_subplan",
    "compressed_materialization",
    "join_filter_pushdown",
    "late_materialization",
    "row_group_pruner",
    "statistics_propagation",
}


class Constraint(NamedTuple):
    """One rule of a schema, as DuckDB reports it."""

    table: str
    kind: str  # NOT NULL, PRIMARY KEY, UNIQUE, FOREIGN KEY or CHECK
    columns: list[str]
    expression: str | None
    parent: str | None
    parent_columns: list[str]


class OpenSchema(NamedTuple):
    """A schema's empty tables in DuckDB."""

    name: str
    cursor: duckdb.DuckDBPyConnection
    columns: dict[str, list[str]]  # of each table
    constraints: list[Constraint]
    types: dict[str, dict[str, str]]  # of each table's columns


_times_opened: Counter[str] = Counter()
preloaded: dict[tuple[str, str], duckdb.DuckDBPyConnection] = {}
"""By schema and inserts: a cursor whose open transaction holds those rows, unseen by others."""


@cache
def connection() -> duckdb.DuckDBPyConnection:
    database = duckdb.connect(config=_SETTINGS)
    optimizers = {name for (name,) in database.execute("FROM duckdb_optimizers()").fetchall()}
    database.execute(
        f"SET disabled_optimizers = '{','.join(sorted(optimizers & _FOR_LARGE_TABLES))}';"
        "SET GLOBAL TimeZone = 'UTC';"
        "SET enable_external_access = false;"
        "SET lock_configuration = true"
    )
    return database


def open_schema(schema: Schema) -> OpenSchema:
    return _open(schema.name, schema.definition)


@cache
def _open(name: str, definition: str) -> OpenSchema:
    """The schema's tables, empty. They lose their constraints, which would slow each insert."""
    _times_opened[name] += 1
    if _times_opened[name] > 1:  # two banks define it differently
        name = f"{name}_{_times_opened[name]}"
    cursor = connection().cursor()
    cursor.execute(f"CREATE OR REPLACE SCHEMA {name}; USE {name}; BEGIN; {definition}")
    tables = cursor.execute("SHOW TABLES").fetchall()
    described = {table: cursor.table(table).description for (table,) in tables}
    constraints = cursor.execute(
        f"""SELECT table_name, constraint_type, constraint_column_names, expression,
                   referenced_table, referenced_column_names
            FROM duckdb_constraints() WHERE schema_name = '{name}'"""
    ).fetchall()
    cursor.execute("ROLLBACK")
    for table, description in described.items():
        typed = ", ".join(f'"{column}" {kind}' for column, kind, *_ in description)
        cursor.execute(f"CREATE TABLE {table} ({typed})")
    columns = {table: [column[0] for column in described[table]] for table in described}
    types = {
        table: {column: str(kind) for column, kind, *_ in described[table]} for table in described
    }
    return OpenSchema(name, cursor, columns, [Constraint(*row) for row in constraints], types)


def preload(tables: Schema, databases: Iterable[str]) -> None:
    """Fill databases once for many queries, in place of the last lot."""
    while preloaded:
        preloaded.popitem()[1].close()
    schema = open_schema(tables)
    for inserts in set(databases):
        cursor = connection().cursor()
        with suppress(duckdb.Error):  # a faulty database, which its test reports
            cursor.execute(f"USE {schema.name}; BEGIN; {inserts}")
            preloaded[schema.name, inserts] = cursor
