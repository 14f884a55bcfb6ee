"""What is kept of a run's grades, so that the next run can say why they changed."""

from zlib import crc32

from msgspec import Struct, msgpack

from grader.services.classroom.earlier_results import EarlierMark
from grader.services.classroom.marking import Comment, Grade, Override
from grader.services.classroom.run import GradingRun
from grader.services.classroom.sheets.numbers import exported

# In place of a checksum, which is never negative.
UNKNOWN_WORK, _OTHER_WORK = -1, -2


class PartState(Struct):
    """One student's points for one exercise, and all that they followed from."""

    points: float | None
    score: float | None  # of the verdict
    work: int | None  # a checksum of the answer
    marks: int
    lost: float | None  # the share that lateness cost
    is_set: bool  # by a mark, so the verdict does not count


class GradeState(Struct):
    """One student's grade."""

    name: str
    score: float | None  # None unless it was for upload
    parts: dict[str, PartState]  # by exercise id
    marks: int  # on the total
    penalty: float


class ClassState(Struct):
    """The grades of a run, and what they all followed from."""

    seed: int
    points: dict[str, float]  # by exercise id
    suites: dict[str, str] = {}
    limits: str | None = None
    grades: dict[str, GradeState] = {}  # by student id
    number: int = 0  # of the latest grades in the history


def state_of(grade: Grade, run: GradingRun) -> GradeState:
    work = run.work.get(grade.student.id, {})
    parts = {}
    for marked in grade.parts:
        id, lateness = marked.part.exercise.id, marked.lateness or grade.lateness
        parts[id] = PartState(
            exported(marked.points),
            marked.result.score if marked.result else None,
            work.get(id),
            _checksum(marked.override, marked.comments),
            lateness.share_lost if lateness else 0.0,
            bool(marked.override),
        )
    score = exported(grade.score) if grade.is_for_upload else None
    marks = _checksum(grade.override, grade.comments)
    return GradeState(grade.student.name, score, parts, marks, exported(grade.penalty) or 0.0)


def recovered_state(run: GradingRun) -> ClassState | None:
    """From results.json, where an earlier release kept no state, or the store is lost."""
    if (results := run.earlier.results) is None:
        return None
    state = ClassState(results.seed, {e.id: e.points or 0.0 for e in results.exercises})
    for student in results.students:
        id, parts = student.student_id, {}
        for part in student.exercises:
            work = run.work.get(id, {}).get(part.id) if part.file else None
            if part.file and not (is_same := run.is_unchanged.get((id, part.id))):
                work = UNKNOWN_WORK if is_same is None and work is not None else _OTHER_WORK
            score, marks = part.score if part.file else None, _recovered_checksum(part)
            parts[part.id] = PartState(part.points, score, work, marks, None, bool(part.override))
        is_decided = student.override or any(part.override for part in student.exercises)
        has_grade = student.is_for_upload
        if has_grade is None:
            has_grade = bool(is_decided) or student.status not in ("missing", "unreadable")
        score, marks = student.score if has_grade else None, _recovered_checksum(student)
        state.grades[id] = GradeState(student.name, score, parts, marks, student.late_penalty)
    return state


def _recovered_checksum(marked: EarlierMark) -> int:
    given = marked.override
    override = Override(given.points, "", earned=given.rubric) if given else None
    return _checksum(override, tuple(Comment("", one.points) for one in marked.comments))


def _checksum(override: Override | None, comments: tuple[Comment, ...]) -> int:
    """Of what the marks do to the points. It is 0 if they do nothing."""
    adjustments = [comment.points for comment in comments if comment.points]
    if not (override or adjustments):
        return 0
    setting = override and (override.points if override.earned is None else sorted(override.earned))
    return crc32(msgpack.encode([setting, adjustments]))
