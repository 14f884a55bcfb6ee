"""The sheet that goes back to the LMS."""

from collections.abc import Sequence

from grader.model.escaping import escape_controls
from grader.model.message import tr
from grader.services.classroom.output_folder import ROSTER_WITH_GRADES, UPLOAD
from grader.services.classroom.run import GradingRun
from grader.services.classroom.sheets import GradeEntry, least_canvas_sheet
from grader.services.classroom.student_record import StudentRecord


def write_sheets(run: GradingRun, marks: dict[str, GradeEntry], waiting: int) -> list[str]:
    """upload.csv, and the roster in the form that it came in. Gives notes for the instructor."""
    sheet, notes = upload_sheet(run, marks, waiting)
    files = {} if sheet is None else {f"{UPLOAD}.csv": sheet}
    if (roster := run.roster) and not run.is_anonymous:
        name = (UPLOAD if run.column else ROSTER_WITH_GRADES) + roster.suffix
        column = run.column or run.options.column or run.assignment.title
        enrolled, padded = _by_roster_id(run.records, marks)
        try:
            files[name] = roster.filled_as_it_came(enrolled, column, run.assignment.points, padded)
        except Exception as error:  # an odd workbook must not cost the class its other files
            why = tr("{file} could not be written: {why}", file=name, why=repr(error))
            notes.append(escape_controls(why))
    for stem in UPLOAD, ROSTER_WITH_GRADES:
        for name in set(run.folder.with_stem(stem)) - files.keys():
            run.folder.withdraw(name)
    for name, data in files.items():
        run.folder.write(name, data)
    return notes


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
        enrolled, padded = _by_roster_id(graded, marks)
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


def _by_roster_id(
    records: Sequence[StudentRecord], marks: dict[str, GradeEntry]
) -> tuple[dict[str, GradeEntry], dict[str, str]]:
    """The marks, and the true ids of those whose ids in the roster have lost their zeros."""
    graded = {e.roster_id: e for e in records if e.roster_id and e.id in marks}
    padded = {id: record.id for id, record in graded.items() if _lost_zeros(record)}
    return {id: marks[record.id] for id, record in graded.items()}, padded


def _lost_zeros(record: StudentRecord) -> bool:
    return record.id.startswith("0") and record.id.lstrip("0") == record.roster_id


def _with_canvas_ids(records: Sequence[StudentRecord]) -> list[StudentRecord]:
    """An id of any other kind could be another student's in Canvas."""
    matched = [record for record in records if record.is_in_download and record.roster_id]
    roster_has_them = bool(matched) and all(record.id == record.roster_id for record in matched)
    return [record for record in records if record.is_in_download or roster_has_them]
