"""Splits a grade into the tests that Gradescope lists, whose points add up to it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.model.message import tr, trn
from grader.model.results import Failure, Result
from grader.services.classroom.marking import NO_FILE, Grade, MarkedPart
from grader.services.classroom.sheets import rounded


class ScoredTest(NamedTuple):
    """One entry in Gradescope's list of tests."""

    name: str
    score: float
    most: float
    passed: bool
    visibility: str
    details: Result | Failure | None = None
    remark: str = ""  # shown after the details


class GradescopeReport(NamedTuple):
    """All that Gradescope shows of one submission."""

    score: float
    remarks: list[str]
    tests: list[ScoredTest]


def report_of(
    grade: Grade, examples: list[Result], visibility: str, by_hand: Sequence[MarkedPart] = ()
) -> GradescopeReport:
    """`visibility` is that of the hidden tests. Students always see the others."""
    # The parts `by_hand` are not in the grade, since Gradescope has its own rubrics for those.
    missing = (marked.part.exercise.filename for marked in grade.parts if not marked.result)
    remarks = [tr("No file was found for {file}.", file=file) for file in missing]
    remarks += [*map(_on_manual, by_hand), *grade.student.notes_on_files]
    tests = []
    for result in examples:
        name = tr("{name}: the examples", name=result.id.partition("/")[2])
        tests.append(ScoredTest(name, 0, 0, result.status == "passed", "visible", result))
    tests += [test for marked in grade.parts for test in _tests(marked, visibility)]
    if grade.lateness and grade.lateness.share_lost:
        late = trn(
            "{n:,} day late, which costs {percent:g}% of the points earned.",
            "{n:,} days late, which costs {percent:g}% of the points earned.",
            grade.lateness.days,
            percent=grade.lateness.share_lost * 100,
        )
        remarks.append(late)
        # So that the tests add up. Its size gives the score away, so it is hidden like them.
        penalty = 0 - grade.penalty
        tests.append(ScoredTest(tr("Late penalty"), penalty, 0, False, visibility, remark=late))
    return GradescopeReport(grade.score or 0, remarks, tests)


def _on_manual(marked: MarkedPart) -> str:
    name, points = marked.part.exercise.name, rounded(marked.part.points)
    apart = tr("{name} is marked by hand, out of {points}, and is not in this score.")
    if marked.filename is None:
        found = tr("No answer to it was found: see that it is in its place.")
    else:
        found = tr("Your answer is in {file}.", file=marked.filename)
    return f"{apart.format(name=name, points=points)} {found}"


def _tests(marked: MarkedPart, visibility: str) -> Iterator[ScoredTest]:
    exercise, points, result = marked.part.exercise.name, marked.part.points, marked.result
    if result is None:
        yield ScoredTest(exercise, 0, points, False, "visible", remark=NO_FILE)
        return
    for test in result.tests:
        name, remark = f"{exercise}: {test.name}", ""
        if result.diagnosis and test.name == result.lead_test:
            remark = tr("Likely cause: {diagnosis}", diagnosis=result.diagnosis)
        elif not test.failure and result.passes_earn_nothing:
            remark = tr("This earns nothing until the task itself is solved in part.")
        score, most = points * result.share_earned(test), points * result.share(test)
        shown = visibility
        if test.is_visible:
            # A diagnosis rests on the hidden tests too.
            shown, remark = "visible", remark if visibility == "visible" or not test.failure else ""
        yield ScoredTest(name, score, most, not test.failure, shown, test.failure, remark)
