"""The rules for starting an interview, going back to it and naming its questions."""

import random
from pathlib import Path

from grader.bank import Bank, Exercise
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.interview import planning, recorder, share_code
from grader.services.interview.scoring import seen_exercises
from grader.services.interview.session import Interview
from grader.services.practice.workspace import Workspace


def require_practice_workspace(workspace: Workspace) -> None:
    if workspace.is_bundle:
        why = tr("This is an assignment. `dsdrill init DIR` makes a place to practise.")
        raise DsdrillError(why)


def new_plan(
    bank: Bank,
    workspace: Workspace | None,
    track: str,
    level: str,
    minutes: float,
    seed: int | None,
) -> planning.Plan:
    """It prefers exercises that the learner has not seen."""
    seen = seen_exercises(bank, workspace) if workspace else ()
    seed = random.randrange(planning.SEEDS) if seed is None else seed
    return planning.make_plan(bank, track, level, minutes, seed, seen)


def begin(workspace: Workspace, plan: planning.Plan, bank: Path | None) -> Interview:
    """`bank` is given if it is not the workspace's own."""
    interview = Interview.start(workspace, plan, share_code.encode(plan), bank=bank)
    recorder.ensure_running(interview)
    return interview


def under_way(workspace: Workspace) -> Interview:
    """The unfinished interview. Its recorder is started again, if it has died."""
    interview = Interview.unfinished(workspace)
    if interview is None:
        raise DsdrillError(tr("No interview is under way. `dsdrill mock start` begins one."))
    if interview.observe():
        recorder.ensure_running(interview)
    return interview


def find_question(interview: Interview, bank: Bank, name: str | None) -> Exercise:
    """By its number, name or path, or else the one that was saved last."""
    exercises = interview.exercises(bank)
    if name is None:
        saved = [moment.question for moment in interview.timeline() if moment.kind == "save"]
        return bank.find(saved[-1]) if saved else exercises[0]
    for number, exercise in enumerate(exercises, 1):
        if name == str(number) or Path(name).stem.casefold() == exercise.name:
            if (other := exercise.for_file(Path(name).name)) and other is not other.original:
                why = tr("An interview takes only the query. Write your answer in {path}.")
                path = interview.paths[exercise.id].relative_to(interview.workspace.root)
                raise DsdrillError(why.format(path=path))
            return exercise
    listed = ", ".join(f"{number} {one.name}" for number, one in enumerate(exercises, 1))
    why = tr("{name} is not a coding question of this interview. They are: {listed}.")
    raise DsdrillError(why.format(name=name, listed=listed))
