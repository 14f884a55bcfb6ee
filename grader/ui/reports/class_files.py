"""Draws the files that `dsdrill grade` writes. This module is a `ClassRenderer`."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import json

from grader import __version__
from grader.services.classroom.failure_groups import group_id
from grader.services.classroom.grade_changes import GradeChange
from grader.services.classroom.marking import Comment, MarkedPart, Override
from grader.services.classroom.marking_pages import MarkingPage
from grader.services.classroom.sheets import csv_bytes
from grader.services.classroom.sheets.numbers import exported
from grader.services.classroom.views import ClassReport, FeedbackPage, StudentResult
from grader.ui.reports import as_json
from grader.ui.reports.html import render

RESULTS_FORMAT = 1
_COLUMNS = ("student_id", "name", "status", "score", "max_score")
_CHANGE_COLUMNS = ("run", "time", "student_id", "name", "before", "after", "causes", "why")
_LATE_COLUMNS = ("days_late", "late_penalty")


def feedback_page(page: FeedbackPage) -> bytes:
    return render("feedback", **page._asdict())


def class_page(report: ClassReport) -> bytes:
    return render("class", **report._asdict(), rows={row.id: row for row in report.stats.rows})


def marking_page(page: MarkingPage) -> bytes:
    return render("marking", **page._asdict())


def changes_csv(changes: Iterable[GradeChange]) -> bytes:
    rows = (
        (c.run, c.time, c.id, c.name, c.before, c.after, " ".join(c.causes), c.why) for c in changes
    )
    return csv_bytes([_CHANGE_COLUMNS, *rows])


def grades_csv(report: ClassReport) -> bytes:
    assignment, taken = (
        report.assignment,
        [*_COLUMNS, *_LATE_COLUMNS, "section"],
    )  # an exercise may be called score
    labels = (p.exercise.id if p.label in taken else p.label for p in assignment.parts)
    table: list[Sequence[str | float | None]] = [[*_COLUMNS, *labels, *_LATE_COLUMNS]]
    table += [
        [*row[:4], assignment.points, *row.points, row.days_late, row.penalty]
        for row in report.stats.rows
    ]
    if not assignment.deadline:
        table = [row[: -len(_LATE_COLUMNS)] for row in table]
    sections = [row.section for row in report.stats.rows]
    if len(set(sections) - {""}) > 1:
        table = [[*row, last] for row, last in zip(table, ["section", *sections], strict=True)]
    return csv_bytes(table)


def results_json(report: ClassReport, students: Iterable[StudentResult]) -> Iterator[bytes]:
    """In pieces, with a line for each student."""
    similar = [
        {
            "id": part.exercise.id,
            "one": match.one,
            "other": match.other,
            "also": match.also,
            "share": match.share,
            "same_code": match.is_same_code,
            "shared_names": match.names,
            "shared_comments": match.comments,
        }
        for part, match, _ in report.pairs
    ]
    head = {
        "format": RESULTS_FORMAT,
        "dsdrill": __version__,
        "title": report.assignment.title,
        "seed": report.settings.seed,
        "sandboxed": report.settings.is_sandboxed,
        "exercises": [{"id": p.exercise.id, "points": p.points} for p in report.assignment.parts],
        "similarity": similar,
    }
    yield json.encode(head).removesuffix(b"}") + b', "students": [\n'
    for position, student in enumerate(students):
        yield (b",\n" if position else b"") + json.encode(_student(student, report))
    yield b"\n]}\n"


def _student(student: StudentResult, report: ClassReport) -> dict[str, object]:
    grade, row, feedback, details = student
    return {
        "student_id": row.id,
        "name": row.name,
        "status": row.status,
        "score": exported(row.score),
        "max_score": exported(report.assignment.points),
        "submitted": grade.lateness and grade.lateness.submitted,
        "days_late": row.days_late,
        "late_penalty": exported(row.penalty),
        "override": _override(grade.override),
        "comments": _comments(grade.comments),
        "is_for_upload": grade.is_for_upload,
        "notes": [*map(str, row.concerns), *row.on_files],
        "needs_a_look": bool(row.concerns),
        "unmatched": grade.student.unmatched,
        "feedback": feedback,
        "instructor_page": details,
        "exercises": list(map(_part, grade.parts)),
    }


def _part(marked: MarkedPart) -> dict[str, object]:
    ungraded = {"id": marked.part.exercise.id, "status": marked.status, "diagnosis": None}
    ungraded_score = {"score": None if marked.fault or marked.needs_marking else 0.0, "tests": ()}
    return {
        **(as_json.result(marked.result) if marked.result else {**ungraded, **ungraded_score}),
        "points": exported(marked.points),
        "group": marked.result and group_id(marked.result),
        "file": marked.filename,
        "fault": marked.fault,
        "override": _override(marked.override),
        "comments": _comments(marked.comments),
    }


def _override(override: Override | None) -> dict[str, object] | None:
    if override is None:
        return None
    rubric = {} if override.earned is None else {"rubric": sorted(override.earned)}
    return {"points": override.points, "reason": override.reason, **rubric}


def _comments(comments: Iterable[Comment]) -> list[dict[str, object]]:
    return [comment._asdict() for comment in comments]
