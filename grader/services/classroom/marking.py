"""Turns one student's verdicts into a grade, and says what in it needs a human look."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from grader.model.message import tr
from grader.model.results import ERROR, Failure, Result
from grader.services.classroom.assignment import AssignedExercise, Assignment
from grader.services.classroom.deadline import Lateness
from grader.services.classroom.sheets import Override, rounded
from grader.services.classroom.student_record import StudentRecord

Status = Literal["graded", "missing", "unreadable", "crashed", "stopped", "grader_error"]
NO_FILE = tr("No file was found.")
_LIMITS = {
    "timeout": tr("time"),
    "memory": tr("memory"),
    "output": tr("output"),
    "too_large": tr("size"),
}
_LEAST_SHOWN = 0.005  # points


class MarkedPart(NamedTuple):
    """One student's verdict and points for one exercise."""

    part: AssignedExercise
    filename: str | None = None
    result: Result | None = None
    fault: str | None = None
    override: Override | None = None
    lateness: Lateness | None = None  # of this answer; if None, that of the whole grade holds

    @property
    def points(self) -> float | None:
        """None where the grader could not tell."""
        if self.override:
            return self.override.points
        if self.fault:
            return None
        return self.part.points * self.result.score if self.result else 0.0

    @property
    def status(self) -> str:
        return self.result.status if self.result else "grader_error" if self.fault else "missing"

    @property
    def reasons(self) -> set[str]:
        return set() if self.override else {failure.reason for failure in self.failures}

    @property
    def failures(self) -> list[Failure]:
        return [test.failure for test in self.result.tests if test.failure] if self.result else []

    @property
    def missing_modules(self) -> list[str]:
        return sorted({name for failure in self.failures if (name := failure.missing_package)})

    @property
    def comment(self) -> str:
        name = self.part.exercise.name
        if self.points is None:
            return tr("{name}: the grader could not grade this.", name=name)
        if self.override:
            why = self.override.reason
        else:
            result = self.result
            why = NO_FILE if result is None else result.diagnosis or result.summary
        return f"{name}: {rounded(self.points)}/{rounded(self.part.points)}. {why}".strip()


class Grade(NamedTuple):
    """One student's points for a whole assignment."""

    student: StudentRecord
    parts: list[MarkedPart]
    lateness: Lateness | None  # of the latest answer
    override: Override | None  # of the total

    @property
    def earned(self) -> float | None:
        points = [part.points for part in self.parts]
        return None if None in points else sum(filter(None, points), 0.0)

    @property
    def late_parts(self) -> list[tuple[MarkedPart, Lateness, float]]:
        """Each part that loses points for being late, with its lateness and the points lost."""
        timed = ((marked, marked.lateness or self.lateness) for marked in self.parts)
        return [
            (marked, lateness, marked.points * lateness.share_lost)
            for marked, lateness in timed
            if lateness and lateness.share_lost and marked.points
        ]

    @property
    def penalty(self) -> float:
        if self.override or self.earned is None:
            return 0.0
        return sum((lost for _, _, lost in self.late_parts), 0.0)

    @property
    def score(self) -> float | None:
        if self.override:
            return self.override.points
        return None if self.earned is None else self.earned - self.penalty

    @property
    def status(self) -> Status:
        reasons = {reason for part in self.parts for reason in part.reasons}
        if self.score is None:
            return "grader_error"
        if self.student.unreadable:
            return "unreadable"
        if not self.student.keys:
            return "missing"
        if "crash" in reasons:
            return "crashed"
        return "stopped" if reasons & _LIMITS.keys() else "graded"

    @property
    def is_for_upload(self) -> bool:
        """Work that was not there, or could not be read, is for the instructor to decide on."""
        is_decided = self.override or any(part.override for part in self.parts)
        return self.score is not None and (
            bool(is_decided) or self.status not in ("missing", "unreadable")
        )

    @property
    def comment(self) -> str:
        remarks = [marked.comment for marked in self.parts]
        if self.penalty:
            shares = {m.part.exercise.name: f"{at.share_lost:.0%}" for m, at, _ in self.late_parts}
            earning = sum(bool(marked.points) for marked in self.parts)
            if len(shares) == earning and len(set(shares.values())) == 1:
                cost = min(shares.values())
            else:
                cost = ", ".join(tr("{share} of {name}", share=shares[n], name=n) for n in shares)
            remarks.append(tr("Late penalty: {cost}.", cost=cost))
        if self.override:
            points, why = rounded(self.override.points), self.override.reason
            remarks.append(tr("Total set to {points}: {why}", points=points, why=why))
        return " ".join(remarks)


def mark(
    record: StudentRecord,
    assignment: Assignment,
    result_of: Callable[[str], Result],
    faults: Mapping[str, str],
    overrides: Mapping[tuple[str, str], Override],
) -> Grade:
    """`overrides` are by student id and exercise id, which is "" for the total."""
    parts, deadline = [], assignment.deadline
    for part in assignment.parts:
        id = part.exercise.id
        key = record.keys.get(id, "")
        result = result_of(key) if key and key not in faults else None
        override = overrides.get((record.id, id))
        timed = deadline.lateness(record, id) if deadline and key else None
        filename = record.filenames.get(id)
        parts.append(MarkedPart(part, filename, result, faults.get(key), override, timed))
    # A stub that came along with a late upload is not late work.
    of_work = [one.lateness for one in parts if one.lateness and one.status != "not_started"]
    lateness = max(of_work, key=lambda one: (one.days, one.submitted), default=None)
    if deadline and not lateness:
        lateness = deadline.lateness(record)
    return Grade(record, parts, lateness, overrides.get((record.id, "")))


def remarks(grade: Grade, assignment: Assignment) -> tuple[list[str], list[str]]:
    """What needs a human look, and what is only for the record."""
    record, concerns = grade.student, list(_concerns(grade, assignment))
    # A stray file, or a choice among several, matters where an answer may have been overlooked.
    lacks_one = any(marked.status in ("missing", "not_started") for marked in grade.parts)
    if lacks_one or record.has_unread_files:
        return concerns + record.notes_on_files, []
    return concerns, record.notes_on_files


def _concerns(grade: Grade, assignment: Assignment) -> Iterator[str]:
    if not grade.override:
        yield from filter(None, map(_concern_with, grade.parts))
    if grade.override and grade.override.points > assignment.points:
        yield tr("The override gives more than full points.")
    unset = grade._replace(override=None).score
    if grade.override and unset and unset - grade.override.points > _LEAST_SHOWN:
        yield tr(
            "The override lowers the total: without it, the work earns {points}.",
            points=rounded(unset),
        )
    yield from grade.student.flags
    arrivals = grade.student.arrivals.values()
    is_late = any(a.marked_late for a in arrivals) if arrivals else grade.student.marked_late
    if is_late and not grade.lateness:
        yield tr("Canvas marks this as late but gives no time, so no penalty was taken.")


def _concern_with(marked: MarkedPart) -> str | None:
    name = marked.part.exercise.name
    if marked.override:
        if marked.override.points > marked.part.points:
            return tr("{name} is given more than its full points by an override.", name=name)
        earned = marked._replace(override=None).points or 0.0
        if earned - marked.override.points > _LEAST_SHOWN:
            return tr(
                "{name} is lowered by an override: without it, the work earns {points}.",
                name=name,
                points=rounded(earned),
            )
        return None
    if marked.fault:
        return tr(
            "{name} has no score, through no fault of the student's. {fault}",
            name=name,
            fault=marked.fault,
        )
    if "rule" in marked.reasons:
        return tr("{name} is not allowed. {why}", name=name, why=marked.failures[0].explanation)
    if modules := marked.missing_modules:
        return tr(
            "{name} imports {modules}, which is neither installed nor handed in.",
            name=name,
            modules=", ".join(modules),
        )
    if denied := next((f for f in marked.failures if f.exception == "PermissionError"), None):
        error = str(dict(denied.exhibits)[ERROR])[:200]
        return tr("{name} tried something that it may not do: {error}", name=name, error=error)
    if "crash" in marked.reasons:
        return tr("{name} crashed.", name=name)
    if reached := sorted(_LIMITS[reason] for reason in marked.reasons & _LIMITS.keys()):
        limits = tr(" and ").join(reached)
        return tr("{name} was stopped at the limit on {limits}.", name=name, limits=limits)
    if marked.result and marked.status == "failed" and not marked.result.lead_test:
        return tr("{name} did not load, so a small slip may have cost every point.", name=name)
    return None
