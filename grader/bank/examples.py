"""The tables and worked examples in a SQL statement."""

import re
from itertools import pairwise
from typing import NamedTuple

from grader.bank.databases import NAME, Database, names_in

_DASHES = re.compile(r"\s*-+(\s+-+)*\s*")
_ORDERED_BY = re.compile(r"^ +\(ordered by ([\w, ]+)\)$", re.MULTILINE)


class Example(NamedTuple):
    """A small database, and the result that a right query gives on it."""

    database: Database
    columns: list[str]
    rows: list[list[str]]
    ordered_by: list[str]


def listed_tables(statement: str) -> dict[str, list[str]]:
    """The columns of each table that has an indented `name(columns)` to itself."""
    listed = re.findall(rf'^ +({NAME})\(((?:[\w,\s]|"[^"]*")+)\)$', statement, re.MULTILINE)
    return {names_in(table)[0]: names_in(columns) for table, columns in listed}


def examples(statement: str) -> list[Example]:
    """An example is a run of tables that ends with one named `result`."""
    found = []
    ordered_by = re.findall(r"\w+", "".join(_ORDERED_BY.findall(statement)[:1]))
    database: dict[str, list[dict[str, str | None]]] = {}
    for paragraph in re.split(r"\n\s*\n", statement):
        lines = paragraph.splitlines()
        if len(lines) < 3 or not _DASHES.fullmatch(lines[2]):
            continue
        edges = [*(dashes.start() for dashes in re.finditer("-+", lines[2])), None]
        columns, _, *rows = (
            [line[start:end].strip() for start, end in pairwise(edges)] for line in lines[1:]
        )
        if (name := lines[0].strip()) == "result":
            found.append(Example(database, columns, rows, ordered_by))
            database = {}
        else:
            database[name] = [dict(zip(columns, map(_value, row), strict=True)) for row in rows]
    return found


def _value(cell: str) -> str | None:
    if cell == "NULL":
        return None
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == "'" else cell
