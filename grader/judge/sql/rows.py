"""Compares a query's result with the expected one, as an interviewer would."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from grader.judge.compare import Tolerance, difference

Row = Sequence[Any]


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


def unmatched(
    expected: Sequence[Row], got: Sequence[Row], tolerance: Tolerance
) -> tuple[list[Row], list[Row]]:
    """The rows that are missing from `got` and those that are extra, counting duplicates."""
    # Identical rows pair off first, so that a near match cannot take an exact one's partner.
    shared = Counter(map(repr, expected)) & Counter(map(repr, got))
    missing: list[Row] = []
    extra = _without(got, shared.copy())
    for row in _without(expected, shared):
        near = (at for at, other in enumerate(extra) if not difference(row, other, tolerance))
        if (partner := next(near, None)) is None:
            missing.append(row)
        else:
            del extra[partner]
    return missing, extra


def _without(rows: Sequence[Row], dropped: Counter[str]) -> list[Row]:
    kept = []
    for row in rows:
        dropped[repr(row)] -= 1
        if dropped[repr(row)] < 0:
            kept.append(row)
    return kept
