"""What a learner is studying for. Only this is stored: the days are worked out anew each time."""

from contextlib import suppress
from datetime import date

import msgspec

from grader.model.errors import DsdrillError, StoreError
from grader.model.message import tr
from grader.services.practice.workspace import Workspace, replace_file
from grader.services.study.syllabus import SYLLABUSES

FORMAT = 1
USUAL_MINUTES, FEWEST_MINUTES, MOST_MINUTES = 60, 15, 600
MOST_DAYS = 366
_FILE = "plan.json"


class StudyGoal(msgspec.Struct, frozen=True):
    """A role, the day of the interview, and the minutes of study a day."""

    track: str
    until: date
    minutes: int
    started: date
    format: int = FORMAT


def changed_goal(
    old: StudyGoal | None, track: str | None, until: date | None, minutes: int | None, today: date
) -> StudyGoal:
    """What is not given stays as it was."""
    old = old or StudyGoal("", today, USUAL_MINUTES, today)
    track, until = track or old.track, until or old.until
    minutes = old.minutes if minutes is None else minutes
    if track not in SYLLABUSES:
        raise DsdrillError(tr("The tracks are {names}.", names=", ".join(SYLLABUSES)))
    if not 0 <= (until - today).days <= MOST_DAYS:
        why = tr("The interview must be between today, {today}, and a year from now.", today=today)
        raise DsdrillError(why)
    if not FEWEST_MINUTES <= minutes <= MOST_MINUTES:
        why = tr("A day needs from {least} to {most} minutes.")
        raise DsdrillError(why.format(least=FEWEST_MINUTES, most=MOST_MINUTES))
    return StudyGoal(track, until, minutes, today if old.until < today else old.started)


def keep_goal(goal: StudyGoal, workspace: Workspace) -> None:
    replace_file(workspace.state / _FILE, msgspec.json.encode(goal))


def drop_goal(workspace: Workspace) -> None:
    (workspace.state / _FILE).unlink(missing_ok=True)


def stored_goal(workspace: Workspace) -> StudyGoal | None:
    path = workspace.state / _FILE
    if not path.is_file():
        return None
    try:
        goal = msgspec.json.decode(path.read_bytes(), type=StudyGoal)
    except msgspec.DecodeError:
        goal = None
    if goal is None or goal.format > FORMAT or goal.track not in SYLLABUSES:
        why = tr(
            "The study plan in {path} is damaged, or is from a newer dsdrill. "
            "`dsdrill plan --drop` removes it, and your progress stays."
        )
        raise StoreError(why.format(path=path))
    return goal


def planned_track(workspace: Workspace | None) -> str | None:
    """The role that is being studied for, until the day of its interview."""
    with suppress(StoreError):  # which `dsdrill plan` reports
        if workspace and (goal := stored_goal(workspace)) and goal.until >= date.today():
            return goal.track
    return None
