"""Writes the results of a run. Students pass through one at a time, so any class fits in memory."""

from collections.abc import Iterator, Sequence

from grader.services.classroom.failure_groups import leading_failure
from grader.services.classroom.feedback_zip import FeedbackZip
from grader.services.classroom.listings import Code, marked_listing
from grader.services.classroom.marking import Grade, MarkedPart
from grader.services.classroom.marking_pages import MarkingQueue
from grader.services.classroom.output_folder import CHANGES, FOR_INSTRUCTOR, FOR_STUDENTS
from grader.services.classroom.pairs import copies_of_references, similar_pairs
from grader.services.classroom.redaction import without_hidden_cases
from grader.services.classroom.rendering import rendered
from grader.services.classroom.review.copying import CopyWriter
from grader.services.classroom.run import GradingRun
from grader.services.classroom.sheets import GradeEntry
from grader.services.classroom.statistics import ClassStatistics
from grader.services.classroom.trail import Trail
from grader.services.classroom.upload import write_sheets
from grader.services.classroom.views import (
    ClassRenderer,
    ClassReport,
    FeedbackPage,
    GroupExample,
    StudentResult,
)

_EXAMPLES = 60
_WORTH_SHARING = 40  # students; each worker first has to compile the templates


def publish(run: GradingRun, renderer: ClassRenderer) -> ClassReport:
    """Replace the files in the results folder, and make this the run that the next continues."""
    assignment, folder = run.assignment, run.folder
    pairs = similar_pairs(run)
    copied = copies_of_references(run, pairs)
    report = ClassReport(assignment, run.settings, pairs, ClassStatistics(assignment), [], {}, {})
    entries: dict[str, GradeEntry] = {}
    trail, to_mark, bulk = Trail(run), MarkingQueue(run), FeedbackZip(run)

    def with_pages() -> Iterator[tuple[StudentResult, list[FeedbackPage]]]:
        for grade in run.grades():
            row = report.stats.add(grade, copied[grade.student.id])
            trail.add(grade)
            to_mark.add(grade)
            page = _students_page(run, grade, copy.add(grade))
            if row.score is not None and grade.is_for_upload:
                share = row.score / assignment.points
                entries[row.id] = GradeEntry(share, row.score, page.grade.comment)
            name = folder.page_name(grade.student.id)
            result, pages = StudentResult(grade, row, f"{FOR_STUDENTS}/{name}", None), [page]
            if _has_failed(grade):
                result = result._replace(details=f"{FOR_INSTRUCTOR}/{name}")
                pages.append(FeedbackPage(assignment, grade, page.code, is_for_instructor=True))
            yield result, pages

    def students() -> Iterator[StudentResult]:
        is_large = len(run.records) >= _WORTH_SHARING and len(run.workers) > 1
        workers = run.workers if is_large else []
        for result, files in rendered(with_pages(), renderer.feedback_page, workers):
            grade, row, feedback, details = result
            for path, data in zip(filter(None, (feedback, details)), files, strict=True):
                folder.write(path, data)
            bulk.add(grade, feedback)
            report.pages[row.id] = details or feedback
            yield result

    with CopyWriter(run) as copy, folder.replacing_all():
        folder.write("results.json", renderer.results_json(report, students()))
        folder.write("grades.csv", grades := renderer.grades_csv(report))
        for name, data in trail.finish(grades).items():
            folder.write(name, data)
        folder.write(CHANGES, renderer.changes_csv([*trail.changes, *trail.earlier_changes]))
        for name, page in to_mark.pages():
            folder.write(name, renderer.marking_page(page))
        changes = None if trail.is_first else trail.changes
        report = report._replace(marking=to_mark.progress(), changes=changes)
        report.notes.extend(run.marks.notes())
        on_upload = write_sheets(run, entries, report.stats.statuses["unmarked"])
        on_upload += bulk.write(lambda team: renderer.feedback_page(_students_page(run, team)))
        report.notes.extend([*run.notes, *report.stats.doubts(), *on_upload, *folder.notes])
        report.examples.update(_examples(run, report.stats))
        folder.write("report.html", renderer.class_page(report))
        # Writing that page may have added a note.
        report.notes.extend([note for note in folder.notes if note not in report.notes])
        copy.finish(report)
        run.remember()
    trail.remember()
    return report


def _students_page(
    run: GradingRun, grade: Grade, codes: Sequence[Code | None] = ()
) -> FeedbackPage:
    codes = codes or [run.code(grade.student, marked.part.exercise) for marked in grade.parts]
    code = list(map(marked_listing, grade.parts, codes))
    shown = grade if run.options.shows_hidden_cases else without_hidden_cases(grade)
    hides_cases = _has_failed(grade) and shown is not grade
    return FeedbackPage(run.assignment, shown, code, hides_cases=hides_cases)


def _has_failed(grade: Grade) -> bool:
    return any(marked.status == "failed" for marked in grade.parts)


def _examples(run: GradingRun, stats: ClassStatistics) -> dict[tuple[str, str], GroupExample]:
    """For the largest groups. Those with no known cause need one most."""
    records, examples = {record.id: record for record in run.records}, {}
    with run.store.results() as result_of:
        for group in sorted(stats.groups, key=lambda group: group.has_cause)[:_EXAMPLES]:
            record, exercise = records[group.students[0]], group.part.exercise
            result = result_of(record.keys[exercise.id])
            if failure := leading_failure(result):
                code = marked_listing(
                    MarkedPart(group.part, result=result), run.code(record, exercise)
                )
                examples[exercise.id, group.id] = GroupExample(record.id, failure, code)
    return examples
