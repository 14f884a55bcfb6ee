"""The JSON that outside scripts rely on. Keys may be added, but not changed."""

import json
from collections.abc import Iterable

from grader.bank import Exercise
from grader.reports.text import failure_lines
from grader.results import Result, TestResult

_MESSAGE_WIDTH = 200


def catalogue(exercises: Iterable[Exercise]) -> str:
    entries = [
        {
            "id": exercise.id,
            "topic": exercise.topic,
            "difficulty": exercise.entry.difficulty,
            "name": exercise.name,
            "title": exercise.entry.title,
            "minutes": exercise.entry.minutes,
            "tags": exercise.entry.tags,
            "path": exercise.relative_path.as_posix(),
        }
        for exercise in exercises
    ]
    return json.dumps(entries, indent=2)


def results(graded: Iterable[Result]) -> str:
    exercises = [
        {
            "id": result.id,
            "status": result.status,
            "score": result.score,
            "diagnosis": result.diagnosis,
            "seed": result.seed,
            "cases": result.cases,
            "tests": list(map(_test, result.tests)),
        }
        for result in graded
    ]
    return json.dumps({"exercises": exercises}, indent=2)


def _test(test: TestResult) -> dict[str, object]:
    failure = test.failure
    return {
        "name": test.name,
        "status": "failed" if failure else "passed",
        "reason": failure.reason if failure else None,
        "message": "\n".join(failure_lines(failure, _MESSAGE_WIDTH)) if failure else "",
    }
