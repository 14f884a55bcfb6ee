"""The rules of `run` and `debug`: which answer they mean, and what they may show."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grader import languages
from grader.bank import Bank
from grader.languages.debugger import Debugger
from grader.model.debugging import Replay, RunStep
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.model.results import Failure, Result
from grader.services.attempts import Attempts
from grader.services.interview.hints import asking_about
from grader.services.practice.checking import Answer, find_answers
from grader.services.practice.workspace import Workspace

if TYPE_CHECKING:
    from grader.judge import Judge


class Debugging(NamedTuple):
    """One answer, and whether the reference and the hidden cases may be shown beside it."""

    answer: Answer
    path: Path | None  # of the file that holds it
    restriction: str  # why only the examples may be shown, if so

    @classmethod
    def of(cls, answer: Answer, attempts: Attempts) -> "Debugging":
        exercise, workspace, restriction = answer.exercise, attempts.workspace, ""
        path = answer.path or (workspace.path(exercise) if workspace else None)
        # The file may lie in another workspace than the current folder does.
        its_own = Workspace.around(path.resolve().parent) if path else None
        if not attempts.has_hidden_tests:
            restriction = tr("An assignment comes with its examples only, and with no reference.")
        elif asking_about(exercise, workspace) or asking_about(exercise, its_own):
            restriction = tr(
                "While your interview runs, only the examples are used, and no reference is shown."
            )
        return cls(answer, None if attempts.is_solved_elsewhere(answer) else path, restriction)

    @classmethod
    def find(
        cls, target: str, call: str | None, bank: Bank, attempts: Attempts, folder: Path
    ) -> "Debugging":
        """Of a notebook's several answers, the call names one."""
        answers = find_answers([target], bank, folder)
        named = [a for a in answers if any(name in (call or "") for name in a.exercise.to_write)]
        if len(answers) > 1 and len(named) != 1:
            why = tr(
                "{target} holds {n} answers. Name one exercise or its file, "
                "or give a call of one exercise's function.",
                target=target,
                n=len(answers),
            )
            raise DsdrillError(why)
        return cls.of(attempts.redirected((named or answers)[0]), attempts)

    def run_task(
        self, call: str | None, illustrated: bool = False, database: str | None = None
    ) -> "Callable[[Judge], list[RunStep]]":
        return partial(_run, self.answer, call, not self.restriction, illustrated, database)

    def replay_task(
        self, seed: int = 0, examples_only: bool = False
    ) -> "Callable[[Judge], tuple[Result, Replay | None]]":
        examples_only = examples_only or bool(self.restriction)
        return partial(_replay, self.answer, seed, examples_only)

    def debugger(self) -> Debugger:
        exercise, submission = self.answer.exercise, self.answer.submission
        source = languages.read(exercise, submission)
        if isinstance(source, Failure):
            raise DsdrillError(str(source.explanation))
        return languages.get(submission.language).debugger(exercise, source)


def _run(
    answer: Answer,
    call: str | None,
    with_reference: bool,
    illustrated: bool,
    database: str | None,
    judge: "Judge",
) -> list[RunStep]:
    from grader.judge.debugging import run  # a front end need not load pytest

    return run(
        judge, answer.exercise, answer.submission, call, with_reference, illustrated, database
    )


def _replay(
    answer: Answer, seed: int, examples_only: bool, judge: "Judge"
) -> tuple[Result, Replay | None]:
    from grader.judge.debugging import replay_failure

    return replay_failure(judge, answer.exercise, answer.submission, seed, examples_only)
