"""The class as a whole, added up one student at a time."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from grader.model.message import tr
from grader.services.classroom.assignment import AssignedExercise, Assignment
from grader.services.classroom.concerns import Concern, remarks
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


@dataclass
class ExerciseStatistics:
    """How the students who started one exercise did on it."""

    part: AssignedExercise
    attempted: int = 0
    passed: int = 0
    scores: float = 0.0
    tests_passed: Counter[str] = field(default_factory=Counter)
    mistakes: Counter[str] = field(default_factory=Counter)  # by id
    diagnoses: dict[str, str] = field(default_factory=dict)  # the sentence of each

    def add(self, marked: MarkedPart) -> None:
        result = marked.result
        if result is None or result.status == "not_started":
            return
        self.attempted += 1
        self.passed += result.status == "passed"
        self.scores += result.score
        for test in result.tests:
            self.tests_passed[test.name] += test.failure is None
        if result.mistake and result.diagnosis:
            self.mistakes[result.mistake] += 1
            self.diagnoses[result.mistake] = result.diagnosis


class ClassStatistics:
    """The totals of a class, and a summary of each student's grade."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self.parts = [ExerciseStatistics(part) for part in assignment.parts]
        self.rows: list[StudentSummary] = []
        self.statuses: Counter[str] = Counter()
        self._missing_modules: Counter[str] = Counter()  # how many students import each
        self.shares: list[float] = []  # of full points, for those who have a grade to upload

    def add(self, grade: Grade) -> StudentSummary:
        record, status, score = grade.student, grade.status, grade.score
        points = [marked.points for marked in grade.parts]
        late = grade.lateness.days if grade.lateness else None, grade.penalty
        said = remarks(grade, self._assignment)
        row = StudentSummary(
            record.id, record.name, status, score, points, record.team, *late, *said
        )
        self.rows.append(row)
        self.statuses[status] += 1
        self._missing_modules.update({name for one in grade.parts for name in one.missing_modules})
        if score is not None and grade.is_for_upload:
            self.shares.append(score / self._assignment.points)
        for stats, marked in zip(self.parts, grade.parts, strict=True):
            stats.add(marked)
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
    def mistakes(self) -> list[tuple[int, str, str]]:
        """How many students made each, in which exercise, and its diagnosis."""
        found = (
            (times, stats.part.exercise.name, stats.diagnoses[id])
            for stats in self.parts
            for id, times in stats.mistakes.items()
        )
        return sorted(found, key=lambda mistake: (-mistake[0], mistake))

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
