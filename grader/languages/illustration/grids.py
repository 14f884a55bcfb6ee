"""Lays lists, matrices and dicts out as cells, and marks those that differ."""

from collections.abc import Iterator, Mapping
from typing import Any

from grader.languages.compare import Tolerance, difference
from grader.languages.display import brief, is_a
from grader.model.illustration import Grid, Side
from grader.model.message import tr

_ITEMS, _ROWS, _COLUMNS, _CELL = 48, 20, 12, 40


def as_list(value: Any) -> list[Any] | None:
    if is_a(value, "numpy", "ndarray"):
        return value.tolist() if value.ndim and value.dtype.kind in "biufU" else None
    return list(value) if isinstance(value, list | tuple) else None


def as_matrix(value: Any) -> list[list[Any]] | None:
    """Rows of one length, whose cells hold no more rows."""
    rows = [as_list(row) or [] for row in as_list(value) or ()]
    is_matrix = len({*map(len, rows)}) == 1 and rows[0] and all(map(_is_flat, rows))
    return rows if is_matrix else None


def grids_of(values: dict[Side, Any], tolerance: Tolerance | None) -> dict[Side, Grid]:
    """Nothing unless both sides have one form. With no tolerance, no cell is marked."""
    matrices = {side: rows for side, value in values.items() if (rows := as_matrix(value))}
    if len(matrices) == len(values):
        if max(len(rows[0]) for rows in matrices.values()) > _COLUMNS:
            return {}
        return {side: _of_matrix(*_with_other(matrices, side), tolerance) for side in values}
    lists = {side: items for side, value in values.items() if (items := as_list(value))}
    if len(lists) == len(values) and all(map(_fits_in_cells, lists.values())):
        return {side: _of_list(*_with_other(lists, side), tolerance) for side in values}
    dicts = {side: dict(_leaves(v)) for side, v in values.items() if isinstance(v, Mapping) and v}
    if len(dicts) == len(values) and all(_fits_in_cells([*v.values()]) for v in dicts.values()):
        return {side: _of_mapping(*_with_other(dicts, side), tolerance) for side in values}
    return {}


def _with_other(values: dict[Side, Any], side: Side) -> tuple[Any, Any]:
    return values[side], values.get("got" if side == "expected" else "expected", values[side])


def _is_flat(items: list[Any]) -> bool:
    return not any(isinstance(item, Mapping) or as_list(item) is not None for item in items)


def _fits_in_cells(items: list[Any]) -> bool:
    """A cell that is cut short could hide the difference."""
    return _is_flat(items) or all(len(brief(item, 2 * _CELL)) <= _CELL for item in items)


def _leaves(mapping: Mapping[Any, Any]) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """The values of nested dicts, by the keys that lead to them."""
    for key, value in mapping.items():
        if isinstance(value, Mapping) and value:
            yield from (((key, *path), leaf) for path, leaf in _leaves(value))
        else:
            yield (key,), value


def _window(own: list[Any], other: list[Any], size: int, tolerance: Tolerance | None) -> range:
    """The positions to show, which take in the first difference."""
    pairs = enumerate(zip(own, other, strict=False))
    odd = (at for at, pair in pairs if tolerance and difference(*pair, tolerance))
    first = next(odd, min(len(own), len(other)) if tolerance and len(own) != len(other) else 0)
    start = 0 if first < size else first - size // 4
    return range(start, min(start + size, len(own)))


def _of_list(own: list[Any], other: list[Any], tolerance: Tolerance | None) -> Grid:
    shown = _window(own, other, _ITEMS, tolerance)
    return Grid(
        columns=list(map(str, shown)),
        rows=[[_cell(own[at]) for at in shown]],
        differing=[
            (0, column)
            for column, at in enumerate(shown)
            if tolerance and (at >= len(other) or difference(own[at], other[at], tolerance))
        ],
        left_out=len(own) - len(shown),
        is_list=True,
    )


def _of_matrix(own: list[list[Any]], other: list[list[Any]], tolerance: Tolerance | None) -> Grid:
    shown, width = _window(own, other, _ROWS, tolerance), len(own[0])
    grid = Grid(
        columns=["", *map(str, range(width))],
        rows=[[str(at), *map(_cell, own[at])] for at in shown],
        left_out=len(own) - len(shown),
        has_index=True,
    )
    if tolerance:
        grid.lone_rows = [row for row, at in enumerate(shown) if at >= len(other)]
        grid.lone_columns = list(range(len(other[0]) + 1, width + 1))
        grid.differing = [
            (row, column)
            for row, at in enumerate(shown)
            if at < len(other)
            for column, pair in enumerate(zip(own[at], other[at], strict=False), 1)
            if difference(*pair, tolerance)
        ]
    return grid


def _of_mapping(own: Any, other: Any, tolerance: Tolerance | None) -> Grid:
    def is_odd(key: object) -> bool:
        return bool(tolerance and (key not in other or difference(own[key], other[key], tolerance)))

    keys = list(own) if len(own) <= _ROWS else sorted(own, key=is_odd, reverse=True)[:_ROWS]
    return Grid(
        columns=[tr("key"), tr("value")],
        rows=[[" › ".join(map(_cell, key)), _cell(own[key])] for key in keys],
        differing=[(at, 1) for at, key in enumerate(keys) if key in other and is_odd(key)],
        lone_rows=[at for at, key in enumerate(keys) if key not in other and is_odd(key)],
        left_out=len(own) - len(keys),
        has_index=True,
    )


def _cell(value: Any) -> str:
    # Enough digits to show any difference that the usual tolerance finds.
    return brief(float(f"{value:.8g}") if isinstance(value, float) else value, _CELL)
