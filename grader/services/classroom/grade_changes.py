"""Works out why a grade differs from that of the run before."""

from typing import Literal, NamedTuple

from msgspec import Struct

from grader.model.message import tr
from grader.services.classroom.grade_states import UNKNOWN_WORK, ClassState, GradeState, PartState
from grader.services.classroom.sheets import rounded

ChangeCause = Literal[
    "work", "suite", "points", "mark", "lateness", "seed", "limits", "grader", "class"
]
CAUSES: dict[ChangeCause, str] = {
    "work": tr("new work"),
    "suite": tr("a changed suite"),
    "points": tr("changed points"),
    "mark": tr("a mark"),
    "lateness": tr("lateness"),
    "seed": tr("another seed"),
    "limits": tr("changed limits or dialect"),
    "grader": tr("a new verdict from dsdrill or its packages"),
    "class": tr("a change in the class"),
}


class GradeChange(Struct):
    """One student's grade before and after a run. None is no grade to upload."""

    run: int
    time: str
    id: str
    name: str
    before: float | None
    after: float | None
    causes: list[ChangeCause]
    why: str


class GradeDifference(NamedTuple):
    """One thing that differs between two grades, in words and by its causes."""

    causes: list[ChangeCause]
    text: str


def shown(points: float | None) -> str:
    return tr("no grade") if points is None else rounded(points)


def differences(last: ClassState, now: ClassState, student_id: str) -> list[GradeDifference]:
    """There are some if the total has changed, or the points of any exercise."""
    before, after = last.grades.get(student_id), now.grades.get(student_id)
    if not (before and after) and all(one.score is None for one in (before, after) if one):
        return []  # someone with no grade has joined the class, or left it
    if before is None:
        return [GradeDifference(["class"], tr("new in the submissions or on the roster"))]
    if after is None:
        return [GradeDifference(["class"], tr("no longer in the submissions or on the roster"))]
    found = []
    is_same = before.score == after.score
    for id in dict.fromkeys([*after.parts, *before.parts]):
        old, new, name = before.parts.get(id), after.parts.get(id), id.partition("/")[2]
        if old and new and old.points != new.points:
            causes = _causes(last, now, id, old, new)
            text = tr(
                "{name} from {before} to {after}: {causes}",
                name=name,
                before=shown(old.points),
                after=shown(new.points),
                causes=", ".join(CAUSES[cause] for cause in causes),
            )
            found.append(GradeDifference(causes, text))
        elif not (is_same or (old and new)):
            text = tr("{name} was added") if new else tr("{name} was removed")
            found.append(GradeDifference(["points"], text.format(name=name)))
    return found if is_same else found + _in_total(before, after, is_explained=bool(found))


def _in_total(before: GradeState, after: GradeState, is_explained: bool) -> list[GradeDifference]:
    found = []
    pairs = [(before.parts[id], new) for id, new in after.parts.items() if id in before.parts]
    is_marked = before.marks != after.marks
    if before.penalty != after.penalty and None not in (before.score, after.score):
        # A penalty is a share of the points, and so it also moves with them.
        is_retimed = any(new.points and old.lost not in (None, new.lost) for old, new in pairs)
        is_cause = is_retimed or not (is_explained or is_marked)
        text = tr(
            "the late penalty from {before} to {after}",
            before=shown(before.penalty),
            after=shown(after.penalty),
        )
        found.append(GradeDifference(["lateness"] if is_cause else [], text))
    if is_marked:
        found.append(GradeDifference(["mark"], tr("a mark on the total")))
    if not (found or is_explained):  # the same points have become a grade, or are one no longer
        cause: ChangeCause = "mark" if any(a.marks != b.marks for a, b in pairs) else "work"
        found.append(GradeDifference([cause], CAUSES[cause]))
    return found


def _causes(
    last: ClassState, now: ClassState, id: str, old: PartState, new: PartState
) -> list[ChangeCause]:
    """All that changed and could have moved these points. Two at once are not told apart."""
    is_regraded = old.score != new.score and not new.is_set
    is_run_again = is_regraded and None not in (old.work, new.work)
    changed: dict[ChangeCause, bool] = {
        "work": old.work not in (new.work, UNKNOWN_WORK) and not (old.is_set and new.is_set),
        "suite": is_run_again and last.suites.get(id) not in (None, now.suites.get(id)),
        "seed": is_run_again and last.seed != now.seed,
        "limits": is_run_again and last.limits not in (None, now.limits),
        "points": last.points.get(id) != now.points[id],
        "mark": old.marks != new.marks,
    }
    if causes := [cause for cause, has_changed in changed.items() if has_changed]:
        return causes
    if not is_regraded:  # the rubric has changed, or a new file may hide an answer
        return ["points" if new.is_set else "work"]
    # Earlier releases kept no record of their suites.
    return ["grader"] if last.suites else ["suite", "grader"]
