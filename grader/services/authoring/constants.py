"""Finds the tests on which an answer that ignores its arguments would earn points."""

from collections.abc import Iterator
from typing import Any

from grader.judge.declarations import Variant
from grader.judge.loaded_suite import Examiner, Run
from grader.judge.subjects import Trusted
from grader.runner import codec

_USUAL_CONSTANTS: tuple[object, ...] = (None, 0, 1, [])


def constant_problems(examiner: Examiner) -> Iterator[str]:
    runs = [examiner.run_variant(position, None) for position in range(len(examiner.names))]
    if all(run.is_side_check for run in runs):
        yield "Every test is a side check, so a constant would pass."
    for position, run in enumerate(runs):
        if not run.is_side_check and _passes_with_a_constant(examiner, position, run):
            yield (
                f'A constant earns the points of "{run.name}". Add a case with another answer, '
                "or mark the test @side_check."
            )


def _passes_with_a_constant(examiner: Examiner, position: int, run: Run) -> bool:
    exercise = examiner.exercise
    answers = run.trial.party.values_returned
    if all(len(set(values)) == 1 for values in answers.values()):
        return True
    if exercise.is_sql:
        return False
    first = {name: codec.decode(values[0]) for name, values in answers.items()}
    choices = [first, *(dict.fromkeys(first, constant) for constant in _USUAL_CONSTANTS)]
    for choice in choices:
        swapped = [
            Variant(_returning(choice[name]), name) for name in exercise.to_write if name in choice
        ]
        if swapped and examiner.run(position, Trusted(exercise, *swapped)).passed:
            return True
    return False


def _returning(constant: object) -> Any:
    return lambda *_, **__: constant
