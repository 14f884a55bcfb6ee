"""Finds the tests on which an answer that does no work would earn points."""

from collections.abc import Iterator
from typing import Any

from grader import languages
from grader.judge.declarations import Variant
from grader.judge.loaded_suite import LoadedSuite
from grader.judge.runs import TestRun
from grader.judge.scoring import score
from grader.judge.subjects import InProcessSubject
from grader.model.message import tr
from grader.runner import codec

_USUAL_CONSTANTS: tuple[object, ...] = (None, 0, 1, [])


def constant_problems(suite: LoadedSuite) -> Iterator[str]:
    entry = suite.exercise.entry
    if entry.module or entry.imported_from:  # such a test keeps no record of what was returned
        return
    variables = suite.exercise.variables  # a right value is a constant
    runs = [run for run in suite.run_all(None) if run.called.isdisjoint(variables)]
    if runs and all(run.is_side_check for run in runs):
        yield tr("Every test is a side check, so a constant would pass.")
    for run in runs:
        if not run.is_side_check and _passes_with_a_constant(suite, run):
            yield tr(
                'A constant earns the points of "{test}". Add a case with another answer, '
                "or mark the test @side_check.",
                test=run.test.name,
            )


def echo_problems(suite: LoadedSuite) -> Iterator[str]:
    echo = _swapping(suite, dict.fromkeys(suite.exercise.to_write, lambda first, *_, **__: first))
    if echo and score(suite, [suite.run(run.test, echo) for run in suite.run_all(None)]):
        yield tr("Returning the first argument as it is earns credit.")


def _passes_with_a_constant(suite: LoadedSuite, run: TestRun) -> bool:
    if all(len(set(values)) == 1 for values in run.values_returned.values()):
        return True
    first = {name: codec.decode(values[0]) for name, values in run.values_returned.items()}
    for choice in first, *(dict.fromkeys(first, constant) for constant in _USUAL_CONSTANTS):
        subject = _swapping(suite, {name: _returning(value) for name, value in choice.items()})
        if subject and suite.run(run.test, subject).passed:
            return True
    return False


def _swapping(suite: LoadedSuite, functions: dict[str, Any]) -> InProcessSubject | None:
    """The reference with these functions in place of its own, if it has such functions."""
    exercise = suite.exercise
    names = (name for name in exercise.to_write if name not in exercise.variables)
    swapped = [Variant(functions[name], name) for name in names if name in functions]
    can_swap = swapped and languages.get(exercise.language).has_functions
    return InProcessSubject(exercise, *swapped) if can_swap else None


def _returning(constant: object) -> Any:
    return lambda *_, **__: constant
