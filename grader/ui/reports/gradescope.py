"""Gradescope's results.json."""

from click import unstyle

from grader.model.escaping import escape_controls
from grader.model.results import Result
from grader.services.classroom.gradescope import GradescopeGrade
from grader.services.classroom.marking import MarkedPart
from grader.services.classroom.sheets import rounded
from grader.ui.reports.terminal import result_lines
from grader.ui.reports.text import counted, failure_lines

_WIDTH = 100


def results(outcome: GradescopeGrade) -> dict[str, object]:
    grade = outcome.grade
    remarks = [
        f"No file was found for {marked.part.exercise.filename}."
        for marked in grade.parts
        if not marked.result
    ]
    remarks += grade.student.notes
    if grade.student.unmatched:
        remarks.append(f"Matched to no exercise: {', '.join(grade.student.unmatched)}.")
    hidden = [test for marked in grade.parts for test in _tests(marked, outcome.visibility)]
    if grade.lateness and grade.lateness.share_lost:
        late = counted(grade.lateness.days, "day")
        share = f"{grade.lateness.share_lost * 100:g}%"
        remarks.append(f"{late} late, which costs {share} of the points earned.")
        # So that the tests add up. Its size gives the score away, so it is hidden like them.
        penalty = 0 - grade.penalty
        hidden.append(_test("Late penalty", penalty, 0, False, remarks[-1], outcome.visibility))
    return {
        "score": float(rounded(grade.score or 0)),
        "output": "\n".join(map(escape_controls, remarks)),
        "output_format": "text",
        "test_output_format": "text",
        "stdout_visibility": "hidden",
        "tests": [*map(_examples, outcome.examples), *hidden],
    }


def _examples(result: Result) -> dict[str, object]:
    name, output = result.id.partition("/")[2], unstyle("\n".join(result_lines(result, _WIDTH)))
    return _test(f"{name}: the examples", 0, 0, result.status == "passed", output, "visible")


def _tests(marked: MarkedPart, visibility: str) -> list[dict[str, object]]:
    name, points, result = marked.part.exercise.name, marked.part.points, marked.result
    if result is None:
        return [_test(name, 0, points, False, "No file was found.", "visible")]
    tests = []
    for test in result.tests:
        lines = failure_lines(test.failure, _WIDTH) if test.failure else []
        if result.diagnosis and test.name == result.lead_test:
            lines.append(f"Likely cause: {result.diagnosis}")
        if not test.failure and not result.score:
            lines.append("This earns nothing until the task itself is solved in part.")
        score, most = points * result.share_earned(test), points * result.share(test)
        output = "\n".join(lines)
        tests.append(
            _test(f"{name}: {test.name}", score, most, not test.failure, output, visibility)
        )
    return tests


def _test(
    name: str, score: float, most: float, passed: bool, output: str, visibility: str
) -> dict[str, object]:
    return {
        "name": name,
        "score": round(score, 6),
        "max_score": round(most, 6),
        "status": "passed" if passed else "failed",
        "output": output,
        "visibility": visibility,
    }
