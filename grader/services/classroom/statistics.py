"""The class as a whole, added up one student at a time."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple, get_args

from grader.model.message import tr
from grader.services.classroom.assignment import AssignedExercise, Assignment
from grader.services.classroom.concerns import Concern, ConcernKind, is_late_with_no_time, remarks
from grader.services.classroom.failure_groups import FailureGroup, group_id
from grader.services.classroom.marking import Grade, MarkedPart

_BINS = 10


class StudentSummary(NamedTuple):
    """What the class report keeps of one grade."""

    id: str
    name: str
    status: str
    score: float | None
    points: list[float | None]
    team: str | None
    days_late: int | None
    penalty: float
    concerns: list[Concern]
    on_files: list[str]  # how they were read, where that needs no look
    outcomes: list[str]  # the status of each part
    groups: list[str | None]  # the id of each part's failure group
    is_for_upload: bool
    section: str = ""
    is_late: bool = False  # even if nobody knows by how much


@dataclass
class ExerciseStatistics:
    """How the students did on one exercise."""

    part: AssignedExercise
    outcomes: Counter[str] = field(default_factory=Counter)  # by status
    scores: float = 0.0
    tests_passed: Counter[str] = field(default_factory=Counter)
    visible: set[str] = field(default_factory=set)  # the names of tests
    groups: dict[str, FailureGroup] = field(default_factory=dict)  # by id

    @property
    def attempted(self) -> int:
        return self.outcomes["passed"] + self.outcomes["failed"]

    def add(self, student_id: str, marked: MarkedPart) -> str | None:
        """Gives the id of the answer's failure group."""
        self.outcomes[marked.status] += 1
        result = marked.result
        if result is None or result.status == "not_started":
            return None
        self.scores += result.score
        for test in result.tests:
            self.tests_passed[test.name] += test.failure is None
        self.visible.update(test.name for test in result.tests if test.is_visible)
        if id := group_id(result):
            if id not in self.groups:
                self.groups[id] = FailureGroup.like(self.part, id, result)
            self.groups[id].add(student_id, result, marked.points or 0.0, bool(marked.remarks))
        return id


class ClassStatistics:
    """The totals of a class, and a summary of each student's grade."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self.parts = [ExerciseStatistics(part) for part in assignment.parts]
        self.rows: list[StudentSummary] = []
        self.statuses: Counter[str] = Counter()
        self._missing_modules: Counter[str] = Counter()  # how many students import each
        self.shares: list[float] = []  # of full points, for those who have a grade to upload

    def add(self, grade: Grade, copied: Collection[str] = ()) -> StudentSummary:
        """`copied` has the ids of the exercises whose answers are like the reference."""
        record, status, score = grade.student, grade.status, grade.score
        concerns, on_files = remarks(grade, self._assignment, copied)
        parts = zip(self.parts, grade.parts, strict=True)
        row = StudentSummary(
            record.id,
            record.name,
            status,
            score,
            [marked.points for marked in grade.parts],
            record.team,
            grade.lateness.days if grade.lateness else None,
            grade.penalty,
            concerns,
            on_files,
            [marked.status for marked in grade.parts],
            [stats.add(record.id, marked) for stats, marked in parts],
            grade.is_for_upload,
            record.section,
            bool(grade.lateness and grade.lateness.days) or is_late_with_no_time(grade),
        )
        self.rows.append(row)
        self.statuses[status] += 1
        self._missing_modules.update({name for one in grade.parts for name in one.missing_modules})
        if score is not None and grade.is_for_upload:
            self.shares.append(score / self._assignment.points)
        return row

    @property
    def averages(self) -> tuple[float, float] | None:
        """The median and the mean of the shares."""
        shares = self.shares
        return (median(shares), sum(shares) / len(shares)) if shares else None

    @property
    def distribution(self) -> list[int]:
        bins = Counter(min(int(round(share * _BINS, 9)), _BINS - 1) for share in self.shares)
        return [bins[at] for at in range(_BINS)]

    @property
    def groups(self) -> list[FailureGroup]:
        """The largest first."""
        found = (group for stats in self.parts for group in stats.groups.values())
        return sorted(found, key=lambda group: (-len(group.students), group.points))

    @property
    def to_look_at(self) -> int:
        """How many students need more than the marking that everyone needs."""
        return sum(any(one.kind != "unmarked" for one in row.concerns) for row in self.rows)

    @property
    def concerns(self) -> dict[ConcernKind, dict[Concern, list[str]]]:
        """The ids of the students that each concern is about, the most urgent kind first."""
        found: dict[ConcernKind, dict[Concern, list[str]]] = {k: {} for k in get_args(ConcernKind)}
        for row in self.rows:
            for concern in dict.fromkeys(row.concerns):
                found[concern.kind].setdefault(concern, []).append(row.id)
        return {kind: concerns for kind, concerns in found.items() if concerns}

    def doubts(self) -> list[str]:
        """A test that all fail may be unfair, and a score past full points may be a typing slip."""
        most = self._assignment.points + 1e-9
        doubts = []
        if ids := ", ".join(row.id for row in self.rows if (row.score or 0) > most):
            doubts.append(tr("An override gives more than full points to {ids}.", ids=ids))
        doubts += [
            tr(
                "{name} is not installed, which fails the work of {count} of the students. If "
                "they may use it, install it and grade again.",
                name=name,
                count=count,
            )
            for name, count in sorted(self._missing_modules.items())
        ]
        return doubts + [
            tr('Nobody passes "{test}" in {name}.', test=test, name=stats.part.exercise.name)
            for stats in self.parts
            for test, passes in stats.tests_passed.items()
            if not passes and stats.attempted >= 5
        ]
