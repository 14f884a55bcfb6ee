"""Turns one student's verdicts into a grade."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from grader.model.message import tr
from grader.model.results import Failure, Result
from grader.services.classroom.assignment import AssignedExercise, Assignment
from grader.services.classroom.deadline import Lateness
from grader.services.classroom.sheets import Override, rounded
from grader.services.classroom.student_record import StudentRecord

Status = Literal["graded", "missing", "unreadable", "crashed", "stopped", "grader_error"]
NO_FILE = tr("No file was found.")
LIMITS = {
    "timeout": tr("time"),
    "memory": tr("memory"),
    "output": tr("output"),
    "too_large": tr("size"),
}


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
        return "stopped" if reasons & LIMITS.keys() else "graded"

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
