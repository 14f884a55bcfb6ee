"""Finds the cells in which two shown tables differ. It reads their text, so any result will do."""

from collections.abc import Sequence
from itertools import product

from grader.languages.compare import AS_PRINTED, numbers_agree
from grader.model.illustration import Grid
from grader.model.results import Table

_MISSING = {"NaN", "None", "NaT", "<NA>", "nan"}
Pairs = list[tuple[int, int]]


def plain_grid(table: Table) -> Grid:
    return Grid(
        columns=table.columns,
        rows=table.rows,
        left_out=table.rows_left_out,
        has_index=table.columns[:1] == [""],
    )


def marked_grids(expected: Table, got: Table) -> tuple[Grid, Grid]:
    """Rows are paired by what they hold, so one that has only moved is not marked."""
    grids = plain_grid(expected), plain_grid(got)
    columns = _paired_columns(expected.columns, got.columns)
    is_judged = bool(expected.marks or got.marks)
    ours, theirs = (
        [at for at in range(len(table.rows)) if not is_judged or table.marks[at]]
        for table in (expected, got)
    )
    cells = {
        (i, j): [(a, b) for a, b in columns if not _same(expected.rows[i][a], got.rows[j][b])]
        for i, j in product(ours, theirs)
    }
    is_cut = not is_judged and bool(expected.rows_left_out or got.rows_left_out)
    is_one_for_one = len(ours) == len(theirs) and not is_cut
    for i, j in sorted(cells, key=lambda pair: (len(cells[pair]), abs(pair[0] - pair[1]))):
        is_alike = 2 * len(cells[i, j]) <= len(columns) or (is_one_for_one and not is_judged)
        if i in ours and j in theirs and (is_alike or len(expected.rows) == len(got.rows) == 1):
            ours.remove(i)
            theirs.remove(j)
            odd = cells[i, j]
            if is_judged and not odd:  # in its type, or in a digit that is not shown
                texts = [(a, b) for a, b in columns if expected.rows[i][a] != got.rows[j][b]]
                odd = texts or columns
            grids[0].differing += [(i, a) for a, _ in odd]
            grids[1].differing += [(j, b) for _, b in odd]
    for side, (grid, lone) in enumerate(zip(grids, (ours, theirs), strict=True)):
        grid.lone_rows = [] if is_cut or not columns else lone
        paired = {pair[side] for pair in columns}
        grid.lone_columns = [at for at in range(len(grid.columns)) if at not in paired]
    return grids


def _paired_columns(expected: Sequence[str], got: Sequence[str]) -> Pairs:
    """By name. If there are as many on each side, the rest go by position."""
    spare = dict(enumerate(name.casefold() for name in got))
    pairs, unnamed = [], []
    for at, name in enumerate(expected):
        partner = next((b for b, other in spare.items() if other == name.casefold()), None)
        if partner is None:
            unnamed.append(at)
        else:
            pairs.append((at, partner))
            del spare[partner]
    return sorted(
        [*pairs, *zip(unnamed, spare, strict=True)] if len(unnamed) == len(spare) else pairs
    )


def _same(one: str, other: str) -> bool:
    one, other = (text.removesuffix(" 00:00:00") for text in (one, other))
    if one == other or {one, other} <= _MISSING:
        return True
    try:
        ours, theirs = (int(t) if t.lstrip("-").isdecimal() else float(t) for t in (one, other))
    except ValueError:
        return False
    return numbers_agree(ours, theirs, AS_PRINTED)
