"""Sorts failed answers into groups that one comment can serve.

An answer's group follows from its own verdict alone, so an id stays when other work is added.
"""

import re
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Self

from msgspec import json

from grader.model.results import Failure, Reason, Result
from grader.services.classroom.assignment import AssignedExercise

# These causes are true of many unrelated mistakes.
_TOO_GENERAL = {"wrong_throughout", "raises", "failed_check", "part_wrong"}
_TOO_GENERAL |= {"too_large", "too_small", "too_many", "too_few", "items_missing", "items_extra"}
_DECIMAL = re.compile(rb"(?<!\d)\d+\.\d{7,}")


@dataclass
class FailureGroup:
    """The students whose answers to one exercise have one cause, or fail in one way."""

    part: AssignedExercise
    id: str
    has_cause: bool
    reason: Reason
    exception: str | None
    failed_tests: list[str]  # empty if the file itself failed
    tests: int
    has_one_answer: bool  # all give the same wrong answer to the case that is shown
    students: list[str] = field(default_factory=list)
    told: dict[str, list[str]] = field(default_factory=dict)  # who got each sentence
    points: float = 0.0  # of them all
    commented: int = 0  # how many have a comment from the instructor

    @classmethod
    def like(cls, part: AssignedExercise, id: str, result: Result) -> Self:
        """An empty group, for answers that fail as this one does."""
        lead = leading_failure(result)
        assert lead
        manner = lead.reason, lead.exception, _failed_tests(result), len(result.tests)
        return cls(part, id, has_known_cause(result), *manner, is_grouped_by_answer(result))

    def add(self, student_id: str, result: Result, points: float, is_commented: bool) -> None:
        self.students.append(student_id)
        self.told.setdefault(result.diagnosis or "", []).append(student_id)
        self.points += points
        self.commented += is_commented


def has_known_cause(result: Result) -> bool:
    return result.mistake is not None and result.mistake not in _TOO_GENERAL


def leading_failure(result: Result) -> Failure | None:
    """The one to read first. If the file itself failed, every test has the same."""
    tests = (test for test in result.tests if result.lead_test in (None, test.name))
    return next((test.failure for test in tests if test.failure), None)


def is_grouped_by_answer(result: Result) -> bool:
    """To be wrong in many tests says little of how, so then the wrong answer must agree too."""
    lead = leading_failure(result)
    return bool(lead and lead.reason == "wrong") and 2 * len(_failed_tests(result)) >= len(
        result.tests
    )


def group_id(result: Result) -> str | None:
    """The id of the known cause, or else one such as `wrong-3fa29c`. None unless it failed."""
    if result.status != "failed" or not (lead := leading_failure(result)):
        return None
    if has_known_cause(result):
        return result.mistake
    manner: list[object] = [result.id, lead.reason, lead.exception, lead.missing_package]
    manner.append(sorted(_failed_tests(result)))
    if is_grouped_by_answer(result):
        manner += [lead.calls, [shown for _, shown in lead.exhibits]]
    # The same formula, worked in another order, differs in its last digits.
    text = _DECIMAL.sub(lambda number: b"%.6g" % float(number[0]), json.encode(manner))
    return f"{lead.reason}-{sha256(text).hexdigest()[:6]}"


def _failed_tests(result: Result) -> list[str]:
    return [test.name for test in result.tests if test.failure and result.lead_test]
