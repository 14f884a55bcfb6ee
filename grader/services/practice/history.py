"""What a learner has had and done so far in one exercise."""

from typing import NamedTuple

from grader.bank import Exercise
from grader.model.errors import DsdrillError
from grader.services.interview import hints
from grader.services.practice.coach import ExerciseState, exercise_states
from grader.services.practice.progress import EarlierAnswer, Progress
from grader.services.practice.workspace import Workspace, read_answer

_MOST_ANSWERS = 30


class ExerciseHistory(NamedTuple):
    """A learner's status, hints and earlier answers in one exercise."""

    state: ExerciseState
    hints: tuple[str, ...] = ()
    is_solution_open: bool = False
    answers: tuple[EarlierAnswer, ...] = ()  # the latest first
    solution_lock: str = ""  # why it cannot be opened, if so
    is_in_interview: bool = False  # so hints cost points, and earlier answers are not shown


def history_of(exercise: Exercise, workspace: Workspace, log: Progress | None) -> ExerciseHistory:
    (state,) = exercise_states([exercise], workspace, log)
    lock = ""
    try:
        hints.require_unlocked(exercise, workspace)
    except DsdrillError as why:
        lock = str(why)
    is_in_interview = bool(lock and hints.asking_about(exercise, workspace))
    if is_in_interview or not log:
        return ExerciseHistory(state, solution_lock=lock, is_in_interview=is_in_interview)
    backups = (
        EarlierAnswer(path.stat().st_mtime, "backup", read_answer(path))
        for path in workspace.backups(exercise)
    )
    answers = [*log.earlier_answers(exercise.id, _MOST_ANSWERS), *backups]
    return ExerciseHistory(
        state,
        exercise.hints[: log.in_this_round(exercise.id, "hint")],
        not lock and log.in_this_round(exercise.id, "solution") > 0,
        tuple(sorted(answers, key=lambda answer: -answer.at)[:_MOST_ANSWERS]),
        lock,
    )
