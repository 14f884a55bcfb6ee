"""A test database, as a suite writes it and as a runner receives it."""

import datetime as dt
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

Database = Mapping[str, Sequence[Mapping[str, Any]]]
"""Each table's rows. A column that a row leaves out is NULL."""


class Inserts(str):
    """The statements that fill a database. The judge also keeps the rows, to show them."""

    database: Database

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


def inserts(database: Database) -> Inserts:
    # Literals, because DuckDB binds parameters many times more slowly than it parses.
    statements = []
    for table, rows in database.items():
        if rows:
            columns = list(dict.fromkeys(column for row in rows for column in row))
            values = (", ".join(_literal(row.get(column)) for column in columns) for row in rows)
            names = ", ".join(f'"{column}"' for column in columns)
            statements.append(f'INSERT INTO "{table}" ({names}) VALUES ({"), (".join(values)});')
    script = Inserts("\n".join(statements))
    script.database = database
    return script


def reversed_rows(database: Database) -> Database:
    return {table: rows[::-1] for table, rows in database.items()}


def _literal(value: object) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, int | float | Decimal):
        return str(value)
    if isinstance(value, str | dt.date | dt.time):
        return "'{}'".format(str(value).replace("'", "''"))
    raise TypeError(f"a database cannot hold {value!r}")
