"""Everything that `dsdrill grade` writes. Students pass through one at a time."""

import statistics
from collections.abc import Sequence
from typing import IO, NamedTuple

from msgspec import json

from grader import __version__
from grader.services.classroom.assignment import Assignment
from grader.services.classroom.marking import Grade, MarkedPart
from grader.services.classroom.output_folder import FOR_INSTRUCTOR, FOR_STUDENTS
from grader.services.classroom.redaction import without_hidden_cases
from grader.services.classroom.run import GradingRun
from grader.services.classroom.sheets import GradeEntry, Override, csv_bytes, rounded
from grader.services.classroom.similarity import Match
from grader.services.classroom.statistics import ClassStatistics, StudentSummary
from grader.services.classroom.upload import upload_sheet
from grader.ui.reports import as_json
from grader.ui.reports.html import render

RESULTS_FORMAT = 1
_PAIRS_SHOWN = 100
_CODE_SHOWN = 20_000  # characters
_LINES_BEFORE_A_MATCH = 2
_COLUMNS = ("student_id", "name", "status", "score", "max_score")
_LATE_COLUMNS = ("days_late", "late_penalty")


class Published(NamedTuple):
    stats: ClassStatistics
    notes: list[str]
    matches: int
    has_upload: bool
    has_details: bool


class _Pair(NamedTuple):
    exercise: str
    match: Match
    sides: list[tuple[str | None, list[tuple[str, bool]]]]  # whose, and each line with its mark


def publish(run: GradingRun) -> Published:
    with run.folder.replacing_all():
        published = _write_all(run)
        run.remember()
    return published


def _write_all(run: GradingRun) -> Published:
    assignment, folder = run.assignment, run.folder
    stats, pairs = ClassStatistics(assignment), _pairs(run)
    table: list[Sequence[str | float | None]] = [_header(assignment)]
    marks: dict[str, GradeEntry] = {}
    pages: dict[str, str] = {}  # the one with the most detail, by student id
    with folder.writing("results.json") as results:
        _begin_results(results, run, pairs)
        for grade in run.grades():
            row, record = stats.add(grade), grade.student
            for_student = grade if run.options.shows_hidden_cases else without_hidden_cases(grade)
            late = [grade.lateness and grade.lateness.days, grade.penalty]
            cells = [*row[:4], assignment.points, *row.points]
            table.append([*cells, *late] if assignment.deadline else cells)
            if row.score is not None and grade.is_for_upload:
                mark = GradeEntry(row.score / assignment.points, row.score, for_student.comment)
                marks[record.id] = mark
            feedback, details = _write_pages(run, grade, for_student)
            if pages:
                results.write(b",\n")
            pages[record.id] = details or feedback
            results.write(json.encode(_student(run, grade, row, feedback, details)))
        results.write(b"\n]}\n")
    folder.write("grades.csv", csv_bytes(table))
    upload, remarks = upload_sheet(run, marks, stats)
    if upload is None:
        folder.withdraw("upload.csv")
    else:
        folder.write("upload.csv", upload)
    notes = [*run.notes, *stats.doubts(), *remarks, *folder.notes]
    with folder.writing("report.html") as report:
        median = statistics.median(stats.shares) if stats.shares else None
        names = {row.id: row.name for row in stats.rows}
        shown = {"stats": stats, "notes": notes, "pairs": pairs, "pages": pages, "names": names}
        shown["teams"] = {record.id: record.team for record in run.records}
        report.write(
            render("class", assignment=assignment, settings=run.settings, median=median, **shown)
        )
    notes += [note for note in folder.notes if note not in notes]  # on report.html itself
    has_details = any(page.startswith(FOR_INSTRUCTOR) for page in pages.values())
    return Published(stats, notes, len(pairs), upload is not None, has_details)


def _header(assignment: Assignment) -> list[str]:
    taken = _COLUMNS + _LATE_COLUMNS  # an exercise may be called score
    labels = (p.exercise.id if p.label in taken else p.label for p in assignment.parts)
    return [*_COLUMNS, *labels, *(_LATE_COLUMNS if assignment.deadline else ())]


def _cut_short(code: str) -> str:
    return code if len(code) <= _CODE_SHOWN else f"{code[:_CODE_SHOWN]}\n… cut short"


def _write_pages(run: GradingRun, grade: Grade, for_student: Grade) -> tuple[str, str | None]:
    """Gives the path of the student's page, and of the instructor's if any test failed."""
    name = run.folder.page_name(grade.student.id)
    code = [_cut_short(run.source(grade.student, marked.part.exercise)) for marked in grade.parts]
    has_failed = any(marked.status == "failed" for marked in grade.parts)

    def write(folder: str, shown: Grade) -> str:
        page = render(
            "feedback",
            assignment=run.assignment,
            grade=shown,
            parts=zip(shown.parts, code, strict=True),
            is_for_instructor=folder == FOR_INSTRUCTOR,
            hides_cases=has_failed and shown is not grade,
        )
        run.folder.write(f"{folder}/{name}", page)
        return f"{folder}/{name}"

    return write(FOR_STUDENTS, for_student), write(FOR_INSTRUCTOR, grade) if has_failed else None


def _pairs(run: GradingRun) -> list[_Pair]:
    found = [(e, match) for e in run.assignment.exercises for match in run.similar(e)]
    found.sort(key=lambda pair: (pair[1].other is None, -pair[1].share))
    records = {record.id: record for record in run.records}
    pairs: list[_Pair] = []
    for exercise, match in found:
        sides = []
        for id, numbers in (match.one, match.one_lines), (match.other, match.other_lines):
            if len(pairs) < _PAIRS_SHOWN:
                text = exercise.solution if id is None else run.source(records[id], exercise)
                sides.append((id, _excerpt(text, set(numbers))))
        pairs.append(_Pair(exercise.id, match, sides))
    return pairs


def _excerpt(code: str, matching: set[int]) -> list[tuple[str, bool]]:
    """From just above the first match: the statement before it would fill the screen."""
    skipped = max(min(matching, default=1) - 1 - _LINES_BEFORE_A_MATCH, 0)
    rest = code.rstrip().split("\n", skipped)[-1]
    shown = enumerate(rest[:_CODE_SHOWN].split("\n"), skipped + 1)
    before = [("…", False)] if skipped else []
    after = [("… cut short", False)] if len(rest) > _CODE_SHOWN else []
    return [*before, *((line, number in matching) for number, line in shown), *after]


def _begin_results(file: IO[bytes], run: GradingRun, pairs: list[_Pair]) -> None:
    similar = [
        {
            "id": id,
            "one": match.one,
            "other": match.other,
            "also": match.also,
            "share": match.share,
            "same_code": match.is_same_code,
        }
        for id, match, _ in pairs
    ]
    head = {
        "format": RESULTS_FORMAT,
        "dsdrill": __version__,
        "title": run.assignment.title,
        "seed": run.settings.seed,
        "sandboxed": run.settings.is_sandboxed,
        "exercises": [{"id": p.exercise.id, "points": p.points} for p in run.assignment.parts],
        "similarity": similar,
    }
    file.write(json.encode(head).removesuffix(b"}") + b', "students": [\n')


def _student(
    run: GradingRun, grade: Grade, row: StudentSummary, feedback: str, details: str | None
) -> dict[str, object]:
    lateness = grade.lateness
    return {
        "student_id": row.id,
        "name": row.name,
        "status": row.status,
        "score": _exported(row.score),
        "max_score": _exported(run.assignment.points),
        "submitted": lateness.submitted if lateness else None,
        "days_late": lateness.days if lateness else None,
        "late_penalty": _exported(grade.penalty),
        "override": _override(grade.override),
        "notes": row.concerns + row.on_files,
        "needs_a_look": bool(row.concerns),
        "unmatched": grade.student.unmatched,
        "feedback": feedback,
        "instructor_page": details,
        "exercises": list(map(_part, grade.parts)),
    }


def _part(marked: MarkedPart) -> dict[str, object]:
    ungraded = {"id": marked.part.exercise.id, "status": marked.status, "diagnosis": None}
    ungraded_score = {"score": None if marked.fault else 0.0, "tests": ()}
    return {
        **(as_json.result(marked.result) if marked.result else {**ungraded, **ungraded_score}),
        "points": _exported(marked.points),
        "file": marked.filename,
        "fault": marked.fault,
        "override": _override(marked.override),
    }


def _override(override: Override | None) -> dict[str, object] | None:
    return {"points": override.points, "reason": override.reason} if override else None


def _exported(points: float | None) -> float | None:
    return None if points is None else float(rounded(points))
