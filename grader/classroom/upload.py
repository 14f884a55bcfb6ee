"""The sheet that goes back to the LMS."""

from grader.classroom.run import Run
from grader.classroom.sheets import Mark, least_canvas_sheet
from grader.classroom.tally import Tally


def upload_sheet(run: Run, marks: dict[str, Mark], tally: Tally) -> tuple[bytes | None, list[str]]:
    assignment = run.assignment
    if run.roster and run.column:
        enrolled = {e.roster_id or e.id: marks[e.id] for e in run.entrants if e.id in marks}
        sheet, notes = run.roster.filled(enrolled, run.column, assignment.points)
    elif run.layout == "canvas":
        rows = ((row.id, row.name, marks[row.id]) for row in tally.rows if row.id in marks)
        sheet = least_canvas_sheet(rows, run.order.column or assignment.title, assignment.points)
        notes = ["With Canvas's own gradebook as --roster, upload.csv fits its assignment exactly."]
    elif run.layout == "folders":
        return None, []
    else:
        return None, [f"For a sheet to upload, give {run.layout.title()}'s own as --roster."]
    if left_out := len(tally.rows) - len(marks):
        notes.append(
            f"upload.csv sets no grade for {left_out} whose work is missing, unreadable or could "
            "not be graded. A line in overrides.csv gives one."
        )
    return sheet, notes
