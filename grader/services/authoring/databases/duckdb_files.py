"""Copies the tables of a DuckDB file."""

from collections import Counter
from pathlib import Path

from duckdb import DuckDBPyConnection

from grader.bank.databases import identifier, literal
from grader.bank.foreign_keys import ForeignKey
from grader.model.message import tr
from grader.services.authoring.databases.tables import SourceTable, size_of

_OF_SOURCE = "WHERE database_name = 'source'"


def read(path: Path, cursor: DuckDBPyConnection, notes: list[str]) -> list[SourceTable]:
    cursor.execute(f"ATTACH {literal(str(path.resolve()))} AS source (TYPE duckdb, READ_ONLY)")
    views = cursor.execute(f"SELECT view_name FROM duckdb_views() {_OF_SOURCE} AND NOT internal")
    if left_out := ", ".join(name for (name,) in views.fetchall()):
        notes.append(tr("Left out, as they are not plain tables: {names}.", names=left_out))
    listed = cursor.execute(
        f"SELECT schema_name, table_name FROM duckdb_tables() {_OF_SOURCE} ORDER BY ALL"
    ).fetchall()
    namesakes = Counter(name.lower() for _, name in listed)
    tables = {}
    for schema, name in listed:
        own = name if namesakes[name.lower()] == 1 or schema == "main" else f"{schema}_{name}"
        stored = f"source.{identifier(schema)}.{identifier(name)}"
        described = cursor.sql(f"FROM {stored}").description
        cells = ", ".join(_cell(column, str(kind)) for column, kind, *_ in described)
        cursor.execute(f"CREATE TABLE {identifier(own)} AS SELECT {cells} FROM {stored}")
        tables[schema, name] = SourceTable(own, size_of(cursor, own), required=set())
    for schema, name, kind, columns, parent, theirs in cursor.execute(
        "SELECT schema_name, table_name, constraint_type, constraint_column_names, "
        f"referenced_table, referenced_column_names FROM duckdb_constraints() {_OF_SOURCE}"
    ).fetchall():
        table = tables[schema, name]
        if kind == "PRIMARY KEY":
            table.primary_key = tuple(columns)
        elif kind == "UNIQUE":
            table.unique.append(tuple(columns))
        elif kind == "NOT NULL":
            table.required = {*(table.required or ()), *columns}
        elif kind == "FOREIGN KEY":
            parent = tables[schema, parent].name if (schema, parent) in tables else parent
            table.foreign_keys.append(ForeignKey(table.name, (*columns,), parent, (*theirs,)))
    return list(tables.values())


def _cell(column: str, kind: str) -> str:
    """In a type that a result can carry out of DuckDB."""
    cast = ""
    if kind.startswith("ENUM") or kind == "UUID":
        cast = "::VARCHAR"
    elif kind.startswith("TIMESTAMP"):
        cast = "::TIMESTAMP" + kind[len(kind.rstrip("[]")) :]
    return f"{identifier(column)}{cast} AS {identifier(column)}"
