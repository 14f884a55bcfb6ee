"""What a suite can be run against: a submission in a runner, or the bank's own code here."""

import errno
import os
import tempfile
import warnings
from pathlib import Path
from threading import Event

from msgspec.structs import replace

from grader import languages
from grader.bank import Exercise
from grader.judge.declarations import Variant
from grader.languages.source import Source
from grader.model.errors import BankError, Cancelled, MachineError
from grader.model.message import tr
from grader.runner import limits, system
from grader.runner.errors import describe_error
from grader.runner.host.launcher import Launcher
from grader.runner.host.process import RunnerProcess
from grader.runner.limits import Limits
from grader.runner.protocol import (
    AskJudge,
    Call,
    Callback,
    CallbackResult,
    CallOutcome,
    Error,
    Load,
    Prefetch,
    Prepare,
    Reply,
    no_callbacks,
)
from grader.runner.randomness import global_randomness_kept

_OUT_OF_RESOURCES = (errno.ENOSPC, errno.EDQUOT, errno.ENFILE, errno.EIO)


class Disqualified(BaseException):
    """The submission fails as a whole: it does not load, or it broke a rule."""

    def __init__(self, outcome: CallOutcome) -> None:
        self.outcome = outcome


class Interrupted(BaseException):
    """Carries a MachineError out through a suite, which might catch any Exception."""


class RunnerSubject:
    """A submission in a runner. If the runner dies, the next test gets a new one."""

    _is_loaded: bool

    def __init__(
        self,
        exercise: Exercise,
        language: str,
        source: Source,
        launcher: Launcher,
        cancelled: Event | None = None,
        allowed: Limits | None = None,
        printed_bytes: int = limits.PRINTED_BYTES_KEPT,
    ) -> None:
        self._printed_bytes = printed_bytes
        self.notes = list(source.notes)
        self.dialect = ""  # that it was read in, once it is loaded
        self._cancelled = cancelled or Event()
        self._allowed = allowed or Limits(limits.TEST_SECONDS)
        self._exercise = exercise
        self._language = languages.get(language)
        self._source = source
        self._launcher = launcher
        self._call_share = 1.0
        self._may_prefetch = True
        self.is_repeatable = True  # nothing has happened that the machine may have had a part in
        self._start(nested=False)

    def begin_test(self, seconds: float | None = None) -> None:
        if not self._runner.alive:
            # It may well die again, so its slow imports are now worth having ready.
            self._start(nested=True)
        if not self._is_loaded:
            self._expect_success()
            self._runner.watchdog.limit_memory_from_here(*self._allowed[1:])
            each = max(self._allowed.seconds, self._exercise.load_seconds)
            in_all = each * limits.SLOW_STATEMENTS if self._exercise.runs_whole else each
            self._runner.begin(in_all, each)
            if (loaded := self._load()) is None:
                return self.begin_test(seconds)
            if reread := self._language.reread(self._source, loaded.dialect):
                self.close()
                self._source = reread
                self._start(nested=False)
                return self.begin_test(seconds)
            if loaded.can_prefetch and self._may_prefetch and not self._prefetch():
                return self.begin_test(seconds)
            self.dialect = loaded.dialect
            note = self._language.note_on_dialect(self._source, self.dialect)
            if note and note not in self.notes:
                self.notes.append(note)
            for error in loaded.skipped:
                self._note_skipped(error)
            self._is_loaded = True
        seconds = max(seconds or 0, self._allowed.seconds)
        self._runner.begin(seconds, seconds * self._call_share)

    @property
    def seconds_used(self) -> float:
        """Of this test's allowance."""
        return self._runner.watchdog.seconds_used

    def send(self, calls: list[Call]) -> None:
        self._runner.send(calls)

    def receive(self, answer: AskJudge) -> list[CallOutcome]:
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

    def new_folder(self) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self._runner.scratch))
        folder.chmod(0o777)  # a runner may be another user; the folder around it is private
        return folder

    def close(self) -> None:
        self._runner.close(self._language.runner_reset())

    def _start(self, nested: bool) -> None:
        """Does not wait, so the runner imports its libraries while the judge imports its own."""
        exercise, source = self._exercise, self._source
        libraries = self._language.libraries(exercise, source.runnable, nested)
        self._runner = RunnerProcess(self._launcher, libraries, exercise.filename, self._cancelled)
        self._runner.printed_bytes = self._printed_bytes
        self._is_loaded = False
        program = self._language.program(exercise, source)
        self._runner.send(
            Prepare(exercise.filename, program, self._launcher.left_to_each(libraries))
        )

    def _load(self) -> Reply | None:
        """None if a statement at the top level hit a limit. The next runner then skips it."""
        running = 0

        def on_statement(callback: Callback) -> CallbackResult:
            nonlocal running
            running = callback.number
            self._runner.watchdog.next_call()
            return CallbackResult()

        self._runner.send(Load())
        (outcome,) = self._receive(on_statement)
        if not (error := outcome.reply.error):
            return outcome.reply
        stopped = self._source.stopped
        is_new = running and running not in stopped and len(stopped) < 2 * limits.STOPPED_STATEMENTS
        if not is_new or error.cause not in ("timeout", "memory", "output"):
            raise Disqualified(outcome)
        self._runner.close()
        if error.cause == "timeout" and self._exercise.runs_whole:
            each = max(self._allowed.seconds, self._exercise.load_seconds)
            error.message = tr("the limit is {seconds:g} s", seconds=each)
        self._source = replace(self._source, stopped=stopped | {running: error})
        return None

    def _prefetch(self) -> bool:
        """It only saves time, so if it fails in any way a new runner does without."""
        self._may_prefetch = False
        self._runner.begin(limits.PREFETCH_SECONDS, limits.PREFETCH_SECONDS)
        self._runner.send(Prefetch())
        (outcome,) = self._runner.receive(no_callbacks)
        if outcome.reply.error:
            self._runner.close()
        return self._runner.alive

    def _receive(self, answer: AskJudge) -> list[CallOutcome]:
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
        (outcome,) = self._receive(no_callbacks)
        if outcome.reply.error:
            raise Disqualified(outcome)
        return outcome.reply

    def _note_skipped(self, error: Error) -> None:
        note = self._language.explainer(self._exercise, self._source).skipped(error)
        if note not in self.notes:
            self.notes.append(note)


class InProcessSubject:
    """The reference, or variants of it from the suite. It runs here, without rules or limits."""

    def __init__(self, exercise: Exercise, *variants: Variant | None) -> None:
        # The reference is asked for its answers while, as a test's subject, it has calls waiting.
        self._sent: list[list[Call]] = []
        self._answer: AskJudge = no_callbacks
        swapped = {v.replaces or exercise.to_write[0]: v.code for v in variants if v}
        language = languages.get(exercise.language)
        try:
            with global_randomness_kept():
                self._program = language.reference(exercise, swapped, lambda c: self._answer(c))
        except Exception as error:
            first = variants[0] if variants else None
            what = tr("the suite's {name}", name=first.name) if first else tr("the reference")
            why = describe_error(error, ()).message
            raise BankError(
                tr("{id}: {what} does not load: {why}", id=exercise.id, what=what, why=why)
            ) from error

    def begin_test(self, seconds: float | None = None) -> None:
        self._program.load()

    def send(self, calls: list[Call]) -> None:
        self._sent.append(calls)

    def receive(self, answer: AskJudge) -> list[CallOutcome]:
        self._answer = answer
        # Mistakes divide by zero. And whether this runs at all must not change a suite's draws.
        with warnings.catch_warnings(action="ignore"), global_randomness_kept():
            return [CallOutcome(self._program.call(call)) for call in self._sent.pop()]

    def new_folder(self) -> Path:
        return system.folder_for(self)
