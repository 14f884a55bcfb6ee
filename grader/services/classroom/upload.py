"""The sheet that goes back to the LMS."""

from collections.abc import Sequence

from grader.model.message import tr
from grader.services.classroom.run import GradingRun
from grader.services.classroom.sheets import GradeEntry, least_canvas_sheet
from grader.services.classroom.student_record import StudentRecord


def upload_sheet(
    run: GradingRun, marks: dict[str, GradeEntry], waiting: int
) -> tuple[bytes | None, list[str]]:
    """`waiting` is the number of students who have no grade because some work is unmarked."""
    assignment = run.assignment
    if run.is_anonymous:
        return None, [
            tr(
                "There is no upload.csv, because Canvas cannot import grades for anonymous work. "
                "Enter those of grades.csv in SpeedGrader, where each student_id is the "
                "anonymous_id in the page's address. Or turn off anonymous grading, download "
                "again and grade again."
            )
        ]
    if run.roster and run.column:
        graded = [record for record in run.records if record.id in marks]
        enrolled = {e.roster_id: marks[e.id] for e in graded if e.roster_id}
        padded = {e.roster_id: e.id for e in graded if e.roster_id and _lost_zeros(e)}
        sheet, notes = run.roster.filled(enrolled, run.column, assignment.points, padded)
        if ids := ", ".join(record.id for record in graded if not record.roster_id):
            notes.append(tr("Graded, but with no row in the sheet: {ids}.", ids=ids))
    elif run.layout == "canvas":
        known = _with_canvas_ids(run.records)
        rows = ((e.id, e.name, marks[e.id]) for e in known if e.id in marks)
        sheet = least_canvas_sheet(rows, run.options.column or assignment.title, assignment.points)
        notes = [
            tr("With Canvas's own gradebook as --roster, upload.csv fits its assignment exactly.")
        ]
        if ids := ", ".join(sorted(marks.keys() - {record.id for record in known})):
            notes.append(tr("Not in upload.csv, for lack of a Canvas id: {ids}.", ids=ids))
    elif run.layout == "folders":
        return None, []
    else:
        return None, [
            tr("For a sheet to upload, give {lms}'s own as --roster.", lms=run.layout.title())
        ]
    if waiting:
        notes.append(
            tr("upload.csv sets no grade for {n} whose work is not all marked yet.", n=waiting)
        )
    if left_out := len(run.records) - len(marks) - waiting:
        notes.append(
            tr(
                "upload.csv sets no grade for {left_out} whose work is missing, unreadable or "
                "could not be graded. A line in overrides.csv gives one.",
                left_out=left_out,
            )
        )
    return sheet, notes


def _lost_zeros(record: StudentRecord) -> bool:
    return record.id.startswith("0") and record.id.lstrip("0") == record.roster_id


def _with_canvas_ids(records: Sequence[StudentRecord]) -> list[StudentRecord]:
    """An id of any other kind could be another student's in Canvas."""
    matched = [record for record in records if record.is_in_download and record.roster_id]
    roster_has_them = bool(matched) and all(record.id == record.roster_id for record in matched)
    return [record for record in records if record.is_in_download or roster_has_them]
