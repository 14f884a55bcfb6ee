"""Lines a query's result up with the expected one, as an interviewer would."""

import datetime as dt
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from grader.languages.display import frame_cell, table
from grader.model.results import Table

Row = Sequence[Any]
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?")


def match_columns(expected: Sequence[str], got: Sequence[str]) -> list[int] | None:
    """For each expected column, its position in the answer; None if there is doubt."""
    if len(expected) != len(got):
        return None
    names = [name.casefold() for name in got]
    by_name = {
        position: names.index(name.casefold())
        for position, name in enumerate(expected)
        if names.count(name.casefold()) == 1
    }
    unnamed = [position for position in range(len(got)) if position not in by_name.values()]
    if len(unnamed) > 1 and any(ours != theirs for ours, theirs in by_name.items()):
        return None
    spare = iter(unnamed)
    return [by_name[at] if at in by_name else next(spare) for at in range(len(expected))]


def comparable(row: Row) -> tuple[Any, ...]:
    return tuple(map(_comparable_cell, row))


def _comparable_cell(cell: Any) -> Any:
    if isinstance(cell, Decimal):
        return float(cell)
    if isinstance(cell, dt.datetime) and cell.time() == dt.time():  # as date_trunc gives
        return cell.date()
    return cell


def is_date_text(cell: Any) -> bool:
    return isinstance(cell, str) and bool(_ISO_DATE.fullmatch(cell))


def with_dates(rows: list[list[Any]]) -> list[list[Any]]:
    """In MySQL and SQLite, the text '2024-01-31' is a date wherever one is needed."""

    def read(cell: Any) -> Any:
        if not is_date_text(cell):
            return cell
        try:
            return _comparable_cell(dt.datetime.fromisoformat(cell))
        except ValueError:
            return cell

    return [list(map(read, row)) for row in rows]


def sql_table(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> Table:
    return table(columns, rows, len(rows), sql_cell)


def sql_cell(value: Any) -> str:
    return "NULL" if value is None else frame_cell(value)
