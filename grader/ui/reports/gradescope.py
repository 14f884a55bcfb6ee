"""Gradescope's results.json."""

from click import unstyle

from grader.model.escaping import escape_controls
from grader.model.results import Result
from grader.services.classroom.gradescope_scores import GradescopeReport, ScoredTest
from grader.services.classroom.sheets import rounded
from grader.ui.reports.terminal import result_lines
from grader.ui.reports.text import failure_lines

_WIDTH = 100


def results(report: GradescopeReport) -> dict[str, object]:
    return {
        "score": float(rounded(report.score)),
        "output": "\n".join(map(escape_controls, report.remarks)),
        "output_format": "text",
        "test_output_format": "text",
        "stdout_visibility": "hidden",
        "tests": list(map(_test, report.tests)),
    }


def _test(test: ScoredTest) -> dict[str, object]:
    if isinstance(test.details, Result):
        lines = list(map(unstyle, result_lines(test.details, _WIDTH)))
    else:
        lines = failure_lines(test.details, _WIDTH) if test.details else []
    return {
        "name": test.name,
        "score": round(test.score, 6),
        "max_score": round(test.most, 6),
        "status": "passed" if test.passed else "failed",
        "output": "\n".join([*lines, test.remark] if test.remark else lines),
        "visibility": test.visibility,
    }
