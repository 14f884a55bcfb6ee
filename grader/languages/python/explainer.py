"""Explains a Python answer's failure: the calls that were made, and what an exception means."""

import ast
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from grader.languages.cases import Attempt, CallRecord
from grader.languages.causes.evidence import Evidence, Finding
from grader.languages.comparators import Comparator
from grader.languages.display import show
from grader.languages.explainer import Explainer, advice_on_punctuation
from grader.model.illustration import Illustration, Side
from grader.model.message import Text, joined, message, tr
from grader.model.results import EXPECTED, GOT, Exhibits, Failure
from grader.runner import codec, limits
from grader.runner.protocol import CallOutcome, Error, Watch

_CALL_WIDTH = 72
_CALLS_SHOWN = 6
_WHY_NONE = message(
    "Did you assign the result of a call that returns nothing, such as `print(...)`, "
    "`items.sort()` or one with `inplace=True`?"
)


class PythonExplainer(Explainer):
    """Shows a failure as the calls that a learner could type."""

    def failed_file(self, outcome: CallOutcome) -> Failure:
        failure, error = self.failed_call(outcome), outcome.reply.error
        assert error
        if (
            error.cause not in ("syntax", "rule", "not_started")
            and "ImportError" not in error.types
        ):
            advice = message(
                "This happened while your file was being imported. Put code that tries"
                ' things out under `if __name__ == "__main__":`.'
            )
            failure.explanation = joined(failure.explanation, advice)
        return failure

    def failed_attempt(self, attempt: Attempt, comparator: Comparator) -> Failure:
        failure, reply = super().failed_attempt(attempt, comparator), attempt.outcome.reply
        is_none = reply.value == codec.NONE and not reply.error
        is_allowed = attempt.fault.wants_exception or attempt.fault.allows_none
        if is_none and comparator.judges_values and not is_allowed:
            declared = self._declared(attempt.calls[-1])
            if attempt.calls[-1].name in self._exercise.variables:
                failure.explanation = joined(_is_none(attempt.calls[-1].name), _WHY_NONE)
            elif not (declared and declared.returns and "None" in ast.unparse(declared.returns)):
                failure.explanation = message("It returned None. Did you forget `return`?")
        return failure

    def illustration(
        self, attempt: Attempt, comparator: Comparator, failure: Failure
    ) -> Illustration | None:
        from grader.languages.illustration import illustrate
        from grader.languages.illustration.trees import diagram_of, is_tree

        case, reply = attempt.case, attempt.outcome.reply
        shown = {label.partition("[")[0] for label, _ in failure.exhibits}
        values: dict[Side, Any] = {"expected": case.expected} if EXPECTED in shown else {}
        if GOT in shown:
            values["got"] = codec.decode(reply.value)
        on = None if comparator.has_one_answer else lambda v: comparator.compared_parts(v, v)[0]
        given = [*case.args, *case.kwargs.values()]
        labels: dict[Side, str] = {"expected": EXPECTED, "got": GOT}
        found = illustrate(values, labels, lambda: given, comparator.tolerance, on)
        for tree in filter(is_tree, given):
            for label, exhibit in failure.exhibits:
                if label.partition("[")[0] not in labels.values() and exhibit == show(tree):
                    found.in_place_of[label] = diagram_of(tree)
        return found

    def general_cause(self, evidence: Evidence) -> Finding | None:
        from grader.languages.python.causes import find_cause

        declared = _functions(self._exercise.stub).get(
            re.split(r"[. ]", evidence.wrong[0].name)[-1]
        )
        names = [a.arg for a in declared.args.args if a.arg != "self"] if declared else []
        found, name = find_cause(evidence, names, self._exercise.stub), evidence.wrong[0].name
        if found and found.id == "returns_none" and name in self._exercise.variables:
            return Finding(found.id, _is_none(name), _WHY_NONE)
        return found

    def outdated_call(self, error: Error) -> Finding | None:
        from grader.languages.python.old_numpy import removed_name
        from grader.languages.python.old_pandas.errors import habit_behind

        return removed_name(error) or habit_behind(error, self._source.runnable)

    def outdated_habit(
        self, error: Error | None, printed: Iterable[str], cause: str | None
    ) -> Finding | None:
        from grader.languages.python.old_pandas.results import habit_in

        return habit_in(self._source.runnable, error, printed, cause, self._exercise.runs_whole)

    def _error_text(self, error: Error) -> str:
        return ": ".join(filter(None, [*error.types[:1], error.message[:1500]]))

    def _advice(self, error: Error, watch: Watch) -> Text:
        match error.cause:
            case "syntax":
                return advice_on_punctuation(error.message)
            case "raised":
                return self._advice_on_exception(error, watch)
            case "budget":
                return _advice_on_budget(error.message, watch)
            case "timeout":
                return message(
                    "Timed out ({limit}). It is too slow, or a loop never ends.",
                    limit=error.message,
                )
            case "too_large":
                return message(
                    "The answer is too large, or contains itself. "
                    "The limit is {values:,} values or {size} MB.",
                    values=limits.ANSWER_VALUES,
                    size=limits.ANSWER_BYTES // limits.MB,
                )
        return super()._advice(error, watch)

    def _advice_on_exception(self, error: Error, watch: Watch) -> Text:
        match error.types[:1]:
            case ["EOFError"]:
                return message("There is no input to read: the values come in as arguments.")
            case ["ModuleNotFoundError"] if f"{error.module}.*" in self._exercise.entry.banned:
                return message(
                    "That package is not installed, and the rules forbid using it anyway."
                )
            case ["ModuleNotFoundError"]:
                return message(
                    "That package is not installed where dsdrill runs, and no file of that name "
                    "is beside the answer."
                )
            case ["RecursionError"] if watch.depth:
                return message("Calls may nest only {depth} deep here.", depth=watch.depth)
            case ["RecursionError"]:
                return message(
                    "The recursion goes too deep. Does every call get closer to a base case?"
                )
        found = self.outdated_call(error)
        return found.sentence if found else ""

    def _inputs(self, attempt: Attempt) -> tuple[list[str], Exhibits]:
        exhibits: Exhibits = []
        calls = attempt.calls[-_CALLS_SHOWN:]
        # Nothing uses what the last call returned, so it needs no name.
        calls[-1:] = [last._replace(name=last.name.rpartition(" = ")[2]) for last in calls[-1:]]
        return [self._call(call, exhibits) for call in calls], exhibits

    def _call(self, call: CallRecord, exhibits: Exhibits) -> str:
        """The call as one line. Arguments that do not fit are named, and shown below it."""
        if call.case is None:
            return call.name
        declared = self._declared(call)
        names = [a.arg for a in declared.args.args if a.arg != "self"] if declared else []
        names += [tr("argument {n}", n=at + 1) for at in range(len(names), len(call.case.args))]
        given = [("", *pair) for pair in zip(names, call.case.args, strict=False)]
        given += [(f"{name}=", name, value) for name, value in call.case.kwargs.items()]
        room = _CALL_WIDTH - len(call.name) - 3 * len(given)  # each later one needs some
        parts = []
        for keyword, name, value in given:
            shown = show(value)
            if not isinstance(shown, str) or len(shown) > max(room, len(name) + 4):
                while any(label == name and other != shown for label, other in exhibits):
                    name += "'"
                if (name, shown) not in exhibits:
                    exhibits.append((name, shown))
                shown = name
            parts.append(keyword + shown)
            room -= len(parts[-1]) + 2
        return f"{call.name}({', '.join(parts)})"

    def _declared(self, call: CallRecord) -> ast.FunctionDef | None:
        return _functions(self._exercise.stub).get(re.split(r"[. ]", call.name)[-1])


def _is_none(variable: str) -> Text:
    return message("`{name}` is None.", name=variable)


def _advice_on_budget(budget: str, watch: Watch) -> Text:
    match budget:
        case "lines":
            return message(
                "Too much work: stopped after running {n:,} of your lines.", n=watch.lines or 0
            )
        case "work":
            return message(
                "Too much work: it grows too fast with the size of the input. This counts "
                "your lines, and the items that numpy and Python copy or scan for you."
            )
        case "uncounted":
            return message("The work could not be counted, because the code turned tracing off.")
    return message("Too much work: stopped after {n:,} comparisons.", n=watch.comparisons or 0)


@cache
def _functions(stub: str) -> dict[str, ast.FunctionDef]:
    """The stub's functions and methods, with each __init__ under its class's name."""
    found = {}
    for parent in ast.walk(ast.parse(stub)):
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.FunctionDef):
                found[getattr(parent, "name", "") if node.name == "__init__" else node.name] = node
    return found
