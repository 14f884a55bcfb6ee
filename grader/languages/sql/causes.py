"""How the rows of a query differ from the expected ones, on every database that it fails on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from grader.languages.causes.cells import Pair, cell_relation
from grader.languages.causes.evidence import Evidence, Finding, combined, is_public
from grader.languages.causes.structure import StructureComparer
from grader.languages.compare import Tolerance, difference, unmatched
from grader.languages.sql import rows
from grader.languages.sql.advice import MISPLACED_WINDOW
from grader.model.message import Text, joined, message, tr

Results = Sequence[tuple[list[Any], list[Any]]]  # the expected rows and the query's, lined up


def row_difference(evidence: Evidence, statement: str) -> Finding | None:
    first = evidence.wrong[0]
    names, given = first.expected[0], first.got[0]
    if (positions := rows.match_columns(names, given)) is None:
        return _of_columns(len(names), len(given))
    results = [
        (
            [rows.comparable(row) for row in call.expected[1]],
            [rows.comparable([row[at] for at in positions]) for row in call.got[1]],
        )
        for call in evidence.wrong
    ]
    labels = [
        f"`{name}`" if is_public(name, statement) else tr("column {n}", n=at)
        for at, name in enumerate(names, 1)
    ]
    if first.fault and first.fault.reason == "order":
        return _of_order(results, [names.index(key) for key in first.comparator.ordered_by], labels)
    if len(results) > 2 and not any(call.got[1] for call in evidence.wrong + evidence.right):
        observed = message("The answer returns no rows on any database.")
        return Finding("no_rows", observed, message("Can its conditions ever be true together?"))
    tolerance = first.comparator.tolerance
    return _of_values(results, labels, tolerance) or _of_rows(results, labels, tolerance)


def error_cause(evidence: Evidence) -> Finding | None:
    error = evidence.wrong[0].reply.error
    assert error
    if error.cause in ("timeout", "memory", "too_large"):
        observed = message("The answer was stopped at a limit, though the tables are small.")
        hint = message("Does every join have a condition, and every recursion an end?")
        return Finding("never_ends", observed, hint)
    if error.cause != "raised":
        return None
    if evidence.right:
        return Finding("raises", message("The answer raises an error on some data."), "", True)
    if {"BinderException", "CatalogException", "OperationalError"} & set(error.types):
        observed = message("The database rejects the query before it reads a row.")
        hint = message("Does each name exist at that point, with the right type and grouping?")
        is_explained = MISPLACED_WINDOW in error.message  # by the advice under the error
        return Finding("rejected", observed, "" if is_explained else hint)
    return Finding("raises", message("The answer raises an error on every database tried."))


def _of_columns(expected: int, got: int) -> Finding:
    hint = message("Select just the columns that the statement lists, under its names.")
    if got > expected:
        return Finding("columns_extra", message("The result has too many columns."), hint)
    if got < expected:
        return Finding("columns_missing", message("The result has too few columns."), hint)
    return Finding("other_columns", message("The columns have other names."), hint)


def _of_order(results: Results, keys: Sequence[int], labels: Sequence[str]) -> Finding:
    """Names the first sort key that does not run as it should."""
    hint = message("Check each key of the last ORDER BY, its direction, and where NULLs go.")
    for count, key in enumerate(keys):
        columns = [[[row[key] for row in side] for side in pair] for pair in results]
        if all(ours == theirs for ours, theirs in columns):
            continue
        known = [[[v for v in side if v is not None] for side in pair] for pair in columns]
        if all(ours == theirs for ours, theirs in known):
            observed = message(
                "The rows are right, but NULLs in {key} are out of place.", key=labels[key]
            )
            return Finding("null_order", observed, message("Should it be NULLS FIRST or LAST?"))
        observed = message("The rows are right, but not in the order of {key}.", key=labels[key])
        if count:
            observed = message(
                "The rows are right, but those that tie on {first} are not in the order of {key}.",
                first=labels[keys[count - 1]],
                key=labels[key],
            )
        return Finding("other_order", observed, hint)
    return Finding("other_order", message("The rows are right, but in another order."), hint)


def _of_values(results: Results, labels: Sequence[str], tolerance: Tolerance) -> Finding | None:
    """The rows are the right ones, and some of their columns are wrong."""
    if any(len(ours) != len(theirs) for ours, theirs in results):
        return None

    def agree(columns: Sequence[int]) -> bool:
        projected = ([[[r[at] for at in columns] for r in side] for side in p] for p in results)
        return not any(any(unmatched(ours, theirs, tolerance)) for ours, theirs in projected)

    good = [at for at in range(len(labels)) if agree([at])]
    bad = [at for at in range(len(labels)) if at not in good]
    if not bad or not agree(good):
        return None
    cells = {at: list(_wrong_cells(results, good, at, tolerance)) for at in bad}
    right = {at: _right_cells(results, at) for at in bad}
    pooled = [pair for at in bad for pair in cells[at]]
    relation = cell_relation(pooled, "NULL", [cell for at in bad for cell in right[at]])
    if len(bad) == 2 and all(
        Counter(repr(row[one]) for row in ours) == Counter(repr(row[other]) for row in theirs)
        for ours, theirs in results
        for one, other in (bad, bad[::-1])
    ):
        one, other = (labels[at] for at in bad)
        observed = message("The values of {one} and {two} are swapped.", one=one, two=other)
        return Finding("parts_swapped", observed)
    for at in bad if not relation or relation.is_vague else ():
        if (found := cell_relation(cells[at], "NULL", right[at])) and not found.is_vague:
            where: Text = message("Look at {column}.", column=labels[at])
            return found._replace(observed=joined(where, found.observed))
    if not good:
        return relation
    names = ", ".join(labels[at] for at in bad)
    observed = message("The result is right except for the values of {columns}.", columns=names)
    return combined(Finding("part_wrong", observed, "", True), relation)


def _right_cells(results: Results, column: int) -> list[Any]:
    pairs = ([[row[column] for row in side] for side in pair] for pair in results)
    return [cell for ours, theirs in pairs for cell in ours if cell in theirs]


def _wrong_cells(
    results: Results, keys: Sequence[int], column: int, tolerance: Tolerance
) -> Iterator[Pair]:
    def order(row: Sequence[Any]) -> list[Any]:
        cells = [row[at] for at in (*keys, column)]
        return [
            (0, float(f"{cell:.6g}"), "") if isinstance(cell, int | float) else (1, 0, str(cell))
            for cell in cells
        ]

    for pair in results:
        ours, theirs = (
            [[row[at] for at in (*keys, column)] for row in sorted(side, key=order)]
            for side in pair
        )
        missing, extra = unmatched(ours, theirs, tolerance)
        for one, other in zip(missing, extra, strict=True):
            if difference(one[-1], other[-1], tolerance):
                yield one[-1], other[-1]


def _of_rows(results: Results, labels: Sequence[str], tolerance: Tolerance) -> Finding | None:
    comparer = StructureComparer("", tolerance)
    each = [list(comparer.of_members(*pair, message("rows"))) for pair in results]
    found = next((one for one in each[0] if all(one in others for others in each)), None)
    if found is None:
        return _of_counts(results)
    if not found.is_vague:
        return found
    is_missing = found.id == "items_missing"
    odd = [row for pair in results for row in unmatched(*pair, tolerance)[0 if is_missing else 1]]
    kept = [row for pair in results for row in pair[1 if is_missing else 0]]
    for at, label in enumerate(labels):
        for value, word in ((None, "NULL"), (0, "0")):
            are_all = len(odd) > 1 and all(row[at] == value for row in odd)
            if not are_all or any(row[at] == value for row in kept):
                continue
            if is_missing and not kept and all(len(ours) == 1 for ours, _ in results):
                observed = message(
                    "It gives no row where a row with {value} is expected.", value=word
                )
                hint = message("Would an aggregate or a scalar subquery always give one row?")
                return Finding("no_row", observed, hint)
            if is_missing:
                return Finding(
                    "empty_rows_missing",
                    message("The rows with {value} in {name} are missing.", value=word, name=label),
                    message("Does an inner join, or a WHERE after a LEFT JOIN, drop them?"),
                )
            observed = message("Every extra row has {value} in {name}.", value=word, name=label)
            return Finding("empty_rows_extra", observed, found.hint)
    return found


def _of_counts(results: Results) -> Finding | None:
    if len(results) > 2 and all(len(got) > len(expected) for expected, got in results):
        hint = message("Does it group by too much, or does a join multiply rows?")
        return Finding("too_many", message("Each wrong result has too many rows."), hint, True)
    if len(results) > 2 and all(len(got) < len(expected) for expected, got in results):
        hint = message("Does it group by too little, or does a join or a filter drop rows?")
        return Finding("too_few", message("Each wrong result has too few rows."), hint, True)
    return None
