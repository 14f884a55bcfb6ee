"""Judges a query's result by its rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from grader.bank.databases import Database, inserts, reversed_rows
from grader.languages.cases import Args, Case, Fault, ReorderedCase
from grader.languages.comparators import Comparator
from grader.languages.compare import Tolerance, difference, unmatched
from grader.languages.sql import rows
from grader.model.message import Message, Text, joined, message, tr, trn
from grader.model.results import Exhibits, Table
from grader.runner import codec
from grader.runner.protocol import Reply


def in_both_orders(databases: Iterable[Database], random: Callable[[], Random]) -> Iterator[Args]:
    """Each database shuffled and then reversed, since a table's rows have no order to rely on."""
    for database in databases:
        stored = {name: random().sample(rows, len(rows)) for name, rows in database.items()}
        yield Args(inserts(stored))
        if (backwards := reversed_rows(stored)) != stored:
            yield ReorderedCase(inserts(backwards))


class SameRows(Comparator):
    """The query gives the reference's rows, in the order asked for, if any."""

    needs_reference = True
    has_one_answer = True
    _reads_text_as_dates = False

    def __init__(self, ordered_by: Sequence[str] = (), tolerance: Tolerance = Tolerance()) -> None:
        self.ordered_by = tuple(ordered_by)
        self._tolerance = tolerance

    def fault(self, case: Case, reply: Reply) -> Fault | None:
        names, answer = case.expected[0], codec.decode(reply.value)
        expected, got = self._aligned(case, case.expected), self._aligned(case, answer)
        if expected is None or got is None:
            wanted, given = ", ".join(names), ", ".join(answer[0])
            return Fault(message("Expected the columns {a}, got {b}.", a=wanted, b=given))
        missing, extra = unmatched(expected, got, self._tolerance)
        if missing and len(expected) == len(got) == len(names) == 1:
            return Fault()  # one value for another speaks for itself
        if missing or extra:
            explanation: Text = _counted(len(missing), len(extra))
            is_renamed = set(map(str.casefold, answer[0])) != set(map(str.casefold, names))
            if missing and extra and is_renamed:
                read_as = message("Your columns were read as {names}.", names=", ".join(names))
                explanation = joined(explanation, read_as)
            return Fault(explanation)
        if not self._in_the_same_order(case, expected, got):
            return Fault(message("The rows are right, but not in the order asked for."), "order")
        return None

    def lenient(self, tolerance: Tolerance) -> Comparator:
        other = super().lenient(tolerance)
        assert isinstance(other, SameRows)
        other._reads_text_as_dates = True
        return other

    def same(self, case: Case, one: Any, other: Any) -> bool:
        ours, theirs = self._aligned(case, one), self._aligned(case, other)
        if ours is None or theirs is None:
            return ours is theirs and len(one[0]) == len(other[0])
        if any(unmatched(ours, theirs, self._tolerance)):
            return False
        return self._in_the_same_order(case, ours, theirs)

    def exhibits(self, case: Case, reply: Reply) -> Exhibits:
        if reply.error:
            return [(tr("expected"), rows.sql_table(*case.expected))]
        answer = codec.decode(reply.value)
        expected, got = self._aligned(case, case.expected), self._aligned(case, answer)
        if expected is None or got is None:
            return [
                (tr("expected"), rows.sql_table(*case.expected)),
                (tr("got"), rows.sql_table(*answer)),
            ]
        missing, extra = unmatched(expected, got, self._tolerance)
        return [
            (tr("expected"), _marked(case.expected, expected, missing, tr("missing"))),
            (tr("got"), _marked(answer, got, extra, tr("extra"))),
        ]

    def _aligned(self, case: Case, answer: Any) -> list[rows.Row] | None:
        names, records = answer
        positions = rows.match_columns(case.expected[0], names)
        if positions is None:
            return None
        if self._reads_text_as_dates:
            records = rows.with_dates(records)
        return [rows.comparable([record[at] for at in positions]) for record in records]

    def _in_the_same_order(self, case: Case, one: list[rows.Row], other: list[rows.Row]) -> bool:
        """Only the sort keys must run alike, so tied rows may come in any order."""
        keys = [case.expected[0].index(name) for name in self.ordered_by]
        ours, theirs = ([[row[at] for at in keys] for row in result] for result in (one, other))
        return not difference(ours, theirs, self._tolerance)


def _counted(missing: int, extra: int) -> Message:
    too_few = trn("{n} row is missing", "{n} rows are missing", missing)
    too_many = trn("{n} row is extra", "{n} rows are extra", extra)
    if missing and extra:
        return message("{one} and {two}.", one=too_few, two=too_many)
    return message("{what}.", what=too_few if missing else too_many)


def _marked(result: Any, aligned: list[rows.Row], odd: list[rows.Row], word: str) -> Table:
    odd_ones = set(map(id, odd))  # of two equal rows, only one may be odd
    marks = [word if id(row) in odd_ones else "" for row in aligned]
    table = rows.sql_table(*result)
    return replace(table, marks=marks[: len(table.rows)])
