"""Shows a failed answer on the smallest database that it fails on."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from grader.bank.databases import Database, inserts, reversed_rows
from grader.bank.examples import listed_tables
from grader.languages.cases import Attempt
from grader.languages.causes.evidence import Evidence, Finding, combined, wrong_throughout
from grader.languages.comparators import Comparator
from grader.languages.explainer import Explainer, Retry
from grader.languages.sql import constraints
from grader.languages.sql.advice import advice
from grader.languages.sql.database import open_schema
from grader.languages.sql.rows import sql_table
from grader.languages.sql.shrinking import shrink
from grader.languages.sql.text import code_of, sorts_rows, with_caret
from grader.model.message import Text, joined, message, tr
from grader.model.results import Drawing, Exhibits, Failure
from grader.runner import limits
from grader.runner.protocol import Error, Watch

_OF_FORM = {"rounded", "truncated", "constant_factor", "text_for_date", "text_for_number"}
_OF_FORM |= {"other_order", "null_order", "parts_swapped", "empty_rows_missing", "no_rows"}
_CHEAP_TO_REPEAT = {"wrong", "order", "raised", "refused"}


class DatabaseExplainer(Explainer):
    """Shows a failure as the tables that the answer was run on."""

    _shrunken: Database | None = None

    def shrink(
        self,
        wrong: Sequence[Attempt],
        comparator: Comparator,
        retry: Retry,
        shows_mistake: Callable[[Attempt], bool],
    ) -> Failure:
        attempt = self.shrunken = self.smallest_counterexample(wrong, retry, shows_mistake)
        failure, database = self.failed_attempt(attempt, comparator), database_of(attempt)
        self._shrunken = database
        if failure.reason == "raised" and not constraints.size(database):  # whatever the data
            return self.failed_call(attempt.outcome)
        if failure.reason == "wrong" and not retry([inserts(reversed_rows(database))]):
            note = message(
                "With the same rows stored in another order it is right, "
                "but a table's rows have no order to rely on."
            )
            failure.explanation = joined(failure.explanation, note)
        return failure

    def general_cause(self, evidence: Evidence) -> Finding | None:
        from grader.languages.sql.causes import error_cause, row_difference
        from grader.languages.sql.experiments import DatabaseExperiments

        first = evidence.wrong[0]
        error, stub = first.reply.error, self._exercise.original.stub
        what = error_cause(evidence) if error else row_difference(evidence, stub)
        needs_no_data = what and not what.is_vague and (error or not evidence.right)
        if needs_no_data or (what and what.id in _OF_FORM):
            return what
        names = self._learners_words.union(self._listed, *self._listed.values())
        experiments = DatabaseExperiments(
            evidence, open_schema(self._exercise.schema), names, self._exercise.statement
        )
        when = experiments.find(self._shrunken or first.case.args[0].database)
        return combined(what, when) or wrong_throughout(evidence)

    def smallest_counterexample(
        self, wrong: Sequence[Attempt], retry: Retry, shows_mistake: Callable[[Attempt], bool]
    ) -> Attempt:
        """A query may have two faults, and a smaller database may show only the other one."""
        reason = wrong[0].fault.reason
        alike = (attempt for attempt in wrong if attempt.fault.reason == reason)
        smallest = next(filter(shows_mistake, alike), wrong[0])
        can_go_on = reason in _CHEAP_TO_REPEAT

        def still_fails(database: Database) -> bool:
            nonlocal smallest, can_go_on
            attempt = retry([inserts(database)]) if can_go_on else None
            if attempt is None:
                return False
            can_go_on = attempt.fault.reason in _CHEAP_TO_REPEAT
            if attempt.fault.reason == reason and shows_mistake(attempt):
                smallest = attempt
            return smallest is attempt

        keys = open_schema(self._exercise.schema).constraints
        mentioned = self._learners_words.union(*self._listed.values())
        shrink(
            database_of(smallest),
            lambda database: constraints.without_orphans(database, keys, mentioned),
            still_fails,
        )
        return smallest

    def _advice(self, error: Error, watch: Watch) -> Text:
        if error.cause == "too_large":
            rows = limits.RESULT_ROWS
            return message("The result is past the size limit of {rows:,} rows.", rows=rows)
        return super()._advice(error, watch)

    @cached_property
    def _learners_words(self) -> set[str]:
        """The tables and columns that the answer uses besides the listed ones."""
        return set()

    @cached_property
    def _listed(self) -> dict[str, list[str]]:
        listed = listed_tables(self._exercise.statement)
        if not self._exercise.database_path:
            return listed
        if not self._exercise.solution_path.exists():  # in a bundle
            return {table: listed[table] for table in listed.keys() & self._learners_words}
        from grader.languages.sql.sampling.examples import columns_used

        return columns_used(self._exercise)  # a real table is too wide to show whole

    def _inputs(self, attempt: Attempt) -> tuple[list[str], Exhibits]:
        return [], self.tables(database_of(attempt))

    def tables(self, database: Database) -> Exhibits:
        """The tables and columns that the statement lists or the learner names."""
        exhibits: Exhibits = []
        for table, rows in database.items():
            if table in self._listed or table in self._learners_words:
                wanted = self._learners_words.union(self._listed.get(table, ()))
                names = open_schema(self._exercise.schema).columns[table]
                names = [name for name in names if name in wanted] or names
                shown = sql_table(names, [[row.get(name) for name in names] for row in rows])
                exhibits.append((table, shown if rows else tr("(no rows)")))
        return exhibits


class SqlExplainer(DatabaseExplainer):
    """Also points at the place in a query that an error is about."""

    def failed_attempt(self, attempt: Attempt, comparator: Comparator) -> Failure:
        failure = super().failed_attempt(attempt, comparator)
        if failure.reason == "order" and not sorts_rows(self._source.text):
            failure.explanation = message(
                "The rows are right, but without an ORDER BY they may come in any order. "
                "One inside OVER (...) orders only that window."
            )
        return failure

    def _error_text(self, error: Error) -> str:
        return error.message[:1500]

    def _traceback(self, error: Error, is_bare: bool = False) -> Drawing:
        drawing = super()._traceback(error, is_bare)
        if not error.span:
            return drawing
        lines = with_caret(self._source.text, error.span)
        return Drawing([drawing.lines[0], *(f"  {line}" for line in lines)])

    def _advice(self, error: Error, watch: Watch) -> Text:
        match error.cause:
            case "raised" | "syntax":
                return advice(self._source.text, error.message)
            case "timeout":
                return message(
                    "Timed out ({limit}). It is too slow, or a join or recursion never ends.",
                    limit=error.message,
                )
        return super()._advice(error, watch)

    @cached_property
    def _learners_words(self) -> set[str]:
        """The tables and columns that the query names, as the schema spells them."""
        text = self._source.text
        words = re.findall(r"\w+", code_of(text)) + re.findall(r'(?=["`[]([^"`\]]+))', text)
        folded = {word.casefold() for word in words}
        tables = open_schema(self._exercise.schema).columns
        names = (name for table, columns in tables.items() for name in (table, *columns))
        return {name for name in names if name.casefold() in folded}


def database_of(attempt: Attempt) -> Database:
    database: Database = attempt.case.args[0].database
    return database
