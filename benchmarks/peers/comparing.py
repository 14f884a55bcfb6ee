"""What the peers' tests import. It runs in their environments, and loads no library unasked."""

import math
from collections import Counter
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import duckdb
    import pandas as pd

Rows = list[tuple[Any, ...]]


def close(got: float, expected: float | None) -> bool:
    """Within dsdrill's default tolerance. None stands for a missing value."""
    if expected is None:
        return math.isnan(got)
    return math.isclose(got, expected, rel_tol=1e-6, abs_tol=1e-8)


def same_means(got: "pd.Series[float]", expected: dict[Any, float | None]) -> bool:
    return list(got.index) == list(expected) and all(map(close, got, expected.values()))


def same_rows(got: Rows, expected: Rows) -> bool:
    """Sorted by the last column, with ties in any order."""
    in_order = [row[-1] for row in got] == [row[-1] for row in expected]
    return in_order and Counter(got) == Counter(expected)


def rows_of(query: str, tables: str, inserts: str) -> Rows:
    database = _database(tables)
    database.execute(f"BEGIN; {inserts}")
    try:
        return database.execute(query).fetchall()
    finally:
        database.execute("ROLLBACK")


@cache
def _database(tables: str) -> "duckdb.DuckDBPyConnection":
    """One for all the cases, as connecting costs more than a query."""
    import duckdb

    return duckdb.connect(config={"threads": 1}).execute(tables)
