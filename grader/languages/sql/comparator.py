"""Judges a query's result by its rows."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from grader.languages.cases import Case
from grader.languages.comparators import Exhibits, Fault, Standard
from grader.languages.compare import Tolerance, difference, unmatched
from grader.languages.display import sql_table
from grader.languages.sql import rows
from grader.model.results import Table
from grader.runner import codec
from grader.runner.protocol import Reply


class SameRows(Standard):
    needs_reference = True

    def __init__(self, ordered_by: Sequence[str], tolerance: Tolerance) -> None:
        self.ordered_by = tuple(ordered_by)
        self._tolerance = tolerance

    def fault(self, case: Case, reply: Reply) -> Fault | None:
        if reply.value == case.expected_bytes:
            return None
        names, answer = case.expected[0], codec.decode(reply.value)
        expected, got = self._aligned(case, case.expected), self._aligned(case, answer)
        if expected is None or got is None:
            return Fault(f"Expected the columns {', '.join(names)}, got {', '.join(answer[0])}.")
        missing, extra = unmatched(expected, got, self._tolerance)
        if missing and len(expected) == len(got) == len(names) == 1:
            return Fault()  # one value for another speaks for itself
        if missing or extra:
            counts = ((len(missing), "missing"), (len(extra), "extra"))
            faults = [f"{n} {'row is' if n == 1 else 'rows are'} {how}" for n, how in counts if n]
            explanation = f"{' and '.join(faults)}."
            if missing and extra and {name.casefold() for name in answer[0]} != set(names):
                explanation += f" Your columns were read as {', '.join(names)}."
            return Fault(explanation)
        if not self._in_the_same_order(case, expected, got):
            return Fault("The rows are right, but not in the order asked for.", "order")
        return None

    def same(self, case: Case, one: Any, other: Any) -> bool:
        ours, theirs = self._aligned(case, one), self._aligned(case, other)
        if ours is None or theirs is None:
            return ours is theirs and len(one[0]) == len(other[0])
        if any(unmatched(ours, theirs, self._tolerance)):
            return False
        return self._in_the_same_order(case, ours, theirs)

    def exhibits(self, case: Case, reply: Reply) -> Exhibits:
        if reply.error:
            return [("expected", sql_table(*case.expected))]
        answer = codec.decode(reply.value)
        expected, got = self._aligned(case, case.expected), self._aligned(case, answer)
        if expected is None or got is None:
            return [("expected", sql_table(*case.expected)), ("got", sql_table(*answer))]
        missing, extra = unmatched(expected, got, self._tolerance)
        return [
            ("expected", _marked(case.expected, expected, missing, "missing")),
            ("got", _marked(answer, got, extra, "extra")),
        ]

    def _aligned(self, case: Case, answer: Any) -> list[rows.Row] | None:
        names, records = answer
        positions = rows.match_columns(case.expected[0], names)
        if positions is None:
            return None
        return [rows.comparable([record[at] for at in positions]) for record in records]

    def _in_the_same_order(self, case: Case, one: list[rows.Row], other: list[rows.Row]) -> bool:
        """Only the sort keys must run alike, so tied rows may come in any order."""
        keys = [case.expected[0].index(name) for name in self.ordered_by]
        ours, theirs = ([[row[at] for at in keys] for row in result] for result in (one, other))
        return not difference(ours, theirs, self._tolerance)


def _marked(result: Any, aligned: list[rows.Row], odd: list[rows.Row], word: str) -> Table:
    odd_ones = set(map(id, odd))  # of two equal rows, only one may be odd
    marks = [word if id(row) in odd_ones else "" for row in aligned]
    table = sql_table(*result)
    return replace(table, marks=marks[: len(table.rows)])
