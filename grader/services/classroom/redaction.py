"""Takes the hidden cases out of a grade, so that it is safe to hand back before the last deadline.

Nothing that was written while an answer held a hidden input is kept: a print, an exception's
message and even a function's name can quote that input.
"""

import builtins
from collections import Counter

from msgspec.structs import replace

from grader.model.message import tr
from grader.model.results import ERROR, TRACEBACK, Drawing, Exhibits, Failure, Reason, Result
from grader.services.classroom.marking import Grade

_WHERE_IT_FAILED = {ERROR, TRACEBACK}
_WRONG = tr("The result is not what this test expects.")
_EXPLANATIONS: dict[Reason, str] = {
    "order": tr("The result is in the wrong order."),
    "changed_input": tr("Your code modified its input."),
    "state": tr("A call is right when it is made alone, but not after others."),
    "raised": tr("Your code raised an error."),
    "not_started": tr("This part is not written yet."),
    "syntax": tr("This test needs a part of your code that has a syntax error."),
    "rule": tr("Your code broke a rule of this exercise."),
    "missing": tr("Your file does not define a name that this test uses."),
    "refused": tr("Your SQL does something that this exercise does not allow."),
    "budget": tr("Your code did more work than the statement allows."),
    "crash": tr("Your code crashed, or exited instead of returning."),
    "timeout": tr("Your code was stopped at the time limit."),
    "memory": tr("Your code was stopped at the memory limit."),
    "output": tr("Your code was stopped at the output limit."),
    "too_large": tr("The result is past the size limit."),
}


def without_hidden_cases(grade: Grade) -> Grade:
    parts = [
        marked._replace(result=marked.result and _result(marked.result)) for marked in grade.parts
    ]
    return grade._replace(parts=parts)


def _result(result: Result) -> Result:
    names = _names_without_parameters(result)
    is_whole_file = result.lead_test is None
    tests = [
        test
        if test.is_visible
        else replace(
            test,
            name=names[test.name],
            failure=test.failure and _failure(test.failure, is_whole_file),
        )
        for test in result.tests
    ]
    return replace(result, tests=tests, lead_test=result.lead_test and names[result.lead_test])


def _names_without_parameters(result: Result) -> dict[str, str]:
    """A parametrized test's name ends in its values."""
    seen: Counter[str] = Counter()
    names = {}
    for test in result.tests:
        seen[test.claim] += 1
        numbered = tr("{claim} (case {n})", claim=test.claim, n=seen[test.claim])
        names[test.name] = numbered if test.claim and not test.is_visible else test.name
    return names


def _failure(failure: Failure, is_whole_file: bool) -> Failure:
    where = [(label, shown) for label, shown in failure.exhibits if label in _WHERE_IT_FAILED]
    # Such as a syntax error, or a query that fails on an empty database.
    needed_no_case = bool(where) and where == failure.exhibits and not failure.calls
    if is_whole_file or needed_no_case:
        return Failure(reason=failure.reason, exhibits=where, explanation=failure.explanation)
    exhibits: Exhibits = []
    kind = getattr(builtins, failure.exception or "", None)
    if ERROR in dict(where) and isinstance(kind, type) and issubclass(kind, BaseException):
        exhibits.append((ERROR, str(failure.exception)))
    if failure.bare_traceback:
        exhibits.append((TRACEBACK, Drawing(failure.bare_traceback)))
    explanation = _EXPLANATIONS.get(failure.reason, _WRONG)
    if failure.reason == "missing" and failure.calls:
        name = failure.calls[-1].partition("(")[0]
        explanation = tr("Your file does not define {name}.", name=name)
    return Failure(reason=failure.reason, exhibits=exhibits, explanation=explanation)
