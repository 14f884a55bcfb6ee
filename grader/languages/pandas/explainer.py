"""Shows a failed pandas answer on the smallest database that it fails on."""

from collections.abc import Iterable
from functools import cached_property

from grader.languages.causes.evidence import Evidence, Finding
from grader.languages.python.exception_hints import hint_on_exception
from grader.languages.python.explainer import PythonExplainer
from grader.languages.sql.explainer import DatabaseExplainer
from grader.model.message import Text, message
from grader.model.results import Failure
from grader.runner.protocol import CallOutcome, Error, Watch

_OF_MISSING_VALUES = message(
    "groupby drops rows whose key is NaN, merge matches NaN with NaN, `NaN != x` is true, and "
    "the sum of nothing is 0. What does the statement ask for there?"
)
_OF_COLUMNS = message("Return just the columns that the statement lists, under its names.")
# In place of the hints that speak of SQL's clauses, by the ids of the general causes.
_HINTS = {
    "when_null": _OF_MISSING_VALUES,
    "empty_rows_missing": message("Does an inner merge or a groupby drop them?"),
    "no_row": message("Is a DataFrame of one row returned, even when nothing is found?"),
    "null_order": message("Should `na_position` be first or last?"),
    "other_order": message("Check each key of `sort_values`, and its direction."),
    "never_ends": message("Does every merge have its keys, and every loop an end?"),
    **dict.fromkeys(["columns_extra", "columns_missing", "other_columns"], _OF_COLUMNS),
}


class PandasExplainer(DatabaseExplainer):
    """Shows the tables as for a query, and words an error as for any Python."""

    @cached_property
    def _python(self) -> PythonExplainer:
        return PythonExplainer(self._exercise, self._source)

    def failed_file(self, outcome: CallOutcome) -> Failure:
        return self._python.failed_file(outcome)

    def general_cause(self, evidence: Evidence) -> Finding | None:
        found = super().general_cause(evidence)
        error = evidence.wrong[0].reply.error
        if found and error and (hint := hint_on_exception(error)):
            return found._replace(hint=hint)
        return found and found._replace(hint=_HINTS.get(found.id, found.hint))

    def outdated_call(self, error: Error) -> Finding | None:
        return self._python.outdated_call(error)

    def outdated_habit(
        self, error: Error | None, printed: Iterable[str], cause: str | None
    ) -> Finding | None:
        return self._python.outdated_habit(error, printed, cause)

    def _error_text(self, error: Error) -> str:
        return self._python._error_text(error)

    def _advice(self, error: Error, watch: Watch) -> Text:
        if error.cause == "too_large":
            return super()._advice(error, watch)
        return self._python._advice(error, watch)
