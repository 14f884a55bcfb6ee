"""What the reports of a class are drawn from. Every decision has been made by now."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from grader.model.results import Failure
from grader.services.classroom.assignment import AssignedExercise, Assignment
from grader.services.classroom.batches import RunSettings
from grader.services.classroom.grade_changes import GradeChange
from grader.services.classroom.listings import Listing
from grader.services.classroom.marking import Grade
from grader.services.classroom.marking_pages import MarkingPage, QuestionProgress
from grader.services.classroom.similarity import Match
from grader.services.classroom.statistics import ClassStatistics, StudentSummary


class SimilarPair(NamedTuple):
    """Two similar answers, with the matching lines of each marked."""

    part: AssignedExercise
    match: Match
    sides: list[Listing]  # empty past the first pairs


class GroupExample(NamedTuple):
    """One member's failure and code, to show what a group has in common."""

    student_id: str
    failure: Failure
    code: Listing | None


class ClassReport(NamedTuple):
    """A whole run. It fills up as the students' results are drawn."""

    assignment: Assignment
    settings: RunSettings
    pairs: list[SimilarPair]
    stats: ClassStatistics
    notes: list[str]
    pages: dict[str, str]  # the one with the most detail, by student id
    examples: dict[tuple[str, str], GroupExample]  # by the ids of the exercise and the group
    marking: Sequence[QuestionProgress] = ()
    changes: Sequence[GradeChange] | None = None  # None in a folder's first run


class StudentResult(NamedTuple):
    """One student's full grade, and the paths of their pages."""

    grade: Grade
    summary: StudentSummary
    feedback: str
    details: str | None  # the instructor's page, if any test failed


class FeedbackPage(NamedTuple):
    """One student's grade, with only what the reader of this page may see."""

    assignment: Assignment
    grade: Grade
    code: list[Listing | None]  # for each of the grade's parts
    is_for_instructor: bool = False
    hides_cases: bool = False


class ClassRenderer(Protocol):
    """Turns these views into the bytes of the files."""

    def results_json(
        self, report: ClassReport, students: Iterable[StudentResult]
    ) -> Iterable[bytes]: ...

    def grades_csv(self, report: ClassReport) -> bytes: ...

    def class_page(self, report: ClassReport) -> bytes: ...

    def changes_csv(self, changes: Iterable[GradeChange]) -> bytes: ...

    def marking_page(self, page: MarkingPage) -> bytes: ...

    def feedback_page(self, page: FeedbackPage) -> bytes: ...
