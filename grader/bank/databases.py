"""A test database, as a suite writes it and as a runner receives it."""

import datetime as dt
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain
from typing import Any

from msgspec import json

NAME = r'(?:\w+|"(?:[^"]|"")+")'
"""The pattern of a table's or a column's name in SQL."""
_MOST_AS_VALUES = 40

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
            columns = list(dict.fromkeys(chain.from_iterable(rows)))
            cells = [list(map(row.get, columns)) for row in rows]
            source = _from_json(cells) if len(rows) > _MOST_AS_VALUES else _values(cells)
            statements.append(f"INSERT INTO {identifier(table)} ({identifiers(columns)}) {source};")
    script = Inserts("\n".join(statements))
    script.database = database
    return script


def reversed_rows(database: Database) -> Database:
    return {table: rows[::-1] for table, rows in database.items()}


def identifier(name: str) -> str:
    """A table's or a column's name in quotes, so that it may be a keyword or hold any sign."""
    return '"{}"'.format(name.replace('"', '""'))


def identifiers(names: Iterable[str]) -> str:
    return ", ".join(map(identifier, names))


def names_in(text: str) -> list[str]:
    """The names in a list such as `id, "Unit Price"`, without their quotes."""
    names = re.findall(NAME, text)
    return [name[1:-1].replace('""', '"') if name[0] == '"' else name for name in names]


def _values(rows: list[list[Any]]) -> str:
    return "VALUES ({})".format("), (".join(", ".join(map(literal, row)) for row in rows))


def _from_json(rows: list[list[Any]]) -> str:
    """DuckDB reads many rows from one text far faster than from a literal for each cell."""
    cells = ", ".join(f"r[{position}]" for position in range(1, len(rows[0]) + 1))
    data = literal(json.encode(rows).decode("utf-8"))
    return f"""SELECT {cells} FROM (SELECT unnest(from_json({data}, '[["VARCHAR"]]')) AS r)"""


def literal(value: object) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, float) and not math.isfinite(value):
        return f"'{value}'"
    if isinstance(value, int | float | Decimal):
        return str(value)
    if isinstance(value, str) and "\0" in value:  # which would end the statement
        return " || chr(0) || ".join(map(literal, value.split("\0")))
    if isinstance(value, str | dt.date | dt.time):
        return "'{}'".format(str(value).replace("'", "''"))
    raise TypeError(f"a database cannot hold {value!r}")
