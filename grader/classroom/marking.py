"""Turns one student's verdicts into a grade, and says what in it needs a human look."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from grader.classroom.assignment import Assignment, Part
from grader.classroom.deadline import Lateness
from grader.classroom.enrolment import Entrant
from grader.classroom.sheets import Override, rounded
from grader.results import Result

Status = Literal["graded", "missing", "unreadable", "crashed", "stopped", "grader_error"]
_LIMITS = {"timeout": "time", "memory": "memory", "output": "output", "too_large": "size"}


class MarkedPart(NamedTuple):
    part: Part
    filename: str | None
    result: Result | None
    fault: str | None
    override: Override | None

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
        tests = self.result.tests if self.result and not self.override else []
        return {test.failure.reason for test in tests if test.failure}


class Grade(NamedTuple):
    entrant: Entrant
    parts: list[MarkedPart]
    lateness: Lateness | None
    override: Override | None  # of the total

    @property
    def earned(self) -> float | None:
        points = [part.points for part in self.parts]
        return None if None in points else sum(filter(None, points), 0.0)

    @property
    def penalty(self) -> float:
        if self.lateness is None or self.override:
            return 0.0
        return (self.earned or 0.0) * self.lateness.share_lost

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
        if self.entrant.unreadable:
            return "unreadable"
        if not self.entrant.keys:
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
        remarks = []
        for marked in self.parts:
            points = f"{rounded(marked.points or 0)}/{rounded(marked.part.points)}"
            why = marked.override.reason if marked.override else None
            why = why or (marked.result.diagnosis if marked.result else "No file was found.")
            remarks.append(f"{marked.part.exercise.name}: {points}. {why or ''}".strip())
        if self.penalty:
            remarks.append(f"Late penalty: {rounded(self.penalty)}.")
        return " ".join([*remarks, *([self.override.reason] if self.override else [])])


def mark(
    entrant: Entrant,
    assignment: Assignment,
    result_of: Callable[[str], Result],
    faults: Mapping[str, str],
    overrides: Mapping[tuple[str, str], Override],
) -> Grade:
    """`overrides` are by student id and exercise id, which is "" for the total."""
    parts = []
    for part in assignment.parts:
        id = part.exercise.id
        key = entrant.keys.get(id, "")
        result = result_of(key) if key and key not in faults else None
        override = overrides.get((entrant.id, id))
        parts.append(MarkedPart(part, entrant.filenames.get(id), result, faults.get(key), override))
    deadline = assignment.deadline
    lateness = deadline.lateness(entrant.ids, entrant.submitted) if deadline else None
    return Grade(entrant, parts, lateness, overrides.get((entrant.id, "")))


def concerns(grade: Grade, assignment: Assignment) -> Iterator[str]:
    entrant = grade.entrant
    for marked in grade.parts:
        name, reasons = marked.part.exercise.name, marked.reasons
        if marked.fault and not marked.override:
            yield f"{name} has no score, through no fault of the student's. {marked.fault}"
        elif "rule" in reasons:
            yield f"{name} broke one of the exercise's rules, and scores 0."
        elif "crash" in reasons:
            yield f"{name} crashed."
        elif passed := sorted(_LIMITS[reason] for reason in reasons & _LIMITS.keys()):
            yield f"{name} passed the {' and '.join(passed)} limit."
        elif (
            reasons and marked.status == "failed" and marked.result and not marked.result.lead_test
        ):
            yield f"{name} did not load, so a small slip may have cost every point."
        if marked.override and marked.override.points > marked.part.points:
            yield f"The override gives {name} more than its full points."
    if grade.override and grade.override.points > assignment.points:
        yield "The override gives more than full points."
    yield from entrant.notes
    if entrant.unmatched:
        yield f"Matched to no exercise: {', '.join(entrant.unmatched)}."
    if entrant.marked_late and not grade.lateness:
        yield "Canvas marks this as late but gives no time, so no penalty was taken."
