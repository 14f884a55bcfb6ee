"""Turns one student's verdicts into a grade."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from grader.bank import Exercise
from grader.model.message import tr
from grader.model.results import Failure, Result
from grader.services.classroom.assignment import AssignedExercise, Assignment
from grader.services.classroom.deadline import Lateness
from grader.services.classroom.sheets import rounded
from grader.services.classroom.student_record import StudentRecord
from grader.services.classroom.written_answer import AnswerBlock

Status = Literal[
    "graded", "missing", "unreadable", "crashed", "stopped", "unmarked", "grader_error"
]
NO_FILE = tr("No file was found.")
LIMITS = {
    "timeout": tr("time"),
    "memory": tr("memory"),
    "output": tr("output"),
    "too_large": tr("size"),
}


class Override(NamedTuple):
    """Points that were given by hand, in place of any that were earned."""

    points: float
    reason: str
    is_by_name: bool = True  # to this student or team, and not to a group or to everyone
    earned: frozenset[str] | None = None  # the ids of the rubric's items, if it is by those
    for_everyone: float | None = None  # what a line for everyone gives


class Comment(NamedTuple):
    """What the instructor says to a student, with any points that it adds or takes away."""

    text: str
    points: float = 0.0

    @property
    def signed(self) -> str:
        return f"{'+' if self.points > 0 else '−'}{rounded(abs(self.points))}"

    def __str__(self) -> str:
        return f"{self.text} ({self.signed})".strip() if self.points else self.text


class RubricResult(NamedTuple):
    """One item of a rubric, as it was marked for one student."""

    id: str
    text: str
    points: float
    is_earned: bool


class MarkedPart(NamedTuple):
    """One student's verdict and points for one exercise."""

    part: AssignedExercise
    filename: str | None = None
    result: Result | None = None
    fault: str | None = None
    override: Override | None = None
    lateness: Lateness | None = None  # of this answer; if None, that of the whole grade holds
    comments: tuple[Comment, ...] = ()
    needs_marking: bool = False  # by hand, since there is an answer or there may be one
    written: Sequence[AnswerBlock] = ()

    @property
    def points(self) -> float | None:
        """None where the grader could not tell, or a mark is yet to be given."""
        if self.override:
            return _adjusted(self.override.points, self.comments)
        if self.fault or self.needs_marking:
            return None
        return _adjusted(self.part.points * self.result.score if self.result else 0, self.comments)

    @property
    def is_unmarked(self) -> bool:
        return self.needs_marking and not self.override

    @property
    def is_unanswered(self) -> bool:
        return self.filename is None or self.status == "not_started"

    @property
    def status(self) -> str:
        if self.needs_marking:
            return "marked" if self.override else "unmarked"
        return self.result.status if self.result else "grader_error" if self.fault else "missing"

    @property
    def rubric(self) -> list[RubricResult]:
        """Empty unless the mark is by the rubric."""
        if not self.override or (earned := self.override.earned) is None:
            return []
        worth, items = self.part.rubric_points, self.part.exercise.entry.rubric
        return [RubricResult(one.id, one.text, worth[one.id], one.id in earned) for one in items]

    @property
    def remarks(self) -> str:
        """All that the instructor said of it, on one line."""
        missed = "; ".join(item.text for item in self.rubric if not item.is_earned)
        said = [missed and tr("Not earned: {items}.", items=missed.rstrip("."))]
        said += [self.override.reason if self.override else "", *map(str, self.comments)]
        return " ".join(" ".join(said).split())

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
        if self.is_unmarked:
            return tr("{name}: not marked.", name=name)
        if self.points is None:
            return tr("{name}: the grader could not grade this.", name=name)
        why = self.remarks
        if not self.override:
            result = self.result
            verdict = NO_FILE if result is None else result.diagnosis or result.summary
            why = f"{verdict} {why}".strip()
        return f"{name}: {rounded(self.points)}/{rounded(self.part.points)}. {why}".strip()


class Grade(NamedTuple):
    """One student's points for a whole assignment."""

    student: StudentRecord
    parts: list[MarkedPart]
    lateness: Lateness | None  # of the latest answer
    override: Override | None = None  # of the total
    comments: tuple[Comment, ...] = ()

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
            return _adjusted(self.override.points, self.comments)
        return None if self.earned is None else _adjusted(self.earned - self.penalty, self.comments)

    @property
    def status(self) -> Status:
        reasons = {reason for part in self.parts for reason in part.reasons}
        if self.score is None and any(one.fault and not one.override for one in self.parts):
            return "grader_error"
        if self.student.unreadable:
            return "unreadable"
        if self.score is None:
            return "unmarked"
        if not self.student.keys:
            return "missing"
        if "crash" in reasons:
            return "crashed"
        return "stopped" if reasons & LIMITS.keys() else "graded"

    @property
    def is_for_upload(self) -> bool:
        """Work that was not there, or could not be read, is for the instructor to decide on."""
        # A mark by hand says nothing of the code that may lie in a file that could not be read.
        may_lack_code = self.student.unreadable and any(
            one.is_unanswered and not one.part.exercise.is_manual for one in self.parts
        )
        deciding = (p for p in self.parts if not (may_lack_code and p.part.exercise.is_manual))
        overrides = filter(None, (self.override, *(marked.override for marked in deciding)))
        is_decided = any(override.is_by_name for override in overrides)
        return self.score is not None and (
            is_decided or self.status not in ("missing", "unreadable")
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
        return " ".join([*remarks, *map(str, self.comments)])


def _adjusted(points: float, comments: Sequence[Comment]) -> float:
    return max(points + sum(comment.points for comment in comments), 0.0)


def mark_part(
    record: StudentRecord,
    part: AssignedExercise,
    result_of: Callable[[str], Result],
    faults: Mapping[str, str],
) -> MarkedPart:
    id = part.exercise.id
    key, filename = record.keys.get(id, ""), record.filenames.get(id)
    if part.exercise.is_manual:
        return MarkedPart(part, filename, needs_marking=record.needs_marking(id))
    result = result_of(key) if key and key not in faults else None
    return MarkedPart(part, filename, result, faults.get(key))


def mark(
    record: StudentRecord,
    assignment: Assignment,
    result_of: Callable[[str], Result],
    faults: Mapping[str, str],
    written: Callable[[str, Exercise], Sequence[AnswerBlock]] = lambda key, question: (),
) -> Grade:
    """Before the instructor's marks. The functions give what is stored under an answer's key."""
    parts, deadline = [], assignment.deadline
    for part in assignment.parts:
        id = part.exercise.id
        key = record.keys.get(id, "")
        timed = deadline.lateness(record, id) if deadline and key else None
        blocks = written(key, part.exercise) if key and part.exercise.is_manual else ()
        marked = mark_part(record, part, result_of, faults)
        parts.append(marked._replace(lateness=timed, written=blocks))
    # A stub that came along with a late upload is not late work.
    of_work = [one.lateness for one in parts if one.lateness and one.status != "not_started"]
    lateness = max(of_work, key=lambda one: (one.days, one.submitted), default=None)
    if deadline and not lateness:
        lateness = deadline.lateness(record)
    return Grade(record, parts, lateness)
