"""Writes the results of a run. Students pass through one at a time, so any class fits in memory."""

from collections.abc import Iterator

from grader.model.message import tr
from grader.services.classroom.marking import Grade
from grader.services.classroom.output_folder import FOR_INSTRUCTOR, FOR_STUDENTS
from grader.services.classroom.redaction import without_hidden_cases
from grader.services.classroom.run import GradingRun
from grader.services.classroom.sheets import GradeEntry
from grader.services.classroom.statistics import ClassStatistics
from grader.services.classroom.upload import upload_sheet
from grader.services.classroom.views import (
    ClassRenderer,
    ClassReport,
    FeedbackPage,
    SimilarPair,
    StudentResult,
)

_PAIRS_SHOWN = 100
_CODE_SHOWN = 20_000  # characters
_LINES_BEFORE_A_MATCH = 2
_CUT_SHORT = tr("… cut short")


def publish(run: GradingRun, renderer: ClassRenderer) -> ClassReport:
    """Replace the files in the results folder, and make this the run that the next continues."""
    assignment, folder = run.assignment, run.folder
    report = ClassReport(assignment, run.settings, _pairs(run), ClassStatistics(assignment), [], {})
    entries: dict[str, GradeEntry] = {}

    def students() -> Iterator[StudentResult]:
        for grade in run.grades():
            row = report.stats.add(grade)
            for_student = grade if run.options.shows_hidden_cases else without_hidden_cases(grade)
            if row.score is not None and grade.is_for_upload:
                share = row.score / assignment.points
                entries[row.id] = GradeEntry(share, row.score, for_student.comment)
            feedback, details = _write_pages(run, renderer, grade, for_student)
            report.pages[row.id] = details or feedback
            yield StudentResult(grade, row, feedback, details)

    with folder.replacing_all():
        folder.write("results.json", renderer.results_json(report, students()))
        folder.write("grades.csv", renderer.grades_csv(report))
        upload, on_upload = upload_sheet(run, entries)
        if upload is None:
            folder.withdraw("upload.csv")
        else:
            folder.write("upload.csv", upload)
        report.notes.extend([*run.notes, *report.stats.doubts(), *on_upload, *folder.notes])
        folder.write("report.html", renderer.class_page(report))
        # Writing that page may have added a note.
        report.notes.extend([note for note in folder.notes if note not in report.notes])
        run.remember()
    return report


def _write_pages(
    run: GradingRun, renderer: ClassRenderer, grade: Grade, for_student: Grade
) -> tuple[str, str | None]:
    """Gives the path of the student's page, and of the instructor's if any test failed."""
    name = run.folder.page_name(grade.student.id)
    feedback, details = f"{FOR_STUDENTS}/{name}", f"{FOR_INSTRUCTOR}/{name}"
    code = [_cut_short(run.source(grade.student, marked.part.exercise)) for marked in grade.parts]
    has_failed = any(marked.status == "failed" for marked in grade.parts)
    hides_cases = has_failed and for_student is not grade
    page = FeedbackPage(run.assignment, for_student, code, hides_cases=hides_cases)
    run.folder.write(feedback, renderer.feedback_page(page))
    if not has_failed:
        return feedback, None
    page = FeedbackPage(run.assignment, grade, code, is_for_instructor=True)
    run.folder.write(details, renderer.feedback_page(page))
    return feedback, details


def _cut_short(code: str) -> str:
    return code if len(code) <= _CODE_SHOWN else f"{code[:_CODE_SHOWN]}\n{_CUT_SHORT}"


def _pairs(run: GradingRun) -> list[SimilarPair]:
    found = [(e, match) for e in run.assignment.exercises for match in run.similar(e)]
    found.sort(key=lambda pair: (pair[1].other is None, -pair[1].share))
    records = {record.id: record for record in run.records}
    pairs: list[SimilarPair] = []
    for exercise, match in found:
        sides = []
        for id, numbers in (match.one, match.one_lines), (match.other, match.other_lines):
            if len(pairs) < _PAIRS_SHOWN:
                text = exercise.solution if id is None else run.source(records[id], exercise)
                sides.append((id, _excerpt(text, set(numbers))))
        pairs.append(SimilarPair(exercise.id, match, sides))
    return pairs


def _excerpt(code: str, matching: set[int]) -> list[tuple[str, bool]]:
    """From just above the first match: the statement before it would fill the screen."""
    skipped = max(min(matching, default=1) - 1 - _LINES_BEFORE_A_MATCH, 0)
    rest = code.rstrip().split("\n", skipped)[-1]
    shown = enumerate(rest[:_CODE_SHOWN].split("\n"), skipped + 1)
    before = [("…", False)] if skipped else []
    after = [(_CUT_SHORT, False)] if len(rest) > _CODE_SHOWN else []
    return [*before, *((line, number in matching) for number, line in shown), *after]
