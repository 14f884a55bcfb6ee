"""Says what in a grade the instructor must decide on."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from grader.model.message import tr
from grader.model.results import ERROR, TRACEBACK, Drawing, Failure
from grader.services.classroom.assignment import Assignment
from grader.services.classroom.failure_groups import leading_failure
from grader.services.classroom.marking import LIMITS, Grade, MarkedPart
from grader.services.classroom.sheets import rounded

# In the order of the report: the most urgent first, and last what may be the whole class.
ConcernKind = Literal[
    "ungraded",
    "outdated",
    "unreadable",
    "missing",
    "copied",
    "rule",
    "did_not_run",
    "incomplete",
    "record",
    "override",
    "unmarked",
]
_LEAST_SHOWN = 0.005  # points
_ERROR_SHOWN = 300  # characters


class Concern(NamedTuple):
    """One reason to look at a student's grade, with the error if there was one."""

    kind: ConcernKind
    text: str
    error: str = ""

    def __str__(self) -> str:
        return f"{self.text} {self.error}".strip()


def remarks(
    grade: Grade, assignment: Assignment, copied: Collection[str] = ()
) -> tuple[list[Concern], list[str]]:
    """What needs a look, and what is only for the record.

    `copied` has the ids of the exercises whose answers are like the reference.
    """
    record, on_files = grade.student, grade.student.notes_on_files
    concerns = [] if grade.override else list(_with_work(grade, copied))
    concerns += [*_with_total(grade, assignment), *_with_record(grade)]
    open_parts = [] if grade.override else [one for one in grade.parts if not one.override]
    unanswered = [one for one in open_parts if one.status in ("missing", "not_started")]
    absent = ", ".join(one.part.exercise.name for one in unanswered if one.status == "missing")
    may_gain = any(one.status not in ("passed", "unmarked") for one in open_parts)
    if record.has_unread_files and (may_gain or (record.unreadable and not grade.is_for_upload)):
        return [Concern("unreadable", " ".join(on_files)), *concerns], []
    if grade.status == "missing":
        if grade.is_for_upload:
            return concerns, on_files
        return [Concern("missing", " ".join([tr("No work was found."), *on_files])), *concerns], []
    said = [tr("No answer was found for {names}.", names=absent)] if absent else []
    if unanswered and record.unmatched:  # a stray file may be the answer
        said, on_files = [*said, on_files[-1]], on_files[:-1]
    return concerns + [Concern("incomplete", " ".join(said))] * bool(said), on_files


def error_of(failure: Failure) -> str:
    """What went wrong and where, in a few lines. It may quote a hidden input."""
    exhibits = dict(failure.exhibits)
    what = str(exhibits.get(ERROR) or failure.explanation)
    if failure.missing_package and failure.exception == "NameError":  # the import was skipped
        what = str(failure.explanation)
    if len(what) > _ERROR_SHOWN:
        what = f"{what[:_ERROR_SHOWN]}…"
    frames = exhibits.get(TRACEBACK)
    lines = frames.lines if isinstance(frames, Drawing) else []
    innermost = max((at for at, line in enumerate(lines) if not line.startswith(" ")), default=0)
    return "\n".join([what, *lines[innermost:]])


def _with_work(grade: Grade, copied: Collection[str]) -> Iterator[Concern]:
    if names := ", ".join(one.part.exercise.name for one in grade.parts if one.is_unmarked):
        yield Concern("unmarked", tr("Left to mark: {names}.", names=names))
    for marked in grade.parts:
        exercise = marked.part.exercise
        if concern := _with_points(marked):
            yield concern
        if not marked.override and (concern := _with_answer(marked)):
            yield concern
        if _may_be_overlooked(marked) and grade.student.unmatched:
            text = tr(
                "No answer to {name} was found, so a line for several students gave its points. "
                "It may be in {files}.",
                name=exercise.name,
                files=", ".join(grade.student.unmatched),
            )
            yield Concern("incomplete", text)
        if exercise.id in copied and not (marked.override and marked.override.is_by_name):
            yield Concern("copied", tr("{name} is like the reference.", name=exercise.name))


def _may_be_overlooked(marked: MarkedPart) -> bool:
    given = marked.override
    is_unread = marked.needs_marking and marked.is_unanswered
    return bool(is_unread and given and not given.is_by_name and given.points < marked.part.points)


def _with_total(grade: Grade, assignment: Assignment) -> Iterator[Concern]:
    if not grade.override:
        return
    if grade.override.points > assignment.points:
        yield Concern("override", tr("The override gives more than full points."))
    unset = grade._replace(override=None).score
    if unset and unset - grade.override.points > _LEAST_SHOWN:
        lowers = tr(
            "The override lowers the total: without it, the work earns {points}.",
            points=rounded(unset),
        )
        yield Concern("override", lowers)


def is_late_with_no_time(grade: Grade) -> bool:
    arrivals = grade.student.arrivals.values()
    is_late = any(a.marked_late for a in arrivals) if arrivals else grade.student.marked_late
    return is_late and not grade.lateness


def _with_record(grade: Grade) -> Iterator[Concern]:
    yield from (Concern("outdated", text) for text in grade.student.outdated_marks)
    yield from (Concern("record", flag) for flag in grade.student.flags)
    if is_late_with_no_time(grade):
        untimed = tr("Canvas marks this as late but gives no time, so no penalty was taken.")
        yield Concern("record", untimed)


def _with_points(marked: MarkedPart) -> Concern | None:
    name, points, override = marked.part.exercise.name, marked.points or 0.0, marked.override
    if points - marked.part.points > _LEAST_SHOWN:
        above = tr("{name} is given more than its full points by an override.", name=name)
        return Concern("override", above)
    if not override:
        return None
    if (override.for_everyone or 0.0) - override.points > _LEAST_SHOWN:
        below = tr(
            "{name} has a line of its own, which gives less than the {points} that everyone gets.",
            name=name,
            points=rounded(override.for_everyone or 0.0),
        )
        return Concern("override", below)
    earned = marked._replace(override=None).points or 0.0
    if earned - points > _LEAST_SHOWN:
        lowered = tr(
            "{name} is lowered by an override: without it, the work earns {points}.",
            name=name,
            points=rounded(earned),
        )
        return Concern("override", lowered)
    return None


def _with_answer(marked: MarkedPart) -> Concern | None:
    name, result, failures = marked.part.exercise.name, marked.result, marked.failures
    if marked.fault:
        text = tr("{name} has no score, through no fault of the student's.", name=name)
        return Concern("ungraded", text, marked.fault)
    if broken := next((f for f in failures if f.reason == "rule"), None):
        return Concern("rule", tr("{name} broke a rule.", name=name), error_of(broken))
    if lacking := next((f for f in failures if f.missing_package), None):
        text = tr(
            "{name} imports {modules}, which is neither installed nor handed in.",
            name=name,
            modules=", ".join(marked.missing_modules),
        )
        return Concern("did_not_run", text, error_of(lacking))
    if denied := next((f for f in failures if f.exception == "PermissionError"), None):
        text = tr("{name} tried something that it may not do.", name=name)
        return Concern("rule", text, error_of(denied))
    if crashed := next((f for f in failures if f.reason == "crash"), None):
        return Concern("did_not_run", tr("{name} crashed.", name=name), error_of(crashed))
    if stopped := [f for f in failures if f.reason in LIMITS]:
        limits = tr(" and ").join(sorted({LIMITS[f.reason] for f in stopped}))
        text = tr("{name} was stopped at the limit on {limits}.", name=name, limits=limits)
        return Concern("did_not_run", text, error_of(stopped[0]))
    is_whole_file = result and result.status == "failed" and not result.lead_test
    if result and is_whole_file and (failure := leading_failure(result)):
        text = tr("{name} did not load, so a small slip may have cost every point.", name=name)
        return Concern("did_not_run", text, error_of(failure))
    return None
