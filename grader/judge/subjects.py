"""What a suite can be run against: a submission in a runner, or the bank's own code here."""

import errno
import os
import warnings
from collections.abc import Callable, Hashable
from threading import Event
from types import ModuleType
from typing import Protocol

from grader.bank import Exercise
from grader.judge.declarations import Variant
from grader.judge.suite_state import global_randomness_kept
from grader.languages import Source
from grader.languages.python.executor import Executor, describe_error
from grader.languages.python.libraries import libraries_for
from grader.model.errors import BankError, Cancelled, MachineError
from grader.runner import limits
from grader.runner.arguments import AskJudge
from grader.runner.host.launcher import Launcher
from grader.runner.host.process import Outcome, RunnerProcess
from grader.runner.limits import Limits
from grader.runner.protocol import Answer, Call, Callback, Error, Load, Prepare, Reply

_PRIVATE_FOLDERS = ("solutions", "tests/hidden", "data")
_OUT_OF_RESOURCES = (errno.ENOSPC, errno.EDQUOT, errno.ENFILE, errno.EIO)


class Subject(Hashable, Protocol):
    def begin_test(self, seconds: float | None = None) -> None: ...

    def send(self, calls: list[Call]) -> None: ...

    def receive(self, answer: AskJudge) -> list[Outcome]:
        """An outcome per call sent, ending early if one of them ended the runner."""


class Disqualified(BaseException):
    """The submission fails as a whole: it does not load, or it broke a rule."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


class Interrupted(BaseException):
    """Carries a MachineError out through a suite, which might catch any Exception."""


class Submission:
    _is_loaded: bool

    def __init__(
        self,
        exercise: Exercise,
        source: Source,
        launcher: Launcher,
        cancelled: Event | None = None,
        allowed: Limits | None = None,
    ) -> None:
        self.notes = list(source.notes)
        self._cancelled = cancelled or Event()
        self._allowed = allowed or Limits(limits.TEST_SECONDS)
        self._exercise = exercise
        self._source = source
        self._launcher = launcher
        self._call_share = 1.0
        self.is_repeatable = True  # nothing has happened that the machine may have had a part in
        self._start(libraries_for(exercise, source.text))

    def begin_test(self, seconds: float | None = None) -> None:
        if not self._runner.alive:
            # It may well die again, so its slow imports are now worth having ready.
            self._start(libraries_for(self._exercise, self._source.text, nested=True))
        if not self._is_loaded:
            self._expect_success()
            self._runner.watchdog.limit_memory_from_here(*self._allowed[1:])
            self._runner.begin(self._allowed.seconds, self._allowed.seconds)
            self._runner.send(Load())
            for error in self._expect_success().skipped:
                self._note_skipped(error)
            self._is_loaded = True
        seconds = max(seconds or 0, self._allowed.seconds)
        self._runner.begin(seconds, seconds * self._call_share)

    def send(self, calls: list[Call]) -> None:
        self._runner.send(calls)

    def receive(self, answer: AskJudge) -> list[Outcome]:
        try:
            outcomes = self._receive(answer)
        except MachineError as error:
            raise Interrupted(error) from None
        for outcome in outcomes:
            cause = outcome.reply.error and outcome.reply.error.cause
            if cause == "rule":
                raise Disqualified(outcome)
            if cause == "timeout":
                self._call_share = limits.SUSPECT_CALL_SHARE
        return outcomes

    def close(self) -> None:
        self._runner.close()

    def _start(self, libraries: list[str]) -> None:
        """Does not wait, so the runner imports its libraries while the judge imports its own."""
        exercise = self._exercise
        self._runner = RunnerProcess(self._launcher, libraries, exercise.filename, self._cancelled)
        self._is_loaded = False
        private = tuple(str(exercise.root / name) for name in _PRIVATE_FOLDERS)
        banned, allowed = exercise.entry.banned, exercise.entry.allowed
        text, is_notebook = self._source.text, self._source.places is not None
        self._runner.send(
            Prepare(
                exercise.filename, text, exercise.sql_task, banned, private, is_notebook, allowed
            )
        )

    def _receive(self, answer: AskJudge) -> list[Outcome]:
        outcomes = self._runner.receive(answer)
        if self._cancelled.is_set():
            raise Cancelled
        for reply, _ in outcomes:
            for error in filter(None, [reply.error, *reply.skipped]):
                self._look_for_the_machines_part(error)
        return outcomes

    def _look_for_the_machines_part(self, error: Error) -> None:
        if error.errno in _OUT_OF_RESOURCES:
            raise MachineError(f"{os.strerror(error.errno)}.")
        if error.cause == "timeout":
            self.is_repeatable &= self._runner.watchdog.timed_out_computing
        elif error.cause == "memory":  # or else the system refused it
            self.is_repeatable &= self._runner.watchdog.cause == "memory"
        elif error.cause == "crash" or not {"ImportError", "OSError"}.isdisjoint(error.types):
            self.is_repeatable = False

    def _expect_success(self) -> Reply:
        (outcome,) = self._receive(lambda _: Answer(error="nothing was lent"))
        if outcome.reply.error:
            raise Disqualified(outcome)
        return outcome.reply

    def _note_skipped(self, error: Error) -> None:
        place = self._source.place("the notebook", error.frames[0][0] if error.frames else 0)
        what = ": ".join([*error.types[:1], error.message])[:200]
        if (note := f"The statement at {place} was skipped: {what}") not in self.notes:
            self.notes.append(note)


class Trusted:
    """The reference, or a variant of it from the suite. It runs here, without rules or limits."""

    def __init__(self, exercise: Exercise, *swapped: Variant) -> None:
        self._calls: list[Call] = []
        self._call: Callable[[Call], Reply]
        self._forget_objects: Callable[[], None] = lambda: None
        try:
            if exercise.sql_task:
                self._load_sql(exercise, swapped)
            else:
                with global_randomness_kept():
                    self._load_python(exercise, swapped)
        except Exception as error:
            what = f"the suite's {swapped[0].name}" if swapped else "the reference"
            reason = describe_error(error, ()).message
            raise BankError(f"{exercise.id}: {what} does not load: {reason}") from error

    def begin_test(self, seconds: float | None = None) -> None:
        self._forget_objects()

    def send(self, calls: list[Call]) -> None:
        self._calls = calls

    def receive(self, answer: AskJudge) -> list[Outcome]:
        self._answer = answer
        # Mistakes divide by zero. And whether this runs at all must not change a suite's draws.
        with warnings.catch_warnings(action="ignore"), global_randomness_kept():
            return [Outcome(self._call(call)) for call in self._calls]

    def _load_sql(self, exercise: Exercise, swapped: tuple[Variant, ...]) -> None:
        from grader.languages.sql.program import SqlProgram

        assert exercise.sql_task
        program = SqlProgram(swapped[0].code() if swapped else exercise.solution, exercise.sql_task)
        program.load()
        self._call = program.call

    def _load_python(self, exercise: Exercise, swapped: tuple[Variant, ...]) -> None:
        self.module = load_module(exercise.solution, str(exercise.solution_path))
        for variant in swapped:
            name = variant.replaces or exercise.to_write[0]
            if name not in vars(self.module):
                raise ValueError(f"the reference has no {name} to replace")
            setattr(self.module, name, variant.code)
        filenames = {str(exercise.solution_path), str(exercise.suite_path)}
        executor = Executor(self.module, filenames, self._ask)
        self._call, self._forget_objects = executor.call, executor.forget_objects

    def _ask(self, callback: Callback) -> Answer:
        return self._answer(callback)


def load_module(source: str, filename: str) -> ModuleType:
    # Named as a module that exists, because dataclasses look their module up.
    module = ModuleType(__name__)
    exec(compile(source, filename, "exec", dont_inherit=True), vars(module))
    return module
