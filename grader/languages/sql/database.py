"""A DuckDB that cannot reach files, extensions or the network, and a schema's tables in it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import duckdb

from grader.bank.databases import identifier, literal
from grader.bank.foreign_keys import split_foreign_keys
from grader.model.errors import BankError
from grader.model.message import tr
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
_LOCK = """
    SET GLOBAL TimeZone = 'UTC'; SET enable_external_access = false; SET lock_configuration = true
"""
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

    def in_lower_case(self) -> "OpenSchema":
        """With its names as they are compared."""
        types = {
            table.lower(): {column.lower(): kind for column, kind in columns.items()}
            for table, columns in self.types.items()
        }
        rules = [
            rule._replace(table=rule.table.lower(), columns=[name.lower() for name in rule.columns])
            for rule in self.constraints
        ]
        columns = {table: list(columns) for table, columns in types.items()}
        return self._replace(columns=columns, constraints=rules, types=types)


_times_opened: Counter[str] = Counter()
preloaded: dict[tuple[str, str], duckdb.DuckDBPyConnection] = {}
"""By schema and inserts: a cursor whose open transaction holds those rows, unseen by others."""


@cache
def connection() -> duckdb.DuckDBPyConnection:
    database = duckdb.connect(config=_SETTINGS)
    optimizers = {name for (name,) in database.execute("FROM duckdb_optimizers()").fetchall()}
    disabled = ",".join(sorted(optimizers & _FOR_LARGE_TABLES))
    return database.execute(f"SET disabled_optimizers = '{disabled}'; {_LOCK}")


def reconnect() -> None:
    """Put a new, empty database in place of the one that `connection` gives."""
    connection().close()
    connection.cache_clear()
    _open.cache_clear()
    _times_opened.clear()
    preloaded.clear()
    connection()


def connect_to(files: Mapping[str, Path]) -> duckdb.DuckDBPyConnection:
    """A connection of its own, which can read these databases by these names and no other file."""
    database = duckdb.connect(config=_SETTINGS)
    for name, path in files.items():
        try:
            database.execute(
                f"ATTACH {literal(str(path))} AS {identifier(name)} (TYPE duckdb, READ_ONLY)"
            )
        except duckdb.Error as error:
            why = tr("Cannot open the database {path}: {why}", path=path, why=error)
            raise BankError(why) from None
    return database.execute(_LOCK)


def open_schema(schema: Schema) -> OpenSchema:
    return _open(schema.name, schema.definition)


@cache
def _open(name: str, definition: str) -> OpenSchema:
    """The schema's tables, empty. They lose their constraints, which would slow each insert."""
    _times_opened[name] += 1
    if _times_opened[name] > 1:  # two banks define it differently
        name = f"{name}_{_times_opened[name]}"
    cursor = connection().cursor()
    definition, added_keys = split_foreign_keys(definition)
    cursor.execute(f'CREATE OR REPLACE SCHEMA "{name}"; USE "{name}"; BEGIN; {definition}')
    tables = cursor.execute("SHOW TABLES").fetchall()
    described = {table: cursor.sql(f"FROM {identifier(table)}").description for (table,) in tables}
    constraints = cursor.execute(
        f"""SELECT table_name, constraint_type, constraint_column_names, expression,
                   referenced_table, referenced_column_names
            FROM duckdb_constraints() WHERE schema_name = '{name}'"""
    ).fetchall()
    cursor.execute("ROLLBACK")
    constraints += [
        (key.table, "FOREIGN KEY", [*key.columns], None, key.parent, [*key.parent_columns])
        for key in added_keys
        if key.is_enforced
    ]
    columns = {table: [column[0] for column in described[table]] for table in described}
    types = {
        table: {column: str(kind) for column, kind, *_ in described[table]} for table in described
    }
    cursor.execute(bare_tables(types))
    return OpenSchema(name, cursor, columns, [Constraint(*row) for row in constraints], types)


def bare_tables(types: Mapping[str, Mapping[str, str]]) -> str:
    """Creates the tables without their constraints, so that rows may be added in any order."""
    statements = []
    for table, columns in types.items():
        typed = ", ".join(f"{identifier(column)} {kind}" for column, kind in columns.items())
        statements.append(f"CREATE TABLE {identifier(table)} ({typed});")
    return "\n".join(statements)


def preload(tables: Schema, databases: Iterable[str]) -> None:
    """Fill databases once for many queries, in place of the last lot."""
    while preloaded:
        preloaded.popitem()[1].close()
    schema = open_schema(tables)
    for inserts in set(databases):
        cursor = connection().cursor()
        with suppress(duckdb.Error):  # a faulty database, which its test reports
            cursor.execute(f'USE "{schema.name}"; BEGIN; {inserts}')
            preloaded[schema.name, inserts] = cursor
