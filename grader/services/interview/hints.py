"""Hints and solutions, which an interview under way prices and locks."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from grader.bank import Exercise
from grader.bank.open_questions import OpenQuestion
from grader.model.errors import DsdrillError, StoreError
from grader.model.message import tr
from grader.services.interview.records import Scorecard
from grader.services.interview.session import Interview
from grader.services.practice.progress import Progress
from grader.services.practice.workspace import Workspace


class Hints(NamedTuple):
    """The hints that a learner has had, and whether an interview charges for them."""

    taken: tuple[str, ...]
    are_charged: bool


def asking_about(exercise: Exercise, workspace: Workspace | None) -> Interview | None:
    """The interview that has this question open."""
    with suppress(StoreError):  # the `mock` commands report it, and practice goes on
        interview = Interview.unfinished(workspace) if workspace else None
        if interview and exercise.id in interview.paths and interview.observe():
            return interview
    return None


def next_hint(exercise: Exercise, workspace: Workspace | None) -> Hints:
    if not exercise.entry.hints:
        raise DsdrillError(tr("{id} comes with no hints.", id=exercise.id))
    if interview := asking_about(exercise, workspace):
        return Hints(exercise.original.hints[: interview.take_hint(exercise)], True)
    return Hints(exercise.hints[: Progress(workspace).record(exercise.id, "hint")], False)


def require_unlocked(exercise: Exercise, workspace: Workspace | None) -> None:
    if workspace and workspace.is_bundle:
        raise DsdrillError(tr("An assignment comes with no solutions."))
    if asking_about(exercise, workspace):
        raise DsdrillError(
            tr(
                "The solution to {name} is locked while your interview runs. "
                "`dsdrill mock finish` ends it, and the scorecard shows the reference.",
                name=exercise.name,
            )
        )


def without_locked(
    questions: Iterable[OpenQuestion], workspace: Workspace | None
) -> list[OpenQuestion]:
    """A follow-up's answer may give away the exercise that an interview is asking."""
    interview = workspace and Interview.unfinished(workspace)
    if not (interview and interview.observe()):
        return list(questions)
    asked = {*interview.paths, *(one.id for one in interview.terms.open_questions)}
    return [one for one in questions if asked.isdisjoint([one.id, one.exercise])]


def require_any_unlocked(
    questions: Iterable[OpenQuestion], workspace: Workspace | None
) -> list[OpenQuestion]:
    """Those that are not locked, of which there must be one."""
    if not (free := without_locked(questions, workspace)):
        raise DsdrillError(tr("This question is locked while your interview runs."))
    return free


def require_unlocked_scorecard(card: Scorecard, workspace: Workspace) -> None:
    """It shows the references and the right answers."""
    interview = Interview.unfinished(workspace)
    if interview and interview.observe():
        asked = {*interview.paths, *(concept.id for concept in interview.terms.concepts)}
        if asked & {*card.terms.files, *(concept.id for concept in card.terms.concepts)}:
            why = tr("This scorecard is locked while your interview asks one of its questions.")
            raise DsdrillError(why)


def open_solution(exercise: Exercise, workspace: Workspace | None) -> None:
    require_unlocked(exercise, workspace)
    Progress(workspace).record(exercise.id, "solution")
